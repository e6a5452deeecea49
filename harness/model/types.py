"""The types of the values that inputs and answers are made of."""

from typing import Any, NamedTuple, TypeAlias

# An int, float, bool or str, or a list of values. The declared Type says which. In a list, None
# is a gap in a tree, or the result of a call that returns nothing.
Value: TypeAlias = Any

INTEGER_BITS = {"int": 32, "long": 64}
NODE_LINKS = {"ListNode": 1, "TreeNode": 2}  # how many other nodes one may point to
_BOXES = {"int": "Integer", "char": "Character"}


class Type(NamedTuple):
    """The base is int, long, double, boolean, char or String.

    A plan adds ListNode, TreeNode, void, and any for a value whose type depends on the call.
    """

    base: str
    depth: int = 0  # how many arrays wrap the base
    is_list: bool = False  # whether Java spells those arrays as List<>

    @property
    def element(self) -> "Type":
        return Type(self.base, self.depth - 1, self.is_list and self.depth > 1)

    def __str__(self) -> str:
        if self.is_list:
            boxed = _BOXES.get(self.base, self.base[0].upper() + self.base[1:])
            return "List<" * self.depth + boxed + ">" * self.depth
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
    return 0 if value is None or isinstance(value, str) or value != value else abs(value)
