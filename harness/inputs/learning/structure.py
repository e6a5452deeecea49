"""Learns the structure of one array or string: order, repeats, sums and symmetry."""

import math
from collections import Counter

from harness.inputs.learning.evidence import Evidence
from harness.inputs.learning.points import coordinates
from harness.inputs.learning.ranges import ends_in
from harness.inputs.rules.arrangement import ASCENDING, DESCENDING
from harness.inputs.rules.expressions import INDEX, Expression, element_of, plus
from harness.inputs.rules.table import Constraint
from harness.inputs.sentences.hints import Topic
from harness.inputs.values import is_square, scalars
from harness.model.types import Value

_ANY_SUM = -(10**18), math.inf
_BRACKETS = ("()", "[]", "{}", "<>")


def learn_grids(evidence: Evidence) -> None:
    """Learns that a grid is rectangular, symmetric or has one diagonal: ["011", "100", "100"]."""
    for name in evidence.in_doubt():
        domain, column = evidence.variables.domains[name], evidence.column(name)
        if domain.levels != 2 or not evidence.is_never_missing(name) or max(map(len, column)) < 2:
            continue
        if not domain.rule.rectangular:
            may_vary = domain.rule.element_length and not evidence.suggests(Topic.WIDTH, name)
            if may_vary or not evidence.assume_if_obeyed(name, rectangular=True):
                continue
        if not all(map(is_square, column)) or not evidence.suggests(Topic.MATRIX, name):
            continue
        is_named = evidence.says(Topic.MATRIX, name)
        if is_named or max(map(len, column)) > 2:
            evidence.assume_if_obeyed(name, symmetric=True)
        diagonal = [row[index] for value in column for index, row in enumerate(value)]
        if is_named or len(diagonal) > 4 or evidence.rule(name).symmetric:
            evidence.assume_if_obeyed(name, diagonal=diagonal[0])


def learn_arrays(evidence: Evidence) -> None:
    for name in evidence.in_doubt():
        domain = evidence.variables.domains[name]
        if (
            not domain.levels
            or evidence.is_form_number(name)
            or not evidence.is_never_missing(name)
        ):
            continue
        if evidence.holds_labels(name):
            continue
        if evidence.holds_integers(name, 1):
            _learn_sum(evidence, name)
        if domain.levels >= 2 and not domain.rule.is_square:
            _learn_within_rows(evidence, name)
        if domain.base == "String" and domain.levels == 1:
            _learn_balance(evidence, name)
        is_list_in_each_string = evidence.is_part(name) and domain.type.depth == 2
        if not (is_list_in_each_string or domain.rule.is_square):
            _learn_order(evidence, name)
            _learn_distinct(evidence, name)


def _learn_order(evidence: Evidence, name: str) -> None:
    """Learns that an array is sorted, if that is unlikely by chance, as in [1, 5, 9, 20]."""
    is_named = evidence.says(Topic.SORTED, name)
    column = evidence.column(name) if is_named else evidence.telling_values(name)
    orders = math.prod(order_count(value) for value in column[:50])
    enough = 12 if evidence.may_have_any_rule(name) else 5000
    is_telling = is_named or orders >= enough
    if is_telling and orders > 1 and not evidence.rule(name).sorted:
        for order in (ASCENDING, DESCENDING):
            evidence.assume_if_obeyed(name, sorted=order)


