"""Trees and sequences of calls as plain arrays, which can be drawn, mutated and shrunk.

A tree is its values from left to right, and a rank for each. The node of least rank is the root,
and so on down. Any ranks give a tree, sorted values give a search tree, and dropping an element
drops a node. An array of trees is an array of each.

A sequence is the constructor's arguments, the names of the calls, and a column for each parameter
of any method, with an element for every call. Dropping an element of each drops a call.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from harness.inputs.space import Args
from harness.model.trees import Slots, in_order, nodes_of
from harness.model.types import NODE_LINKS, Parameter, Type, Value

CALLS = "calls"
TREE = Type("TreeNode")


def plain_type(type: Type) -> Type:
    """A list or a tree is the array of its values."""
    return Type("int", type.depth + 1) if type.base in NODE_LINKS else Type(type.base, type.depth)


def has_ranks(type: Type) -> bool:
    """Whether it is a tree, or an array of trees."""
    return type.base == TREE.base and type.depth <= 1


def ranks_name(tree: str) -> str:
    return f"{tree}_shape"


def tree_of(values: Sequence[int], ranks: Sequence[int]) -> Slots:
    """In an array of trees, no rule keeps a tree's ranks as many as its values."""
    left: dict[int, int | None] = {}
    right: dict[int, int] = {}
    spine: list[int] = []  # the root, its right child, and so on
    ranks = [*ranks[: len(values)], *range(len(ranks), len(values))]
    for index, rank in enumerate(ranks):
        left[index] = None
        while spine and ranks[spine[-1]] > rank:
            left[index] = spine.pop()
        if spine:
            right[spine[-1]] = index
        spine.append(index)
    order: list[int | None] = [*spine[:1]]
    for node in order:
        if node is not None:
            order += left[node], right.get(node)
    while order and order[-1] is None:
        order.pop()
    return [None if node is None else values[node] for node in order]


def values_and_ranks(trees: Value, depth: int) -> list[Value]:
    if depth:
        pairs = [values_and_ranks(tree, 0) for tree in trees]
        return [[values for values, _ in pairs], [ranks for _, ranks in pairs]]
    nodes = nodes_of(trees)
    order = [nodes[index] for index in in_order(nodes)]
    return [[node.value for node in order], [node.depth for node in order]]


class TreeForm(NamedTuple):
    """What a statement asks of a tree, beyond its values."""

    kind: str = ""  # complete, perfect or full
    most_levels: float = math.inf

    def ranks(self, count: int, drawn: Value) -> Value:
        """A complete tree has one form for each size. In a full one, every other node is a leaf."""
        if self.kind == "full":
            return [rank if index % 2 else math.inf for index, rank in enumerate(drawn)]
        return values_and_ranks([0] * count, 0)[1] if self.kind else drawn

    def fault(self, tree: Slots) -> str | None:
        nodes = nodes_of(tree)
        if nodes and nodes[-1].depth >= self.most_levels:
            return f"the tree has over {self.most_levels} levels"
        has_only_child = any(node.children.count(None) == 1 for node in nodes)
        if self.kind == "perfect" and (len(nodes) + 1).bit_count() > 1:
            return "the tree is not perfect"
        return "the tree is not full" if self.kind == "full" and has_only_child else None


class Container(NamedTuple):
    """The methods of a class such as a stack, of which some may not be called while it is empty."""

    adding: tuple[str, ...] = ()
    removing: tuple[str, ...] = ()
    needing_an_element: tuple[str, ...] = ()

    def possible(self, calls: Sequence[str]) -> Iterator[str]:
        """The calls, with one that adds in place of each that comes too soon."""
        size = 0
        for name in calls:
            if name in self.needing_an_element and not size:
                name = self.adding[0]
            size = max(size + (name in self.adding) - (name in self.removing), 0)
            yield name


@dataclass(frozen=True)
class PlanCodec:
    """Converts between a plan's input and arrays."""

    parameters: tuple[Parameter, ...]  # of the one method, or of the constructor
    read: Callable[[str], Args]  # an input that a generator printed
    class_name: str = ""
    methods: Mapping[str, tuple[Parameter, ...]] | None = None  # for a sequence of calls
    fillers: Mapping[str, Value] | None = None  # a legal element for each column
    form: TreeForm = TreeForm()
    container: Container = Container()

    test_counts = range(1, 2)

    @cached_property
    def columns(self) -> dict[str, Type]:
        """Each with the type of its elements."""
        pairs = (zip(self._columns_of[name], each) for name, each in (self.methods or {}).items())
        return {column: plain_type(each.type) for pair in pairs for column, each in pair}

    @cached_property
    def _columns_of(self) -> dict[str, list[str]]:
        """Methods share a column where their parameters have the same name and type."""
        types: dict[str, Type | None] = dict.fromkeys([CALLS, *dict(self.parameters)])
        return {
            method: [
                name if types.setdefault(name, type) == type else f"{method}_{name}"
                for name, type in parameters
            ]
            for method, parameters in (self.methods or {}).items()
        }

    @property
    def variables(self) -> tuple[Parameter, ...]:
        found = []
        for name, type in self.parameters:
            found.append(Parameter(name, plain_type(type)))
            found += [Parameter(ranks_name(name), plain_type(type))] * has_ranks(type)
        if self.methods:
            found.append(Parameter(CALLS, Type("String", 1)))
        columns = self.columns.items()
        return (*found, *(Parameter(name, Type(e.base, e.depth + 1)) for name, e in columns))

    def tests_of(self, input: Args) -> list[Args]:
        values: list[Value] = []
        for (_, type), value in zip(self.parameters, input[1][0] if self.methods else input):
            values += values_and_ranks(value, type.depth) if has_ranks(type) else [value]
        if self.methods:
            names = input[0][1:]
            rows = [dict(zip(self._columns_of[n], args)) for n, args in zip(names, input[1][1:])]
            values.append(names)
            for column in self.columns:
                used = (row[column] for row in rows if column in row)
                filler = next(used, (self.fillers or {}).get(column))
                values.append([row.get(column, filler) for row in rows])
        return [tuple(values)]

    def input_of(self, tests: Sequence[Args]) -> Args:
        values = iter(tests[0])
        args = [
            self._trees(next(values), next(values), type.depth) if has_ranks(type) else next(values)
            for _, type in self.parameters
        ]
        if not self.methods:
            return tuple(args)
        names = list(self.container.possible(next(values)))
        columns = dict(zip(self.columns, values))
        rows = ([columns[e][index] for e in self._columns_of[n]] for index, n in enumerate(names))
        return [self.class_name, *names], [args, *rows]

    def _trees(self, values: Value, ranks: Value, depth: int) -> Value:
        """One tree, or with a depth an array of them."""
        if depth:
            return list(map(tree_of, values, ranks))
        return tree_of(values, self.form.ranks(len(values), ranks))

    def fault(self, args: Args) -> str | None:
        if self.form == TreeForm():
            return None
        place = [type for _, type in self.parameters].index(TREE)  # of the only tree
        return self.form.fault(self._trees(args[place], args[place + 1], 0))

    def printed_input(self, data: bytes, parameters: Sequence[Parameter]) -> Args:
        return self.read(data.decode(errors="replace"))
