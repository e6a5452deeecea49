"""Accepts every answer, for runs that ask what a solution says and not whether it is right."""

from contextlib import ExitStack

from harness.model.checking import Check
from harness.model.program import BuildOptions
from harness.model.results import CheckResult


class AnyAnswer:
    description = ""

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        return lambda case, actual: CheckResult()
