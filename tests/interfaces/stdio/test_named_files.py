"""A program that opens NAME.in and NAME.out, as on USACO, is judged as it is run by hand."""

import pytest
from repositories import DOUBLES, solved_problem

import harness
from helpers import cpjudge, require, write, write_tests

ADD = "print(2 * int(open('add.in').read()), file=open('add.out', 'w'))"
SET_IO = """
    #include <cstdio>
    #include <string>
    void setIO(std::string name) {
        freopen((name + ".in").c_str(), "r", stdin);
        freopen((name + ".out").c_str(), "w", stdout);
    }
    int main() { setIO("add"); int n; scanf("%d", &n); printf("%d\\n", 2 * n); }
"""
ONLY_AT_HOME = """
    #include <cstdio>
    int main() {
    #ifndef ONLINE_JUDGE
        freopen("add.in", "r", stdin); freopen("add.out", "w", stdout);
    #endif
        int n; scanf("%d", &n); printf("%d\\n", 2 * n);
    }
"""


@pytest.mark.parametrize(
    ("name", "source"), [("add.py", ADD), ("main.cpp", SET_IO), ("main.cpp", ONLY_AT_HOME)]
)
def test_the_files_of_a_run_by_hand_are_judged_with_a_note(name, source):
    require("g++")
    write(name, source), write("add.in", "2"), write("add.out", "4")
    run = harness.run(name)
    assert run.passed and "add.out may be a program's own output" in run.problem.warnings[0]
    write("add.out", "5")
    assert harness.run(name).verdict == "WA"


def test_other_tests_take_the_place_of_those_files_which_are_then_named():
    write("add.py", ADD), write("add.in", "2"), write("add.out", "stale")
    write_tests(("3", "6"), folder=".")
    run = harness.run("add.py")
    assert ([result.case.id for result in run.results], run.passed) == (["1"], True)
    assert "--cases add.in" in run.problem.warnings[0]


def test_usacos_header_names_the_files():
    write("a.py", f'"""\nLANG: PYTHON3\nTASK: add\n"""\n{ADD}')
    write_tests(("3", "6"))
    run = harness.run("a.py")
    assert run.passed and "add.in" in run.problem.warnings[0]


def test_a_file_left_open_fails_where_the_site_gives_none():
    solved_problem(".", ADD), write("add.in", "2")
    assert harness.run("main.py").verdict == "RE"


def test_a_data_file_that_is_not_submitted_is_named_as_the_cause():
    solved_problem(".", f"open('words.txt')\n{DOUBLES}"), write("words.txt", "one")
    done = cpjudge("main.py")
    assert (done.returncode, "empty folder" in " ".join(done.stdout.split())) == (1, True)
