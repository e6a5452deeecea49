"""Tells whether a statement accepts any of several answers."""

import re

_ANSWER = r"(?:answer|solution|output)s?"
# A sentence with these is about the tolerance of a double.
_CLOSENESS = r"(?:error|within|differ|toleran|precis|accura|close|absolute|relative)"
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
    rf"\b(?:any|all (?:valid|correct|such)) {_ANSWER}[^.]{{0,80}} accepted",
    r"\b(?:grader|checker|judge|tester|we) (?:will )?accepts? any\b",
    r"\breturn\w* (?:(?!\bif\b)[^.]){0,60}\bin any order",
    r"\b(?:choose|pick|select|take|construct|find) (?:any|an arbitrary)\b[^.]{0,80} and return\b",
    rf"\b(?:{_ANSWER}|return value|result) (?:will be|is) (?:accepted|considered correct)"
    rf" (?:if|as long as|provided|when|whenever)\b(?![^.]{{0,200}}{_CLOSENESS})",
    rf"\b(?:doesn't|does not) matter which (?:one |of them |{_ANSWER} )?you (?:return|output)",
    rf"\byour {_ANSWER} (?:does not|doesn't|need not)(?: have to| need to)? "
    rf"(?:match|be (?:the same|optimal|minimal|unique))(?![^.]{{0,200}}{_CLOSENESS})",
)
_ANY_ANSWER = re.compile("|".join(_SIGNS), re.IGNORECASE)


def accepts_several_answers(text: str) -> bool:
    return bool(_ANY_ANSWER.search(" ".join(text.split())))
