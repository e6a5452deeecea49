"""Reads numbers as constraints spell them: 1,000, 2*10^9, 2^31-1, five."""

import re
from fractions import Fraction

_PLAIN = r"(?:[0-9]{1,3}(?:, ?[0-9]{3})+(?![0-9])|[0-9]{1,30})(?:\.[0-9]{1,30})?"
_EXPONENT = r"(?:-?[0-9]{1,2}|\(-?[0-9]{1,2}\)|\{-?[0-9]{1,2}\})"
_TERM = rf"(?:{_PLAIN} ?[*x] ?)?[0-9]{{1,2}} ?\^ ?{_EXPONENT}|{_PLAIN}(?:[eE][-+]?[0-9]{{1,2}})?"
NUMBER_WORDS = {"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
NUMBER_WORDS |= {"seven": 7, "eight": 8, "nine": 9, "ten": 10, "twenty": 20, "fifty": 50}
_SUM = rf"-?(?:{_TERM}|\((?:{_TERM})\))(?: ?[-+] ?[0-9]{{1,3}}(?![0-9]))?"
# A second spelling in brackets, as in 1,000,000 (10^6), must give the same number.
NUMBER = rf"(?:{_SUM}(?: \(= ?{_SUM}\)| \({_SUM}\))?|{'|'.join(NUMBER_WORDS)})"
# Copying turns a superscript into plain digits, so 109 may well be 10^9.
_FLATTENED_POWER = re.compile("-?10(?:[3-9]|1[0-8])")
_DOT_FOR_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.000")


def number_of(text: str) -> int | float | None:
    """The value of a text that matches NUMBER, unless it is in doubt."""
    if text.lower() in NUMBER_WORDS:
        return NUMBER_WORDS[text.lower()]
    if _FLATTENED_POWER.fullmatch(text) or _DOT_FOR_THOUSANDS.fullmatch(text):
        return None
    restated = re.fullmatch(r"(1[0,]+) \(10([0-9]{1,2})\)", text)  # 1,000,000 (106)
    if restated and restated[1].count("0") == int(restated[2]):
        return int(restated[1].replace(",", ""))
    both = re.fullmatch(rf"({_SUM})(?: \(=? ?({_SUM})\))?", text, re.IGNORECASE)
    values = {_exact(each) for each in both.groups() if each} if both else set()
    if len(values) != 1 or (value := values.pop()) is None:
        return None
    return int(value) if value.denominator == 1 else float(value)


def _exact(text: str) -> Fraction | None:
    bare = re.sub(r"[ ,(){}]", "", text.lower())
    parts = re.fullmatch(
        r"(-?)(?:([\d.]+)[*x])?([\d.]+(?:e[-+]?\d+)?)(?:\^(-?\d+))?([-+]\d+)?", bare
    )
    if parts is None or (parts[4] and not Fraction(parts[3])):
        return None
    sign, factor, base, exponent, offset = parts.groups()
    if offset and not exponent:  # 10-6 is what copying leaves of a superscript
        return None
    size = Fraction(factor or 1) * Fraction(base) ** int(exponent or 1)
    return (-size if sign else size) + int(offset or 0)


def with_powers(text: str) -> str:
    """Restores the powers that copying flattened: 10^9 for 109, and "< 2^30" for "< 230"."""
    if re.search(r"\d ?\^", text):
        return text
    text = re.sub(r"(?<![\w.,])10([3-9]|1[0-8])(?![\w]|[.,]\d)", r"10^\1", text)
    text = re.sub(r"(< ?)2(20|3[0-2]|6[0-4])(?![\w]|[.,]\d)", r"\g<1>2^\2", text)
    return re.sub(r"(?<![\w.,])2(3[0-2]|6[0-4])(?= ?- ?1\b)|(?<=-)2(31|63)\b", r"2^\1\2", text)
