"""Learns the structure of arrays and strings: order, repeats, symmetry, trees and graphs."""

import math
import re
from collections import Counter
from itertools import pairwise

from harness.inputs import graphs
from harness.inputs.bounds import HIGH, limit, terms
from harness.inputs.constraints import ANY_ORDER, ASCENDING, DESCENDING, PARENTS_FIRST
from harness.inputs.expressions import Expression, length_of, plus
from harness.inputs.learning.evidence import Evidence
from harness.inputs.violations import scalars
from harness.model.types import Value

_SORTED_WORDS = r"sort|order|creasing|scending|previous|preced"
_DISTINCT_WORDS = (
    r"distinct|differ|unique|repeat|duplic|once|twice|strictly|permut|no two"
    r"|the same\b(?! (num|len))|multiple times|at most one|creasing|scending|overlap"
    r"|coincid|identical"
)
_GRAPH_WORDS = r"tree|graph|connect|edge|road|path|cycle|pair|reach"
_MATRIX_WORDS = r"symmetr|diagonal|\b[ij]\b|\b[ijk]-?th|itself|graph|matrix"
_WIDTH_WORDS = r"same|exactly|equal|as many|number of|\b[a-z] (char|num|int)|row|position"
_SUM_CAP = re.compile(r"\b(?:sum|total)[^.]*(?:exceed|most|than|and|equal to) (\d{1,18})\b(?!\^)")
_COUNT_WORDS = r"exactly|once|at least|at most|single|only one|no more|occur|appear"


def learn_grids(evidence: Evidence) -> None:
    for name in evidence.in_doubt():
        domain, column = evidence.variables.domains[name], evidence.column(name)
        if domain.levels != 2 or not evidence.is_whole(name) or max(map(len, column)) < 2:
            continue
        if any(len(set(map(len, value))) > 1 for value in column):
            continue
        if not domain.rule.rectangular:
            if domain.rule.element_length and not evidence.suggests(_WIDTH_WORDS, name):
                continue
            evidence.assume(name, rectangular=True)
        is_square = all(len(row) == len(value) for value in column for row in value)
        if not is_square or not evidence.suggests(_MATRIX_WORDS, name):
            continue
        is_named = evidence.says(_MATRIX_WORDS, name)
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
        if name in evidence.variables.edge_lists or domain.rule.tree:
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
        if domain.levels <= 2:
            _learn_occurrences(evidence, name)
            _learn_ends(evidence, name)
    _learn_distinct_rows(evidence)


def _learn_parents(evidence: Evidence, name: str) -> bool:
    column = evidence.column(name)
    if max(map(len, column)) < 3 or not evidence.suggests(_GRAPH_WORDS + r"|parent|-1", name):
        return False
    for first in (0, 1):
        for tree in (PARENTS_FIRST, ANY_ORDER):
            if all(graphs.is_parent_array(each, first, tree == PARENTS_FIRST) for each in column):
                is_telling = first == 0 or evidence.says(_GRAPH_WORDS, name) or len(column) > 1
                if is_telling:
                    evidence.assume(name, tree=tree, min=first - 1)
                return is_telling
    return False


def _learn_order(evidence: Evidence, name: str) -> None:
    column = evidence.column(name)
    orders = math.prod(math.factorial(min(len(set(map(repr, e))), 10)) for e in column)
    is_telling = evidence.says(_SORTED_WORDS, name) or (evidence.is_open(name) and orders >= 24)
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
    is_grid = rule.rectangular and not evidence.says(_DISTINCT_WORDS, name)
    is_telling = evidence.says(_DISTINCT_WORDS, name) or (
        evidence.is_open(name) and _is_distinct_by_design(evidence, name)
    )
    if not (is_telling or rule.distinct) or is_grid:
        return
    if evidence.holds_integers(name, 1) and pairs >= 3:
        for first in (0, 1):
            if all(sorted(value) == list(range(first, first + len(value))) for value in column):
                evidence.assume(name, permutation=True, min=first)
                return
    # Of coordinates, a sentence more likely means that the points are distinct.
    others = (each for each in evidence.variables.groups[name] if each != name)
    is_coordinate = any(evidence.says("point|locat|position|pair", name, each) for each in others)
    if not rule.distinct and not is_coordinate:
        evidence.assume(name, distinct=True)


def _is_distinct_by_design(evidence: Evidence, name: str) -> bool:
    """Whether the lack of repeats is unlikely by chance, or shows in several sizeable examples."""
    column, found = evidence.column(name), evidence.leaves(name)
    if evidence.rule(name).sorted or sum(len(value) >= 4 for value in column) >= 2:
        return True
    if not evidence.holds_integers(name, 1) or not found:
        return False
    choices = max(found) - min(found) + 1
    return math.prod(1 - taken / choices for e in column for taken in range(len(e))) < 0.15


