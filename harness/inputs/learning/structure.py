"""Learns the structure of arrays and strings: order, repeats, symmetry, trees and graphs."""

import math
import re
from itertools import pairwise

from harness.inputs import graphs
from harness.inputs.bounds import HIGH, limit
from harness.inputs.constraints import ANY_ORDER, ASCENDING, DESCENDING, PARENTS_FIRST
from harness.inputs.expressions import Expression, length_of, needs_of, plus
from harness.inputs.learning import hints
from harness.inputs.learning.evidence import Evidence
from harness.model.types import Value

_SUM_CAP = re.compile(r"\b(?:sum|total)[^.]*(?:exceed|most|than|and|equal to) (\d{1,18})\b(?!\^)")


def learn_grids(evidence: Evidence) -> None:
    for name in evidence.in_doubt():
        domain, column = evidence.variables.domains[name], evidence.column(name)
        if domain.levels != 2 or not evidence.is_whole(name) or max(map(len, column)) < 2:
            continue
        if any(len(set(map(len, value))) > 1 for value in column):
            continue
        if not domain.rule.rectangular:
            if domain.rule.element_length and not evidence.suggests(hints.WIDTH_WORDS, name):
                continue
            evidence.assume(name, rectangular=True)
        is_square = all(len(row) == len(value) for value in column for row in value)
        if not is_square or not evidence.suggests(hints.MATRIX_WORDS, name):
            continue
        is_named = evidence.says(hints.MATRIX_WORDS, name)
        is_telling = is_named or max(map(len, column)) > 2
        if is_telling and all(list(map(tuple, value)) == list(zip(*value)) for value in column):
            evidence.assume(name, symmetric=True)
        diagonal = [row[index] for value in column for index, row in enumerate(value)]
        if len(set(diagonal)) == 1 and (is_named or len(diagonal) > 4):
            evidence.assume(name, diagonal=diagonal[0])


def learn_arrays(evidence: Evidence) -> None:
    _learn_edge_lists(evidence)
    for name in evidence.in_doubt():
        domain = evidence.variables.domains[name]
        if not domain.levels or evidence.is_form(name) or not evidence.is_whole(name):
            continue
        if (
            name in evidence.variables.edge_lists
            or domain.rule.tree
            or evidence.only_counts_up(name)
        ):
            continue
        if evidence.holds_integers(name, 1):
            if _learn_parents(evidence, name):
                continue
            _learn_sum(evidence, name)
        if evidence.is_part(name) and domain.type.depth == 2:
            _learn_within_rows(evidence, name)
        elif not domain.rule.is_square:
            _learn_order(evidence, name)
            _learn_distinct(evidence, name)
    _learn_distinct_rows(evidence)


def _learn_parents(evidence: Evidence, name: str) -> bool:
    column = evidence.column(name)
    if max(map(len, column)) < 3 or not evidence.suggests(hints.GRAPH_WORDS + r"|parent|-1", name):
        return False
    for first in (0, 1):
        for tree in (PARENTS_FIRST, ANY_ORDER):
            if all(graphs.is_parent_array(each, first, tree == PARENTS_FIRST) for each in column):
                is_telling = first == 0 or evidence.says(hints.GRAPH_WORDS, name) or len(column) > 1
                if is_telling:
                    evidence.assume(name, tree=tree, min=first - 1)
                return is_telling
    return False


def _learn_order(evidence: Evidence, name: str) -> None:
    column = evidence.column(name)
    orders = math.prod(math.factorial(min(len(set(map(repr, e))), 10)) for e in column)
    enough = 24 if evidence.is_open(name) else 5000
    is_telling = evidence.says(hints.SORTED_WORDS, name) or orders >= enough
    if is_telling and orders > 1 and not evidence.rule(name).sorted:
        if all(a <= b for value in column for a, b in pairwise(value)):
            evidence.assume(name, sorted=ASCENDING)
        elif all(a >= b for value in column for a, b in pairwise(value)):
            evidence.assume(name, sorted=DESCENDING)