def order_count(sequence: Value) -> int:
    """In how many different orders these elements could stand."""
    spread = sequence[:: len(sequence) // 12 + 1]  # a few of them show as much as all
    repeats = Counter(map(repr, spread)).values()
    return math.factorial(len(spread)) // math.prod(map(math.factorial, repeats))


def _learn_distinct(evidence: Evidence, name: str) -> None:
    """Learns that no elements are equal, or with "no two consecutive" that no neighbours are."""
    rule = evidence.rule(name)
    is_named = evidence.says(Topic.DISTINCT, name)
    if rule.distinct or (rule.rectangular and not is_named):
        return
    if evidence.says(Topic.NEIGHBOURS, name) and evidence.says(Topic.DIFFERENT, name):
        previous = element_of(name, plus(Expression(INDEX), -1))
        evidence.assume_if_obeyed(name, differs_from=(previous,))
        return
    if _is_coordinate(evidence, name) or not (is_named or _is_distinct_by_design(evidence, name)):
        return
    if not evidence.assume_if_obeyed(name, distinct=True) and is_named:
        _learn_distinct_but_for_one(evidence, name)


def _is_coordinate(evidence: Evidence, name: str) -> bool:
    """Whether the array is an axis, as x is beside y, so that it is the points that differ."""
    others = (each for each in evidence.variables.groups[name] if each != name)
    is_named = any(evidence.says(Topic.POINTS, name, each) for each in others)
    may_be_points = not evidence.sentences(name) or evidence.says(Topic.POINTS, name)
    is_axis = may_be_points and any(name in point for point in coordinates(evidence))
    return (is_named or is_axis) and not evidence.rule(name).sorted


def _is_distinct_by_design(evidence: Evidence, name: str) -> bool:
    """Whether a lack of repeats shows in enough elements, or goes with an order."""
    if evidence.variables.domains[name].type.depth != 1:
        return False
    if evidence.rule(name).sorted:
        is_lifted = any(Topic.DISTINCT in each.denied for each in evidence.sentences(name))
        return not (is_lifted or evidence.says(Topic.WEAK_ORDER, name))
    column = evidence.telling_values(name)
    return evidence.may_have_any_rule(name) and _pair_count(column) >= (
        6 if len(column) > 1 else 15
    )


def _pair_count(sequences: list[Value]) -> int:
    """How many chances there were for two elements to be equal."""
    return sum(math.comb(len(each), 2) for each in sequences)


def _learn_distinct_but_for_one(evidence: Evidence, name: str) -> None:
    """Learns that only one value repeats, such as the -1 that stands for "none"."""
    if evidence.variables.domains[name].type.depth == 1:
        counts: list[Counter[Value]] = [Counter(each) for each in evidence.column(name)]
        repeated = {value for count in counts for value in count if count[value] > 1}
        if len(repeated) == 1 and evidence.says(Topic.EXCEPTION, name):
            evidence.assume(name, distinct_except=repeated.pop())


def _learn_within_rows(evidence: Evidence, name: str) -> None:
    """Learns that each row is distinct or sorted, as in [[7, 19, 20], [4, 19, 24], [26]]."""
    domain = evidence.variables.domains[name]
    rows = [row for value in evidence.column(name) for row in value]
    if max(map(len, rows), default=0) < 2:
        return
    is_list = domain.type.depth == 2 and (evidence.is_part(name) or not domain.rule.rectangular)
    is_likely = is_list and evidence.may_have_any_rule(name) and _pair_count(rows) >= 6
    topic = Topic.DISTINCT if is_list else Topic.DISTINCT_LETTERS
    if is_likely or evidence.says(topic, name):
        evidence.assume_if_obeyed(name, each=Constraint(distinct=True))
    if is_likely or evidence.says(Topic.SORTED, name):
        evidence.assume_if_obeyed(name, each=Constraint(sorted=ASCENDING))


def _learn_balance(evidence: Evidence, name: str) -> None:
    """Learns that brackets are balanced, as in "(())()"."""
    found = set(scalars(evidence.column(name)))
    is_telling = evidence.suggests(Topic.BALANCED, name)
    for brackets in _BRACKETS:
        if is_telling and found == set(brackets) and not evidence.rule(name).balanced:
            evidence.assume_if_obeyed(name, alphabet=brackets, balanced=True)


def _learn_sum(evidence: Evidence, name: str) -> None:
    """Learns the range of an array's sum, as in "The sum of a will be at most 100"."""
    totals = [sum(value) for value in evidence.column(name)]
    sentences = evidence.on(Topic.SUM, name)
    if (span := ends_in(sentences, totals, _ANY_SUM)) != _ANY_SUM:
        evidence.assume(name, sum=span)
    if evidence.says(Topic.SOME_POSITIVE, name):
        evidence.assume_if_obeyed(name, sum=(1, math.inf))
    if len(totals) < (2 if sentences else 3) or not (sentences or evidence.may_have_any_rule(name)):
        return
    if len(set(totals)) == 1:
        evidence.assume(name, sum=(totals[0], totals[0]))
