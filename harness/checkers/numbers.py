"""Compares tokens as real numbers."""

import math
import re
from operator import sub

from harness.checkers.tolerance import is_close
from harness.model.case import Tolerance

_NUMBER = re.compile(rb"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?")
_INTEGER = re.compile(rb"[-+]?\d+")
_EXACT_IN_A_DOUBLE = 2.0**53


def number_in(token: bytes) -> float | None:
    """Reads a finite decimal number. Anything else, such as nan or 0x10, is only text."""
    if _NUMBER.fullmatch(token) and math.isfinite(number := float(token)):
        return number
    return None


def is_integer(token: bytes) -> bool:
    return bool(_INTEGER.fullmatch(token))


def is_close_as_written(expected: bytes, actual: bytes, tolerance: Tolerance) -> bool:
    """Compares in decimal, where 0.500001 is within 1e-6 of 0.5. In binary it is not quite."""
    from decimal import Decimal, InvalidOperation

    slack = 1 + 1e-3
    roughly = Tolerance(tolerance.absolute * slack, tolerance.relative * slack)
    if not is_close(float(expected), float(actual), roughly):
        return False
    try:
        wanted, given = Decimal(expected.decode()), Decimal(actual.decode())
    except InvalidOperation:  # an exponent of twenty digits
        return False
    relative = Decimal(repr(tolerance.relative)) * abs(wanted)
    return abs(given - wanted) <= max(Decimal(repr(tolerance.absolute)), relative)


def worst_error_if_all_close(
    expected: list[bytes], actual: list[bytes], tolerance: Tolerance, known_error: float
) -> float | None:
    """Compares many numbers at once, which is several times as quick as one by one.

    Returns the worst error, with the one that is known from earlier numbers. Returns None where
    that does not settle it: at a word, a large gap or a large integer.
    """
    if not tolerance.absolute or b"_" in b"".join(actual) or b"_" in b"".join(expected):
        return None  # float() would take 1_0 for a number
    try:
        wanted = list(map(float, expected))
        gaps = list(map(abs, map(sub, wanted, map(float, actual))))
    except ValueError:
        return None
    if not math.isfinite(sum(gaps)):
        return None
    worst = max(gaps)
    if worst >= 1 or math.hypot(*wanted) >= _EXACT_IN_A_DOUBLE:
        return None  # two integers may differ
    if worst > known_error and tolerance.relative:
        # Only a gap that is a new worst in both kinds of error is worth dividing.
        pairs = (
            (gap, each)
            for gap, each in zip(gaps, wanted)
            if gap > known_error and -gap < known_error * each < gap
        )
        worst = max((gap / max(1, abs(each)) for gap, each in pairs), default=0.0)
    worst = max(worst, known_error)
    return worst if worst < min(tolerance.absolute, tolerance.relative or 1) else None
