"""Compares tokens as real numbers."""

import math
import re
from itertools import repeat
from operator import sub, truediv

from harness.checkers.tolerance import is_close
from harness.model.problem import Tolerance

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
    expected: list[bytes], actual: list[bytes], tolerance: Tolerance
) -> float | None:
    """Compares many numbers at once, which is several times as quick as one by one.

    Returns None where that does not settle it: at a word, a large gap or a large integer.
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
    worst, largest = max(gaps), max(max(wanted), -min(wanted))
    if worst >= 1 or largest >= _EXACT_IN_A_DOUBLE:
        return None  # two integers may differ
    if largest > 1 and tolerance.relative:
        worst = max(map(truediv, gaps, map(max, repeat(1.0), map(abs, wanted))))
    return worst if worst < min(tolerance.absolute, tolerance.relative or 1) else None
