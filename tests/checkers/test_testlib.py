import pytest

import harness
from helpers import verdicts, write, write_tests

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
