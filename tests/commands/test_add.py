"""A case of the user's own is judged by the next plain run."""

import shutil
from pathlib import Path

import pytest

from helpers import ROOT, cpjudge, report, write, write_problem, write_tests


def last_case(*arguments):
    case = report(*arguments)[0]["cases"][-1]
    return case["id"], case["verdict"], case["expected"]


def test_a_shipped_problem_takes_a_case_with_the_references_answer():
    shutil.copy(ROOT / "solution.py", ".")
    assert cpjudge("add", "3", "{1, 4}").returncode == 0
    assert [path.name for path in Path("cases/CardDrawGame").iterdir()] == ["mine.yaml"]
    assert last_case("-k", "mine") == ("mine/mine-1", "AC", 1.0)


def test_a_failing_case_beside_no_problem_yaml_is_judged_with_the_shipped_ones():
    shutil.copy(ROOT / "solution.py", ".")
    write("cases/CardDrawGame/mine.yaml", "- {args: [3, [0, 3]], expected: 0.5}")
    for flags in ([], ["-p", "cases/CardDrawGame"]):
        (run,) = report(*flags)
        assert (run["verdict"], run["planned"] > 200) == ("WA", True)


def test_without_a_reference_the_answer_must_be_given():
    write_problem()
    done = cpjudge("add", "-p", "P", "5")
    assert (done.returncode, "--expected" in done.stderr) == (2, True)
    assert cpjudge("add", "-p", "P", "--expected", "-5", "5").returncode == 0
    assert "expected: -5" in Path("cases/P/mine.yaml").read_text()


def test_a_programs_case_is_a_pair_of_files_beside_the_others():
    write_tests(("1", "2"))
    write("a.py", "print(2 * int(input()))")
    assert cpjudge("add", "--expected", "7", "4").returncode == 0
    assert last_case("a.py") == ("test/mine-1", "WA", "7\n")
    assert "already" in cpjudge("add", "--expected", "7", input="4\n").stdout
    assert cpjudge("add", "--expected", "8", "4").returncode == 2


def test_a_case_joins_the_tests_that_are_named_after_a_file():
    write("a_1.in", "1")
    write("a_1.ans", "2")
    write("a.py", "print(2 * int(input()))")
    write("b.py", "pass")
    assert cpjudge("add", "-p", "a.py", "--expected", "8", "4").returncode == 0
    assert last_case("a.py") == ("a_2", "AC", "8\n")


@pytest.mark.parametrize(("stem", "id"), [("tests/{}/1", "tests/a/mine-1"), ("{}", "a-1")])
def test_a_case_does_not_reach_a_neighbours_problem(stem, id):
    for name in "ab":
        write(f"{name}.py", "print(2 * int(input()))")
        write(stem.format(name) + ".in", "1")
        write(stem.format(name) + ".out", "2")
    assert cpjudge("add", "--expected", "8", "4").returncode == 2
    assert cpjudge("add", "-p", "a.py", "--expected", "8", "4").returncode == 0
    assert (last_case("a.py")[0], last_case("b.py")[0]) == (id, stem.format("b"))


def test_a_program_with_no_tests_gets_its_first():
    write("a.py", "print(2 * int(input()))")
    assert cpjudge("add", "--expected", "8", "4").returncode == 0
    assert last_case("a.py") == ("test/mine-1", "AC", "8\n")


def test_the_first_case_of_a_contests_file_goes_to_no_other():
    write("a.py", "print(2 * int(input()))")
    write("b.py", "pass")
    assert cpjudge("add", "-p", "a.py", "--expected", "8", "4").returncode == 0
    assert last_case("a.py") == ("a_1", "AC", "8\n")
    assert cpjudge("b.py").returncode == 2


@pytest.mark.parametrize("role", ["interactor", "checker"])
def test_a_problem_that_needs_no_answers_takes_an_input_alone(role):
    write("problem.yaml", f"interface: stdio\n{role}: judge.py")
    write("judge.py", "import sys; sys.exit(open(sys.argv[1]).read() != '4\\n')")
    write("a.py", "pass")
    assert cpjudge("add", "-p", ".", "4").returncode == 0
    assert last_case("a.py") == ("test/mine-1", "AC", None)
