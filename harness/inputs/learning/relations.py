"""Learns how the numbers and lengths of an input fix or bound each other, such as k <= n."""

from collections.abc import Iterator
from itertools import combinations, permutations
from operator import eq

from harness.inputs.learning.evidence import MOST_VARIABLES, Evidence, Quantity, quantities_of
from harness.inputs.rules.bounds import End, exact_terms, is_capped, limit
from harness.inputs.rules.expressions import (
    INDEX,
    Bound,
    Expression,
    name_and_offset,
    needs_of,
    plus,
)
from harness.inputs.sentences.hints import Topic
from harness.inputs.values import leaves


def learn_sizes(evidence: Evidence) -> None:
    """Learns which lengths equal a count or another length, as from n = 3 and [40, 40, 1]."""
    free: list[Quantity] = []
    for target in quantities_of(evidence):
        equal = None
        if target.name in evidence.unread() and _may_be_fixed(evidence, target):
            equal = next(_equal_expressions(evidence, target, free), None)
        if equal is None:
            free.append(target)
        elif target.is_scalar:
            evidence.assume(target.name, min=equal, max=equal)
        else:
            evidence.assume(target.name, **{target.key: (equal, equal)})
    for name in evidence.unread():
        domain = evidence.variables.domains[name]
        is_long = domain.levels == 2 and max(map(len, evidence.column(name))) > 2
        if is_long and not needs_of((domain.rule.element_length or (0, 0))[1]):
            triangle = plus(Expression(INDEX), 1)
            evidence.assume_if_obeyed(name, element_length=(triangle, triangle))


def _may_be_fixed(evidence: Evidence, target: Quantity) -> bool:
    """A length with a stated range equals another only by chance, unless a sentence says more."""
    span = getattr(evidence.rule(target.name), target.key)
    if target.is_scalar or not is_capped([span]):
        return True
    if span[0] == span[1]:
        return False
    return any(evidence.suggests(topic, target.name) for topic in (Topic.WIDTH, Topic.LENGTH))


def _equal_expressions(
    evidence: Evidence, target: Quantity, sources: list[Quantity]
) -> Iterator[Bound]:
    """Yields the formulas that equal the target in every example, such as n, n-1 or n*m.

    The more a formula could fit by chance, the more different values it must explain.
    """
    variety = len(set(target.seen))
    is_scalar = target.is_scalar
    for source in sources:
        if source.seen == target.seen and (variety > 2 or not is_scalar):
            is_likely = variety > 1 or evidence.suggests(Topic.SAME, target.name)
            if is_likely and max(target.seen) > 1:
                yield source.expression
    if variety < 2 or (is_scalar and target.name not in evidence.variables.counts):
        return
    for source in sources:
        for offset in (-1, 1):
            if target.seen == tuple(each + offset for each in source.seen):
                yield plus(source.expression, offset)
        if target.seen == tuple(2 * each for each in source.seen):
            yield Expression("*", (2, source.expression))
    for first, second in combinations(sources, 2):
        if target.seen == tuple(a * b for a, b in zip(first.seen, second.seen)):
            yield Expression("*", (first.expression, second.expression))


def learn_order(evidence: Evidence) -> None:
    """Learns upper bounds that name another variable: k <= n from (5, 2), (9, 9) and (30, 4)."""
    quantities = quantities_of(evidence)
    below: dict[tuple[Quantity, Quantity], int] = {}
    for target, source in permutations(quantities[::-1], 2):
        if (source, target) not in below and _may_bound(evidence, target, source):
            offset = _offset(evidence, target.name, list(target.seen), source)
            if offset is not None:
                below[target, source] = offset
    for (target, source), offset in below.items():
        if not any((target, each) in below and (each, source) in below for each in quantities):
            bound = plus(source.expression, offset)
            rule = bound if target.is_scalar else (0, bound)
            evidence.assume(target.name, **{target.key: rule})
    for name in evidence.unread()[:MOST_VARIABLES]:
        if evidence.holds_labels(name):
            continue
        if evidence.holds_integers(name, 0) and evidence.is_never_missing(name):
            _learn_compound_bounds(evidence, name, quantities)
        elif evidence.holds_integers(name, 1) or evidence.holds_integers(name, 2):
            _learn_element_bounds(evidence, name, quantities)
            _learn_index_bounds(evidence, name)


def _may_bound(evidence: Evidence, target: Quantity, source: Quantity) -> bool:
    """Whether it would be more than chance if the target never passed the source."""
    if target.name not in evidence.unread():
        return False
    if evidence.says(Topic.ORDER, target.name, source.name):
        is_other = not evidence.share_a_parameter(target.name, source.name)
        return target.is_scalar or (is_other and evidence.says(Topic.LENGTH, target.name))
    counts = evidence.variables.counts
    is_size, source_is_size = (not e.is_scalar or e.name in counts for e in (target, source))
    if not evidence.is_undescribed(target.name):  # the sentence may call a length N
        return not is_size and source_is_size and evidence.says(Topic.INDEX, target.name)
    if not is_size:
        return source_is_size or (source.name in evidence.unread() and len(evidence.rows) > 1)
    are_counts = source_is_size and target.is_scalar and source.is_scalar
    is_telling = len(evidence.rows) > 2 or any(map(eq, target.seen, source.seen))
    return are_counts and is_telling and not {target.name, source.name} & _free_counts(evidence)


