"""Writes named values as the text of an input."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from harness.inputs.space import Args
from harness.interfaces.stdio.formats.notation import Block, Format
from harness.model.types import Value


def write_tests(format: Format, tests: Sequence[Args]) -> str:
    names = [each.name for each in format.parameters()]
    lines = [str(len(tests))] if format.tests else []
    for args in tests:
        values = dict(zip(names, args))
        for block in format.blocks:
            lines += _lines(block, values)
    return "".join(line + "\n" for line in lines)


def _lines(block: Block, values: Mapping[str, Value]) -> Iterator[str]:
    if block.count is None:
        yield _line(block, values)
        return
    names = [each.name for each in block.parameters()]
    for cells in zip(*(values[name] for name in names)):
        yield _line(block, dict(zip(names, cells)))


def _line(block: Block, values: Mapping[str, Value]) -> str:
    row = block.rows[values[block.choice] - 1 if block.choice else 0]
    tokens = [row.tag] if row.tag else []
    for field in row.fields:
        value = values[field.name]
        tokens += map(_token, value if field.is_array else [value])
    return " ".join(tokens)


def _token(value: Value) -> str:
    """A real number has no exponent, which not every program's reader takes."""
    return format(Decimal(repr(value)), "f") if isinstance(value, float) else str(value)
