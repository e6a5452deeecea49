"""An input as the generator and the shrinker see it: variables that depend on each other.

They are the parameters, except that a string with a shape gives way to its parts. Its own name
then stands for the number of its form.
"""

import math
import string
from dataclasses import dataclass, replace
from functools import cached_property

from harness.inputs.rules.bounds import (
    End,
    Named,
    Range,
    exact_terms,
    limit,
    limits,
    sorted_needs,
    step_origin,
    terms,
)
from harness.inputs.rules.expressions import name_and_offset, needs_of
from harness.inputs.rules.shapes import Shape
from harness.inputs.rules.table import Constraint, combined
from harness.inputs.space import Args, InputSpace
from harness.inputs.values import levels_of
from harness.model.types import INTEGER_BITS, Parameter, Type, Value, integer_range

Values = dict[str, Value]
_PIECE_LENGTH = 50  # of a joined shape's strings, where no rule gives one
DEFAULT_SPAN = 1000
DEFAULT_LENGTH = 20
MOST_ELEMENTS = 1_000_000  # in one variable, unless its rules demand more
LARGEST_INPUT = 10_000_000  # values, even if they do


@dataclass(frozen=True)
class Domain:
    """The values that one variable may take, with defaults where the problem sets no rule."""

    type: Type
    rule: Constraint

    @property
    def base(self) -> str:
        return self.type.base

    @property
    def levels(self) -> int:
        return levels_of(self.type)

    @property
    def is_text(self) -> bool:
        return self.base in ("char", "String")

    @cached_property
    def alphabet(self) -> str:
        listed = "".join(self.rule.one_of or ()) if self.is_text else ""
        return "".join(dict.fromkeys(listed)) or self.rule.alphabet or string.ascii_lowercase

    @cached_property
    def low(self) -> Value:
        """The least number, whatever the other variables are."""
        return self.span({})[0]

    @cached_property
    def high(self) -> Value:
        return self.span({})[1]

    @cached_property
    def simplest(self) -> Value:
        """The scalar that small inputs gather around, and that shrinking moves towards."""
        if self.is_text:
            return self.alphabet[0]
        if self.base == "boolean":
            return False
        if self.rule.one_of:
            return min(self.rule.one_of, key=abs)
        nearest = nearest_to_zero(self.low, self.high)
        return float(nearest) if self.base == "double" else nearest

    def span(self, values: Named, index: int | None = None) -> tuple[Value, Value]:
        """The least and the greatest number, given these other variables."""
        low = limit(self.rule.min, End.LOW, values, index)
        high = limit(self.rule.max, End.HIGH, values, index)
        if low == -math.inf:
            low = min(high, 0) - DEFAULT_SPAN
        if high == math.inf:
            high = max(low, 0) + DEFAULT_SPAN
        if self.base not in INTEGER_BITS:
            return float(low), float(high)
        bounds = integer_range(self.base)
        return max(math.ceil(low), bounds[0]), min(math.floor(high), bounds[-1])

    def nearest(self, number: Value, low: Value, high: Value) -> Value:
        """The nearest number that the rules for every number allow in this span."""
        if self.rule.one_of:
            return min(self.rule.one_of, key=lambda each: abs(each - number))
        number = min(max(number, low), high)
        if self.rule.step:
            number = on_step(number, low, self.rule.step, step_origin(self.rule.min))
        return number


def nearest_to_zero(low: Value, high: Value) -> Value:
    return min(max(0, low), high)


def on_step(number: int, low: int, step: int, origin: int) -> int:
    """Rounds down to a step, unless that would pass `low`."""
    number -= (number - origin) % step
    return number if number >= low else number + step


def length_span(ranges: "list[Range]", values: Named, index: int | None = None) -> tuple[int, int]:
    """The shortest and the longest that all of these ranges allow."""
    ends = [limits(each, values, index) for each in ranges]
    low = math.ceil(max([0, *(low for low, _ in ends)]))
    high = min((high for _, high in ends), default=math.inf)
    return low, max(low, DEFAULT_LENGTH) if high == math.inf else math.floor(high)


def length_key(name: str) -> str:
    return f"len({name})"


