"""Compares typed values: doubles within a tolerance, and all else exactly."""

import math
from collections.abc import Iterator
from contextlib import ExitStack
from typing import NamedTuple

from harness.checkers import tolerance as reals
from harness.model.case import Case, Tolerance
from harness.model.checking import Check
from harness.model.formatting import show
from harness.model.program import BuildOptions
from harness.model.results import CheckResult
from harness.model.types import Value


class ValueChecker(NamedTuple):
    tolerance: Tolerance
    description: str = ""

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        return self.check

    def check(self, case: Case, actual: Value) -> CheckResult:
        reason = difference(case.answer, actual, self.tolerance)
        return CheckResult(reason, max(_errors(case.answer, actual, self.tolerance), default=None))


def difference(expected: Value, actual: Value, tolerance: Tolerance) -> str:
    """Says why the answer does not match, or "" if it does. Both have the declared type."""
    found = _first_difference(expected, actual, tolerance)
    if found is None:
        return ""
    index, reason = found
    return f"at {index}: {reason}" if index else reason


def _first_difference(
    expected: Value, actual: Value, tolerance: Tolerance
) -> tuple[str, str] | None:
    """Returns the index, such as [1][0], and the reason."""
    if isinstance(expected, list) and isinstance(actual, list):
        if len(expected) != len(actual):
            return "", f"the length is {len(actual)}, not {len(expected)}"
        for index, (wanted, given) in enumerate(zip(expected, actual)):
            if wanted != given and (found := _first_difference(wanted, given, tolerance)):
                return f"[{index}]{found[0]}", found[1]
        return None
    is_real = isinstance(expected, float)
    if expected == actual or (is_real and reals.is_close(expected, actual, tolerance)):
        return None
    reason = f"got {show(actual, 40)}, not {show(expected, 40)}"
    if is_real and math.isfinite(actual - expected):
        reason += f": {reals.how_far(expected, actual, tolerance)}"
    elif isinstance(expected, str) and max(len(expected), len(actual)) > 10:
        differing = (index for index, (a, b) in enumerate(zip(expected, actual)) if a != b)
        reason += f": they differ from character {next(differing, min(len(expected), len(actual)))}"
    return "", reason


def _errors(expected: Value, actual: Value, tolerance: Tolerance) -> Iterator[float]:
    """Yields the error of each double."""
    if isinstance(expected, float):
        yield reals.error_of(expected, actual, tolerance)
    elif isinstance(expected, list) and expected and isinstance(expected[0], list | float | None):
        for wanted, given in zip(expected, actual):
            yield from _errors(wanted, given, tolerance)
