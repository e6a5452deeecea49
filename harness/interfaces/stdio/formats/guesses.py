"""Proposes the blocks that could come next in the samples. A less likely one costs more."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, count

from harness.inputs.expressions import INDEX, Bound, Expression, needs_of, plus
from harness.interfaces.stdio.formats.notation import LINE, Block, Field, Row
from harness.interfaces.stdio.formats.reader import ANY, Reader, is_real

Guess = tuple[float, Block]
_MOST_FIELDS = 10  # on one line; more are an array
_MOST_CHOICES = 6
_TAG = re.compile(r"[0-6]|[A-Za-z_]+|[-+*/?!<>=]")
_MOST_LEADING = 3  # numbers before an array on its line


def integer_names(blocks: Sequence[Block], readers: Sequence[Reader]) -> list[str]:
    """The scalars so far that could be counts."""
    return [
        field.name
        for block in blocks
        for field in block.fields
        if all(type(value := e.values[field.name]) is int and value >= 0 for e in readers)
    ]


class Guesses:
    """The guesses are only plausible. Reading the samples by them decides."""

    def __init__(self, blocks: Sequence[Block], readers: Sequence[Reader]) -> None:
        self._readers = readers
        self._first_number = sum(len(block.parameters()) for block in blocks)
        self._choices = sum(bool(block.choice) for block in blocks)
        sizes = (
            size for block in blocks for size in (block.count, *(e.count for e in block.fields))
        )
        self._used = {name for size in sizes for name in needs_of(size)}
        self._counts = list(self._possible_counts(integer_names(blocks, readers)))

    def __iter__(self) -> Iterator[Guess]:
        next_lines = [line for each in self._readers for line in _ahead(each, 1)]
        for cost, row in self._rows(next_lines, None):
            yield cost, Block((row,))
        for place, (cost, size, values) in enumerate(self._counts):
            runs = [_ahead(reader, value) for reader, value in zip(self._readers, values)]
            if all(len(run) == value for run, value in zip(runs, values)):
                lines = [line for run in runs for line in run]
                # In "n m" before pairs, it is m that counts them.
                cost += 0.01 * (-place if len(lines[0]) > 1 else place) / len(self._counts)
                yield from ((cost + more, block) for more, block in self._blocks(size, lines))
        for size in self._constant_runs():
            lines = [line for each in self._readers for line in _ahead(each, size)]
            yield from ((3.5 + more, block) for more, block in self._blocks(size, lines))

    def _possible_counts(self, names: list[str]) -> Iterator[tuple[float, Bound, list[int]]]:
        formulas: list[tuple[float, Bound]] = []
        for name in map(Expression, names):
            formulas += [(0, name), (0.7, plus(name, -1)), (1.5, plus(name, 1))]
            formulas += [(1.5, plus(name, -2))]
            formulas += [(1.5, Expression("*", (2, name))), (2, Expression("*", (3, name)))]
            formulas += [(2, Expression("^", (2, name)))]
        for pair in combinations(map(Expression, names[:4]), 2):
            formulas += [(2, Expression("*", pair)), (2, Expression("+", pair))]
        for cost, formula in formulas:
            assert isinstance(formula, Expression)
            values = [formula.value(reader.values) for reader in self._readers]
            if None not in values and min(values) >= 0 and max(values) > 1:
                is_reused = bool(formula.needs & self._used)
                is_constant = len(set(values)) == 1  # and so more likely to fit by chance
                cost = 3 * cost + 0.3 * (max(values) == 2) if is_constant else cost
                yield cost + 0.2 * is_reused, formula, list(map(int, values))

    def _constant_runs(self) -> list[int]:
        left = {len(each.lines) - each.position for each in self._readers}
        return [size for size in left if len(left) == 1 and 3 <= size <= 30]

    def _blocks(self, size: Bound, lines: list[list[str]]) -> Iterator[Guess]:
        for cost, row in self._rows(lines, size):
            yield cost, Block((row,), size)
        widths: dict[str, set[int]] = {}
        for tag, *rest in lines:
            widths.setdefault(tag, set()).add(len(rest))
        sizes = [each for found in widths.values() for each in found]
        is_uneven = len(set(sizes)) > 1 and max(sizes) <= _MOST_FIELDS
        are_tags = len(widths) <= _MOST_CHOICES and all(map(_TAG.fullmatch, widths))
        if is_uneven and are_tags and len(sizes) == len(widths):
            names = self._names()
            choice = "kind" + (str(self._choices + 1) if self._choices else "")
            rows = (Row(_scalars(names, min(widths[tag])), tag) for tag in sorted(widths))
            yield 2.5 + 0.2 * len(widths), Block(tuple(rows), size, choice)

    def _rows(self, lines: list[list[str]], size: "Bound | None") -> Iterator[tuple[float, Row]]:
        """What these lines may hold. With a size, they are that many in a run."""
        widths = set(map(len, lines))
        width = max(widths, default=0)
        if len(widths) == 1 and width <= _MOST_FIELDS:
            cost = 0.8 + 0.5 * width if size is None else 1 + 0.3 * width
            yield cost, Row(_scalars(self._names(), width))
        if len(widths) == 1 and width > 4:
            yield 3.5, Row((Field(next(self._names()), ANY, width),))
        for leading in range(min(width, _MOST_LEADING + 1)):
            for cost, length in self._lengths(leading, size, widths):
                names = self._names()
                fields = (*_scalars(names, leading), Field(next(names), ANY, length))
                yield 1.7 + cost + 0.9 * leading, Row(fields)
        if len(widths) > 1 and not all(is_real(token) for line in lines for token in line):
            yield 5, Row((Field(next(self._names()), LINE),))

    def _lengths(
        self, leading: int, size: "Bound | None", widths: set[int]
    ) -> Iterator[tuple[float, Bound]]:
        """The lengths that an array may have, after so many numbers on its line."""
        for cost, length, values in self._counts:
            if {value + leading for value in values} >= widths:
                yield cost, length
        if len(widths) > 1 or max(widths) > 4:
            for field in _scalars(self._names(), leading):
                own = Expression(field.name)
                yield -0.5, own if size is None else Expression("[]", (own, Expression(INDEX)))
        if size is not None and not leading and len(widths) > 1:
            yield 0.5, Expression("-", (size, Expression(INDEX)))
            yield 0.5, plus(Expression(INDEX), 1)

    def _names(self) -> Iterator[str]:
        return (f"v{number}" for number in count(self._first_number))


def _ahead(reader: Reader, how_many: int) -> list[list[str]]:
    return [text.split() for _, text in reader.lines[reader.position : reader.position + how_many]]


def _scalars(names: Iterator[str], how_many: int) -> tuple[Field, ...]:
    return tuple(Field(next(names), ANY) for _ in range(how_many))
