"""Asks the check() function of problem.py."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from harness.errors import InputError
from harness.model.case import Case
from harness.model.checking import Check
from harness.model.formatting import shorten, show
from harness.model.program import BuildOptions
from harness.model.results import CheckResult
from harness.model.types import Value

_SHOWN_WIDTH = 200


class HookChecker(NamedTuple):
    refusal: Callable[[Value, Value, Value], str]  # says why an answer is wrong, if it is
    description: str = ""

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        return self.check

    def check(self, case: Case, actual: Value) -> CheckResult:
        try:
            return CheckResult(shorten(self.refusal(case.input, case.answer, actual), 1000))
        except InputError as error:
            args, answer = show(case.input, _SHOWN_WIDTH), show(actual, _SHOWN_WIDTH)
            cause = f"{error.cause}\n  on case {case.id}, with args {args} and the answer {answer}"
            raise InputError(cause, error.path, error.line) from None
