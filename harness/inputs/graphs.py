"""Tells trees and simple graphs from other lists of edges, and builds them."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from random import Random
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


def random_parents(rng: Random, count: int) -> list[int]:
    """A tree on nodes from 0, as the parent of each node but the first. Parents come first."""
    reach = rng.choice([1, 2, count, count, count])  # how far back a parent lies: 1 gives a path
    hubs = rng.choice([1, 2, *[count] * 6])  # how many nodes may have children: 1 gives a star
    return [
        rng.randrange(hubs) if node > hubs else rng.randint(max(node - reach, 0), node - 1)
        for node in range(1, count)
    ]


def random_tree(rng: Random, nodes: range) -> list[Edge]:
    labels = list(nodes)
    if rng.random() < 0.7:
        rng.shuffle(labels)
    parents = random_parents(rng, len(labels))
    return [(labels[parent], labels[node]) for node, parent in enumerate(parents, 1)]


def random_graph(rng: Random, nodes: range, count: int, start: Iterable[Edge] = ()) -> list[Edge]:
    """A simple graph that holds `start`, with `count` edges or as near to that as can be."""
    edges = {(min(edge), max(edge)): None for edge in start}
    size = max(nodes.stop - nodes.start, 0)
    if size * (size - 1) // 2 <= 2 * count:
        unused = [edge for edge in combinations(nodes, 2) if edge not in edges]
        missing = min(max(count - len(edges), 0), len(unused))
        return [*edges, *rng.sample(unused, missing)]
    while len(edges) < count:
        u, v = sorted(rng.randrange(nodes.start, nodes.stop) for _ in range(2))
        if u != v:
            edges[u, v] = None
    return list(edges)
