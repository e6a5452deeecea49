"""What a problem promises about its arguments, and whether given arguments keep to it."""

from collections.abc import Mapping
from dataclasses import dataclass

from harness.model.types import Value


@dataclass(frozen=True)
class Constraint:
    """The rules for one argument. None and False mean that there is no such rule."""

    # These hold for every number or character, however deep in arrays it lies.
    min: float | None = None
    max: float | None = None
    alphabet: str | None = None
    # These hold for the array or string itself.
    length: tuple[int, int] | None = None
    same_length_as: str | None = None
    distinct: bool = False
    # These hold for its elements, where they are arrays or strings too.
    element_length: tuple[int, int] | None = None
    rectangular: bool = False


def violation(constraints: Mapping[str, Constraint], args: Mapping[str, Value]) -> str | None:
    """The first rule that the arguments break, in words."""
    for name, rule in constraints.items():
        value = args[name]
        if rule.same_length_as and len(value) != len(args[rule.same_length_as]):
            return f"{name} and {rule.same_length_as} differ in length"
        if fault := _shape_fault(rule, value) or _content_fault(rule, value):
            return f"{name} {fault}"
    return None


def _shape_fault(rule: Constraint, value: Value) -> str | None:
    if rule.length and not rule.length[0] <= len(value) <= rule.length[1]:
        return f"has length {len(value)}, outside {list(rule.length)}"
    if rule.distinct and len(set(map(repr, value))) < len(value):
        return "has a repeated element"
    if rule.rectangular and len(set(map(len, value))) > 1:
        return "has elements of different lengths"
    if rule.element_length:
        low, high = rule.element_length
        for length in map(len, value):
            if not low <= length <= high:
                return f"has an element of length {length}, outside {[low, high]}"
    return None


def _content_fault(rule: Constraint, value: Value) -> str | None:
    if isinstance(value, list):
        return next(filter(None, (_content_fault(rule, element) for element in value)), None)
    if rule.alphabet is not None and (strangers := set(value) - set(rule.alphabet)):
        return f"holds {min(strangers)!r}, which is not in its alphabet"
    if rule.min is not None and not value >= rule.min:
        return f"holds {value}, below its minimum of {rule.min}"
    if rule.max is not None and not value <= rule.max:
        return f"holds {value}, above its maximum of {rule.max}"
    return None
