"""The `input:` of problem.yaml: a line of notation for each line of input, or run of lines."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from harness.errors import InputError
from harness.inputs.rules.expressions import INDEX, Bound, Expression, needs_of, parse_bound
from harness.model.formatting import did_you_mean, show
from harness.model.types import Parameter, Type

INT, REAL, WORD, CHARS, LINE = "int", "real", "word", "chars", "line"
EOF = "EOF"  # in place of a marker: the input just ends
_BASES = {INT: "long", REAL: "double", WORD: "String", CHARS: "String", LINE: "String"}
_FIELD = re.compile(r"([A-Za-z_]\w*)(?::(\w+))?(?:\[(.+)\])?")
_ITEM = re.compile(r"(?:[^\s\[]|\[(?:[^\[\]]|\[[^\[\]]*\])*\]|\[)+")
_TESTS = re.compile(r"(?:(?P<name>[A-Za-z_]\w*) tests|tests until (?P<until>[^:]+?)) ?:?")
_REPEATED = re.compile(
    r"(?:(?:lines|records) until (?P<until>[^:]+?)|(?P<count>.+?) (?:lines?|records?))"
    r" ?:(?P<rest>.*)"
)
_COMMENT = re.compile(r"#(?!:).*")  # but "until #:" names a marker
_MOST_LINES = 100
_LONGEST_LINE = 500


@dataclass(frozen=True)
class Field:
    name: str
    kind: str = INT
    count: "Bound | None" = None  # of its tokens; for CHARS, of its characters
    opens_line: bool = False  # a ; stands before it, in a record of several lines

    @property
    def is_array(self) -> bool:
        return self.count is not None and self.kind != CHARS

    def __str__(self) -> str:
        kind = "" if self.kind == INT else f":{self.kind}"
        return self.name + kind + ("" if self.count is None else f"[{self.count}]")


@dataclass(frozen=True)
class Row:
    """What one line of an input holds, or one record of a few lines."""

    fields: tuple[Field, ...]
    tag: str = ""  # the token that it opens with, where a line may be one of several rows

    @cached_property
    def lines(self) -> list[list[Field]]:
        lines: list[list[Field]] = [[]]
        for field in self.fields:
            if field.opens_line:
                lines.append([])
            lines[-1].append(field)
        return lines

    def __str__(self) -> str:
        return f"{self.tag} {'; '.join(' '.join(map(str, line)) for line in self.lines)}".strip()


@dataclass(frozen=True)
class Block:
    """One row, or a run of them. Then each field is an array, with an element for each row."""

    rows: tuple[Row, ...]
    count: "Bound | None" = None
    choice: str = ""  # with tagged rows: the name of the array that says which row a line is
    until: str = ""  # in place of a count: the line that ends the run, or EOF

    @property
    def is_run(self) -> bool:
        return self.count is not None or bool(self.until)

    @property
    def fields(self) -> list[Field]:
        """Each once, though several rows may share one."""
        return list({field.name: field for row in self.rows for field in row.fields}.values())

    def parameters(self) -> list[Parameter]:
        depth = int(self.is_run)
        choice = [Parameter(self.choice, Type("long", depth))] if self.choice else []
        return choice + [
            Parameter(each.name, Type(_BASES.get(each.kind, "String"), depth + each.is_array))
            for each in self.fields
        ]

    def __str__(self) -> str:
        rows = " | ".join(map(str, self.rows))
        unit = "records" if any(len(row.lines) > 1 for row in self.rows) else "lines"
        if self.until:
            return f"{unit} until {self.until}: {rows}"
        return f"{self.count} {unit}: {rows}" if self.is_run else rows


@dataclass(frozen=True)
class Format:
    """The blocks of one test. An input holds several if it counts them or says how they end."""

    blocks: tuple[Block, ...]
    counter: str = ""  # the name of the number of tests, which opens the input
    until: str = ""  # the line after the last test, or EOF

    @property
    def has_tests(self) -> bool:
        return bool(self.counter or self.until)

    def parameters(self) -> tuple[Parameter, ...]:
        return tuple(each for block in self.blocks for each in block.parameters())

    def names_in_counts(self) -> set[str]:
        counts = (n for e in self.blocks for n in (e.count, *(field.count for field in e.fields)))
        return {name for count in counts for name in needs_of(count)}

    def lines(self) -> list[str]:
        opening = f"tests until {self.until}:" if self.until else f"{self.counter} tests:"
        return [*([opening] if self.has_tests else []), *map(str, self.blocks)]

    def renamed(self, names: Mapping[str, str], strings: Collection[str] = ()) -> "Format":
        """Gives fields other names. Those in `strings` are text, though they hold only digits."""

        def count(bound: "Bound | None") -> "Bound | None":
            if not isinstance(bound, Expression):
                return bound
            operands = tuple(e for e in map(count, bound.operands) if e is not None)
            return Expression(
                bound.symbol if operands else names.get(bound.symbol, INDEX), operands
            )

        def field(old: Field) -> Field:
            kind = WORD if old.name in strings and old.kind == INT else old.kind
            return replace(old, name=names[old.name], kind=kind, count=count(old.count))

        def block(old: Block) -> Block:
            rows = tuple(replace(row, fields=tuple(map(field, row.fields))) for row in old.rows)
            return replace(old, rows=rows, count=count(old.count))

        return Format(
            tuple(map(block, self.blocks)), names.get(self.counter, self.counter), self.until
        )


def is_tests_line(text: str) -> bool:
    return bool(_TESTS.fullmatch(text))


def parse_format(lines: Sequence[tuple[int, str]]) -> Format:
    """Takes each line of notation with its number in the file."""
    format = Format(())
    types: dict[str, Type] = {}
    for number, line in lines:
        try:
            if text := " ".join(_COMMENT.sub("", line).split()):
                format = _extended(format, text, types)
        except InputError as error:
            raise InputError(f"input: {error.cause}", line=number) from None
    if not format.blocks:
        raise InputError("input: it names no value", line=lines[0][0] if lines else None)
    return format


def _extended(format: Format, text: str, types: dict[str, Type]) -> Format:
    """Adds one line of notation to the format, and its fields to `types`."""
    if len(format.blocks) >= _MOST_LINES or len(text) > _LONGEST_LINE:
        raise InputError(f"it has at most {_MOST_LINES} lines, of {_LONGEST_LINE} characters")
    if format.blocks and format.blocks[-1].until == EOF:
        raise InputError(f"nothing can follow lines until {EOF}")
    if opening := _TESTS.fullmatch(text):
        if format.blocks or format.has_tests:
            raise InputError(f"{show(text)} must be the first line")
        return Format((), opening["name"] or "", opening["until"] or "")
    block = _block(text, types, taken={*types, format.counter, INDEX})
    if block.until == EOF and format.has_tests:
        raise InputError(f"lines until {EOF} would leave nothing for the next test")
    return replace(format, blocks=(*format.blocks, block))


def _block(text: str, types: dict[str, Type], taken: set[str]) -> Block:
    block = Block(())
    if run := _REPEATED.fullmatch(text):
        count = _count(run["count"], types) if run["count"] else None
        if INDEX in needs_of(count):
            raise InputError(f"{INDEX} may stand only in the length of an array in repeated lines")
        block, text = Block((), count, until=run["until"] or ""), run["rest"]
    elif ": " in text or text.endswith(":"):
        raise InputError(f"{show(text, 40)} is not a run of lines, such as n lines: a b")
    if "|" in text:
        block = replace(block, choice=next(name for name in _choice_names() if name not in types))
    for row_text in text.split("|"):
        block = _with_row(block, row_text, types, taken | {block.choice})
    if len({row.tag for row in block.rows}) < len(block.rows):
        raise InputError("each choice must open with a token of its own, as in: 1 x | 2 l r")
    return block


def _with_row(block: Block, text: str, types: dict[str, Type], taken: set[str]) -> Block:
    lines = [_ITEM.findall(line) for line in text.split(";")]
    if not all(lines):
        raise InputError("values must follow on the same line, as in n lines: a b")
    row = Row((), lines[0].pop(0) if block.choice else "")
    shared = {field.name: field for field in block.fields}
    for number, items in enumerate(lines):
        for position, item in enumerate(items):
            field = _field(item, types, row.fields if block.is_run else ())
            field = replace(field, opens_line=number > 0 and position == 0)
            is_repeat = any(each.name == field.name for each in row.fields)
            if is_repeat or field.name in taken or str(shared.get(field.name, field)) != str(field):
                raise InputError(f"the name {field.name} is taken")
            if field.kind == LINE and position < len(items) - 1:
                raise InputError(f"a {LINE} takes the rest of the line, so nothing can follow it")
            row = replace(row, fields=(*row.fields, field))
            types |= {each.name: each.type for each in replace(block, rows=(row,)).parameters()}
    return replace(block, rows=(*block.rows, row))


def _field(text: str, types: dict[str, Type], earlier_in_row: Sequence[Field]) -> Field:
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
