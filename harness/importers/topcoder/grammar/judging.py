"""Reads how a solution is judged: its limits, its tolerance, and whether several answers pass."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from harness.files.quantities import parse_memory, parse_seconds
from harness.inputs.sentences.numerals import NUMBER_WORDS
from harness.model.case import Limits, Tolerance
from harness.model.formatting import shorten

# The limits on time and memory, from their own section or from a remark.
_FIGURE = rf"(?P<figure>[0-9]{{1,9}}(?:\.[0-9]{{1,9}})?|{'|'.join(NUMBER_WORDS)})"
_IS = (
    r"(?: for (?:this|the|all|each) (?:problem|task)s?(?: in this \w+)?"
    r"| (?:per|for each) test(?: case)?)?"
    r"(?: (?:is|of)(?: set to| only)? |: ?| \()"
)
_TIME = _FIGURE + r"[- ]?(?:(?P<unit>ms|millisecond)s?|s|secs?|seconds?)\b"
_MEMORY = _FIGURE + r"[- ]?(?:(?P<unit>Gi?B|gigabyte)s?|Mi?B|megabytes?)\b"
_TIMES = (
    r"time limit \(s\) ?:? ?(?P<figure>[0-9]{1,9}(?:[.,][0-9]{1,9})?)",  # in the reader's locale
    rf"{_TIME} / [0-9]+ ?MB",
    rf"time limit{_IS}{_TIME}(?! to )",  # "of 30 seconds to move" belongs to the story
    rf"\ban? {_TIME} time limit",
)
_MEMORIES = (
    rf"memory limit \(MB\) ?:? ?{_FIGURE}",
    rf"[0-9] ?s / {_MEMORY}",
    rf"memory limit{_IS}{_MEMORY}",
    rf"\ban? {_MEMORY} memory limit",
)
_ABOUT_THE_PROBLEM = re.compile(
    r"\b(this (problem|task)|unusual|non-?standard|your (code|program|solution))\b", re.IGNORECASE
)
_OPENS_WITH_LIMIT = re.compile(
    r"(.{0,200}\bStatement(?: for \w+)?:? )?(Note\W+(that )?)?(The )?(time|memory) limit",
    re.IGNORECASE,
)
_PLACEHOLDER_SECONDS = 840

# How far an answer of type double may be off.
_MANTISSA = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)"
_SUPERSCRIPTS = str.maketrans(
    "\u207b\u2212\u2013\u2070\xb9\xb2\xb3\u2074\u2075\u2076\u2077\u2078\u2079", "---0123456789"
)
# 1e-6, 10^-6, 10^(-6), 5*10^-7, 0.001, and the 10-6 that is left of a copied superscript.
_SMALL_NUMBER = re.compile(
    rf"(?<![\w.])(?:(?:{_MANTISSA} ?e\^?|(?:{_MANTISSA} ?[*x\xd7] ?)?10 ?(?:\^|\*\*|e)?) ?[({{]?"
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
_ABOUT_THE_ANSWER = re.compile(
    r"\b(return\w*|answers?|results?|output|accepted|correct)\b", re.IGNORECASE
)
_JUDGING = re.compile(
    r"\b(your (answer|result|solution|output|return)|return(ed)? (value|result)|accepted"
    r"|(considered|judged) (as )?correct|absolute or (an? )?relative|relative or (an? )?absolute"
    r"|(answer|result) (must|should|has to|needs to)|(accurate|correct) to"
    r"|return\b.{0,200}\b(with(in)? an? (absolute|relative)|to within))\b",
    re.IGNORECASE,
)

# Signs that any of several answers is accepted, such as "you may return any of them".
_ANSWER = r"(?:answer|solution|output)s?"
# A sentence with these is about the tolerance of a double.
_CLOSENESS = r"(?:error|within|differ|toleran|precis|accura|close|absolute|relative)"
_NOT_OF_CLOSENESS = rf"(?![^.]{{0,200}}{_CLOSENESS})"
_PASSES = (
    r"(?:is|are|will be|would be) (?:also )?(?:accepted|(?:judged|considered) (?:as )?correct)"
)
_SIGNS = (
    r"(?<!not )\b(?:return|output)s? (?:any|an arbitrary|one such)\b",
    r"(?<!not )(?<!can )\b(?:find|construct) (?:any (?:one|such|valid)|one such)\b",
    r"(?:[.,]|statement) (?:find|construct) any\b",
    r"\bany (?:one |such |other |valid |correct |optimal |of )[^.]{0,80}"
    r"(?:(?:will|would) (?:also )?(?:be accepted|do\b|be considered (?:correct|valid))"
    r"|(?:is|are) (?:also )?(?:accept|fine|OK)|(?:may|can) be returned)",
    r"\b(?:multiple|several|many|more than one|if there (?:are|is|exists?))\b[^.]{0,120}"
    r"(?:(?:,|\byou(?: \w+){0,3}) (?:just )?(?:choose|pick|select) any\b"
    r"|return (?:whichever|either))",
    rf"\b{_ANSWER} (?:will|would) also be accepted",
    rf"\b(?:any|all (?:valid|correct|such)) {_ANSWER}{_NOT_OF_CLOSENESS}[^.]{{0,80}} accepted",
    rf"\b(?:(?:each|every|other) (?:\w+ )?{_ANSWER}|(?:any|each) (?:such|of them))\b"
    rf"(?![^.]{{0,200}}(?:error|toleran|1e-))[^.]{{0,80}} {_PASSES}",
    r"\bany [^.]{0,80} judged (?:as )?correct",
    r"\b(?:return|output) one of them\b(?! that| with| which)",
    rf"\byou(?: \w+){{0,3}} (?:choose|pick) any (?:of them|(?:\w+ )?{_ANSWER})\.",
    r"\b(?:special judge|(?:custom|special) (?:checker|grader))\b",
    rf"\border of [^.]{{0,40}}\b(?:return\w*|{_ANSWER})\b[^.]{{0,40}} (?:not|doesn't) matter",
    r"\b(?:grader|checker|judge|tester|we) (?:will )?accepts? any\b",
    r"\breturn\w* (?:(?!\bif\b)[^.]){0,60}\bin any order",
    r"\b(?:choose|pick|select|take|construct|find) (?:any|an arbitrary)\b[^.]{0,80} and return\b",
    rf"\b(?:{_ANSWER}|return value|result) (?:will be|is) (?:accepted|considered correct)"
    rf" (?:if|as long as|provided|when|whenever)\b{_NOT_OF_CLOSENESS}",
    rf"\b(?:doesn't|does not) matter which (?:one |of them |{_ANSWER} )?you (?:return|output)",
    rf"\byour {_ANSWER} (?:does not|doesn't|need not)(?: have to| need to)? "
    rf"(?:match|be (?:the same|optimal|minimal|unique)){_NOT_OF_CLOSENESS}",
)
_ANY_ANSWER = re.compile("|".join(_SIGNS), re.IGNORECASE)
# These count only in a statement that names no rule to choose by.
_MANY_ARE_RIGHT = re.compile(
    rf"\b(?:multiple|several|many|more than one|other|another|also an?) (?:correct|valid) "
    rf"(?:answer|output|return value)|\b{_ANSWER} (?:is not|may not be|need not be) unique",
    re.IGNORECASE,
)
_TIE_BREAK = re.compile(
    r"lexicographic|alphabetic|return (?:the )?(?:one|number|smallest|largest|first|-1)\b",
    re.IGNORECASE,
)


def stated_limits(section: str, notes: list[str], story: list[str]) -> tuple[Limits, list[str]]:
    """Returns the limits and any doubts. A limit on the people in the story is passed over."""
    remarks = notes + [each for each in story if _ABOUT_THE_PROBLEM.search(each)]
    remarks += [each for each in story[:1] if _OPENS_WITH_LIMIT.match(each)]
    text, usual = " ".join(" ".join([section, *remarks]).replace("|", " ").split()), Limits()
    time = _first_amount(_TIMES, text, "s", "ms")
    memory = _first_amount(_MEMORIES, text, "MB", "GB")
    limits = Limits(
        parse_seconds(time) if time else usual.seconds,
        parse_memory(memory) if memory else usual.memory_bytes,
    )

    mentions = remarks + [each for each in story if _OPENS_WITH_LIMIT.match(each)]
    doubts = [] if time else _limit_doubts("time", mentions)
    doubts += [] if memory else _limit_doubts("memory", mentions)
    if limits.seconds == _PLACEHOLDER_SECONDS:
        doubts.append("840 s is the arena's stand-in for no stated time limit; 2s is the usual")
    return limits, doubts


def _first_amount(patterns: Iterable[str], text: str, unit: str, other_unit: str) -> str | None:
    for pattern in patterns:
        if found := re.search(pattern, text, re.IGNORECASE):
            figure = NUMBER_WORDS.get(found["figure"].lower(), found["figure"].replace(",", "."))
            return f"{figure}{other_unit if found.groupdict().get('unit') else unit}"
    return None


def _limit_doubts(kind: str, sentences: list[str]) -> list[str]:
    mentions = [shorten(each, 160) for each in sentences if f"{kind} limit" in each.lower()]
    return [f'check the {kind} limit in problem.yaml against "{each}"' for each in mentions[:1]]


def stated_tolerance(notes: list[str], others: list[str]) -> tuple[Tolerance, list[str]]:
    """Returns the problem's own tolerance, or else the usual one, and any doubts about it.

    Stories have errors and differences of their own, so outside the notes a sentence must be
    plainly about judging.
    """
    remarks = [
        each for each in notes if _ABOUT_THE_ANSWER.search(each) or _NAMES_THE_ERROR.search(each)
    ]
    remarks += [each for each in others if _JUDGING.search(each)]
    remarks = [each for each in remarks if _ERROR.search(each)]
    explicit = [each for each in remarks if _kinds(each)]
    readings = {reading: each for each in explicit if (reading := _explicit_tolerance(each))}
    if len(readings) == 1:
        [(tolerance, sentence)] = readings.items()
        lacks_a_kind = len(_kinds(sentence)) == 1 and _EITHER_KIND.search(sentence)
        return tolerance, [_tolerance_doubt(sentence)] if lacks_a_kind else []
    if readings:
        strictest = min(readings, key=lambda each: max(each.absolute, each.relative))
        return strictest, [_tolerance_doubt(readings[strictest])]

    for sentence in remarks:
        errors = _small_numbers(sentence)
        if errors and errors[0] != Tolerance().absolute:
            vague = Tolerance(errors[0], 0) if errors[0] <= _LOOSEST_VAGUE_ERROR else Tolerance()
            return vague, [_tolerance_doubt(sentence)]
    unread = explicit + [each for each in remarks if re.search(r"decimal places|digits", each)]
    unread += [
        each for each in others if _ABOUT_THE_ANSWER.search(each) and _may_set_a_tolerance(each)
    ]
    return Tolerance(), [_tolerance_doubt(sentence) for sentence in unread[:1]]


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


def _tolerance_doubt(sentence: str) -> str:
    return f'check the tolerance in problem.yaml against "{shorten(sentence, 160)}"'


def accepts_several_answers(text: str) -> bool:
    text = " ".join(text.split())
    if _ANY_ANSWER.search(text):
        return True
    return bool(_MANY_ARE_RIGHT.search(text)) and not _TIE_BREAK.search(text)
