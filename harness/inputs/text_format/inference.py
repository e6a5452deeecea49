"""Finds the simplest format that all the samples fit."""

import heapq
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from harness.errors import InputError
from harness.inputs.rules.expressions import Bound, Expression, plus
from harness.inputs.space import Args
from harness.inputs.text_format.guesses import Guesses, marker_of
from harness.inputs.text_format.notation import (
    CHARS,
    EOF,
    INT,
    LINE,
    REAL,
    WORD,
    Block,
    Field,
    Format,
)
from harness.inputs.text_format.reader import Lines, Reader, Work, is_real, read_tests
from harness.inputs.values import leaves
from harness.model.types import Value

_GUIDES = 6  # so many samples guide the search, and the rest only have to fit its results
_LONGEST_GUIDE = 2000  # characters, unless all are longer
_MOST_WORK = 700_000  # about a second
_GUESS_WORK = 20
_WIDEST_GAP = 7  # in cost, between the simplest format and the last that is offered
_MOST_STEPS = 600
_MOST_BLOCKS = 9
_MOST_SCALARS = 14
_COUNTED_TESTS_COST, _MARKED_TESTS_COST, _BARE_TESTS_COST = 1.6, 2.7, 5.0


def fitting_formats(samples: Sequence[Lines]) -> Iterator[tuple[Format, float]]:
    """Yields the formats that fit, each with its cost, the simplest first.

    `samples` come smallest first.
    """
    work, found, highest_cost = Work(), set(), math.inf
    for format, cost in _formats_by_cost(_guides(samples), work) if samples else ():
        if cost > highest_cost:
            return
        try:
            by_sample = [read_tests(format, sample, work) for sample in samples]
        except InputError:
            continue
        if any(by_sample) and (not format.until or _shows_repetition(by_sample)):
            names = [each.name for each in format.parameters()]
            tests = [dict(zip(names, args)) for tests in by_sample for args in tests]
            work.done += _GUESS_WORK * len(tests) * len(names)
            if (named := _named(_typed(format, tests))) not in found:
                found.add(named)
                highest_cost = min(highest_cost, cost + _WIDEST_GAP)
                yield named, cost


def _guides(samples: Sequence[Lines]) -> Sequence[Lines]:
    """Samples of all sizes that are quick to read. Tiny ones alone would not show a count."""
    short = [each for each in samples if sum(len(text) for _, text in each) <= _LONGEST_GUIDE]
    pool = samples[: len(short) + 2] if len(short) < _GUIDES else short
    return pool[:: -math.ceil(len(pool) / _GUIDES)][::-1]


def _shows_repetition(by_sample: list[list[Args]]) -> bool:
    """Whether the tests could be of any number, and are not always one or always three."""
    counts = set(map(len, by_sample))
    return max(counts) > 1 and (len(counts) > 1 or len(by_sample) == 1)


def _formats_by_cost(samples: Sequence[Lines], work: Work) -> Iterator[tuple[Format, float]]:
    """A best-first search. For several tests, each start of the first test is a candidate."""
    order = count()
    queue = [
        (cost, next(order), format, [Reader(e, bool(format.counter), work=work) for e in samples])
        for cost, format in _starts(samples)
    ]
    for _ in range(_MOST_STEPS):
        if not queue or work.done > _MOST_WORK:
            return
        cost, _, format, readers = heapq.heappop(queue)
        is_done = all(each.is_done for each in readers)
        if format.blocks and (is_done or format.has_tests):
            yield format, cost
        if is_done or len(format.blocks) == _MOST_BLOCKS or _scalar_count(format) > _MOST_SCALARS:
            continue
        for more, block in Guesses(format, readers):
            work.done += _GUESS_WORK
            if work.done > _MOST_WORK:
                break
            if onward := _after(block, readers):
                longer = replace(format, blocks=(*format.blocks, block))
                heapq.heappush(queue, (cost + more, next(order), longer, onward))


def _starts(samples: Sequence[Lines]) -> Iterator[tuple[float, Format]]:
    """The ways in which an input may hold its tests, cheapest first."""
    yield 0.0, Format(())
    openings = [sample[0][1].strip() if sample else "" for sample in samples]
    if all(re.fullmatch("[1-9][0-9]{0,6}", each) for each in openings) and set(openings) != {"1"}:
        yield _COUNTED_TESTS_COST, Format((), "t")
    if marker := marker_of(samples):
        yield _MARKED_TESTS_COST, Format((), until=marker)
    yield _BARE_TESTS_COST, Format((), until=EOF)


def _after(block: Block, readers: list[Reader]) -> list[Reader] | None:
    onward = [Reader(each.lines, each.position, each.values, each.work) for each in readers]
    try:
        for reader in onward:
            reader.read(block)
    except InputError:
        return None
    return onward


def _scalar_count(format: Format) -> int:
    return sum(not each.type.depth for each in format.parameters())


def _typed(format: Format, tests: list[dict[str, Value]]) -> Format:
    """Gives each field the narrowest type that its tokens have."""
    blocks, counts = [], list[Bound]()
    sizes = format.names_in_counts()
    for block in format.blocks:
        rows = []
        for row in block.rows:
            fields = []
            for field in row.fields:
                is_size = field.name in sizes
                fields.append(_typed_field(field, tests, [] if is_size else counts))
                if not block.is_run and fields[-1].kind == INT and not field.is_array:
                    counts.append(Expression(field.name))
            rows.append(replace(row, fields=tuple(fields)))
        blocks.append(replace(block, rows=tuple(rows)))
    return replace(format, blocks=tuple(blocks))


def _typed_field(field: Field, tests: list[dict[str, Value]], counts: list[Bound]) -> Field:
    if field.kind == LINE:
        return field
    by_test = [leaves(test[field.name]) for test in tests]
    tokens = [token for each in by_test for token in each]
    are_integers = all(isinstance(token, int) for token in tokens)
    lengths = {len(str(token)) for token in tokens}
    # Numbers often have n digits by chance, if n is small.
    shortest = 2
    if are_integers:
        shortest = 3 if len(lengths) > 1 else 5
    if not field.is_array and max(lengths, default=0) >= shortest:
        shifted = [plus(each, offset) for each in counts for offset in (-1, 1)]
        doubled = [Expression("*", (2, each)) for each in counts]
        others = shifted + doubled if len(lengths) > 1 and not are_integers else []
        for length in [*counts[::-1], *others]:
            assert isinstance(length, Expression)
            pairs = ((length.value(test), each) for test, each in zip(tests, by_test))
            if all(len(str(token)) == wanted for wanted, each in pairs for token in each):
                return replace(field, kind=CHARS, count=length)
    if are_integers:
        return replace(field, kind=INT)
    texts = list(map(str, tokens))
    are_real = all(map(is_real, texts)) and any("." in text for text in texts)
    return replace(field, kind=REAL if are_real else WORD)


def _named(format: Format) -> Format:
    """Calls counts n, m, k, strings s, and the rest a, b, c, as statements tend to."""
    sizes = format.names_in_counts()
    spare = (f"x{number}" for number in count(1))
    pools = {"size": iter("nmkq"), "text": iter("sw"), "other": iter("abcdefghpruvyz")}
    names = {}
    for field in (field for block in format.blocks for field in block.fields):
        role = "size" if field.name in sizes else "other" if field.kind in (INT, REAL) else "text"
        names[field.name] = next(pools[role], None) or next(pools["other"], None) or next(spare)
    return format.renamed(names)
