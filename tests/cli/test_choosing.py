"""Which solution is meant where no file is named, or only the start of a name."""

import pytest

from helpers import cpjudge, report, write, write_tests

ECHO = "print(input())"


@pytest.mark.parametrize("command", ["run", "call", "debug"])
def test_the_only_solution_is_taken_past_generators_checkers_and_libraries(command):
    write_tests(("7\n", "7\n"))
    write("main.py", "from lib import same\nprint(same(input()))")
    write("lib.py", "def same(x):\n    return x")
    write("gen.py", "import random\nprint(random.randint(1, 9))")
    write("checker.py", "import sys\nsys.exit(len(sys.argv) < 4)")
    done = cpjudge(command, input="7\n")
    assert (done.returncode, done.stdout == "7\n" or "main.py" in done.stdout) == (0, True)


def test_several_solutions_are_named():
    write("a.py", ECHO)
    write("b.py", ECHO)
    done = cpjudge()
    assert (done.returncode, "a.py, b.py" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("a", "A_Sum.py"),
        ("B", "b-echo/main.py"),
        ("c2", "C2.py"),
        ("D", "d.py"),
        ("str", "strings.py"),
    ],
)
def test_the_start_of_a_name_takes_its_task(word, meant):
    for name in ("A_Sum", "apples", "b-echo/main", "C1", "C2", "d", "d_slow", "strings"):
        write(f"{name}.py", ECHO)
    write_tests(("7\n", "7\n"))
    write_tests(("7\n", "7\n"), folder="b-echo/test")
    assert [run["solution"] for run in report(word)] == [meant]


def test_a_start_that_two_tasks_share_is_refused():
    write("C1.py", ECHO)
    write("C2.py", ECHO)
    done = cpjudge("c")
    assert (done.returncode, "C1.py, C2.py" in done.stderr) == (2, True)
