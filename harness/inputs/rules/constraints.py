"""What a problem promises about the values of its input."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from harness.model.types import Value

if TYPE_CHECKING:
    from harness.inputs.rules.expressions import Bound
    from harness.inputs.rules.shapes import Shape

Range: TypeAlias = "tuple[Bound, Bound]"  # both ends are allowed
Count: TypeAlias = tuple[Value, float, float]  # a value, and how often at least and at most
# Variables, each with a value. The first is the variable that has the rule.
Point: TypeAlias = "tuple[tuple[str, Bound], ...]"
ASCENDING, DESCENDING = "ascending", "descending"
# The kinds of parent array. Any other `tree` names the array that holds the edges' other ends.
PARENTS_FIRST, ANY_ORDER = "true", "any order"
EACH_KEYS = ("distinct", "sorted", "occurs", "some_of", "first", "last")


@dataclass(frozen=True)
class Constraint:
    """The rules for one value. None and False mean that there is no such rule."""

    # These hold for every number, character or string, however deep in arrays it lies.
    min: "Bound | None" = None
    max: "Bound | None" = None
    step: int | None = None  # counted from the number in `min`
    alphabet: str | None = None
    alphabet_size: "Bound | None" = None  # only so many of its first characters
    one_of: tuple[Value, ...] | None = None
    among: str | None = None  # an element of that array, or a character of that string
    differs_from: "tuple[Bound, ...]" = ()
    avoids: "tuple[Point, ...]" = ()
    shape: "Shape | None" = None
    # These hold for the array or string itself.
    length: "Range | None" = None
    length_step: int | None = None
    same_length_as: str | None = None
    distinct: bool = False
    distinct_except: Value = None  # only this may be repeated
    distinct_with: tuple[str, ...] = ()  # no two positions are alike in all of these arrays too
    sorted: str | None = None
    permutation: bool = False
    sum: "Range | None" = None
    occurs: tuple[Count, ...] = ()
    some_of: tuple[Value, ...] | None = None  # it holds at least one of these
    first: tuple[Value, ...] | None = None
    last: tuple[Value, ...] | None = None
    balanced: bool = False  # the two characters of the alphabet open and close, as brackets do
    tree: str | None = None
    graph: str | None = None  # the array of the edges' other ends; no loop or repeated edge
    connected: bool = False
    # These hold for its elements, where they are arrays or strings too.
    element_length: "Range | None" = None
    rectangular: bool = False
    each: "Constraint | None" = None  # with the keys in EACH_KEYS
    symmetric: bool = False
    diagonal: Value = None  # which the rules for every number or character then leave out

    def has(self, key: str) -> bool:
        """Whether this rule is given. A value of 0 is a rule like any other."""
        value = getattr(self, key)
        return value is not None and value is not False and value != ()

    @property
    def is_parent_array(self) -> bool:
        return self.tree in (PARENTS_FIRST, ANY_ORDER) and not self.symmetric

    @property
    def is_adjacency_matrix(self) -> bool:
        """Whether it must be a connected graph, with an edge wherever it is unlike its diagonal."""
        return self.symmetric and bool(self.tree or self.connected)

    @property
    def other_ends(self) -> str | None:
        """The array that makes a list of edges together with this one."""
        return self.graph or (None if self.tree in (PARENTS_FIRST, ANY_ORDER) else self.tree)

    @property
    def exclusions(self) -> "list[Bound]":
        """The bounds in `differs_from` and `avoids`."""
        return [*self.differs_from, *(bound for point in self.avoids for _, bound in point)]

    @property
    def is_square(self) -> bool:
        return self.symmetric or self.diagonal is not None
