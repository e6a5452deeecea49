"""Every command that we suggest works when it is pasted, and every flag that we name exists."""

import ast
import re
import shlex
import subprocess

import pytest
from repositories import DOUBLES, WRONG_ON_2, solved_problem

from harness.cli.table import COMMANDS
from helpers import ROOT, cpjudge, python_solution, write, write_problem, write_tests

FLAG = re.compile(r"(?<![^\s(])(--[a-z][a-z-]+|-[a-z])(?![\w-])")
HINT = re.compile(r"(?:\S*/)?cpjudge [^:\n]*$", re.MULTILINE)


def pasted(done, label):
    """Runs the command that follows the label in the output, through a shell."""
    command = re.search(rf"{label} +(\S*cpjudge.*)", done.stdout + done.stderr)[1]
    return subprocess.run(command, shell=True, capture_output=True, text=True, input="")


@pytest.mark.parametrize("paths", [["../my code/it's.py"], ["../my code"]])
def test_a_rerun_from_another_folder_keeps_the_problem_the_cases_and_the_checker(
    paths, monkeypatch
):
    write("my code/it's.py", DOUBLES)
    write_tests(("1", "2"), folder="else where/-own tests")
    write_tests(("3", "6"), folder="else where/more tests")
    write("else where/my check.py", "import sys; sys.exit(print('not so') or 1)")
    monkeypatch.chdir("else where")
    flags = ["--problem=-own tests", "--cases", "more tests", "--checker", "my check.py"]
    again = pasted(cpjudge(*paths, *flags), "rerun")
    assert (again.returncode, "not so" in again.stdout) == (1, True), again.stderr
    assert "0 of 1 case passed" in again.stdout and "WA more tests/1" in again.stdout


def test_the_hints_that_lead_to_debug_work():
    solution = solved_problem("a b", WRONG_ON_2)
    assert "WA test/sample-2, without limits" in pasted(cpjudge(solution), "debug").stdout
    write_tests(("1", "2"), ("3", "6"), folder="my tests")
    command = ["debug", solution, "--cases", "my tests"]
    advised = shlex.split(cpjudge(*command).stderr.partition("as in: ")[2])
    assert "AC my tests/1, without limits" in cpjudge(*command, *advised).stdout


def test_a_find_of_stress_that_looks_like_a_flag_can_be_called():
    rules = "constraints: {n: {one_of: [a, '-x y']}}"
    folder = write_problem("int f(String n)", "- {args: [a], expected: 1}", rules)
    python_solution("return len(n)", folder / "reference.py")
    done = cpjudge("stress", python_solution("return 1", "my try.py"), "--time-limit", "5")
    assert pasted(done, "rerun").stdout == "1\n"


def test_the_rerun_of_verify_meets_the_same_failure():
    write("my problem/problem.yaml", "interface: stdio")
    solved_problem("my problem", WRONG_ON_2, "solutions/accepted/a b.py")
    assert "WA test/sample-2" in pasted(cpjudge("verify", "my problem"), "\n").stdout


@pytest.mark.parametrize("has_own_tolerance", [False, True])
def test_one_line_allows_all_solutions_that_only_write_numbers_differently(has_own_tolerance):
    for name, printed in {"a": "0.5", "b c": "0.5000001", "d": "0.5000000000"}.items():
        write(f"stress/{name}/main.py", f"print('{printed}')")
        write_tests(("1", "0.5000000000"), folder=f"stress/{name}/test")
    if has_own_tolerance:
        write("stress/d/problem.yaml", "interface: stdio\ntolerance: 0.1")
        write("stress/d/main.py", "print(0.51)")
    done = cpjudge("./stress")
    assert (done.returncode, "2 solutions failed only in how numbers" in done.stdout) == (1, True)
    assert pasted(done, "  allow").returncode == 0


def test_no_tolerance_is_offered_for_a_solution_that_is_also_wrong():
    write("a/main.py", "print(0.5)")
    write_tests(("1", "0.50"), ("2", "7"), folder="a/test")
    assert "  allow  " not in cpjudge(".").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        "generate -p pack --count 1",
        "generate -p odd",
        "stress odd/a.py --seconds 0.1",
        "compare odd/a.py --scale",
        "verify pack halves",
        "run .",
        "compare halves/solutions/accepted/a.py",
        "debug halves/solutions/accepted/a.py",
        "add -p halves",
        "add -p talk",
        "verify talk",
        "call odd/a.py 1",
        "new odd --out odd/a.py",
        "show odd",
    ],
)
def test_no_message_names_a_flag_that_its_command_lacks(arguments):
    write("pack/problem.yaml", "name: Doubles")
    write("pack/data/sample/1.in", "1"), write("pack/data/sample/1.ans", "2")
    write("pack/submissions/accepted/a.py", DOUBLES)
    write("halves/problem.yaml", "interface: stdio")
    write("halves/solutions/accepted/a.py", "print(0.5)")
    write_tests(("1", "0.50"), folder="halves/test")
    write("talk/problem.yaml", "interface: stdio\ninteractive: true")
    write("talk/reference.py", ""), write_tests(("1", "1"), folder="talk/test")
    write("odd/a.py", "print(1)"), write("odd/reference.py", "print(1)")
    write("odd/problem.yaml", "interface: stdio")
    write_tests(("", "1"), folder="odd/test")

    command, *rest = shlex.split(arguments)
    done = cpjudge(command, *rest, input="1")
    prose = HINT.sub("", done.stdout + done.stderr)
    assert set(FLAG.findall(prose)) <= set(FLAG.findall(cpjudge(command, "--help").stdout))


@pytest.mark.parametrize("name", COMMANDS)
def test_the_texts_of_a_command_name_only_its_own_flags(name):
    place = ROOT / "harness/commands" / COMMANDS[name].module.partition(".")[0]
    sources = place.glob("*.py") if place.is_dir() else [place.with_suffix(".py")]
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_text()))]
    texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
    named = set(FLAG.findall(HINT.sub("", "\n".join(texts))))
    assert texts and named <= set(FLAG.findall(cpjudge(name, "--help").stdout))
