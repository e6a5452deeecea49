"""Asks the check() function of problem.py."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from harness.model.problem import Case
from harness.model.program import BuildOptions
from harness.model.protocols import Check
from harness.model.results import CheckResult
from harness.model.types import Value


@dataclass(frozen=True)
class HookChecker:
    function: Callable[..., object]
    description: str = ""

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        return self.check

    def check(self, case: Case, actual: Value) -> CheckResult:
        if self.function(case.input, case.answer, actual):
            return CheckResult()
        return CheckResult("check() in problem.py refuses this answer")
