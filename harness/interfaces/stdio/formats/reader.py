"""Reads the text of an input by a format."""

import re
from typing import TypeAlias

from harness.errors import InputError
from harness.inputs.expressions import Bound, Expression
from harness.inputs.space import Args
from harness.interfaces.stdio.formats.notation import INT, LINE, REAL, Block, Field, Format, Row
from harness.model.formatting import plural, show
from harness.model.types import Value, integer_range

ANY = "any"  # the kind of a field whose type is still to be inferred
Lines: TypeAlias = list[tuple[int, str]]  # those that are not blank, each with its number

_INTEGER = re.compile(r"[-+]?[0-9]{1,19}")
_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
_REAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")
_LONG = integer_range("long")


def lines_of(text: str) -> Lines:
    return [(n, line.rstrip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]


def is_real(token: str) -> bool:
    return len(token) < 40 and bool(_REAL.fullmatch(token))


def read_tests(format: Format, lines: Lines) -> list[Args]:
    """Raises InputError, with the line of the input, where the text does not fit."""
    reader, count = Reader(lines), 1
    if format.tests:
        reader.read(Block((Row((Field(format.tests),)),)))
        count = reader.values[format.tests]
        if not 0 <= count <= len(lines):
            raise InputError(f"it does not hold {plural(count, 'test')}", line=lines[0][0])
    names, tests = [each.name for each in format.parameters()], []
    for _ in range(count):
        reader = Reader(lines, reader.position)
        for block in format.blocks:
            reader.read(block)
        tests.append(tuple(reader.values[name] for name in names))
    if reader.position < len(lines):
        raise InputError("it goes on where the format ends", line=lines[reader.position][0])
    return tests


class Reader:
    def __init__(self, lines: Lines, position: int = 0, values: dict[str, Value] | None = None):
        self.lines = lines
        self.position = position
        self.values = dict(values or {})

    def read(self, block: Block) -> None:
        """Reads a block's lines into `values`. A field that a line lacks gets None."""
        names = [each.name for each in block.parameters()]
        if block.count is None:
            self.values |= dict.fromkeys(names)
            self._line(block, None)
            return
        count = self._count(block.count, None)
        if count > len(self.lines) + 1000:  # a few may be empty
            raise InputError(f"it ends before the {count} lines of {block}")
        self.values |= {name: [None] * count for name in names}
        for index in range(count):
            self._line(block, index)

    def _line(self, block: Block, index: int | None) -> None:
        first = block.rows[0]
        if not first.tag and all(self._is_empty(each, index) for each in first.fields):
            for field in first.fields:
                self._store(field.name, index, [] if field.is_array else "")
            return
        if self.position == len(self.lines):
            raise InputError(f"it ends before {block}")
        number, text = self.lines[self.position]
        try:
            self._row(block, text, index)
        except InputError as error:
            raise InputError(f"{error.cause}, for {block}", line=number) from None
        self.position += 1

    def _row(self, block: Block, text: str, index: int | None) -> None:
        tokens, row, used = text.split(), block.rows[0], 0
        if block.choice:
            tags = [each.tag for each in block.rows]
            if tokens[0] not in tags:
                raise InputError(f"no choice opens with {show(tokens[0], 20)}")
            row, used = block.rows[tags.index(tokens[0])], 1
            self._store(block.choice, index, tags.index(tokens[0]) + 1)
        value: Value
        for field in row.fields:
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
        count = field.count
        return (count.value(self.values, index) if isinstance(count, Expression) else count) == 0

    def _count(self, count: "Bound | None", index: int | None) -> int:
        value = count.value(self.values, index) if isinstance(count, Expression) else count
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