class Variables:
    def __init__(self, space: InputSpace) -> None:
        self.space = space
        self.domains: dict[str, Domain] = {}
        for parameter in space.parameters:
            rule = self._rule(parameter.name)
            if rule.any_shape:
                self._add_shaped(parameter, rule, rule.any_shape)
            else:
                self.domains[parameter.name] = Domain(parameter.type, rule)

    def split(self, args: Args) -> Values | None:
        """None if a string lacks its shape."""
        values = dict(zip(self.space.names, args))
        for name in self.space.names:
            if shape := self._rule(name).any_shape:
                if (split := shape.split(values[name])) is None:
                    return None
                values |= {name: split[0], **split[1]}
        return {name: values[name] for name in self.domains}

    def join(self, values: Named) -> Args:
        args = []
        for name in self.space.names:
            rule, value = self._rule(name), values[name]
            if shape := rule.any_shape:
                longest = limit(rule.element_length and rule.element_length[1], End.HIGH, {})
                value = shape.join(value, values, max(int(min(longest, _PIECE_LENGTH)), 1))
            args.append(value)
        return tuple(args)

    @cached_property
    def groups(self) -> dict[str, list[str]]:
        """For each array or string, all those that must be as long as it."""
        groups = {name: [name] for name, domain in self.domains.items() if domain.levels}
        first_with: dict[object, str] = {}
        for name in list(groups):
            rule = self.domains[name].rule
            others = [rule.same_length_as, rule.other_ends, *rule.distinct_with]
            for term in exact_terms(rule.length):
                others.append(first_with.setdefault(term, name))
                others += [other for other in groups if str(term) == length_key(other)]
            for other in others:
                if other in groups:
                    joined = [each for each in groups if each in groups[name] + groups[other]]
                    groups |= dict.fromkeys(joined, joined)
        return groups

    @cached_property
    def distinct_groups(self) -> list[tuple[str, ...]]:
        """Each of the groups once."""
        return list(dict.fromkeys(map(tuple, self.groups.values())))

    @cached_property
    def names_by_length_key(self) -> dict[str, str]:
        """Maps "len(a)" to "a", for every array and string."""
        return {length_key(name): name for name in self.groups}

    def length_keys(self, name: str) -> set[str]:
        """Every way in which a bound may name its length."""
        return set(map(length_key, self.groups[name]))

    def length_ranges(self, name: str) -> "list[Range]":
        return [bounds for each in self.groups[name] if (bounds := self.domains[each].rule.length)]

    @cached_property
    def counts(self) -> set[str]:
        """The numbers that a length depends on, or the number of a graph's nodes."""
        rules = [domain.rule for domain in self.domains.values()]
        bounds = [end for e in rules for end in (*(e.length or ()), *(e.element_length or ()))]
        bounds += [rule.max for rule in rules if rule.graph and rule.max]
        return {name for bound in bounds for name in needs_of(bound) if name in self.domains}

    @cached_property
    def edge_lists(self) -> dict[str, tuple[str, str]]:
        """For both arrays of a list of edges: the other ends, and the array that has the rule."""
        pairs = [(e.rule.other_ends, n) for n, e in self.domains.items() if e.rule.other_ends]
        return {name: pair for pair in pairs for name in pair}

    @cached_property
    def steps(self) -> list[str]:
        """Names and "len(name)", each after those that its rules read, unless they form a cycle."""
        lengths = self.names_by_length_key
        order: list[str] = []
        visited = set()

        def visit(step: str) -> None:
            if step in visited:
                return
            visited.add(step)
            if step in lengths:
                needs = sorted_needs(
                    end for ends in self.length_ranges(lengths[step]) for end in ends
                )
            else:
                needs = self._needs_of_value(step)
            for need in needs:
                if need in lengths or need in self.domains:
                    visit(need)
            order.append(step)

        # Lengths and counts go first, so that it is the other bounds that a cycle leaves out.
        for step in (*sorted(self.counts), *lengths, *self.domains):
            visit(step)
        return order

    def _needs_of_value(self, name: str) -> list[str]:
        drawn_together = self.edge_lists.get(name, [name])
        needs = (need for each in drawn_together for need in self.domains[each].rule.needs())
        return [length_key(name), *needs]

    def _rule(self, name: str) -> Constraint:
        return self.space.constraints.get(name) or Constraint()

    def _add_shaped(self, parameter: Parameter, rule: Constraint, shape: Shape) -> None:
        forms = Constraint(min=0, max=len(shape.forms) - 1)
        parts = shape.parameters(parameter.type)
        has_rows = shape.has_rows(parameter.type)
        is_row_each = has_rows and not shape.separator  # a row for each element
        if is_row_each:
            kept = ("length", "length_step", "same_length_as")
            forms = forms.replaced(**{key: getattr(rule, key) for key in kept})
        leader = parameter.name  # whose length the others follow
        if shape.separator and parts:
            leader = parts[0].name
            forms = forms.replaced(same_length_as=leader)
        self.domains[parameter.name] = Domain(Type("int", int(has_rows)), forms)
        for part in parts:
            follows = has_rows and part.name != leader
            implied = Constraint(same_length_as=leader if follows else None)
            if is_row_each and rule.distinct and part == parts[-1]:
                others = tuple(each.name for each in parts[:-1])
                implied = implied.replaced(distinct=not others, distinct_with=others)
            if shape.is_table:
                implied = implied.replaced(min=rule.min, max=rule.max)
            self.domains[part.name] = Domain(part.type, combined(self._rule(part.name), implied))


def with_room(space: InputSpace) -> InputSpace:
    """Adds the bounds that follow from others: if 1 <= l <= r-1, then r is at least 2.

    The variable that is drawn first then always leaves room for the other.
    """
    rules = dict(space.constraints)
    for name in [*rules] * 3:  # again, for a chain such as a < b < c
        for end, opposite in ((End.LOW, End.HIGH), (End.HIGH, End.LOW)):
            ends = rules[name].min, rules[name].max
            furthest = limit(ends[end], end, {})
            for term in terms(ends[opposite], opposite):
                other, offset = name_and_offset(term)
                is_plain = other in rules and not (rules[other].step or rules[other].other_ends)
                if is_plain and other != name and math.isfinite(furthest):
                    bound = furthest - offset
                    implied = Constraint(min=bound) if end is End.LOW else Constraint(max=bound)
                    rules[other] = combined(rules[other], implied)
    return replace(space, constraints=rules)
