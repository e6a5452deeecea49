"""Learns trees, graphs and permutations: the arrays whose numbers are the labels of nodes."""

from itertools import pairwise

from harness.inputs.learning.evidence import Evidence, quantities_of
from harness.inputs.rules.bounds import End, limit
from harness.inputs.rules.expressions import Bound, length_of, needs_of, plus
from harness.inputs.rules.graphs import (
    TreeKind,
    is_connected,
    is_parent_array,
    is_simple,
    is_tree,
    matrix_edges,
)
from harness.inputs.sentences.hints import Topic
from harness.inputs.values import leaves


def learn_networks(evidence: Evidence) -> None:
    names = [name for name in evidence.in_doubt() if evidence.is_never_missing(name)]
    arrays = [name for name in names if evidence.holds_integers(name, 1)]
    for tails, heads in pairwise(arrays):
        is_free = not (evidence.holds_labels(tails) or evidence.holds_labels(heads))
        if is_free and not evidence.is_read(heads) and heads in evidence.variables.groups[tails]:
            _learn_edge_list(evidence, tails, heads)
    for name in arrays:
        if not evidence.holds_labels(name) and not _learn_parents(evidence, name):
            _learn_permutation(evidence, name)
    for name in names:
        _learn_adjacency_matrix(evidence, name)


def _learn_edge_list(evidence: Evidence, tails: str, heads: str) -> None:
    """Learns that two arrays are the ends of a tree's or graph's edges: [1, 3] and [3, 2]."""
    lists = [list(zip(row[tails], row[heads])) for row in evidence.rows]
    first = min(evidence.leaves(tails) + evidence.leaves(heads), default=2)
    if first not in (0, 1) or max(map(len, lists)) < 2 or not all(map(is_simple, lists)):
        return
    are_trees = all(is_tree(edges, first) for edges in lists)
    is_telling = evidence.may_have_any_rule(heads) or (are_trees and sum(map(len, lists)) > 5)
    if not (is_telling or evidence.says(Topic.GRAPH, tails, heads)):
        return
    last = _last_node(evidence, tails, heads, first)
    lasts = [limit(last, End.HIGH, row) for row in evidence.rows]
    if are_trees:
        if lasts != [first + len(edges) for edges in lists]:
            last = plus(length_of(heads), first)
        elif last is not None and not _is_tied_to_length(evidence, heads, last):
            edge_count = plus(last, -first)
            evidence.assume(heads, length=(edge_count, edge_count))
        evidence.assume(heads, tree=tails)
    elif last is not None:
        nodes = (range(first, int(each) + 1) for each in lasts)
        may_be_connected = evidence.suggests(Topic.CONNECTED, heads)
        are_connected = may_be_connected and all(map(is_connected, lists, nodes))
        evidence.assume(heads, graph=tails, connected=are_connected)
    else:
        return
    for name in (tails, heads):
        evidence.assume(name, min=first, max=last)


def _is_tied_to_length(evidence: Evidence, name: str, bound: Bound) -> bool:
    """Whether the array's length and this bound depend on each other already."""
    variables = evidence.variables
    tied = variables.length_keys(name)
    tied.update(*(needs_of(high) for _, high in variables.length_ranges(name)))
    return not tied.isdisjoint(needs_of(bound))


def _last_node(evidence: Evidence, tails: str, heads: str, first: int) -> "Bound | None":
    """The stated bound on the nodes, or else the least quantity that could be their number."""
    if needs_of(stated := evidence.rule(heads).max):
        return stated
    nodes = [max(leaves([e[tails], e[heads]]), default=first) + 1 - first for e in evidence.rows]
    edge_counts = tuple(map(len, evidence.column(heads)))
    fits = [
        each
        for each in quantities_of(evidence)
        if all(needed <= number for needed, number in zip(nodes, each.seen))
    ]
    # The ends of m edges are bounded by n, even if m happens to fit too.
    best = min(fits, key=lambda each: (each.seen == edge_counts, sum(each.seen)), default=None)
    return plus(best.expression, first - 1) if best else None


def _learn_parents(evidence: Evidence, name: str) -> bool:
    """Learns that an array gives each node's parent, as [-1, 0, 0, 2] does. Says if it did."""
    column = evidence.column(name)
    is_named = evidence.says(Topic.GRAPH, name)
    is_likely = evidence.may_have_any_rule(name) and not evidence.only_counts_up(name)
    if max(map(len, column)) < 3 or not (is_named or is_likely):
        return False
    kinds = [(0, TreeKind.PARENTS_FIRST), (0, TreeKind.ANY_ORDER), (1, TreeKind.PARENTS_FIRST)]
    if is_named:  # else it fits too often by chance
        kinds.append((1, TreeKind.ANY_ORDER))
    for first, tree in kinds:
        if all(is_parent_array(each, first, tree is TreeKind.PARENTS_FIRST) for each in column):
            evidence.assume(name, tree=tree, min=first - 1)
            return True
    return False


def _learn_permutation(evidence: Evidence, name: str) -> None:
    """Learns a permutation from [2, 1, 3], but from [1, 2, 3] only if a sentence says so."""
    column = evidence.column(name)
    is_named = evidence.says(Topic.PERMUTATION, name)
    if max(map(len, column)) < 3 and not is_named:
        return
    if (evidence.is_read(name) or all(each == sorted(each) for each in column)) and not is_named:
        return
    for first in (0, 1):
        if all(sorted(each) == list(range(first, first + len(each))) for each in column):
            evidence.assume(name, permutation=True, min=first)
            return


def _learn_adjacency_matrix(evidence: Evidence, name: str) -> None:
    """Learns that a symmetric matrix, such as ["NY", "YN"], is a tree or is connected."""
    rule = evidence.rule(name)
    if not rule.symmetric or rule.diagonal is None or rule.is_adjacency_matrix:
        return
    matrices = [(matrix_edges(each), len(each)) for each in evidence.column(name)]
    if not all(is_connected(edges, range(size)) for edges, size in matrices):
        return
    is_sparse = all(len(edges) == size - 1 for edges, size in matrices)
    if is_sparse and evidence.suggests(Topic.GRAPH, name):
        evidence.assume(name, tree=TreeKind.PARENTS_FIRST)
    elif evidence.suggests(Topic.CONNECTED, name):
        evidence.assume(name, connected=True)