def _free_counts(evidence: Evidence) -> set[str]:
    """The numbers of a graph's edges and of a grid's columns, which seldom bound other counts."""
    variables = evidence.variables
    heads = (name for name in variables.edge_lists if evidence.rule(name).graph)
    ranges = [each for name in heads for each in variables.length_ranges(name)]
    ranges += filter(None, (each.rule.element_length for each in variables.domains.values()))
    return {need for _, high in ranges for need in needs_of(high)}


def _offset(evidence: Evidence, name: str, highest: list[int], source: Quantity) -> int | None:
    """-1 if the variable stays below the source, 0 if it may equal it, and else None."""
    gap = max(value - bound for value, bound in zip(highest, source.seen))
    if gap > 0:
        return None
    is_named = evidence.says(Topic.ORDER, name, source.name)
    if not is_named and not any(10 * a >= b for a, b in zip(highest, source.seen)):
        return None  # they are of different magnitudes
    is_index = not source.is_scalar and 0 in evidence.leaves(name)
    return -1 if gap < 0 and (is_index or evidence.suggests(Topic.STRICT, name)) else 0


def _learn_compound_bounds(evidence: Evidence, name: str, quantities: list[Quantity]) -> None:
    """Learns bounds such as a sum or a product, where a sentence hints at one."""
    for bound in _compounds(evidence, name, [each for each in quantities if each.name != name]):
        gaps = [row[name] - limit(bound, End.HIGH, row) for row in evidence.rows]
        if max(gaps) <= 0:
            is_strict = max(gaps) < 0 and evidence.says(Topic.STRICT, name)
            evidence.assume(name, max=plus(bound, -1 if is_strict else 0))


def _compounds(evidence: Evidence, name: str, others: list[Quantity]) -> Iterator[Expression]:
    """The figures that a sentence could set against a number: "k is at most n times m"."""
    for other, domain in evidence.variables.domains.items():
        is_joined = evidence.says(Topic.CONCATENATION, name) and domain.levels == 2
        if is_joined and evidence.is_never_missing(other):
            yield Expression("size", (Expression(other),))
        elif evidence.holds_integers(other, 1) and evidence.says(Topic.SUM, name, other):
            yield Expression("sum", (Expression(other),))
        elif evidence.holds_integers(other, 1) and evidence.says(Topic.ORDER, name, other):
            yield Expression("min", (Expression(other),))
    for first, second in combinations(others, 2):
        if evidence.says(Topic.PRODUCT, name, first.name, second.name):
            yield Expression("*", (first.expression, second.expression))


def _learn_element_bounds(evidence: Evidence, name: str, quantities: list[Quantity]) -> None:
    """Learns that elements are indices or lie below a limit, as [0, 2, 2] does below len(a) = 3."""
    numbers = [leaves(row[name]) for row in evidence.rows]
    if not any(numbers) or (evidence.is_binary(name) and evidence.is_undescribed(name)):
        return
    highest = [max(each, default=-(2**63)) for each in numbers]
    least = min(map(min, filter(None, numbers)))
    target = Quantity(name, "max", Expression(name), ())
    fits = []
    for source in quantities:
        if _may_bound(evidence, target, source):
            offset = _offset(evidence, name, highest, source)
            if offset is not None:
                is_strict = offset < 0 and (least <= 0 or evidence.says(Topic.STRICT, name))
                fits.append((source, -1 if is_strict else 0))
    # One limit is likely to be real, and any that are larger in every example to fit by chance.
    named = [each for each in fits if evidence.says(Topic.ORDER, name, each[0].name)]
    could_be_indices = least >= -1 and (
        sum(map(len, numbers)) >= 3 or not evidence.is_never_missing(name)
    )
    # The values in m lines are bounded by n, even if m happens to fit too, unless they reach m.
    lengths = tuple(map(len, evidence.column(name)))
    reached = [each for each in fits if any(map(eq, highest, each[0].seen))]
    others = [each for each in fits if each[0].seen != lengths]
    likely = [each for each in reached if each in others] or reached or others or fits
    unnamed = sorted(likely, key=lambda each: sum(each[0].seen))[:1] if could_be_indices else []
    for source, offset in named or unnamed:
        evidence.assume(name, max=plus(source.expression, offset))


def _learn_index_bounds(evidence: Evidence, name: str) -> None:
    """Learns that an element is bounded by its position, as the parents [0, 0, 2, 1] are."""
    pairs = [
        (index, number)
        for value in evidence.column(name)
        for index, element in enumerate(value)
        for number in leaves(element)
    ]
    if len(pairs) < 3 or evidence.only_counts_up(name) or min(number for _, number in pairs) < -1:
        return
    gap = max(number - index for index, number in pairs)
    is_named = evidence.says(Topic.OWN_INDEX, name)
    lacks_root = any(name_and_offset(e)[1] == -1 for e in exact_terms(evidence.rule(name).length))
    enough = 3 if lacks_root else 6
    is_likely = (
        evidence.may_have_any_rule(name) and len(pairs) >= enough and len({n for _, n in pairs}) > 2
    )
    if -1 <= gap <= 1 and (is_named or is_likely):
        evidence.assume(name, max=plus(Expression(INDEX), gap))
    elif evidence.says(Topic.NOT_OWN_INDEX, name):
        for first in (0, 1):
            if all(number != index + first for index, number in pairs):
                evidence.assume(name, differs_from=(plus(Expression(INDEX), first),))
                return
