"""Writes named values as the text of an input."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from harness.inputs.space import Args
from harness.interfaces.stdio.formats.notation import EOF, Block, Format
from harness.model.types import Value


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
    for cells in zip(*(values[name] for name in names)):
        yield from _row_lines(block, dict(zip(names, cells)))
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