def _learn_distinct(evidence: Evidence, name: str) -> None:
    column, rule = evidence.column(name), evidence.rule(name)
    if rule.permutation or any(len(set(map(repr, value))) < len(value) for value in column):
        return
    pairs = sum(len(value) * (len(value) - 1) // 2 for value in column)
    if evidence.holds_integers(name, 1) and pairs >= 3:
        for first in (0, 1):
            if all(sorted(value) == list(range(first, first + len(value))) for value in column):
                evidence.assume(name, permutation=True, min=first)
                return
    is_grid = rule.rectangular and not evidence.says(hints.DISTINCT_WORDS, name)
    is_telling = evidence.says(hints.DISTINCT_WORDS, name) or (
        evidence.is_open(name) and _is_distinct_by_design(evidence, name)
    )
    if not (is_telling or rule.distinct) or is_grid:
        return
    # Of coordinates, a sentence more likely means that the points are distinct.
    others = (each for each in evidence.variables.groups[name] if each != name)
    is_coordinate = any(evidence.says("point|locat|position|pair", name, each) for each in others)
    if not rule.distinct and not is_coordinate:
        evidence.assume(name, distinct=True)


def _is_distinct_by_design(evidence: Evidence, name: str) -> bool:
    """Whether the lack of repeats is unlikely by chance, or shows in several sizeable examples."""
    column, found = evidence.column(name), evidence.leaves(name)
    if not evidence.variables.domains[name].type.depth:
        return False
    if evidence.rule(name).sorted or sum(len(value) >= 4 for value in column) >= 2:
        return True
    if not evidence.holds_integers(name, 1) or not found:
        return False
    choices = max(found) - min(found) + 1
    return math.prod(1 - taken / choices for e in column for taken in range(len(e))) < 0.15


def _learn_within_rows(evidence: Evidence, name: str) -> None:
    rows = [row for value in evidence.column(name) for row in value]
    if evidence.suggests(hints.DISTINCT_WORDS, name) and all(len(set(e)) == len(e) for e in rows):
        evidence.assume(name, distinct_within=True)
    if evidence.suggests(hints.SORTED_WORDS, name) and all(row == sorted(row) for row in rows):
        evidence.assume(name, sorted_within=True)


def _learn_sum(evidence: Evidence, name: str) -> None:
    totals = [sum(value) for value in evidence.column(name)]
    is_named = evidence.says(r"\bsum|total|add up", name)
    is_telling = is_named or (evidence.is_open(name) and len(totals) > 2)
    if not is_telling or len(totals) < 2:
        return
    cap = _SUM_CAP.search(" ".join(evidence.sentences(name)).replace(",", ""))
    if len(set(totals)) == 1:
        evidence.assume(name, sum=(totals[0], totals[0]))
    elif cap and max(totals) <= int(cap[1]):
        evidence.assume(name, sum=(min(*totals, 1), int(cap[1])))
    elif (
        evidence.says(r"(greater|more) than (0|zero)|at least 1\b|positive", name)
        and min(totals) > 0
    ):
        evidence.assume(name, sum=(1, math.inf))
    for other in evidence.variables.domains:
        if evidence.holds_integers(other, 0) and evidence.column(other) == totals:
            evidence.assume(other, min=(total := Expression("sum", (Expression(name),))), max=total)


def _learn_edge_lists(evidence: Evidence) -> None:
    names = [
        e for e in evidence.in_doubt() if evidence.holds_integers(e, 1) and evidence.is_whole(e)
    ]
    for tails, heads in pairwise(names):
        variables = evidence.variables
        if heads not in variables.groups[tails] or {tails, heads} & variables.edge_lists.keys():
            continue
        is_named = evidence.says(hints.GRAPH_WORDS, tails, heads)
        lists = [list(zip(row[tails], row[heads])) for row in evidence.rows]
        if not (is_named or evidence.is_open(heads)) or not all(map(graphs.is_simple, lists)):
            continue
        first = min(evidence.leaves(tails) + evidence.leaves(heads), default=2)
        if first not in (0, 1) or max(map(len, lists)) < 2:
            continue
        lasts = [limit(evidence.rule(heads).max, HIGH, row) for row in evidence.rows]
        is_full = all(not first + len(e) < last < math.inf for last, e in zip(lasts, lists))
        if all(graphs.is_tree(edges, first) for edges in lists) and (is_full or is_named):
            evidence.assume(heads, tree=tails, min=first)
            evidence.assume(tails, min=first)
            if not _has_relation(evidence, heads):
                for name in (tails, heads):
                    evidence.assume(name, max=plus(length_of(heads), first))
        elif _has_relation(evidence, heads) and all(map(math.isfinite, lasts)):
            nodes = (range(first, int(last) + 1) for last in lasts)
            is_connected = all(map(graphs.is_connected, lists, nodes))
            is_connected = is_connected and evidence.suggests("connect|path|reach", heads)
            evidence.assume(heads, graph=tails, connected=is_connected, min=first)
            evidence.assume(tails, min=first)


def _has_relation(evidence: Evidence, name: str) -> bool:
    return bool(needs_of(evidence.rule(name).max))


def _learn_distinct_rows(evidence: Evidence) -> None:
    """Learns that arrays of one length never repeat a row, as points do not."""
    doubted = evidence.in_doubt()
    for leader, group in evidence.variables.groups.items():
        names = [
            name
            for name in group
            if name in doubted and evidence.is_whole(name) and not evidence.is_form(name)
            if evidence.variables.domains[name].type.depth
        ]
        if leader != group[0] or len(names) < 2 or names[1] in evidence.variables.edge_lists:
            continue
        if any(
            evidence.rule(name).distinct or evidence.rule(name).permutation for name in names[:2]
        ):
            continue
        for end in range(2, len(names) + 1):
            *others, last = names[:end]
            tables: list[Value] = [
                list(zip(*(row[n] for n in names[:end]))) for row in evidence.rows
            ]
            is_telling = evidence.says(hints.DISTINCT_WORDS, *names[:end]) or (
                evidence.is_open(last) and sum(map(len, tables)) >= 5
            )
            if is_telling and all(len(set(map(repr, rows))) == len(rows) for rows in tables):
                evidence.assume(last, distinct_with=tuple(others))
                break
