"""Input validators, as a problem offers them."""

from contextlib import ExitStack

import pytest

from harness.errors import InputError
from harness.model.case import Case
from harness.model.content import Content
from harness.programs.validators import Validators
from harness.sources.finder import find_problem
from helpers import write, write_tests

AT_MOST = """
    import sys
    if int(input()) > int(sys.argv[1]):
        print("too large")
        sys.exit(43)
    sys.exit(42)
"""


@pytest.fixture
def opened():
    with ExitStack() as cleanup:
        yield lambda name: Validators(find_problem(name).inputs.validators(), 2, cleanup)


@pytest.fixture
def package():
    write("pack/problem.yaml", "name: Echo")
    write("pack/data/sample/1.in", "3\n")
    write("pack/data/sample/1.ans", "3\n")
    return "pack"


def new_cases(*numbers):
    return [Case("new", Content(b"%d\n" % number)) for number in numbers]


def own(code):
    write_tests(("3\n", "3\n"), folder="own/test")
    write("own/legal.py", code)
    write("own/problem.yaml", "validator: legal.py")
    return "own"


@pytest.mark.parametrize(
    "setting",
    [
        "input_validator_flags: '5'",
        "input_validator_flags: {name: limit, flags: '5'}",
        "input_validator_args: ['5']",
        "input_validator_args: {limit: ['5'], other: ['0']}",
    ],
)
def test_a_packages_validator_gets_its_flags_and_its_message_is_kept(package, opened, setting):
    write("pack/input_validators/limit.py", AT_MOST)
    write("pack/data/testdata.yaml", setting)
    assert opened(package).rejections(new_cases(5, 6)) == ["", "limit.py rejects it: too large"]


def test_a_checktestdata_script_is_run(package, opened):
    write("pack/input_format_validators/range.ctd", "INT(1, 9) NEWLINE EOF")
    legal, illegal = opened(package).rejections(new_cases(9, 10))
    assert (legal, "range.ctd rejects it" in illegal, "10" in illegal) == ("", True, True)


def test_only_42_accepts_in_a_package(package, opened):
    write("pack/input_validators/quiet.py", "input()")
    assert "only 42" in opened(package).rejections(new_cases(1))[0]


def test_a_kind_that_cannot_be_run_is_named_and_leaves_the_others_inconclusive(package, opened):
    write("pack/input_validators/old.viva", "<n>")
    write("pack/input_validators/range.ctd", "INT(1, 9) NEWLINE EOF")
    validators = opened(package)
    assert "old.viva is skipped" in validators.warnings[0]
    assert validators and not validators.are_conclusive


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("assert int(input()) < 5, 'n is large'", "rejects it: AssertionError: n is large"),
        ("[0] * 5\n[0][int(input()) // 5]", "crashes: IndexError"),
        (
            "import threading\nthreading.Thread(target=lambda: 1 / (int(input()) < 5)).start()",
            "crashes: ZeroDivisionError",
        ),
    ],
)
def test_the_validator_of_problem_yaml_says_how_it_failed(opened, code, says):
    legal, illegal = opened(own(code)).rejections(new_cases(4, 5))
    assert (legal, says in illegal) == ("", True)


def test_a_validator_that_rejects_every_sample_is_left_out_and_named(opened):
    validators = opened(own("raise SystemExit('never')"))
    validators.try_on(find_problem("own").chosen_cases())
    assert not validators
    assert "test/1" in validators.warnings[0] and "never" in validators.warnings[0]


def test_a_validator_that_does_not_compile_is_an_error(opened):
    with pytest.raises(InputError, match="does not compile"):
        opened(own("def")).rejections(new_cases(1))
