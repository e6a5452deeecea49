"""Gives a format's fields the names that the statement has for them, and scores how they fit."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from harness.inputs.rules.expressions import INDEX
from harness.inputs.statements.outline import NAME, Name, Outline
from harness.inputs.text_format.notation import CHARS, INT, REAL, Block, Field, Format
from harness.inputs.values import leaves
from harness.model.types import Value

Key = tuple[str, bool]  # of a name in an outline
_UNUSED_BOUND_COST = 1.5
_NAMELESS_FIELD_COST = 0.5


class Naming(NamedTuple):
    keys: dict[str, Key]  # by field
    score: float


def naming_of(format: Format, tests: Sequence[Mapping[str, Value]], outline: Outline) -> Naming:
    """Pairs fields with names in their order. Either may go without."""
    keys = _names_in_choices(format, outline)
    names = list(outline.names)
    unused = {key: e.is_bounded and key not in keys.values() for key, e in outline.names.items()}
    counter = [(Field(format.counter), Block(()))] if format.counter else []
    fields = counter + [(e, b) for b in format.blocks for e in b.fields if e.name not in keys]
    seen = {each.name: leaves([test[each.name] for test in tests]) for each, _ in fields}

    @cache
    def best(place: int, rank: int) -> tuple[float, tuple[tuple[str, Key], ...]]:
        """The best score of the fields from `place` on, with the names from `rank` on."""
        options = []
        if place < len(fields) and rank < len(names):
            (field, block), (score, pairs) = fields[place], best(place + 1, rank + 1)
            score += _fit(field, block, seen[field.name], outline.names[names[rank]])
            score += _fit_on_line(field, block, outline.names[names[rank]])
            options.append((score, ((field.name, names[rank]), *pairs)))
        if place < len(fields):
            score, pairs = best(place + 1, rank)
            options.append((score - _NAMELESS_FIELD_COST, pairs))
        if rank < len(names):
            score, pairs = best(place, rank + 1)
            cost = _UNUSED_BOUND_COST * unused[names[rank]]
            options.append((score - cost, pairs))
        return max(options, key=lambda option: option[0], default=(0, ()))

    score, pairs = best(0, 0)
    score += 1.5 * len(keys)
    keys |= pairs
    unused_counts = set(outline.counts)
    for block in format.blocks:
        named = (outline.names.get(keys.get(each.name, ("", False))) for each in block.fields)
        likely = {count for name in named if name for count in name.counts}
        for count in {str(e) for e in (block.count, *(e.count for e in block.fields)) if e}:
            spelled = re.sub(r"\w+", lambda found: keys.get(found[0], (found[0],))[0], count)
            line_counts = outline.line_counts & likely or outline.line_counts
            counts_lines = count == str(block.count) and spelled in line_counts
            if spelled in (likely or unused_counts) or counts_lines:
                score += 2.5
            elif spelled in unused_counts or any(each.kind == CHARS for each in block.fields):
                score += 1
            else:
                score -= 0.5
            score += counts_lines
            unused_counts.discard(spelled)
    if not re.search(r"quer|type|kind|operation|either|\btyp", outline.text, re.IGNORECASE):
        score -= 3 * sum(bool(block.choice) for block in format.blocks)
    has_tests = re.search(r"test ?cases|\bcase_", " ".join(outline.layout), re.IGNORECASE)
    return Naming(keys, score + (4.5 if has_tests and format.has_tests else 0))


def _fit(field: Field, block: Block, seen: list[Value], name: Name) -> float:
    """How likely it is that the field has this name. Below 0, it is better off with none."""
    if field.kind not in (INT, REAL):
        return 3 if name.is_string else -3 if name.span != Name.span else name.is_indexed
    if name.is_string:
        return 1.5
    if not all(name.span[0] <= number <= name.span[1] for number in seen):
        return -3
    if name.is_indexed:
        return 2 if field.is_array or block.is_run else -1
    return (1 if name.is_bounded else 0.2) + (
        -1 if field.is_array else 0.5 * (block.is_run == bool(name.counts))
    )


def _fit_on_line(field: Field, block: Block, name: Name) -> float:
    """Names that are listed together, as in "u and v", share a line."""
    if block.choice or not block.fields:
        return 0
    is_parted = (name.is_listed_after and field == block.fields[0]) or (
        name.is_listed_before and field == block.fields[-1]
    )
    return -0.7 * is_parted


def _names_in_choices(format: Format, outline: Outline) -> dict[str, Key]:
    """Finds the names of a query such as "2 l r", which may stand anywhere in the statement."""
    keys = {}
    for row in (row for block in format.blocks for row in block.rows if row.tag and row.fields):
        value = r" +[A-Za-z]\d?(?:_\w)?\b"
        spelled = (
            rf"(?<![\w^_]){re.escape(row.tag)}[\"']?((?:{value}){{{len(row.fields)}}})(?!{value})"
        )
        if found := re.search(spelled, outline.text):
            for field, word in zip(row.fields, NAME.finditer(found[1])):
                keys[field.name] = outline.name(word[1], bool(word[2])) or (word[1], False)
    return keys


def new_names(format: Format, keys: Mapping[str, Key]) -> dict[str, str]:
    """A name of its own for each field: the statement's, with a number if that is taken."""
    olds = [*filter(None, [format.counter]), *(each.name for each in format.parameters())]
    names = {block.choice: block.choice for block in format.blocks if block.choice}
    for old in sorted((each for each in olds if each not in names), key=lambda e: e not in keys):
        word = keys[old][0] if old in keys else old
        choices = (f"{word}{number}" if number > 1 else word for number in range(1, len(olds) + 3))
        names[old] = next(each for each in choices if each not in (INDEX, *names.values()))
    return names
