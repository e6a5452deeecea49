"""The values that one variable may take, with defaults where the problem sets no rule."""

import math
import string
from dataclasses import dataclass
from functools import cached_property

from harness.inputs.bounds import HIGH, LOW, Named, limit, limits, step_origin
from harness.inputs.constraints import Constraint, Range
from harness.model.types import INTEGER_BITS, Type, Value, integer_range

DEFAULT_SPAN = 1000
DEFAULT_LENGTH = 20
MOST_ELEMENTS = 1_000_000  # in one variable, unless its rules demand more
LARGEST_INPUT = 10_000_000  # values, even if they do


@dataclass(frozen=True)
class Domain:
    type: Type
    rule: Constraint

    @property
    def base(self) -> str:
        return self.type.base

    @property
    def levels(self) -> int:
        """How many times it can be indexed."""
        return self.type.depth + (self.base == "String")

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
        low = limit(self.rule.min, LOW, values, index)
        high = limit(self.rule.max, HIGH, values, index)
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
