"""Learns which lengths are fixed by a count, by another length or by a position."""

from collections.abc import Iterator
from itertools import combinations

from harness.inputs.bounds import is_capped
from harness.inputs.expressions import INDEX, Bound, Expression, needs_of, plus
from harness.inputs.learning import hints
from harness.inputs.learning.evidence import Evidence
from harness.inputs.learning.quantities import Quantity, quantities_of


def learn_sizes(evidence: Evidence) -> None:
    free: list[Quantity] = []
    for target in quantities_of(evidence):
        equal = None
        if target.name in evidence.in_doubt() and _may_be_fixed(evidence, target):
            equal = next(_equal_expressions(evidence, target, free), None)
        if equal is None:
            free.append(target)
        elif target.is_scalar:
            evidence.assume(target.name, min=equal, max=equal)
        else:
            evidence.assume(target.name, **{target.key: (equal, equal)})
    for name in evidence.in_doubt():
        domain = evidence.variables.domains[name]
        is_long = domain.levels == 2 and max(map(len, evidence.column(name))) > 2
        if is_long and not needs_of((domain.rule.element_length or (0, 0))[1]):
            triangle = plus(Expression(INDEX), 1)
            evidence.assume_if_obeyed(name, element_length=(triangle, triangle))


def _may_be_fixed(evidence: Evidence, target: Quantity) -> bool:
    """A length with a stated range equals another only by chance, unless a sentence says more."""
    if target.is_scalar or not is_capped([getattr(evidence.rule(target.name), target.key)]):
        return True
    return evidence.suggests(f"{hints.WIDTH_WORDS}|{hints.LENGTH_WORDS}|long|square", target.name)


def _equal_expressions(
    evidence: Evidence, target: Quantity, sources: list[Quantity]
) -> Iterator[Bound]:
    """The more a formula could fit by chance, the more different values it must explain."""
    variety = len(set(target.seen))
    is_scalar = target.is_scalar
    for source in sources:
        if source.seen == target.seen and (variety > 2 or not is_scalar):
            is_likely = variety > 1 or evidence.suggests("same|exactly|equal", target.name)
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
