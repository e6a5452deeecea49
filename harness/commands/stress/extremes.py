"""Makes the smallest and the largest inputs, in the shapes that break solutions."""

import math
from collections.abc import Callable, Iterator
from enum import Enum
from itertools import count, repeat
from random import Random
from typing import NamedTuple

from harness.inputs.generation.dice import FULL_SIZE, Dice
from harness.inputs.generation.drawing import Drawer, TooLarge
from harness.inputs.rules.bounds import End, limit, terms, uses_index
from harness.inputs.rules.expressions import INDEX, Bound, name_and_offset
from harness.inputs.rules.table import Constraint
from harness.inputs.space import Args, InputSpace
from harness.inputs.variables import MOST_ELEMENTS, Domain, Variables, with_room
from harness.model.types import INTEGER_BITS, Value, size_of

_BITS = 64  # a place in a range is a fraction of 2^64, which is exact for any integer type
_TOP = 2**_BITS - 1
_ROOM = 2_500_000  # values in one input; more would take the whole search to make
_RAGGED_CELLS = 200_000  # in rows of free lengths, whose sum a statement nearly always bounds
_PLAIN_RULES = {"length", "length_step", "same_length_as", "min", "max", "sum", "sorted"}


class Pattern(Enum):
    """Where in its range each element of an array lies."""

    RANDOM = "random values"
    GREATEST = "greatest values"
    LEAST = "least values"
    RISING = "sorted values"
    FALLING = "reversed values"
    DIFFERENT = "all different values"
    EQUAL = "all equal values"
    ENDS = "least and greatest values"
    FEW = "few different values"

    def places(self, length: int, rng: Random) -> list[int]:
        if self is Pattern.RANDOM:
            return [rng.getrandbits(_BITS) for _ in range(length)]
        if self in (Pattern.RISING, Pattern.FALLING, Pattern.DIFFERENT):
            places = [(2 * index + 1) * _TOP // (2 * length) for index in range(length)]
            if self is Pattern.DIFFERENT:
                rng.shuffle(places)
            return places[::-1] if self is Pattern.FALLING else places
        few = [rng.getrandbits(_BITS) for _ in range(1 if self is Pattern.EQUAL else 3)]
        fixed = {Pattern.GREATEST: [_TOP], Pattern.LEAST: [0], Pattern.ENDS: [0, _TOP]}
        return rng.choices(fixed.get(self, few), k=length)


class Shape(NamedTuple):
    arrays: Pattern | None  # None: each variable gets a pattern by chance, and each size too
    numbers: Pattern = Pattern.GREATEST  # for those that stand alone
    tree: str = ""  # "path" or "star", where the input has a tree or a graph
    has_most_tests: bool = False
    seed: int = 0

    @property
    def description(self) -> str:
        parts = [self.arrays.value if self.arrays else "mixed extremes"]
        return ", ".join(parts + ["the most tests"] * self.has_most_tests)


# The likeliest to break a solution come first, as a search has time for only so many.
_SHAPES = (
    Shape(Pattern.RANDOM),
    Shape(Pattern.GREATEST, tree="path"),
    Shape(Pattern.RISING, Pattern.RANDOM, tree="path"),
    Shape(Pattern.LEAST, tree="star"),
    Shape(Pattern.RANDOM, has_most_tests=True),
    Shape(Pattern.FALLING, tree="star"),
    Shape(Pattern.DIFFERENT, Pattern.LEAST),
    Shape(Pattern.EQUAL, Pattern.RANDOM),
    Shape(Pattern.ENDS, Pattern.ENDS),
    Shape(Pattern.LEAST, Pattern.LEAST),
    Shape(Pattern.FEW, Pattern.RANDOM),
    Shape(Pattern.RANDOM, Pattern.RANDOM),
)


def shapes(seed: int) -> Iterator[Shape]:
    """The usual shapes, and then mixed ones without end."""
    yield from (each._replace(seed=seed) for each in _SHAPES)
    for number in count(1):
        yield Shape(None, has_most_tests=number % 8 == 0, seed=seed * 10**6 + number)


class Extremes:
    def __init__(self, space: InputSpace) -> None:
        self._space = space
        self._variables = Variables(with_room(space))
        self._given: dict[str, Value] = {}
        if space.held and space.examples:
            example = self._variables.split(max(space.examples, key=size_of)) or {}
            self._given = {name: example[name] for name in example.keys() & space.held}

    def tests(self, shape: Shape, longest: int = MOST_ELEMENTS) -> list[Args] | None:
        """The tests of one input, with no length above `longest` unless a rule demands it."""
        counts = self._space.codec.test_counts
        copies = counts[0]
        if shape.has_most_tests:
            copies = max(min(counts[-1], longest), copies)
            share = self._total_length() // copies
            has_grid = any(each.levels > 1 for each in self._variables.domains.values())
            longest = min(longest, math.isqrt(share) if has_grid else share)
        while True:
            drawer = _ShapedDrawer(self._variables, shape, longest, _ROOM // copies, self._given)
            try:
                tests = [self._variables.join(drawer.values())] * copies
                if not self._space.broken_total(tests):
                    return tests
            except TooLarge:
                pass
            if (longest := min(longest, drawer.greatest_size) // 2) < 1:
                return None

    def _total_length(self) -> int:
        """What the sizes of all the tests may add up to, as far as is known."""
        totals = (rule.total for rule in self._space.constraints.values() if rule.total)
        return min(totals, default=_RAGGED_CELLS)


class _PatternDice(Dice):
    """Follows a pattern, for the variables that are drawn a value at a time."""

    pattern = Pattern.RANDOM
    longest = 1

    def integer(self, low: int, high: int) -> int:
        is_placed = self.pattern in (Pattern.GREATEST, Pattern.LEAST, Pattern.ENDS)
        place = self.pattern.places(1, self.rng)[0] if is_placed else self.rng.getrandbits(_BITS)
        return _at(place, low, high)

    def real(self, low: float, high: float) -> float:
        return min(max(round(low + (high - low) * self.integer(0, 1000) / 1000, 3), low), high)

    def length(self, low: int, high: int) -> int:
        return max(low, min(high, self.longest))

    def choice(self, values: Value) -> Value:
        return self.rng.choice(values)

    def several(self, draw: Callable[[], Value], length: int) -> list[Value]:
        if not length:
            return []
        if isinstance(first := draw(), str) and len(first) == 1 and length > 20:
            letters = sorted({draw() for _ in range(min(length, 200))})
            places = self.pattern.places(length, self.rng)
            return [letters[place * len(letters) >> _BITS] for place in places]
        if self.pattern is Pattern.EQUAL:
            return [first] * length
        return [first, *(draw() for _ in range(length - 1))]

    def until(self, draw: Callable[[], Value], accept: Callable[[Value], bool]) -> Value:
        if accept(value := draw()):
            return value
        self.pattern = Pattern.RANDOM  # the rules forbid this one
        return super().until(draw, accept)


class _ShapedDrawer(Drawer):
    _dice: _PatternDice

    def __init__(
        self, variables: Variables, shape: Shape, longest: int, room: int, given: dict[str, Value]
    ) -> None:
        super().__init__(variables, _PatternDice(Random(shape.seed), FULL_SIZE), given)
        self._shape = shape
        self._longest = longest
        self._room = room
        self._tree = shape.tree if shape.arrays else self._rng.choice(["", "path", "star"])
        self.greatest_size = 0

    def size(self, step: str, low: int, high: int) -> int:
        size = min(high, self._longest)
        if self._shape.arrays is None and low < size:
            lesser = [low, math.isqrt(size), self._rng.randint(low, size)]
            size = self._rng.choice(lesser) if self._rng.random() < 0.3 else size
        self.greatest_size = max(self.greatest_size, size)
        return max(low, size)

    def parents(self, count: int) -> list[int]:
        if self._tree:
            return list(range(count - 1)) if self._tree == "path" else [0] * (count - 1)
        return super().parents(count)

    def _is_spanned(self, heads: Constraint, nodes: range, edges: int) -> bool:
        return super()._is_spanned(heads, nodes, edges) or bool(
            self._tree and nodes.stop - nodes.start <= edges + 1
        )

    def _variable(self, name: str) -> Value:
        shape, dice = self._shape, self._dice
        if shape.arrays is None:
            dice.pattern = self._rng.choice([*Pattern, Pattern.RANDOM, Pattern.GREATEST])
        else:
            dice.pattern = shape.arrays if self._variables.domains[name].levels else shape.numbers
        return super()._variable(name)

    def _elements(self, name: str, domain: Domain, length: int) -> list[Value]:
        pattern = self._dice.pattern
        self._dice.longest = min(self._longest, _RAGGED_CELLS // max(length, 1))
        if (numbers := self._numbers(domain, length)) is not None:
            return numbers
        elements = super()._elements(name, domain, length)
        may_move = domain.rule.settings.keys() <= {*_PLAIN_RULES, "distinct", "permutation"}
        if pattern in (Pattern.RISING, Pattern.FALLING) and may_move and not _varies(domain):
            elements.sort(reverse=pattern is Pattern.FALLING)
        return elements

    def _numbers(self, domain: Domain, length: int) -> list[int] | None:
        """Draws a whole array of integers at once, which is ten times as quick, if it can."""
        rule = domain.rule
        is_plain = rule.settings.keys() <= {*_PLAIN_RULES, "differs_from", "distinct_with"}
        if not (is_plain and domain.base in INTEGER_BITS and domain.levels == 1):
            return None
        if not (_varies(domain) or rule.differs_from or rule.distinct_with):
            least, most = domain.span(self._values)
            places = self._dice.pattern.places(length, self._rng)
            return [least + (place * (most - least + 1) >> _BITS) for place in places]
        bounds = [*terms(rule.min, End.LOW)], [*terms(rule.max, End.HIGH)], rule.differs_from
        columns = [[self._column(each) for each in group] for group in bounds]
        if any(None in group for group in columns) or None in (rule.min, rule.max):
            return None
        lows, highs, taken = (zip(*group) if group else repeat(()) for group in columns)
        keys = [self._values[each] for each in rule.distinct_with if each in self._values]
        places, seen, numbers = self._dice.pattern.places(length, self._rng), set(), []
        for place, low, high, barred, *key in zip(
            places, map(max, lows), map(min, highs), taken, *keys
        ):
            number = _at(place, math.ceil(low), math.floor(high))
            for _ in range(20):
                if number not in barred and not (key and (number, *key) in seen):
                    break
                number = _at(self._rng.getrandbits(_BITS), math.ceil(low), math.floor(high))
            else:
                return None
            if key:
                seen.add((number, *key))
            numbers.append(number)
        return numbers

    def _column(self, bound: Bound) -> Iterator[Value] | None:
        """A bound's value at each position, if it is fixed, or like l[i]+1 or i-1."""
        if not uses_index(bound):
            value = limit(bound, End.HIGH, self._values)
            return repeat(value) if isinstance(value, int | float) and value != math.inf else None
        name, offset = name_and_offset(bound)
        if name == INDEX:
            return count(offset)
        return (each + offset for each in self._values[name]) if name in self._values else None


def _at(place: int, low: int, high: int) -> int:
    return low + (place * max(high - low + 1, 1) >> _BITS)


def _varies(domain: Domain) -> bool:
    return uses_index(domain.rule.min, domain.rule.max)
