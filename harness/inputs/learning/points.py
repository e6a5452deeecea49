"""Learns which rows of several arrays may not repeat, and which points may not meet."""

import re
from itertools import combinations, pairwise

from harness.inputs.learning.evidence import MOST_VARIABLES, Evidence
from harness.inputs.rules.elements import Point
from harness.inputs.rules.expressions import Bound, Expression
from harness.inputs.sentences.hints import Topic
from harness.inputs.values import has_repeats

Axes = tuple[str, str]
_AXIS_NAMES = (("x", "y"), ("X", "Y"), ("row", "col"), ("Row", "Col"), ("r", "c"), ("R", "C"))


def learn_points(evidence: Evidence) -> None:
    points = coordinates(evidence)
    for group in evidence.variables.distinct_groups:
        _learn_distinct_rows(evidence, group, points)
    for point in points:
        if evidence.says_loosely(Topic.ORIGIN, *point):
            _assume_apart(evidence, point, (0, 0))
    for first, second in combinations(points, 2):
        if any(
            evidence.says_loosely(e, *first, *second) for e in (Topic.DISTINCT, Topic.DIFFERENT)
        ):
            _learn_apart(evidence, first, second)


def coordinates(evidence: Evidence) -> list[Axes]:
    """The variables that their names pair up, such as x1 and y1, or startRow and startColumn."""
    domains = evidence.variables.domains
    names = [
        name
        for name in list(domains)[:MOST_VARIABLES]
        if evidence.is_never_missing(name) and any(evidence.holds_integers(name, e) for e in (0, 1))
    ]
    return [
        (first, second)
        for first, second in combinations(names, 2)
        if domains[first].levels == domains[second].levels
        if _are_axes(first, second) or _are_all_parts(evidence, first, second)
    ]


def _are_all_parts(evidence: Evidence, first: str, second: str) -> bool:
    """Whether they are all that a string holds, as in "X Y"."""
    related = (
        name for name in evidence.variables.domains if evidence.share_a_parameter(name, first)
    )
    return list(filter(evidence.is_part, related)) == [first, second]


def _are_axes(first: str, second: str) -> bool:
    """Whether two names differ only in an axis, as startX and startY do."""
    second = re.sub("(?<=[Cc]ol)umn", "", second)
    return any(
        first[: found.start()] + other + first[found.end() :] == second
        for axis, other in _AXIS_NAMES
        for found in re.finditer(axis, first)
    )


def _learn_distinct_rows(evidence: Evidence, group: tuple[str, ...], points: list[Axes]) -> None:
    """Learns that rows never repeat, though each array does: x = [7, 7, 9], y = [8, 6, 8].

    It tries the points among these arrays, or else neighbouring pairs, or else the first few.
    """
    names = [
        name
        for name in group[:MOST_VARIABLES]
        if evidence.variables.domains[name].type.depth and evidence.is_never_missing(name)
        if not evidence.is_form_number(name)
    ]
    if any(name in evidence.variables.edge_lists for name in names):
        return
    pairs = [point for point in points if set(point) <= set(names)] or [
        pair
        for pair in pairwise(names)
        if evidence.share_a_parameter(*pair) or not evidence.is_part(pair[0])
    ]
    found = [pair for pair in pairs if _never_repeat(evidence, pair)]
    longer = (tuple(names[:end]) for end in range(3, len(names) + 1))
    for *others, last in found or [e for e in longer if _never_repeat(evidence, e)][:1]:
        rules = map(evidence.rule, (*others, last))
        if not any(rule.distinct or rule.permutation for rule in rules):
            evidence.assume(last, distinct_with=tuple(others))


def _never_repeat(evidence: Evidence, names: tuple[str, ...]) -> bool:
    tables = [list(zip(*(row[name] for name in names))) for row in evidence.rows]
    is_telling = evidence.says_loosely(Topic.DISTINCT, *names) or (
        names[-1] in evidence.in_doubt()
        and evidence.may_have_any_rule(names[-1])
        and sum(map(len, tables)) >= 5
    )
    return is_telling and not any(map(has_repeats, tables))


def _learn_apart(evidence: Evidence, first: Axes, second: Axes) -> None:
    """Learns that two sets of points never meet, as in "No two towns will share a place"."""
    if evidence.holds_integers(first[0], 1) and evidence.holds_integers(second[0], 0):
        first, second = second, first  # an array can avoid one point more easily than the reverse
    _assume_apart(evidence, second, (Expression(first[0]), Expression(first[1])))


def _assume_apart(evidence: Evidence, names: Axes, other: "tuple[Bound, Bound]") -> bool:
    point: Point = ((names[1], other[1]), (names[0], other[0]))
    return evidence.assume_if_obeyed(names[1], avoids=(point,))
