"""Tells whether a statement accepts any of several answers."""

import re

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


def accepts_several_answers(text: str) -> bool:
    text = " ".join(text.split())
    if _ANY_ANSWER.search(text):
        return True
    return bool(_MANY_ARE_RIGHT.search(text)) and not _TIE_BREAK.search(text)
