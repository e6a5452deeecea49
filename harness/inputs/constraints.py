"""What a problem promises about the values of its input."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from harness.model.types import Value

if TYPE_CHECKING:
    from harness.inputs.expressions import Bound
    from harness.inputs.shapes import Shape

Range: TypeAlias = "tuple[Bound, Bound]"  # both ends are allowed

ASCENDING, DESCENDING = "ascending", "descending"
# The kinds of parent array. Any other `tree` names the array that holds the edges' other ends.
PARENTS_FIRST, ANY_ORDER = "true", "any order"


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
    differs_from: "tuple[Bound, ...]" = ()
    shape: "Shape | None" = None
    # These hold for the array or string itself.
    length: "Range | None" = None
    length_step: int | None = None
    same_length_as: str | None = None
    distinct: bool = False
    distinct_with: tuple[str, ...] = ()  # no two positions are alike in all of these arrays too
    sorted: str | None = None
    permutation: bool = False
    sum: "Range | None" = None
    occurs: tuple[tuple[Value, float, float], ...] = ()  # a value, how often at least and at most
    some_of: tuple[Value, ...] | None = None  # it holds at least one of these
    first: tuple[Value, ...] | None = None
    last: tuple[Value, ...] | None = None
    tree: str | None = None
    graph: str | None = None  # the array of the edges' other ends; no loop or repeated edge
    connected: bool = False
    # These hold for its elements, where they are arrays or strings too.
    element_length: "Range | None" = None
    rectangular: bool = False
    element_first: tuple[Value, ...] | None = None
    distinct_within: bool = False
    sorted_within: bool = False
    symmetric: bool = False
    diagonal: Value = None  # which the rules for every number or character then leave out

    @property
    def is_parent_array(self) -> bool:
        return self.tree in (PARENTS_FIRST, ANY_ORDER)

    @property
    def other_ends(self) -> str | None:
        """The array that makes a list of edges together with this one."""
        return self.graph or (None if self.is_parent_array else self.tree)

    @property
    def is_square(self) -> bool:
        return self.symmetric or self.diagonal is not None
