import resource
import shlex
import signal
from pathlib import Path

import pytest

from harness.languages.table import LANGUAGES
from helpers import cpjudge, report, write, write_problem


def new(*arguments):
    """Returns the arguments of the command that it offers for judging."""
    done = cpjudge("new", *arguments)
    assert done.returncode == 0, done.stderr
    return shlex.split(done.stdout.partition("Judge it with: ")[2])[1:]


def write_tests(folder):
    write(f"{folder}/test/sample-1.in", "1\n")
    write(f"{folder}/test/sample-1.out", "1\n")


def test_a_second_problem_gets_a_file_of_its_own():
    write_problem(name="First")
    write_problem(name="Second")
    assert (new("First"), new("Second")) == ([], ["Second.py"])
    assert [report(path)[0]["problem"] for path in ("solution.py", "Second.py")] == [
        "First",
        "Second",
    ]
    assert [cpjudge("new", name).returncode for name in ("First", "Second")] == [2, 2]


def test_the_offered_command_names_a_problem_that_would_not_be_found():
    write_problem().rename("elsewhere")
    assert new("elsewhere") == ["-p", "elsewhere"]


def test_a_program_goes_beside_its_tests_and_is_judged_by_them():
    for folder in ("a", "b"):
        write_tests(folder)
        assert new(folder) == [f"{folder}/solution.py"]
    assert report("b/solution.py")[0]["verdict"] == "WA"


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_every_language_has_a_skeleton(language):
    write_tests("a")
    [path] = map(Path, new("a", "--lang", language.name))
    assert path.suffix == language.suffixes[0] and path.read_text().strip()


def test_a_language_that_the_problem_does_not_take_is_refused():
    write_problem()
    done = cpjudge("new", "P", "--lang", "rust")
    assert (done.returncode, list(Path().glob("*.*"))) == (2, [])


def test_a_write_that_fails_leaves_no_file_to_block_the_next_try():
    def without_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    write_problem()
    done = cpjudge("new", "P", preexec_fn=without_room, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert (done.returncode, [path.name for path in Path().iterdir()]) == (2, ["cases"])
    assert "solution.py: cannot write it" in done.stderr
    assert new("P") == []


def test_a_task_of_a_contest_goes_by_the_start_of_its_name():
    for task in ("A-Echo", "B-Other"):
        write_tests(task)
        write(f"{task}/solution.py", "print(input())")
    assert cpjudge().stderr.endswith(" A-Echo/solution.py\n")
    assert new("A", "--lang", "cpp")[-1] == "A-Echo/solution.cpp"
    assert "B-Other" in cpjudge("show", "B").stdout
    assert cpjudge("add", "-p", "B", "--expected", "2", "2").returncode == 0
    assert len(report("B")[0]["cases"]) == 2
