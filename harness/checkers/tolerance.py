"""Compares two real numbers within a tolerance."""

import math

from harness.model.case import Tolerance
from harness.model.formatting import scientific


def is_close(expected: float, actual: float, tolerance: Tolerance) -> bool:
    if not (math.isfinite(expected) and math.isfinite(actual)):
        return expected == actual or (math.isnan(expected) and math.isnan(actual))
    return abs(actual - expected) <= _allowed(expected, tolerance)


def error_of(expected: float, actual: float, tolerance: Tolerance) -> float:
    """The absolute or the relative error: the smaller, where the tolerance allows both."""
    error = abs(actual - expected)
    if not math.isfinite(error):
        return 0.0 if is_close(expected, actual, tolerance) else math.inf
    if not tolerance.relative or expected == 0:
        return error
    relative_error = error / abs(expected)
    return min(error, relative_error) if tolerance.absolute else relative_error


def how_far(expected: float, actual: float, tolerance: Tolerance) -> str:
    allowed = _allowed(expected, tolerance)
    return f"off by {abs(actual - expected):.3g} where {allowed:.3g} is allowed"


def describe(tolerance: Tolerance) -> str:
    if tolerance.absolute == tolerance.relative:
        return f"within {scientific(tolerance.absolute, 3)}"
    kinds = {"abs": tolerance.absolute, "rel": tolerance.relative}
    return " or ".join(f"{kind} {scientific(error, 3)}" for kind, error in kinds.items() if error)


def _allowed(expected: float, tolerance: Tolerance) -> float:
    return max(tolerance.absolute, tolerance.relative * abs(expected))
