"""Reads how far an answer of type double may be off."""

import re
from difflib import SequenceMatcher

from harness.model.formatting import shorten
from harness.model.problem import Tolerance

_NUMBER = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)"
_SUPERSCRIPTS = str.maketrans(
    "\u207b\u2212\u2013\u2070\xb9\xb2\xb3\u2074\u2075\u2076\u2077\u2078\u2079", "---0123456789"
)
# 1e-6, 10^-6, 10^(-6), 5*10^-7, 0.001, and the 10-6 that is left of a copied superscript.
_SMALL_NUMBER = re.compile(
    rf"(?<![\w.])(?:(?:{_NUMBER} ?e\^?|(?:{_NUMBER} ?[*x\xd7] ?)?10 ?(?:\^|\*\*|e)?) ?[({{]?"
    r"- ?(?P<exponent>[0-9]{1,2})(?![0-9])|(?P<decimal>0?\.[0-9]+)(?![0-9]| ?%))",
    re.IGNORECASE,
)
_LOOSEST_VAGUE_ERROR = 0.01  # "within 0.5" is more likely a distance in the story
_KIND_WORD = re.compile(r"\b(?!(?<=the )absolute value)[a-z][a-z0-9]{2,11}\b(?!\()")
_KIND_SPELLINGS = {"absolute": r"abs|absol\w*", "relative": r"rel|(rel|real)\w{0,2}ive(ly)?"}
_EITHER_KIND = re.compile(  # such as "absulate or relative", where one of the two is unreadable
    r"\w(/| or (an? )?| and )(absolute|relative)|(absolute|relative)(( error)?(/| or )| and )",
    re.IGNORECASE,
)
_ERROR = re.compile(
    r"\b(errors?|tolerance|precision|accura\w+|within|differ\w*|correct to|accepted)\b",
    re.IGNORECASE,
)
_NAMES_THE_ERROR = re.compile(r"\b(errors?|tolerance|precision)\b|\w{8} or (an? )?(abs|rel)", re.I)
_ANSWER = re.compile(r"\b(return\w*|answers?|results?|output|accepted|correct)\b", re.IGNORECASE)
_JUDGING = re.compile(
    r"\b(your (answer|result|solution|output|return)|return(ed)? (value|result)|accepted"
    r"|(considered|judged) (as )?correct|absolute or (an? )?relative|relative or (an? )?absolute"
    r"|(answer|result) (must|should|has to|needs to)|(accurate|correct) to"
    r"|return\b.{0,200}\b(with(in)? an? (absolute|relative)|to within))\b",
    re.IGNORECASE,
)


def stated_tolerance(notes: list[str], others: list[str]) -> tuple[Tolerance, list[str]]:
    """Returns the problem's own tolerance, or else the usual one, and any doubts about it.

    Stories have errors and differences of their own, so outside the notes a sentence must be
    plainly about judging.
    """
    remarks = [each for each in notes if _ANSWER.search(each) or _NAMES_THE_ERROR.search(each)]
    remarks += [each for each in others if _JUDGING.search(each)]
    remarks = [each for each in remarks if _ERROR.search(each)]
    explicit = [each for each in remarks if _kinds(each)]
    readings = {reading: each for each in explicit if (reading := _explicit_tolerance(each))}
    if len(readings) == 1:
        [(tolerance, sentence)] = readings.items()
        lacks_a_kind = len(_kinds(sentence)) == 1 and _EITHER_KIND.search(sentence)
        return tolerance, [_doubt(sentence)] if lacks_a_kind else []
    if readings:
        strictest = min(readings, key=lambda each: max(each.absolute, each.relative))
        return strictest, [_doubt(readings[strictest])]

    for sentence in remarks:
        errors = _small_numbers(sentence)
        if errors and errors[0] != Tolerance().absolute:
            is_plausible = errors[0] <= _LOOSEST_VAGUE_ERROR
            return Tolerance(errors[0], 0) if is_plausible else Tolerance(), [_doubt(sentence)]
    unread = explicit + [each for each in remarks if re.search(r"decimal places|digits", each)]
    unread += [each for each in others if _ANSWER.search(each) and _may_set_a_tolerance(each)]
    return Tolerance(), [_doubt(sentence) for sentence in unread[:1]]


def _may_set_a_tolerance(sentence: str) -> bool:
    return bool(_ERROR.search(sentence) and set(_small_numbers(sentence)) - {Tolerance().absolute})


def _kinds(sentence: str) -> list[str]:
    """Lists the kinds of error that a sentence names, in its order. Writers often misspell them."""
    kinds = [
        kind
        for word in _KIND_WORD.findall(sentence.lower())
        for kind, spellings in _KIND_SPELLINGS.items()
        if re.fullmatch(spellings, word) or SequenceMatcher(None, word, kind).ratio() >= 0.85
    ]
    return list(dict.fromkeys(kinds))


def _explicit_tolerance(sentence: str) -> Tolerance | None:
    kinds = _kinds(sentence)
    errors = list(dict.fromkeys(_small_numbers(sentence)))
    if len(errors) == 1:  # one figure serves for every kind
        errors *= len(kinds)
    if len(errors) != len(kinds):
        return None
    allowed = dict(zip(kinds, errors))
    return Tolerance(allowed.get("absolute", 0), allowed.get("relative", 0))


def _small_numbers(sentence: str) -> list[float]:
    numbers = [
        float(found["decimal"] or f"{found[1] or found[2] or 1}e-{found['exponent']}")
        for found in _SMALL_NUMBER.finditer(sentence.translate(_SUPERSCRIPTS))
    ]
    return [number for number in numbers if 0 < number < 1]


def _doubt(sentence: str) -> str:
    return f'check the tolerance in problem.yaml against "{shorten(sentence, 160)}"'
