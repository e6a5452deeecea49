"""Learns how two variables relate: they differ, or one lies below or among the other."""

from itertools import combinations, permutations

from harness.inputs.learning.evidence import MOST_VARIABLES, Evidence
from harness.inputs.learning.points import coordinates
from harness.inputs.rules.expressions import Expression, element_of, plus
from harness.inputs.sentences.hints import Topic
from harness.inputs.values import leaves
from harness.model.types import INTEGER_BITS


def learn_pairs(evidence: Evidence) -> None:
    names = evidence.unread()[:MOST_VARIABLES]
    plain = [name for name in names if not evidence.is_form_number(name)]
    for first, second in permutations(plain, 2):
        _learn_among(evidence, first, second)
    for first, second in combinations(plain, 2):
        if second in evidence.variables.groups.get(first, ()):
            _learn_side_by_side(evidence, first, second)
    axes = {name for point in coordinates(evidence) for name in point}
    for first, second in combinations(names, 2):
        are_points = {first, second} & axes and evidence.says(Topic.POINTS, first, second)
        if not (evidence.is_part(first) or evidence.is_part(second) or are_points):
            _learn_unequal(evidence, first, second)


def _learn_among(evidence: Evidence, name: str, source: str) -> None:
    """Learns that a variable takes its values from another, as ["bo"] from ["ann", "bo"]."""
    own, other = (evidence.variables.domains[each] for each in (name, source))
    are_integers = own.base in INTEGER_BITS and other.base in INTEGER_BITS
    if not (are_integers or (own.is_text and other.is_text)):
        return
    if not other.levels or other.rule.among or own.rule.among:
        return
    if not (
        evidence.is_never_missing(name) and evidence.is_never_missing(source)
    ) or evidence.holds_labels(name):
        return
    seen = set(evidence.leaves(name))
    # Small numbers and single letters are in most arrays by chance.
    are_rare = all(len(str(each)) > 1 for each in sorted(seen)[-2:]) and len(seen) > 2
    is_likely = evidence.may_have_any_rule(name) and are_rare and other.type.depth == 1
    if is_likely or any(source in each.sources for each in evidence.sentences(name)):
        evidence.assume_if_obeyed(name, among=source)


def _learn_side_by_side(evidence: Evidence, first: str, second: str) -> None:
    """Learns how the elements at one position of two arrays or strings relate."""
    levels = {evidence.variables.domains[each].levels for each in (first, second)}
    if levels == {2}:
        if evidence.says(Topic.SAME, first, second) and not evidence.rule(second).rectangular:
            length = Expression("len", (element_of(first),))
            evidence.assume_if_obeyed(second, element_length=(length, length))
    elif all(evidence.holds_integers(each, 1) for each in (first, second)):
        are_edges = evidence.variables.edge_lists.get(first) == (first, second)
        has_labels = evidence.holds_labels(first) or evidence.holds_labels(second)
        if has_labels and not are_edges and not evidence.says(Topic.OWN_INDEX, first, second):
            return
        pairs = [e for row in evidence.rows for e in zip(row[first], row[second]) if None not in e]
        if pairs and not _learn_elementwise_order(evidence, first, second, pairs) and not are_edges:
            _learn_elementwise_difference(evidence, first, second)


def _learn_elementwise_order(
    evidence: Evidence, first: str, second: str, pairs: list[tuple[int, int]]
) -> bool:
    """Learns l[i] <= r[i], as from [1, 4] and [3, 4]. Says whether it did."""
    firsts, seconds = zip(*pairs)
    overlap = min(firsts) <= max(seconds) and min(seconds) <= max(firsts)
    is_likely = (
        evidence.may_have_any_rule(first)
        and len(pairs) >= 2
        and (overlap or _share_a_max(evidence, first, second))
    )
    if not (is_likely or evidence.says(Topic.ORDER, first, second)):
        return False
    for lower, upper in ((first, second), (second, first)):
        may_be_strict = evidence.suggests(Topic.STRICT, lower)
        for offset in (-1, 0) if may_be_strict else (0,):
            if evidence.assume_if_obeyed(lower, max=plus(element_of(upper), offset)):
                return True
    return False


def _learn_elementwise_difference(evidence: Evidence, first: str, second: str) -> None:
    """Learns u[i] != v[i], as in "u[i] and v[i] will be different"."""
    is_likely = evidence.may_have_any_rule(first) and _share_a_max(evidence, first, second)
    if is_likely or evidence.says(Topic.DIFFERENT, first, second):
        evidence.assume_if_obeyed(second, differs_from=(element_of(first),))


def _share_a_max(evidence: Evidence, first: str, second: str) -> bool:
    """Whether one bound holds for both, as it does for two indices into one array."""
    return evidence.rule(first).max == evidence.rule(second).max is not None


def _learn_unequal(evidence: Evidence, first: str, second: str) -> None:
    """Learns that two parameters have no value in common: "s and t will be different"."""
    samples = [leaves([row[name] for row in evidence.examples]) for name in (first, second)]
    if not all(samples) or type(samples[0][0]) is not type(samples[1][0]):
        return
    are_scalars = all(evidence.holds_integers(each, 0) for each in (first, second))
    is_named = any(
        Topic.OWN_INDEX not in e.topics for e in evidence.on(Topic.DIFFERENT, first, second)
    )
    is_likely = (
        are_scalars and evidence.may_have_any_rule(second) and _share_a_max(evidence, first, second)
    )
    if is_named or (is_likely and len(evidence.rows) > 1):
        evidence.assume_if_obeyed(second, differs_from=(Expression(first),))
