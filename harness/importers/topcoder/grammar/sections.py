"""Splits a statement's prose into its story, limits, notes and constraints."""

import re
from dataclasses import dataclass

from harness.importers.topcoder.grammar.definition import Definition

_BULLET = re.compile(r"[-\u2022\u2013\xb7]\s*|\*\s+")


@dataclass(frozen=True)
class Sections:
    story: range  # where it lies in the text
    limits: str
    notes: list[str]
    constraints: list[str]


def heading_pattern(words: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t]*({words}):?[ \t]*$", re.IGNORECASE | re.MULTILINE)


def read_sections(text: str, definition: Definition, end: int) -> Sections:
    start = 0 if definition.is_footer else definition.span.stop
    opening, *rest = heading_pattern("notes|constraints").split(text[start:end])
    lists: dict[str, list[str]] = {"notes": [], "constraints": []}
    for title, body in zip(rest[::2], rest[1::2]):
        lists[title.lower()] += _items(body)
    notes, constraints = lists["notes"], lists["constraints"]
    if definition.is_footer:
        return Sections(range(len(opening)), text[definition.span.stop :], notes, constraints)
    return Sections(range(definition.span.start), opening, notes, constraints)


def _items(section: str) -> list[str]:
    """Splits a list into its items, each on one line."""
    lines = [line.strip() for line in section.split("\n") if line.strip()]
    has_bullets = bool(lines and _BULLET.match(lines[0]))
    items: list[str] = []
    for line in lines:
        is_unfinished = bool(items) and not items[-1].endswith(".")
        bullet = _BULLET.match(line) if has_bullets else None
        if bullet and is_unfinished and re.match("-[0-9]", line):
            bullet = None  # a wrapped line that begins with a negative number
        if bullet:
            items.append(line[bullet.end() :])
        elif has_bullets:
            items[-1] += " " + line
        else:
            items.append(line)
    return [" ".join(item.split()) for item in items if item]
