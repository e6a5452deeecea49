"""Proposes the blocks that could come next in the samples. A less likely one costs more."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, count

from harness.inputs.rules.expressions import INDEX, Bound, Expression, element_of, plus
from harness.inputs.rules.graphs import is_simple
from harness.inputs.text_format.notation import EOF, LINE, Block, Field, Format, Row
from harness.inputs.text_format.reader import ANY, Lines, Reader, is_real

Guess = tuple[float, Block]
_MOST_FIELDS = 10  # on one line; more are an array
_MOST_CHOICES = 6
_CONSTANT_COUNT_FACTOR = 3
_ALWAYS_TWO_COST = 0.3  # two lines or numbers in a row are common without any count
_REUSED_COUNT_COST = 0.2  # for a name that counts something else already
_TAG = re.compile(r"[0-6]|[A-Za-z_]+|[-+*/?!<>=]")
_MOST_LEADING = 3  # numbers before an array on its line
_MARKER = re.compile(r"0( 0)*|-1( -1)*|[#*.]|END|end|STOP|QUIT")


def marker_of(samples: Sequence[Lines]) -> str:
    """The last line of every sample, if it looks like one that only marks the end."""
    endings = {" ".join(sample[-1][1].split()) if sample else "" for sample in samples}
    return min(endings) if len(endings) == 1 and _MARKER.fullmatch(min(endings)) else ""


def _integer_names(blocks: Sequence[Block], readers: Sequence[Reader]) -> list[str]:
    """The scalars so far that could be counts."""
    return [
        field.name
        for block in blocks
        for field in block.fields
        if all(type(value := e.values[field.name]) is int and value >= 0 for e in readers)
    ]


class Guesses:
    """The guesses are only plausible. Reading the samples by them decides."""

    def __init__(self, format: Format, readers: Sequence[Reader]) -> None:
        self._format = format
        self._readers = readers
        self._used = format.names_in_counts()
        self._integers = _integer_names(format.blocks, readers)
        self._counts = list(self._possible_counts(self._integers))

    def __iter__(self) -> Iterator[Guess]:
        for cost, row in self._rows(self._next_lines(1), None):
            yield cost, Block((row,))
        yield from self._counted_runs()
        if not self._format.has_tests:
            yield from self._uncounted_runs()

    def _next_lines(self, how_many: int) -> list[list[str]]:
        return [line for each in self._readers for line in each.ahead(how_many)]

    def _counted_runs(self) -> Iterator[Guess]:
        for place, (cost, size, values) in enumerate(self._counts):
            if lines := self._run(values):
                # In "n m" before pairs, it is m that counts them.
                cost += 0.01 * (-place if len(lines[0]) > 1 else place) / len(self._counts)
                yield from ((cost + more, block) for more, block in self._blocks(size, lines))
            if lines := self._run([2 * value for value in values]):
                if len(self._format.parameters()) == 1:  # they are more likely tests
                    cost += 3
                records = self._records(lines[::2], lines[1::2])
                yield from ((cost + more, Block((row,), size)) for more, row in records)

    def _run(self, counts: list[int]) -> list[list[str]]:
        """So many lines of each sample; none if one has too few."""
        runs = [reader.ahead(count) for reader, count in zip(self._readers, counts)]
        return [line for run in runs for line in run] if [*map(len, runs)] == counts else []

    def _uncounted_runs(self) -> Iterator[Guess]:
        """All the lines that are left: up to a marker, a fixed number, or any number."""
        left = [len(each.lines) - each.position for each in self._readers]
        marker = marker_of([each.lines for each in self._readers])
        if marker and max(left) > 2:
            for cost, block in self._blocks(max(left), self._run([each - 1 for each in left])):
                yield 2.4 + cost, replace(block, count=None, until=marker)
        is_fixed = len(set(left)) == 1 and left[0] <= 30
        for cost, block in self._blocks(left[0], self._run(left)) if max(left) > 1 else ():
            if is_fixed:
                yield 3.5 + cost, block
            elif max(left) > 2 and not _fits_anything(block):
                yield 4.5 + cost, replace(block, count=None, until=EOF)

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
            # Only the first of several tests is seen here, and that is often the least possible.
            is_telling = None not in values and (max(values) > 1 or self._format.has_tests)
            if is_telling and min(values) >= 0:
                yield self._count_cost(cost, formula, values), formula, list(map(int, values))

    def _count_cost(self, cost: float, formula: Expression, values: list[int]) -> float:
        """Raises the cost of a count that may fit by chance, as n does if it is always 2."""
        if len(set(values)) == 1 and (len(values) > 1 or values[0] < 4):
            cost *= _CONSTANT_COUNT_FACTOR
            if values[0] == 2 and not self._format.has_tests:  # whose later tests may differ
                cost += _ALWAYS_TWO_COST
        if formula.needs & self._used:
            cost += _REUSED_COUNT_COST
        return cost

    def _blocks(self, size: Bound, lines: list[list[str]]) -> Iterator[Guess]:
        for cost, row in self._rows(lines, size):
            yield cost, Block((row,), size)
        widths: dict[str, set[int]] = {}
        for tag, *rest in lines:
            widths.setdefault(tag, set()).add(len(rest))
        sizes = [each for found in widths.values() for each in found]
        are_tags = 1 < len(widths) <= _MOST_CHOICES and all(map(_TAG.fullmatch, widths))
        is_text = len(lines) == len(widths) and not all(map(str.isdigit, widths))  # none recurs
        is_mixed = _mixes_numbers_and_words(list(widths))  # a count is no tag beside a word
        if (
            is_text
            or is_mixed
            or not are_tags
            or len(sizes) > len(widths)
            or not 0 < max(sizes) <= _MOST_FIELDS
        ):
            return
        names = self._names()
        choices = sum(bool(block.choice) for block in self._format.blocks)
        rows = (Row(_scalars(names, min(widths[tag])), tag) for tag in sorted(widths))
        block = Block(tuple(rows), size, f"kind{choices + 1}" if choices else "kind")
        if len(set(sizes)) > 1:
            yield 2 + 0.2 * len(widths) + 0.25 * max(sizes), block
        elif len(self._format.blocks) > 1 and _are_queries(lines):
            yield 0.9 + 0.3 * len(lines[0]), block
        elif self._format.blocks:  # a statement may still show that they are
            yield 3 + 0.3 * len(lines[0]), block

    def _records(
        self, firsts: list[list[str]], seconds: list[list[str]]
    ) -> Iterator[tuple[float, Row]]:
        """Records of two lines, as when a list follows the line that gives its length."""
        head_widths, widths = set(map(len, firsts)), set(map(len, seconds))
        if len(head_widths) > 1 or max(head_widths) > _MOST_LEADING + 1:
            return
        names = self._names()
        head, name = _scalars(names, max(head_widths)), next(names)
        lengths = [element_of(each.name) for each in head] + list(map(Expression, self._integers))
        for length in lengths:
            yield 3.6, Row((*head, Field(name, ANY, length, opens_line=True)))
        if len(widths) == 1 and widths != head_widths and max(widths) <= _MOST_FIELDS:
            rest = _scalars(names, max(widths) - 1)
            yield 4.2, Row((*head, Field(name, ANY, opens_line=True), *rest))

    def _rows(self, lines: list[list[str]], size: "Bound | None") -> Iterator[tuple[float, Row]]:
        """What these lines may hold. With a size, they are that many in a run."""
        if not lines:
            return
        widths = set(map(len, lines))
        width = max(widths)
        if len(widths) == 1 and width <= _MOST_FIELDS:
            cost = 0.8 + 0.5 * width if size is None else 1 + 0.3 * width
            if any(map(_mixes_numbers_and_words, zip(*lines))):
                cost += 1.5
            yield cost, Row(_scalars(self._names(), width))
        is_mixed = any(_mixes_numbers_and_words(line[1:]) for line in lines[:3])
        if len(widths) == 1 and width > 4 and not any(map(_mixes_numbers_and_words, lines[:3])):
            yield 3.5, Row((Field(next(self._names()), ANY, width),))
        for leading in range(min(width, _MOST_LEADING + 1)):
            for cost, length in self._lengths(leading, size, widths):
                names = self._names()
                fields = (*_scalars(names, leading), Field(next(names), ANY, length))
                yield 1.7 + cost + 0.9 * leading + 2 * is_mixed, Row(fields)
        is_ragged = len(widths) > 1 and self._format.until != EOF
        if is_ragged and not all(is_real(token) for line in lines for token in line):
            yield 5, Row((Field(next(self._names()), LINE),))

    def _lengths(
        self, leading: int, size: "Bound | None", widths: set[int]
    ) -> Iterator[tuple[float, Bound]]:
        """The lengths that an array may have, after so many numbers on its line."""
        for cost, length, values in self._counts:
            if {value + leading for value in values} >= widths:
                # After "n m", m lines of three are edges, even if m is always 3.
                may_be_edges = length == size and max(widths) <= 3 and len(self._integers) > 1
                yield (cost + 0.5 if may_be_edges else cost), length
        if len(widths) > 1 or max(widths) > 4:
            for field in _scalars(self._names(), leading):
                yield -0.5, Expression(field.name) if size is None else element_of(field.name)
        if size is not None and not leading and len(widths) > 1:
            yield 0.5, Expression("-", (size, Expression(INDEX)))
            yield 0.5, plus(Expression(INDEX), 1)

    def _names(self) -> Iterator[str]:
        return (f"v{number}" for number in count(len(self._format.parameters())))


def _fits_anything(block: Block) -> bool:
    has_text = any(field.kind == LINE for field in block.fields)
    return has_text or any(row.tag.isdigit() for row in block.rows)


def _mixes_numbers_and_words(tokens: Sequence[str]) -> bool:
    return len(set(map(is_real, tokens))) > 1


def _are_queries(lines: list[list[str]]) -> bool:
    """Whether lines of one width open with 1, 2 or 3 for their kind, and not for a node."""
    tags = sorted({line[0] for line in lines})
    if tags not in (["1", "2"], ["1", "2", "3"]) or len(lines) < 2 * len(tags) or len(lines[0]) < 3:
        return False
    return not is_simple([(line[0], line[1]) for line in lines])


def _scalars(names: Iterator[str], how_many: int) -> tuple[Field, ...]:
    return tuple(Field(next(names), ANY) for _ in range(how_many))
