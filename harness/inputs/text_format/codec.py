"""Converts between the text of an input and its tests' values, and so writes such text."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from harness.errors import InputError
from harness.inputs.space import Args
from harness.inputs.text_format.notation import EOF, LINE, WORD, Block, Format
from harness.inputs.text_format.reader import lines_of, read_tests
from harness.model.content import Content
from harness.model.types import Parameter, Value


@dataclass(frozen=True)
class TextCodec:
    format: Format | None
    test_counts: range = range(1, 2)

    def tests_of(self, input: Content) -> list[Args]:
        if self.format is None:
            raise InputError("the input has no known format")
        try:
            return read_tests(self.format, lines_of(input.text()))
        except InputError as error:
            place = f"line {error.line} of the input" if error.line else "the input"
            raise InputError(f"{place} does not fit the format: {error.cause}") from None

    def input_of(self, tests: Sequence[Args]) -> Content:
        assert self.format
        return Content(write_tests(self.format, tests).encode())

    def fault(self, args: Args) -> str | None:
        if not (self.format and _may_be_misread(self.format)):
            return None
        input = self.input_of([args])
        with suppress(InputError):
            if self.input_of(self.tests_of(input)).read() == input.read():
                return None
        return "it would be read as other values, for a blank or a marker in it"

    def printed_input(self, data: bytes, parameters: Sequence[Parameter]) -> Content:
        return Content(data)


def _may_be_misread(format: Format) -> bool:
    """Whether a value could be taken for a marker, or lose its spaces."""
    has_marker = {format.until, *(block.until for block in format.blocks)} - {"", EOF}
    kinds = {field.kind for block in format.blocks for field in block.fields}
    return bool(has_marker or kinds & {WORD, LINE})


def write_tests(format: Format, tests: Sequence[Args]) -> str:
    lines = [str(len(tests))] if format.counter else []
    names = [each.name for each in format.parameters()]
    for args in tests:
        values = dict(zip(names, args))
        for block in format.blocks:
            lines += _block_lines(block, values)
    lines += _ending(format.until)
    return "".join(line + "\n" for line in lines)


def _ending(until: str) -> list[str]:
    return [] if until in ("", EOF) else [until]


def _block_lines(block: Block, values: Mapping[str, Value]) -> Iterator[str]:
    if not block.is_run:
        yield from _row_lines(block, values)
        return
    names = [each.name for each in block.parameters()]
    if block.choice or any(each.is_array or each.opens_line for each in block.fields):
        for cells in zip(*(values[name] for name in names)):
            yield from _row_lines(block, dict(zip(names, cells)))
    else:  # the same, but several times as fast
        yield from map(" ".join, zip(*(map(_token, values[name]) for name in names)))
    yield from _ending(block.until)


def _row_lines(block: Block, values: Mapping[str, Value]) -> Iterator[str]:
    row = block.rows[values[block.choice] - 1 if block.choice else 0]
    for number, fields in enumerate(row.lines):
        tokens = [row.tag] if row.tag and number == 0 else []
        for field in fields:
            value = values[field.name]
            tokens += map(_token, value if field.is_array else [value])
        yield " ".join(tokens)


def _token(value: Value) -> str:
    """A real number has no exponent, which not every program's reader takes."""
    return format(Decimal(repr(value)), "f") if isinstance(value, float) else str(value)