def _learn_within_rows(evidence: Evidence, name: str) -> None:
    rows = [row for value in evidence.column(name) for row in value]
    if evidence.suggests(_DISTINCT_WORDS, name) and all(len(set(e)) == len(e) for e in rows):
        evidence.assume(name, distinct_within=True)
    if evidence.suggests(_SORTED_WORDS, name) and all(row == sorted(row) for row in rows):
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
    for other in evidence.variables.domains:
        if evidence.holds_integers(other, 0) and evidence.column(other) == totals:
            evidence.assume(other, min=(total := Expression("sum", (Expression(name),))), max=total)


def _learn_occurrences(evidence: Evidence, name: str) -> None:
    """Learns that a character occurs once, as a start does, or as often as a sentence hints."""
    domain = evidence.variables.domains[name]
    if not domain.is_text:
        return
    counts = [Counter(scalars(value)) for value in evidence.column(name)]
    letters = sorted({letter for count in counts for letter in count})
    is_marked = domain.rule.rectangular or (len(counts) > 2 and len(letters) <= 6)
    for letter in letters:
        seen = [count[letter] for count in counts]
        quoted = rf"""['"]{re.escape(letter)}['"]"""
        sentences = [each for each in evidence.sentences(name) if re.search(quoted, each)]
        text = " ".join(each for each in sentences if re.search(_COUNT_WORDS, each, re.IGNORECASE))
        is_open = evidence.is_open(name) and is_marked and max(e.total() for e in counts) > 5
        is_unquoted = evidence.says("exactly on|only one", name)
        if set(seen) == {1} and (is_open or is_unquoted):
            evidence.assume(name, occurs=((letter, 1, 1),))
        elif text:
            is_capped = re.search("at most|no more|between", text, re.IGNORECASE)
            is_fixed = len(set(seen)) == 1 and "at least" not in text.lower()
            least = seen[0] if is_fixed else min(*seen, 2 if "two" in text else 1)
            most = max(seen) if is_fixed or is_capped else math.inf
            if least or most < math.inf:
                evidence.assume(name, occurs=((letter, least, most),))


def _learn_ends(evidence: Evidence, name: str) -> None:
    if evidence.is_part(name):
        return
    found = [each for value in evidence.column(name) if (each := scalars(value))]
    is_text = evidence.variables.domains[name].is_text
    ends = {"first": (0, r"first|begin|start|top.left|\[0\]"), "last": (-1, r"\blast|\bend\b|\[n")}
    for key, (index, words) in ends.items():
        seen = tuple(sorted({each[index] for each in found}))
        is_digits = is_text and all(cell.isdigit() for each in found for cell in each)
        if len(seen) > 1 and seen == tuple(sorted(evidence.rule(name).alphabet or "")):
            continue
        if key == "first" and is_digits and "0" not in seen:
            if evidence.says("leading|" + words, name):
                evidence.assume(name, first=tuple("123456789"))
        elif seen and (is_text or len(seen) == 1) and evidence.says(words, name):
            evidence.assume(name, **{key: _unless_barred(evidence, name, words, seen)})


def _unless_barred(evidence: Evidence, name: str, words: str, seen: Value) -> Value:
    """Widens the characters that were seen to all but those that a sentence says are not there."""
    barred = re.findall(rf"(?:{words}).* not .*'(.)'", "\n".join(evidence.sentences(name)))
    allowed = tuple(each for each in evidence.rule(name).alphabet or "" if each not in barred)
    return allowed if barred and set(seen) <= set(allowed) else seen


def _learn_edge_lists(evidence: Evidence) -> None:
    names = [
        e for e in evidence.in_doubt() if evidence.holds_integers(e, 1) and evidence.is_whole(e)
    ]
    for tails, heads in pairwise(names):
        variables = evidence.variables
        if heads not in variables.groups[tails] or {tails, heads} & variables.edge_lists.keys():
            continue
        is_named = evidence.says(_GRAPH_WORDS, tails, heads)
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
            if not any(isinstance(e, Expression) for e in terms(evidence.rule(heads).max, HIGH)):
                for name in (tails, heads):
                    evidence.assume(name, max=plus(length_of(heads), first))
        elif any(isinstance(each, Expression) for each in terms(evidence.rule(heads).max, HIGH)):
            nodes = (range(first, int(last) + 1) for last in lasts)
            is_connected = all(map(graphs.is_connected, lists, nodes))
            is_connected = is_connected and evidence.suggests("connect|path|reach", heads)
            evidence.assume(heads, graph=tails, connected=is_connected, min=first)
            evidence.assume(tails, min=first)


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
            is_telling = evidence.says(_DISTINCT_WORDS, *names[:end]) or (
                evidence.is_open(last) and sum(map(len, tables)) >= 5
            )
            if is_telling and all(len(set(map(repr, rows))) == len(rows) for rows in tables):
                evidence.assume(last, distinct_with=tuple(others))
                break
