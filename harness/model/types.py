"""The types of the values that inputs and answers are made of."""

from typing import Any, NamedTuple, TypeAlias

# An int, float, bool or str, or a list of values. The declared Type says which.
Value: TypeAlias = Any

INTEGER_BITS = {"int": 32, "long": 64}


class Type(NamedTuple):
    base: str  # int, long, double, boolean, char or String
    depth: int = 0  # how many arrays wrap the base

    @property
    def element(self) -> "Type":
        return Type(self.base, self.depth - 1)

    def __str__(self) -> str:
        return self.base + "[]" * self.depth


class Parameter(NamedTuple):
    name: str
    type: Type


def integer_range(base: str) -> range:
    half = 1 << (INTEGER_BITS[base] - 1)
    return range(-half, half)


def size_of(value: Value) -> int:
    """How many scalars and characters a value holds."""
    if isinstance(value, list | tuple):
        return 1 + sum(map(size_of, value))
    return 1 + len(value) if isinstance(value, str) else 1


def magnitude_of(value: Value) -> float:
    """The sum of its numbers' absolute values, which orders inputs of the same size."""
    if isinstance(value, list | tuple):
        return sum(map(magnitude_of, value))
    return 0 if isinstance(value, str) or value != value else abs(value)
