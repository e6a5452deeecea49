"""Reads the text of an input by a format."""

import re
from collections.abc import Iterator
from itertools import count as count_up
from typing import TypeAlias

from harness.errors import InputError
from harness.inputs.rules.bounds import value_of
from harness.inputs.rules.expressions import Bound
from harness.inputs.space import Args
from harness.inputs.text_format.notation import EOF, INT, LINE, REAL, Block, Field, Format, Row
from harness.model.formatting import plural, show
from harness.model.types import Value, integer_range

ANY = "any"  # the kind of a field whose type is still to be inferred
Lines: TypeAlias = list[tuple[int, str]]  # those that are not blank, each with its number
_INTEGER = re.compile(r"[-+]?[0-9]{1,19}")
_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
_REAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")
_LONG = integer_range("long")
_LINE_WORK = 20  # a line costs as much as this many tokens


class Work:
    """Counts the tokens that are read, so that a search can end alike on any machine."""

    done = 0


def lines_of(text: str) -> Lines:
    return [(n, line.rstrip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]


def is_real(token: str) -> bool:
    return len(token) < 40 and bool(_REAL.fullmatch(token))


def read_tests(format: Format, lines: Lines, work: Work | None = None) -> list[Args]:
    """Raises InputError, with the line of the input, where the text does not fit."""
    reader, count = Reader(lines, work=work), 1
    if format.counter:
        reader.read(Block((Row((Field(format.counter),)),)))
        count = reader.values[format.counter]
        if not 0 <= count <= len(lines):
            raise InputError(f"it does not hold {plural(count, 'test')}", line=lines[0][0])
    names, tests = [each.name for each in format.parameters()], []
    for _ in reader.until(format.until) if format.until else range(count):
        for block in format.blocks:
            reader.read(block)
        tests.append(tuple(reader.values[name] for name in names))
    if not reader.is_done:
        raise InputError("it goes on where the format ends", line=lines[reader.position][0])
    return tests


class Reader:
    def __init__(
        self,
        lines: Lines,
        position: int = 0,
        values: dict[str, Value] | None = None,
        work: Work | None = None,
    ) -> None:
        self.lines = lines
        self.work = work or Work()
        self.position = position
        self.values = dict(values or {})

    @property
    def is_done(self) -> bool:
        return self.position == len(self.lines)

    def ahead(self, how_many: int) -> list[list[str]]:
        """The tokens of the next lines."""
        lines = [text.split() for _, text in self.lines[self.position : self.position + how_many]]
        self.work.done += _LINE_WORK + len(lines) + sum(map(len, lines))
        return lines

    def until(self, marker: str) -> Iterator[int]:
        """Counts up while the caller reads on, and then passes over the marker."""
        for index in count_up():
            if self.ahead(1) == ([] if marker == EOF else [marker.split()]):
                if marker != EOF:
                    self.position += 1
                return
            if self.is_done or index > len(self.lines):  # what is repeated may take no line
                raise InputError(f"it ends before the marker {marker}")
            yield index

    def read(self, block: Block) -> None:
        """Reads a block's lines into `values`. A field that a row lacks gets None."""
        names = [each.name for each in block.parameters()]
        if not block.is_run:
            self.values |= dict.fromkeys(names)
            self._row(block, None)
            return
        self.values |= {name: [] for name in names}
        for index in self.until(block.until) if block.until else self._positions(block):
            for name in names:
                self.values[name].append(None)
            self._row(block, index)

    def _positions(self, block: Block) -> range:
        count = self._count(block.count, None)
        if count > len(self.lines) + 1000:  # a few may be empty
            raise InputError(f"it ends before the {count} lines of {block}")
        return range(count)

    def _row(self, block: Block, index: int | None) -> None:
        self.work.done += _LINE_WORK
        row = self._chosen_row(block, index) if block.choice else block.rows[0]
        for line_number, fields in enumerate(row.lines):
            has_tag = bool(row.tag) and line_number == 0
            if not has_tag and all(self._is_empty(each, index) for each in fields):
                for field in fields:
                    self._store(field.name, index, [] if field.is_array else "")
                continue
            number, text = self._next_line(block)
            try:
                self._line(fields, text, int(has_tag), index)
            except InputError as error:
                self.work.done += _LINE_WORK
                raise InputError(f"{error.cause}, for {block}", line=number) from None
            self.position += 1

    def _next_line(self, block: Block) -> tuple[int, str]:
        if self.is_done:
            raise InputError(f"it ends before {block}")
        return self.lines[self.position]

    def _chosen_row(self, block: Block, index: int | None) -> Row:
        number, text = self._next_line(block)
        tag = text.split(None, 1)[0]
        for kind, row in enumerate(block.rows, 1):
            if row.tag == tag:
                self._store(block.choice, index, kind)
                return row
        raise InputError(f"no choice opens with {show(tag, 20)}, for {block}", line=number)

    def _line(self, fields: list[Field], text: str, used: int, index: int | None) -> None:
        """Reads the fields from a line whose first `used` tokens are read already."""
        tokens = text.split()
        self.work.done += len(tokens)
        value: Value
        for field in fields:
            count = self._count(field.count, index) if field.is_array else 1
            if used + count > len(tokens):
                raise InputError("the line is too short")
            if field.kind == LINE:
                value, count = text.split(None, used)[-1] if used else text, len(tokens) - used
            else:
                values = [_typed(each, field.kind) for each in tokens[used : used + count]]
                value = values if field.is_array else values[0]
            self._store(field.name, index, value)
            used += count
        if used < len(tokens):
            raise InputError("the line is too long")

    def _is_empty(self, field: Field, index: int | None) -> bool:
        return field.count is not None and value_of(field.count, self.values, index) == 0

    def _count(self, count: "Bound | None", index: int | None) -> int:
        value = None if count is None else value_of(count, self.values, index)
        if value is None or isinstance(value, str) or value < 0 or value % 1:
            raise InputError(f"{count} is not a count")
        return int(value)

    def _store(self, name: str, index: int | None, value: Value) -> None:
        if index is None:
            self.values[name] = value
        else:
            self.values[name][index] = value


def _typed(token: str, kind: str) -> Value:
    if kind == ANY:
        return int(token) if _PLAIN_INTEGER.fullmatch(token) and int(token) in _LONG else token
    if kind == INT:
        if not _INTEGER.fullmatch(token) or int(token) not in _LONG:
            raise InputError(f"{show(token, 30)} is not an integer of 64 bits")
        return int(token)
    if kind == REAL:
        if not is_real(token):
            raise InputError(f"{show(token, 30)} is not a number")
        return float(token)
    return token
