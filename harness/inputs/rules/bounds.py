"""Works with bounds, each of which may be a number, an expression, or the tightest of several."""

import math
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import TypeAlias

from harness.inputs.rules.expressions import INDEX, Bound, Expression, needs_of
from harness.model.types import Value

Named = Mapping[str, Value]
Range: TypeAlias = "tuple[Bound, Bound]"  # both ends are allowed


class End(IntEnum):
    """Which end of a range a bound stands at."""

    LOW = 0
    HIGH = 1


_TIGHTEST = {End.LOW: "max", End.HIGH: "min"}  # the function that joins several bounds at that end


@lru_cache(maxsize=4096, typed=True)
def terms(bound: "Bound | None", end: End) -> "tuple[Bound, ...]":
    """The separate bounds that all hold: n and 50 for the upper bound min(n, 50)."""
    if isinstance(bound, Expression) and bound.symbol == _TIGHTEST[end] and len(bound.operands) > 1:
        return tuple(term for each in bound.operands for term in terms(each, end))
    return () if bound is None else (bound,)


def tightest(bounds: "Iterable[Bound | None]", end: End) -> "Bound | None":
    """One bound that says all of these."""
    every = list(dict.fromkeys(term for bound in bounds for term in terms(bound, end)))
    kept: list[Bound] = [term for term in every if isinstance(term, Expression)]
    numbers = [term for term in every if not isinstance(term, Expression)]
    if numbers and not (kept and math.isinf(min(numbers))):
        kept.insert(0, max(numbers) if end is End.LOW else min(numbers))
    return Expression(_TIGHTEST[end], tuple(kept)) if len(kept) > 1 else next(iter(kept), None)


def limit(bound: "Bound | None", end: End, values: Named, index: int | None = None) -> Value:
    """The bound's value, going by the terms that have one. Infinite if none has."""
    every = (value_of(term, values, index) for term in terms(bound, end))
    known = [value for value in every if value is not None]
    return max(known, default=-math.inf) if end is End.LOW else min(known, default=math.inf)


def limits(bounds: "Range | None", values: Named, index: int | None = None) -> tuple[Value, Value]:
    low, high = bounds or (None, None)
    return limit(low, End.LOW, values, index), limit(high, End.HIGH, values, index)


def exact_terms(bounds: "tuple[Bound | None, Bound | None] | None") -> list[Expression]:
    """The expressions that stand at both ends of a range, and so fix its value."""
    low, high = bounds or (None, None)
    fixed = (term for term in terms(low, End.LOW) if term in terms(high, End.HIGH))
    return [term for term in fixed if isinstance(term, Expression)]


def are_reversed(low: object, high: object) -> bool:
    return isinstance(low, int | float) and isinstance(high, int | float) and low > high


def sorted_needs(bounds: Iterable[Bound]) -> list[str]:
    """What the bounds read. A set's order would differ from run to run, and so would the inputs."""
    return sorted({need for bound in bounds for need in needs_of(bound)})


def is_capped(ranges: "Iterable[Range | None]") -> bool:
    return any(each and each[1] != math.inf for each in ranges)


def uses_index(*bounds: "Bound | None") -> bool:
    return any(INDEX in needs_of(bound) for bound in bounds)


def value_of(bound: Bound, values: Named, index: int | None) -> Value:
    return bound.value(values, index) if isinstance(bound, Expression) else bound


def step_origin(low: "Bound | None") -> int:
    """The number that `step` and `length_step` count from."""
    origin = limit(low, End.LOW, {})
    return math.ceil(origin) if math.isfinite(origin) else 0
