"""The values that one argument may take, with defaults where the problem sets no rule."""

import string
from dataclasses import dataclass

from harness.inputs.constraints import Constraint
from harness.inputs.space import InputSpace
from harness.model.types import INTEGER_BITS, Parameter, Value, integer_range

DEFAULT_SPAN = 1000
DEFAULT_LENGTH = (0, 20)


@dataclass(frozen=True)
class Domain:
    base: str
    low: Value  # of numbers
    high: Value
    alphabet: str
    rule: Constraint

    @property
    def simplest(self) -> Value:
        """The scalar that small inputs gather around, and that shrinking moves towards."""
        if self.base in ("char", "String"):
            return self.alphabet[0]
        if self.base == "boolean":
            return False
        nearest = nearest_to_zero(self.low, self.high)
        return float(nearest) if self.base == "double" else nearest


def nearest_to_zero(low: Value, high: Value) -> Value:
    return min(max(0, low), high)


def domains_of(space: InputSpace) -> list[Domain]:
    return [
        _domain(parameter, space.constraints.get(parameter.name, Constraint()))
        for parameter in space.parameters
    ]


def _domain(parameter: Parameter, rule: Constraint) -> Domain:
    base = parameter.type.base
    low = min(rule.max or 0, 0) - DEFAULT_SPAN if rule.min is None else rule.min
    high = max(rule.min or 0, 0) + DEFAULT_SPAN if rule.max is None else rule.max
    if base in INTEGER_BITS:
        bounds = integer_range(base)
        low, high = max(low, bounds[0]), min(high, bounds[-1])
    return Domain(base, low, high, rule.alphabet or string.ascii_lowercase, rule)
