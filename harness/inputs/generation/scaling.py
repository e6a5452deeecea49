"""Makes legal inputs of a requested size, to see how a solution's time grows."""

import math
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from harness.errors import InputError
from harness.inputs.generation.dice import FULL_SIZE, Dice
from harness.inputs.generation.drawing import Drawer
from harness.inputs.generation.generator import inputs
from harness.inputs.rules.bounds import End, exact_terms, is_capped, limit, limits, terms, tightest
from harness.inputs.rules.expressions import Expression
from harness.inputs.rules.table import Constraint
from harness.inputs.space import Args, InputSpace
from harness.inputs.variables import MOST_ELEMENTS, Variables, length_key, length_span, with_room
from harness.model.formatting import did_you_mean
from harness.model.types import INTEGER_BITS, Value

_GUESSED_LENGTH = 100_000  # of an array, where no bound is stated
_CELLS_PER_ELEMENT = 10  # a grid may have this many times as many cells
_TRIES = 8


@dataclass(frozen=True)
class Scaled:
    input: Any
    size: int


class Scale:
    """A measure of an input's size. Other lengths grow in proportion to it."""

    def __init__(self, space: InputSpace, measure: str | None = None) -> None:
        """By default the measure is the longest length, or else the widest integer."""
        if space.obstacle:
            raise InputError(space.obstacle, space.folder)
        self._variables = Variables(with_room(without_guessed_caps(space, _GUESSED_LENGTH)))
        spans = _measures(self._variables)
        if not spans:
            raise InputError("no length or integer of its input can grow", space.folder)
        if measure is not None:
            measure = measure if measure in spans else length_key(measure)
        if measure is not None and measure not in spans:
            hint = did_you_mean(measure, spans) or f"; there are {', '.join(spans)}"
            raise InputError(f"the input has no such measure of size{hint}")
        sizes = [e for e in spans if e.startswith("len(") or e in self._variables.counts]
        self.measure: str = measure or max(sizes or spans, key=lambda each: spans[each][1])
        self.least, self.most = spans[self.measure]
        self._name = self.measure.removeprefix("len(").removesuffix(")")
        self.is_stated = self._has_bound(Variables(replace(space, constraints=space.stated)))

    def _has_bound(self, variables: Variables) -> bool:
        if self._name not in variables.domains:
            return False
        if self._name == self.measure:
            return variables.domains[self._name].rule.max is not None
        return is_capped(variables.length_ranges(self._name))

    def input(self, size: int, seed: int = 0) -> Scaled | None:
        """None if no legal input of about that size was found."""
        space, rng = self._variables.space, Random(seed)
        size = min(max(size, self.least), self.most)
        for _ in range(_TRIES):
            drawer = _SizedDrawer(self._variables, _EvenDice(rng, FULL_SIZE), self, size)
            if not space.violation(args := self._variables.join(drawer.values())):
                return self._scaled(args)
        try:  # valid() may refuse what the rules allow, and generate() may know better
            stream = inputs(space, seed, lambda _, rng: rng.randint(1, FULL_SIZE))
            found = [self._scaled(args) for args, _ in zip(stream, range(100))]
        except InputError:
            return None
        return min(found, key=lambda each: abs(each.size - size))

    def size_of(self, args: Args) -> int:
        value = (self._variables.split(args) or {}).get(self._name) or 0
        return len(value) if isinstance(value, list | str) else int(value)

    def _scaled(self, args: Args) -> Scaled:
        return Scaled(self._variables.space.codec.input_of([args]), self.size_of(args))


class _EvenDice(Dice):
    """Spreads values over their whole range, as repeats and extremes tend to make work easy."""

    def integer(self, low: int, high: int) -> int:
        return self.rng.randint(low, max(low, high))

    def choice(self, values: Value) -> Value:
        return self.rng.choice(values)

    def several(self, draw: Value, length: int) -> list[Value]:
        return [draw() for _ in range(length)]


class _SizedDrawer(Drawer):
    def __init__(self, variables: Variables, dice: Dice, scale: Scale, size: int) -> None:
        is_plain = scale.measure in variables.domains and scale.measure not in variables.counts
        super().__init__(variables, dice, {scale.measure: size} if is_plain else None)
        self._scale = scale
        self._size = size

    def size(self, step: str, low: int, high: int) -> int:
        share = self._size / self._scale.most
        static_high = _measures(self._variables).get(step, (low, high))[1]
        wanted = self._size if step == self._scale.measure else round(static_high * share)
        return max(low, min(wanted, high, MOST_ELEMENTS))


def _measures(variables: Variables) -> dict[str, tuple[int, int]]:
    """The free lengths and integers, each with its least and greatest value."""
    spans: dict[str, tuple[int, int]] = {}
    highest: dict[str, Value] = {}
    lengths = variables.names_by_length_key
    for step in variables.steps:
        if step in lengths:
            ranges = variables.length_ranges(lengths[step])
            low, highest[step] = length_span(ranges, {})[0], length_span(ranges, highest)[1]
            is_leader = variables.groups[lengths[step]][0] == lengths[step]
            if is_leader and not any(map(exact_terms, ranges)):
                spans[step] = low, min(highest[step], MOST_ELEMENTS)
        elif (domain := variables.domains[step]).base in INTEGER_BITS and not domain.levels:
            highest[step] = domain.span(highest)[1]
            if not exact_terms((domain.rule.min, domain.rule.max)):
                most = (
                    min(highest[step], MOST_ELEMENTS) if step in variables.counts else highest[step]
                )
                spans[step] = max(domain.low, 0), most
    return {step: (low, high) for step, (low, high) in spans.items() if low < high}


def without_guessed_caps(space: InputSpace, longest: int) -> InputSpace:
    """Lifts the caps on lengths that came from small examples and not from a rule."""
    variables = Variables(space)
    has_grid = any(domain.levels > 1 for domain in variables.domains.values())
    cap = math.isqrt(_CELLS_PER_ELEMENT * longest) if has_grid else longest
    constraints = dict(space.constraints)
    for name in space.assumed.keys() & constraints.keys():
        guess, rule = space.assumed[name], constraints[name]
        is_guessed_count = name in variables.counts and not has_known_max(space, name)
        if is_guessed_count and limit(guess.max, End.HIGH, {}) < cap:
            rule = rule.replaced(max=lifted(rule.max, cap))
        low, high = limits(guess.length, {})
        is_known = any(limits(e.length, {})[1] < math.inf for e in _known_rules(space, name))
        if rule.length and low < high < cap and not (guess.length_step or is_known):
            rule = rule.replaced(length=(rule.length[0], lifted(rule.length[1], cap)))
        constraints[name] = rule
    return replace(space, constraints=constraints)


def has_known_max(space: InputSpace, name: str) -> bool:
    return any(limit(each.max, End.HIGH, {}) < math.inf for each in _known_rules(space, name))


def _known_rules(space: InputSpace, name: str) -> list[Constraint]:
    return [rules[name] for rules in (space.stated, space.read) if name in rules]


def lifted(bound: Value, cap: int) -> Value:
    """Replaces the number in an upper bound: min(20, n) becomes min(1000, n)."""
    relations = [term for term in terms(bound, End.HIGH) if isinstance(term, Expression)]
    return tightest([cap, *relations], End.HIGH)
