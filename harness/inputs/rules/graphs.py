"""The rules for trees and graphs: as parents, as two arrays of edges' ends, or as a matrix."""

import math
from collections.abc import Hashable, Sequence
from enum import Enum
from typing import Any

from harness.files.yaml_writer import format_label
from harness.inputs.rules.bounds import End, limit
from harness.inputs.rules.notation import Entry
from harness.inputs.rules.rule import Flag, Rule, Settings, Stage, Subject
from harness.inputs.values import is_integer_array, levels_of
from harness.model.types import Parameter, Type

Edge = tuple[int, int]
_ARRAY_OF_ENDS = "array of integers of the input"


class TreeKind(Enum):
    """The settings of `tree` that name no other array, each with its spelling."""

    PARENTS_FIRST = "true"  # each parent stands before its children; for a matrix, any tree
    ANY_ORDER = "any order"


class Tree(Rule[TreeKind | str | None]):
    """`tree: true` on each node's parent or on a matrix, or `tree: u` on the edges' other ends."""

    stage = Stage.GRAPH

    def applies_to(self, type: Type) -> bool:
        return is_integer_array(type) or levels_of(type) == 2

    def read(self, entry: Entry) -> TreeKind | str | None:
        word = (entry.node.text or "").lower()
        if word == "false":
            return None
        if word in (kind.value for kind in TreeKind):
            return TreeKind(word)
        return entry.other_name(self.applies_to, f"{_ARRAY_OF_ENDS}, or be true or any order")

    def spell(self, setting: TreeKind | str) -> str:
        return setting.value if isinstance(setting, TreeKind) else setting

    def conflict(self, settings: Settings, variable: Parameter) -> str | None:
        return _matrix_conflict(settings) if levels_of(variable.type) == 2 else None

    def violation(self, setting: TreeKind | str, subject: Subject) -> str | None:
        value, settings = subject.value, subject.settings
        if "symmetric" in settings:
            is_sparse = len(matrix_edges(value)) == len(value) - 1
            return _split_matrix(value) or (None if is_sparse else "is not a tree")
        if isinstance(setting, TreeKind):
            first, parents_first = first_node(settings, value), setting is TreeKind.PARENTS_FIRST
            if not is_parent_array(value, first, parents_first):
                order = ", each before its children" if parents_first else ""
                return f"is not the parents in a tree{order}, with {first - 1} for the root"
        if name := other_ends(settings):
            others = subject.input[name]
            if len(others) != len(value):
                return f"and {name} differ in length"
            if not is_tree(list(zip(others, value)), min(others + value, default=0)):
                return f"and {name} are not the edges of a tree"
        return None


class Graph(Rule[str | None]):
    """`graph: u`, on v: the edges (u[i], v[i]) have no loop, and none is repeated."""

    stage = Stage.GRAPH

    def applies_to(self, type: Type) -> bool:
        return is_integer_array(type)

    def read(self, entry: Entry) -> str:
        return entry.other_name(self.applies_to, _ARRAY_OF_ENDS)

    def spell(self, setting: str) -> str:
        return format_label(setting)

    def violation(self, setting: str, subject: Subject) -> str | None:
        others = subject.input[setting]
        if len(others) != len(subject.value):
            return f"and {setting} differ in length"
        if not is_simple(list(zip(others, subject.value))):
            return f"and {setting} have a loop or a repeated edge"
        return None


class Connected(Flag):
    """`connected: true`, beside `graph` or on a matrix."""

    stage = Stage.GRAPH

    def applies_to(self, type: Type) -> bool:
        return is_integer_array(type) or levels_of(type) == 2

    def conflict(self, settings: Settings, variable: Parameter) -> str | None:
        if levels_of(variable.type) == 2:
            return _matrix_conflict(settings)
        if "graph" not in settings:
            return "connected needs graph, which names the edges' other ends"
        return None

    def violation(self, setting: bool, subject: Subject) -> str | None:
        value, settings = subject.value, subject.settings
        if "symmetric" in settings:
            return _split_matrix(value)
        others = subject.input[settings["graph"]]
        first = 0 if 0 in others + value else min(first_node(settings, value), 1)
        high = limit(settings.get("max"), End.HIGH, subject.input)
        last = math.floor(high) if math.isfinite(high) else max(others + value, default=first)
        if not is_connected(list(zip(others, value)), range(first, last + 1)):
            return f"and {settings['graph']} do not connect the nodes {first} to {last}"
        return None


def _matrix_conflict(settings: Settings) -> str | None:
    if other_ends(settings) or "symmetric" not in settings or "diagonal" not in settings:
        return "a grid is a graph only if it is symmetric and has a diagonal"
    return None


def _split_matrix(matrix: Sequence[Sequence[Any]]) -> str | None:
    if not is_connected(matrix_edges(matrix), range(len(matrix))):
        return "is not a connected graph"
    return None


def holds_parents(settings: Settings) -> bool:
    """Whether the variable gives each node's parent."""
    return isinstance(settings.get("tree"), TreeKind) and "symmetric" not in settings


def other_ends(settings: Settings) -> str | None:
    """The array that makes a list of edges together with the variable."""
    name = settings.get("graph") or settings.get("tree")
    return name if isinstance(name, str) else None


def first_node(settings: Settings, numbers: list[int]) -> int:
    """Where a permutation or the nodes of a tree start: at `min`, or else at 0 or 1."""
    low: float = limit(settings.get("min"), End.LOW, {})
    if holds_parents(settings):  # `min` is then the mark of the root
        return math.ceil(low) + 1 if math.isfinite(low) else 0
    if math.isfinite(low):
        return math.ceil(low)
    return 0 if 0 in numbers else 1


def is_simple(edges: Sequence[tuple[Hashable, Hashable]]) -> bool:
    """Whether it has no loop, and no edge twice in either direction."""
    return all(u != v for u, v in edges) and len(set(map(frozenset, edges))) == len(edges)


def is_connected(edges: Sequence[Edge], nodes: range) -> bool:
    if len(edges) < nodes.stop - nodes.start - 1:
        return False
    if not all(u in nodes and v in nodes for u, v in edges):
        return False
    leaders = {node: node for node in nodes}

    def leader(node: int) -> int:
        while leaders[node] != node:
            leaders[node] = leaders[leaders[node]]
            node = leaders[node]
        return node

    for u, v in edges:
        leaders[leader(u)] = leader(v)
    return len(set(map(leader, nodes))) <= 1


def is_tree(edges: Sequence[Edge], first: int) -> bool:
    """Whether they join the nodes numbered from `first` into one tree."""
    return is_connected(edges, range(first, first + len(edges) + 1))


def is_parent_array(parents: Sequence[int], first: int, parents_first: bool) -> bool:
    """Whether it gives each node's parent in one tree, and `first` - 1 for the root."""
    edges = [(parent, node) for node, parent in enumerate(parents, first) if parent != first - 1]
    if parents_first and any(parent >= node for parent, node in edges):
        return False
    return len(edges) == len(parents) - 1 and is_tree(edges, first)


def matrix_edges(matrix: Sequence[Sequence[Any]]) -> list[Edge]:
    """The cells below the diagonal that are unlike it."""
    return [(x, y) for y, row in enumerate(matrix) for x in range(y) if row[x] != row[y]]
