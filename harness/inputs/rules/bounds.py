"""Works with bounds, each of which may be a number, an expression, or the tightest of several."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from harness.inputs.rules.constraints import Constraint, Count, Range
from harness.inputs.rules.expressions import INDEX, Bound, Expression, needs_of
from harness.model.types import Value

Named = Mapping[str, Value]
LOW, HIGH = "max", "min"  # the function that picks the tightest of several such bounds


@lru_cache(maxsize=4096, typed=True)
def terms(bound: "Bound | None", side: str) -> "tuple[Bound, ...]":
    """The separate bounds that all hold: n and 50 for the upper bound min(n, 50)."""
    if isinstance(bound, Expression) and bound.symbol == side and len(bound.operands) > 1:
        return tuple(term for each in bound.operands for term in terms(each, side))
    return () if bound is None else (bound,)


def tightest(bounds: "Iterable[Bound | None]", side: str) -> "Bound | None":
    """One bound that says all of these."""
    every = list(dict.fromkeys(term for bound in bounds for term in terms(bound, side)))
    kept: list[Bound] = [term for term in every if isinstance(term, Expression)]
    numbers = [term for term in every if not isinstance(term, Expression)]
    if numbers and not (kept and math.isinf(min(numbers))):
        kept.insert(0, max(numbers) if side == LOW else min(numbers))
    return Expression(side, tuple(kept)) if len(kept) > 1 else next(iter(kept), None)


def limit(bound: "Bound | None", side: str, values: Named, index: int | None = None) -> Value:
    """The bound's value, going by the terms that have one. Infinite if none has."""
    every = (value_of(term, values, index) for term in terms(bound, side))
    known = [value for value in every if value is not None]
    return max(known, default=-math.inf) if side == LOW else min(known, default=math.inf)


def limits(bounds: "Range | None", values: Named, index: int | None = None) -> tuple[Value, Value]:
    low, high = bounds or (None, None)
    return limit(low, LOW, values, index), limit(high, HIGH, values, index)


def exact_terms(bounds: "tuple[Bound | None, Bound | None] | None") -> list[Expression]:
    """The expressions that stand at both ends of a range, and so fix its value."""
    low, high = bounds or (None, None)
    fixed = (term for term in terms(low, LOW) if term in terms(high, HIGH))
    return [term for term in fixed if isinstance(term, Expression)]


def is_capped(ranges: "Iterable[Range | None]") -> bool:
    return any(each and each[1] != math.inf for each in ranges)


def uses_index(*bounds: "Bound | None") -> bool:
    return any(INDEX in needs_of(bound) for bound in bounds)


def varies_by_position(rule: Constraint) -> bool:
    """Whether what an element may be depends on where it stands."""
    return bool(rule.avoids) or uses_index(rule.min, rule.max, *rule.differs_from)


def value_of(bound: Bound, values: Named, index: int | None) -> Value:
    return bound.value(values, index) if isinstance(bound, Expression) else bound


def step_origin(low: "Bound | None") -> int:
    """The number that `step` and `length_step` count from."""
    origin = limit(low, LOW, {})
    return math.ceil(origin) if math.isfinite(origin) else 0


def _joined_counts(counts: "Iterable[Count]") -> "tuple[Count, ...]":
    joined: dict[Value, Count] = {}
    for scalar, least, most in counts:
        _, old_least, old_most = joined.get(scalar, (scalar, least, most))
        joined[scalar] = scalar, max(least, old_least), min(most, old_most)
    return tuple(joined.values())


def combined(first: Constraint, second: Constraint) -> Constraint:
    """The rules of both. Where two cannot be joined, the second's is taken."""
    changes: dict[str, Any] = {}
    for key in (field.name for field in fields(Constraint)):
        if not second.has(key):
            continue
        old, new = getattr(first, key), getattr(second, key)
        if old is None:
            changes[key] = new
        elif key in ("min", "max"):
            changes[key] = tightest([old, new], LOW if key == "min" else HIGH)
        elif key in ("length", "element_length", "sum"):
            changes[key] = tightest([old[0], new[0]], LOW), tightest([old[1], new[1]], HIGH)
        elif key == "alphabet":
            changes[key] = "".join(each for each in old if each in new) or None
        elif key == "occurs":
            changes[key] = _joined_counts(old + new)
        elif key in ("distinct_with", "differs_from", "avoids"):
            changes[key] = tuple(dict.fromkeys(old + new))
        elif key == "each":
            changes[key] = combined(old, new)
        else:
            changes[key] = new
    return replace(first, **changes)
