"""What an unchecked sentence hints at: a kind of rule by its words, and a range by its numbers."""

import math
import re

from harness.model.types import Value

ORDER_WORDS = (
    r"between (?![-\d'\"])|between [-\d,]+ and (?![-\d])|less|greater|small|larg|exceed"
    r"|longer|shorter"
    r"|(more|fewer) (\w+ )?than"
    r"|at (most|least) (?!\d|one|two)| [<>]=? |[\u2264\u2265]"
    r"|index|indices|inside|within|before|after|positive (length|area)"
)
LENGTH_WORDS = (
    r"(contain|have|has) (between|at most|no more|fewer)|length|size|number of"
    r"|(s|longer|shorter) than"
)
INDEX_WORDS = r"\b[nm]\b|index|tree|graph|vert|node|edge|\d and (\(?[a-z]\b|the number of)"
POINT_WORDS = r"point|position|locat|cell|coordinates|either|place|pair|\(\w+(\[i\])?, "
STRICT_WORDS = r"[-+] ?1\b|minus|strictly|exclusive|than (?!or )|<(?!=)|differ|distinct|positive"
DIFFER_WORDS = (
    r"differ|distinct|\b(not?|never)\b.*\b(equal|same|element of|in both)|self|!=|\u2260|positive"
)
SORTED_WORDS = r"sort|order|creasing|scending|previous|preced"
DISTINCT_WORDS = (
    r"distinct|differ|unique|repeat|duplic|once|twice|strictly|permut|no two"
    r"|the same\b(?! (num|len))|multiple times|at most one|creasing|scending|overlap"
    r"|coincid|identical|\bno pair|\bno .* (share|equal)|parallel edge|multiple edge"
)
INNER_DISTINCT_WORDS = r"permut|(distinct|different) (\w+ )?(letter|char|digit)|repeat|duplic"
GRAPH_WORDS = r"tree|graph|connect|edge|road|path|cycle|pair|reach"
CONNECTED_WORDS = r"connect|path|reach|get from|travel"
BALANCE_WORDS = r"balanc|well.formed|correct|match|regular"
MATRIX_WORDS = r"symmetr|diagonal|\]\[|\b[ij]\b|\b[ijk]-?th|itself|graph|matrix"
WIDTH_WORDS = r"same|exactly|equal|as many|number of|\b[a-z] (char|num|int)|row|position"
COUNT_WORDS = (
    r"(exactly|precisely|at least|at most|only|no more than) (one|two|three|\d+|a) "
    r"|(with|and|has|have|contains?) (one|two) |once|twice|single|optional|occur|appear"
)

# The numbers that a sentence quotes, as in "between 1 and 10^9".
_NUMBER = r"(-?\d{1,3}(?:,\d{3}){1,6}|-?\d{1,18})(?:\^(\d{1,2}))?(?![\d^*]|\.\d| ?- ?\d)"
_QUOTED_RANGE = re.compile(rf"between {_NUMBER} (?:\([^()]*\) )?and {_NUMBER}")
_QUOTED_LOW = re.compile(rf"between {_NUMBER} and ")
_QUOTED_HIGH = re.compile(rf"between .{{1,50}}? and {_NUMBER},? incl")


def among_words(source: str) -> str:
    """Such as "is an element of names", or "appears in names"."""
    return (
        rf"(?<!not )(?<!never )(be|is|are|equal|equal to|match(es)?) (an?|one|some|at least one)"
        rf"( of the)? (\w+ )?(of|in|from) {source}\b"
        rf"|(?<!not )(appears?|occurs?|present|found|contained|listed) (\w+ )?in {source}\b"
        rf"|(same char\w+ as|permutation of|subset of|characters (from|in)) {source}\b"
    )


def range_in(sentences: list[str], seen: list[Value]) -> tuple[int, int] | None:
    """What is common to every "between A and B" that the values fit, as any may be theirs."""
    ranges = [
        (_number(*found.group(1, 2)), _number(*found.group(3, 4)))
        for sentence in sentences
        for found in _QUOTED_RANGE.finditer(sentence)
    ]
    fitting = [(low, high) for low, high in ranges if low <= min(seen) and max(seen) <= high]
    return (max(low for low, _ in fitting), min(high for _, high in fitting)) if fitting else None


def ends_in(
    sentences: list[str], seen: list[Value], guess: tuple[Value, Value]
) -> tuple[Value, Value]:
    """Improves a guess by a range of which one end is a number, as in "between 0 and n"."""
    text = " ".join(sentences)
    lows = (_number(*found.groups()) for found in _QUOTED_LOW.finditer(text))
    highs = (_number(*found.groups()) for found in _QUOTED_HIGH.finditer(text))
    low = max((each for each in lows if each <= min(seen)), default=guess[0])
    return low, min((each for each in highs if each >= max(seen)), default=guess[1])


def numbers_in(sentence: str) -> list[int]:
    return [_number(*found.groups()) for found in re.finditer(rf"(?<![\w^.]){_NUMBER}", sentence)]


def _number(digits: str, exponent: str | None) -> int:
    number = int(digits.replace(",", ""))
    return int(math.copysign(1, number)) * int(abs(number) ** int(exponent or 1))
