"""The `input:` of problem.yaml: a line of notation for each line of input, or run of lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from harness.errors import InputError
from harness.inputs.expressions import INDEX, Bound, Expression, needs_of, parse_bound
from harness.model.formatting import did_you_mean, show
from harness.model.types import Parameter, Type

INT, REAL, WORD, CHARS, LINE = "int", "real", "word", "chars", "line"
_BASES = {INT: "long", REAL: "double", WORD: "String", CHARS: "String", LINE: "String"}
_FIELD = re.compile(r"([A-Za-z_]\w*)(?::(\w+))?(?:\[(.+)\])?")
_ITEM = re.compile(r"(?:[^\s\[]|\[(?:[^\[\]]|\[[^\[\]]*\])*\]|\[)+")
_TESTS = re.compile(r"([A-Za-z_]\w*) tests ?:?")
_REPEATED = re.compile(r"(.+?) lines? ?:(.*)")
_MOST_LINES = 100


@dataclass(frozen=True)
class Field:
    name: str
    kind: str = INT
    count: "Bound | None" = None  # of its tokens; for CHARS, of its characters

    @property
    def is_array(self) -> bool:
        return self.count is not None and self.kind != CHARS

    def __str__(self) -> str:
        kind = "" if self.kind == INT else f":{self.kind}"
        return self.name + kind + ("" if self.count is None else f"[{self.count}]")


@dataclass(frozen=True)
class Row:
    """What one line of an input holds."""

    fields: tuple[Field, ...]
    tag: str = ""  # the token that it opens with, where a line may be one of several rows


@dataclass(frozen=True)
class Block:
    """One line, or `count` of them. Then each field is an array, with an element for each line."""

    rows: tuple[Row, ...]
    count: "Bound | None" = None
    choice: str = ""  # with tagged rows: the name of the array that says which row a line is

    @property
    def fields(self) -> list[Field]:
        return [field for row in self.rows for field in row.fields]

    def parameters(self) -> list[Parameter]:
        depth = int(self.count is not None)
        choice = [Parameter(self.choice, Type("long", depth))] if self.choice else []
        return choice + [
            Parameter(each.name, Type(_BASES.get(each.kind, "String"), depth + each.is_array))
            for each in self.fields
        ]

    def __str__(self) -> str:
        rows = (" ".join([row.tag, *map(str, row.fields)]).strip() for row in self.rows)
        return ("" if self.count is None else f"{self.count} lines: ") + " | ".join(rows)


@dataclass(frozen=True)
class Format:
    blocks: tuple[Block, ...]
    tests: str = ""  # the name of the number that opens an input of several tests

    def parameters(self) -> tuple[Parameter, ...]:
        """Those of one test."""
        return tuple(each for block in self.blocks for each in block.parameters())

    def lines(self) -> list[str]:
        return [*([f"{self.tests} tests:"] if self.tests else []), *map(str, self.blocks)]


def parse_format(lines: Sequence[tuple[int, str]]) -> Format:
    """Takes each line of notation with its number in the file."""
    tests = ""
    blocks: list[Block] = []
    types: dict[str, Type] = {}
    for number, line in lines:
        try:
            if not (text := " ".join(line.partition("#")[0].split())):
                continue
            if len(blocks) >= _MOST_LINES:
                raise InputError(f"a format has at most {_MOST_LINES} lines")
            if opening := _TESTS.fullmatch(text):
                if blocks or tests:
                    raise InputError(f"{show(text)} must be the first line")
                tests = opening[1]
            else:
                blocks.append(_block(text, types, taken={tests, INDEX}))
        except InputError as error:
            raise InputError(f"input: {error.cause}", line=number) from None
    if not blocks:
        raise InputError("input: it names no value", line=lines[0][0] if lines else None)
    return Format(tuple(blocks), tests)


def _block(text: str, types: dict[str, Type], taken: set[str]) -> Block:
    """Reads one line of notation, and adds its fields to `types`."""
    count = None
    if repeated := _REPEATED.fullmatch(text):
        count, text = _count(repeated[1], types), repeated[2]
        if INDEX in needs_of(count):
            raise InputError(f"{INDEX} may stand only in the length of an array in repeated lines")
    texts = text.split("|")
    rows, choice = [], ""
    if len(texts) > 1:
        choice = next(name for name in _choice_names() if name not in types)
        types[choice] = Type("long", int(count is not None))
    for items in map(_ITEM.findall, texts):
        if not items:
            raise InputError("a line must hold something")
        tag = items.pop(0) if choice else ""
        fields: list[Field] = []
        for item in items:
            fields.append(_field(item, types, fields if count is not None else []))
            if fields[-1].name in types or fields[-1].name in taken:
                raise InputError(f"the name {fields[-1].name} is taken")
            types |= {e.name: e.type for e in Block((Row(tuple(fields)),), count).parameters()}
        if any(each.kind == LINE for each in fields[:-1]):
            raise InputError(f"a {LINE} takes the rest of the line, so nothing can follow it")
        rows.append(Row(tuple(fields), tag))
    if len({row.tag for row in rows}) < len(rows):
        raise InputError("each choice must open with a token of its own, as in: 1 x | 2 l r")
    return Block(tuple(rows), count, choice)


def _field(text: str, types: dict[str, Type], earlier_in_row: list[Field]) -> Field:
    if not (found := _FIELD.fullmatch(text)):
        raise InputError(f"{show(text, 40)} is not a value such as n, a[n], s:word or s:chars[w]")
    name, kind, count = found[1], found[2] or INT, found[3]
    if kind not in _BASES:
        hint = did_you_mean(kind, _BASES) or f"; the types are {', '.join(_BASES)}"
        raise InputError(f"there is no type {kind}{hint}")
    if (kind == CHARS and not count) or (kind == LINE and count):
        raise InputError(f"write {name}:{CHARS}[n] with its length, or {name}:{LINE} without one")
    if count is None:
        return Field(name, kind)
    for each in earlier_in_row:  # in repeated lines, a[k] takes the k of its own line
        count = re.sub(rf"\b{each.name}\b(?!\[)", f"{each.name}[{INDEX}]", count)
    return Field(name, kind, _count(count, types))


def _count(text: str, types: dict[str, Type]) -> Bound:
    count = parse_bound(text, types)
    if not isinstance(count, Expression) and (count < 0 or count % 1):
        raise InputError(f"{text} is not a count")
    return count


def _choice_names() -> Iterator[str]:
    yield "kind"
    yield from (f"kind{number}" for number in range(2, _MOST_LINES + 2))
