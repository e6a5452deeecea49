"""What the judge may ask of a problem's checker."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Protocol

from harness.model.case import Case
from harness.model.program import BuildOptions
from harness.model.results import CheckResult

# Takes a case and a solution's answer. Raises InputError where the checker itself fails.
Check = Callable[[Case, Any], CheckResult]


class Checker(Protocol):
    @property
    def description(self) -> str:
        """A few words for the heading, such as "within 1e-9", or none."""

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        """Builds what the checker needs, which lasts until `cleanup` closes."""
