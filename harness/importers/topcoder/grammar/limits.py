"""Reads the limits on time and memory, from their own section or from a remark."""

import re
from collections.abc import Iterable

from harness.files.quantities import parse_memory, parse_seconds
from harness.importers.topcoder.constraints.numerals import NUMBER_WORDS
from harness.model.formatting import shorten
from harness.model.problem import Limits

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


def stated_limits(section: str, notes: list[str], story: list[str]) -> tuple[Limits, list[str]]:
    """Returns the limits and any doubts. A limit on the people in the story is passed over."""
    remarks = notes + [each for each in story if _ABOUT_THE_PROBLEM.search(each)]
    remarks += [each for each in story[:1] if _OPENS_WITH_LIMIT.match(each)]
    text, usual = " ".join(" ".join([section, *remarks]).replace("|", " ").split()), Limits()
    time, memory = (
        _first_amount(_TIMES, text, "s", "ms"),
        _first_amount(_MEMORIES, text, "MB", "GB"),
    )
    limits = Limits(
        parse_seconds(time) if time else usual.seconds,
        parse_memory(memory) if memory else usual.memory_bytes,
    )

    mentions = remarks + [each for each in story if _OPENS_WITH_LIMIT.match(each)]
    doubts = [] if time else _doubts("time", mentions)
    doubts += [] if memory else _doubts("memory", mentions)
    if limits.seconds == _PLACEHOLDER_SECONDS:
        doubts.append("840 s is the arena's stand-in for no stated time limit; 2s is the usual")
    return limits, doubts


def _first_amount(patterns: Iterable[str], text: str, unit: str, other_unit: str) -> str | None:
    for pattern in patterns:
        if found := re.search(pattern, text, re.IGNORECASE):
            figure = NUMBER_WORDS.get(found["figure"].lower(), found["figure"].replace(",", "."))
            return f"{figure}{other_unit if found.groupdict().get('unit') else unit}"
    return None


def _doubts(kind: str, sentences: list[str]) -> list[str]:
    mentions = [shorten(each, 160) for each in sentences if f"{kind} limit" in each.lower()]
    return [f'check the {kind} limit in problem.yaml against "{each}"' for each in mentions[:1]]
