"""Tells trees and simple graphs from other lists of edges, and builds them."""

from collections.abc import Hashable, Sequence
from typing import Any

Edge = tuple[int, int]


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
