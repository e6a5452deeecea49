import json
from pathlib import Path

import pytest

import harness
from helpers import cpjudge, require, verdicts, write, write_tests

FUNCTION = "import sys\nLIMIT = 1\ndef check(): sys.exit(1)\n"


@pytest.mark.parametrize("role", ["checker", "interactor"])
@pytest.mark.parametrize(
    ("name", "source"), [("c.py", "# to do"), ("c.py", FUNCTION), ("c.js", "")]
)
def test_a_program_that_runs_no_code_is_refused(role, name, source):
    write_tests(("", "1"))
    with pytest.raises(harness.InputError, match=f"this {role} runs no code"):
        harness.run(write("a.py", "print(2)"), **{role: write(name, source)})


@pytest.mark.parametrize("use", ["check()", "@lambda run: run()\ndef main(): check()"])
def test_a_checker_that_calls_its_function_is_run(use):
    write_tests(("", "1"))
    run = harness.run(write("a.py", "print(1)"), checker=write("c.py", FUNCTION + use))
    assert verdicts(run) == ["WA"]


IN_A_THREAD = "threading.Thread(target=main).start()"
WAYS_TO_RUN_MAIN = [
    IN_A_THREAD,
    "import atexit\natexit.register(main)",
    "from concurrent.futures import ThreadPoolExecutor\nThreadPoolExecutor().submit(main)",
    "import multiprocessing\nmultiprocessing.get_context('fork').Process(target=main).start()",
]


def judged_by(source, role="checker", name="c.py"):
    write_tests(("", "1"))
    return harness.run(write("a.py", "print(1)"), **{role: write(name, source)}, time_limit=20)


def program(body, start):
    return f"import sys, threading\ndef main():\n    {body}\n{start}"


@pytest.mark.parametrize("role", ["checker", "interactor"])
@pytest.mark.parametrize(
    "start",
    [*WAYS_TO_RUN_MAIN, "import traceback\ntry: main()\nexcept Exception: traceback.print_exc()"],
)
def test_an_exception_anywhere_is_the_programs_failure(role, start):
    with pytest.raises(harness.InputError, match=f"(?s)the {role} failed.*IndexError"):
        judged_by(program("[][0]", start), role)


@pytest.mark.parametrize("start", WAYS_TO_RUN_MAIN)
@pytest.mark.parametrize(("status", "verdict"), [("'differs'", "WA"), ("1", "WA"), ("0", "AC")])
def test_an_exit_anywhere_is_the_verdict(start, status, verdict):
    assert verdicts(judged_by(program(f"sys.exit({status})", start))) == [verdict]


def test_an_exception_that_the_checker_takes_from_its_future_is_its_own_affair():
    start = "import concurrent.futures as f\nf.ThreadPoolExecutor().submit(main).exception()"
    assert judged_by(program("[][0]", start)).passed


@pytest.mark.parametrize("source", ["exit(256)", "async def main(): exit(1)\nmain()"])
def test_a_rejection_that_python_would_lose_is_no_acceptance(source):
    with pytest.raises(harness.InputError, match="the checker failed"):
        judged_by(source)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("new Thread(() -> Integer.parseInt(null)).start();", "NumberFormatException"),
        ("try { Integer.parseInt(null); } catch (Exception e) { e.printStackTrace(); }", "Format"),
        ("assert args.length == 0;", "AssertionError"),
    ],
)
def test_a_java_checker_that_fails_and_would_exit_with_0_gives_no_verdict(body, cause):
    require("javac")
    source = f"class Check {{ public static void main(String[] args) {{ {body} }} }}"
    with pytest.raises(harness.InputError, match=f"the checker failed.*{cause}"):
        judged_by(source, name="Check.java")


@pytest.mark.parametrize("role", ["checker", "interactor"])
@pytest.mark.parametrize(
    ("says", "status"),
    [
        ("partially correct (0) none", 0),
        ("partially correct (3) some", 3),
        ("partially correct (10) some", 60),
        ("partially correct (256) many", 0),
        ("points 0.5 half", 7),
        ("points 0.5 half", 0),
    ],
)
def test_a_score_as_testlib_gives_it_is_a_wa(role, says, status):
    source = f"import sys  # like testlib\nprint({says!r}, file=sys.stderr)\nsys.exit({status})"
    run = judged_by(source, role)
    assert (verdicts(run), says in run.results[0].reason) == (["WA"], True)


@pytest.mark.parametrize("checker", ["assert False", "exit(3)", "import os\nos.abort()"])
def test_any_failure_of_cphs_checker_is_a_wa(checker):
    write("chk.py", checker)
    saved = {"tests": [{"input": "1", "output": ""}], "customCheckerPath": "chk.py"}
    write(f".cph/.a.py_{'0' * 32}.prob", json.dumps(saved))
    assert verdicts(harness.run(write("a.py", "print(1)"))) == ["WA"]


@pytest.mark.parametrize("command", ["run", "debug"])
@pytest.mark.parametrize("flag", ["--checker", "--interactor"])
def test_a_judging_program_cannot_change_a_stored_test(command, flag):
    write("test/1.in", "1\n"), write("test/1.out", "2\n")
    write("c.py", "import sys\nfor path in sys.argv[1:]: open(path, 'w').write('2')")
    assert cpjudge(command, write("a.py", "pass"), flag, "c.py").returncode == 0
    assert (Path("test/1.in").read_text(), Path("test/1.out").read_text()) == ("1\n", "2\n")
