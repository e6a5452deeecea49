"""Tells whether a statement accepts any of several answers."""

import re

_ANSWER = r"(?:answer|solution|output)s?"
_SIGNS = (
    r"(?<!not )\b(?:return|output)s? (?:any|an arbitrary|one such)\b",
    r"(?<!not )\b(?:find|construct) (?:any (?:one|such|valid)|one such)\b",
    r"(?:[.,]|statement) (?:find|construct) any\b",
    r"\bany (?:one |such |other |valid |correct |optimal |of )[^.]{0,80}"
    r"(?:(?:will|would) (?:also )?(?:be accepted|do\b|be considered (?:correct|valid))"
    r"|(?:is|are) (?:also )?(?:accept|fine|OK)|(?:may|can) be returned)",
    r"\b(?:multiple|several|many|more than one)\b[^.]{0,120}"
    r"(?:(?:choose|pick|select) any\b|return (?:whichever|either))",
    rf"\b{_ANSWER} (?:will|would) also be accepted",
    rf"\b(?:any|all (?:valid|correct|such)) {_ANSWER}[^.]{{0,80}} accepted",
    r"\b(?:grader|checker|judge|tester|we) (?:will )?accepts? any\b",
    r"\breturn\w* (?:(?!\bif\b)[^.]){0,60}\bin any order",
)
_ANY_ANSWER = re.compile("|".join(_SIGNS), re.IGNORECASE)


def accepts_several_answers(text: str) -> bool:
    return bool(_ANY_ANSWER.search(" ".join(text.split())))
