"""Finds the ranges in unchecked sentences, such as "between 1 and 10^9", that some values fit."""

import math
import re

from harness.model.types import Value

_NUMBER = r"(-?\d{1,3}(?:,\d{3}){1,6}|-?\d{1,18})(?:\^(\d{1,2}))?(?![\d^*]|\.\d| ?- ?\d)"
_STATED_RANGE = re.compile(rf"between {_NUMBER} (?:\([^()]*\) )?and {_NUMBER}")
_STATED_LOW = re.compile(rf"between {_NUMBER} and ")
_STATED_HIGH = re.compile(rf"between .{{1,50}}? and {_NUMBER},? incl")


def range_in(sentences: list[str], seen: list[Value]) -> tuple[int, int] | None:
    """What is common to every "between A and B" that the values fit, as any may be theirs."""
    ranges = [
        (_number(*found.group(1, 2)), _number(*found.group(3, 4)))
        for sentence in sentences
        for found in _STATED_RANGE.finditer(sentence)
    ]
    fitting = [(low, high) for low, high in ranges if low <= min(seen) and max(seen) <= high]
    return (max(low for low, _ in fitting), min(high for _, high in fitting)) if fitting else None


def ends_in(
    sentences: list[str], seen: list[Value], guess: tuple[Value, Value]
) -> tuple[Value, Value]:
    """Improves a guess by a range of which one end is a number, as in "between 0 and n"."""
    text = " ".join(sentences)
    lows = (_number(*found.groups()) for found in _STATED_LOW.finditer(text))
    highs = (_number(*found.groups()) for found in _STATED_HIGH.finditer(text))
    low = max((each for each in lows if each <= min(seen)), default=guess[0])
    return low, min((each for each in highs if each >= max(seen)), default=guess[1])


def numbers_in(sentence: str) -> list[int]:
    return [_number(*found.groups()) for found in re.finditer(rf"(?<![\w^.]){_NUMBER}", sentence)]


def _number(digits: str, exponent: str | None) -> int:
    number = int(digits.replace(",", ""))
    return int(math.copysign(1, number)) * int(abs(number) ** int(exponent or 1))
