"""Learns how the numbers and lengths of an input bound each other, such as k <= n."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations
from operator import eq

from harness.inputs.bounds import exact_terms, limit
from harness.inputs.expressions import INDEX, Bound, Expression, length_of, plus
from harness.inputs.learning import hints
from harness.inputs.learning.evidence import MOST_VARIABLES, Evidence
from harness.inputs.violations import leaves


@dataclass(frozen=True)
class _Quantity:
    """A number that each example has: a scalar, a length, or the width of a grid."""

    name: str
    key: str  # the rule that would bound it
    expression: Expression
    seen: tuple[int, ...]


def learn_sizes(evidence: Evidence) -> None:
    """Learns which lengths are fixed by a count or by another length."""
    free: list[_Quantity] = []
    for target in _quantities(evidence):
        rule = evidence.rule(target.name)
        is_fixed = target.key != "max" and exact_terms(getattr(rule, target.key))
        if is_fixed or (target.key == "length" and rule.same_length_as):
            continue
        equal = None
        if target.name in evidence.in_doubt():
            equal = next(_equal_expressions(evidence, target, free), None)
        if equal is None:
            free.append(target)
        elif target.key == "max":
            evidence.assume(target.name, min=equal, max=equal)
        else:
            evidence.assume(target.name, **{target.key: (equal, equal)})


def learn_order(evidence: Evidence) -> None:
    """Learns upper bounds that name another variable."""
    quantities = [each for each in _quantities(evidence) if not _is_derived(evidence, each)]
    below: dict[tuple[_Quantity, _Quantity], int] = {}
    for target, source in permutations(quantities[::-1], 2):
        if (source, target) not in below and _may_bound(evidence, target, source):
            offset = _offset(evidence, target.name, list(target.seen), source)
            if offset is not None:
                below[target, source] = offset
    for (target, source), offset in below.items():
        if not any((target, each) in below and (each, source) in below for each in quantities):
            bound = plus(source.expression, offset)
            rule = bound if target.key == "max" else (0, bound)
            evidence.assume(target.name, **{target.key: rule})
    for name in evidence.in_doubt()[:MOST_VARIABLES]:
        if evidence.holds_integers(name, 0) and evidence.is_whole(name):
            _learn_compound_bounds(evidence, name, quantities)
        elif evidence.holds_integers(name, 1) or evidence.holds_integers(name, 2):
            _learn_element_bounds(evidence, name, quantities)
            _learn_index_bounds(evidence, name)


def _quantities(evidence: Evidence) -> list[_Quantity]:
    scalars, sizes = [], []
    for name, domain in list(evidence.variables.domains.items())[:MOST_VARIABLES]:
        column = evidence.column(name)
        if len(column) < len(evidence.rows):
            continue
        if evidence.holds_integers(name, 0):
            scalars.append(_Quantity(name, "max", Expression(name), tuple(column)))
        if domain.levels and not (evidence.is_part(name) and domain.rule.same_length_as):
            sizes.append(_Quantity(name, "length", length_of(name), tuple(map(len, column))))
        if domain.levels > 1 and domain.rule.rectangular and all(column):
            width = Expression("len", (Expression("[]", (Expression(name), 0)),))
            sizes.append(_Quantity(name, "element_length", width, tuple(len(e[0]) for e in column)))
    return scalars + sizes


def _is_derived(evidence: Evidence, quantity: _Quantity) -> bool:
    """Whether another quantity says the same."""
    rule = evidence.rule(quantity.name)
    if quantity.key == "length" and rule.same_length_as:
        return True
    bounds = (rule.min, rule.max) if quantity.key == "max" else getattr(rule, quantity.key)
    return bool(exact_terms(bounds)) or (quantity.key == "element_length" and rule.is_square)


def _equal_expressions(
    evidence: Evidence, target: _Quantity, sources: list[_Quantity]
) -> Iterator[Bound]:
    """The more a formula could fit by chance, the more different values it must explain."""
    variety = len(set(target.seen))
    is_scalar = target.key == "max"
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


def _may_bound(evidence: Evidence, target: _Quantity, source: _Quantity) -> bool:
    if target.name not in evidence.in_doubt():
        return False
    if evidence.says(hints.ORDER_WORDS, target.name, source.name):
        is_other = not evidence.are_kin(target.name, source.name)
        return target.key == "max" or (is_other and evidence.says(hints.LENGTH_WORDS, target.name))
    counts = evidence.variables.counts
    is_size, source_is_size = (e.key != "max" or e.name in counts for e in (target, source))
    if evidence.sentences(target.name):  # the sentence may call a length N
        return not is_size and source_is_size and evidence.says(hints.INDEX_WORDS, target.name)
    if is_size:
        return source_is_size and target.key == source.key == "max"
    return source.name in evidence.in_doubt() or source_is_size


def _offset(evidence: Evidence, name: str, highest: list[int], source: _Quantity) -> int | None:
    """-1 if the variable stays below the source, 0 if it may equal it, and else None."""
    gap = max(value - bound for value, bound in zip(highest, source.seen))
    if gap > 0:
        return None
    is_named = evidence.says(hints.ORDER_WORDS, name, source.name)
    if not is_named and not any(10 * a >= b for a, b in zip(highest, source.seen)):
        return None  # they are of different magnitudes
    return -1 if gap < 0 and evidence.suggests(hints.STRICT_WORDS, name) else 0


def _learn_compound_bounds(evidence: Evidence, name: str, quantities: list[_Quantity]) -> None:
    """Learns bounds such as a sum or a product, where a sentence hints at one."""
    candidates: list[Expression] = []
    for other in evidence.variables.domains:
        if evidence.holds_integers(other, 1) and evidence.says(r"\bsum|total", name, other):
            candidates.append(Expression("sum", (Expression(other),)))
        elif evidence.holds_integers(other, 1) and evidence.says("largest|maxim", name, other):
            candidates.append(Expression("max", (Expression(other),)))
        elif evidence.holds_integers(other, 1) and evidence.says(hints.ORDER_WORDS, name, other):
            candidates.append(Expression("min", (Expression(other),)))
    others = [each for each in quantities if each.name != name]
    for first, second in permutations(others, 2):
        operands = first.expression, second.expression
        is_new_pair = others.index(first) < others.index(second)
        names = name, first.name, second.name
        if is_new_pair and evidence.says(r"\*|product|times|number of (char|cell)", *names):
            candidates.append(Expression("*", operands))
        if evidence.says(r"\+|\bsum\b|\w ?- ?[a-z]", *names):
            if is_new_pair and evidence.says(rf"{first.name} ?\+ ?{second.name}", *names):
                candidates.append(Expression("+", operands))
            candidates.append(Expression("-", operands))
    for bound in candidates:
        gaps = [row[name] - limit(bound, "min", row) for row in evidence.rows]
        if max(gaps) <= 0:
            is_strict = max(gaps) < 0 and evidence.says(hints.STRICT_WORDS, name)
            evidence.assume(name, max=plus(bound, -is_strict))


def _learn_element_bounds(evidence: Evidence, name: str, quantities: list[_Quantity]) -> None:
    """Learns that the elements are indices, or lie below some limit of the input."""
    numbers = [leaves(row[name]) for row in evidence.rows]
    if not any(numbers):
        return
    highest = [max(each, default=-(2**63)) for each in numbers]
    least = min(map(min, filter(None, numbers)))
    target = _Quantity(name, "max", Expression(name), ())
    fits = []
    for source in quantities:
        if _may_bound(evidence, target, source):
            offset = _offset(evidence, name, highest, source)
            if offset is not None:
                is_strict = offset < 0 and (least <= 0 or evidence.says(hints.STRICT_WORDS, name))
                fits.append((source, -1 if is_strict else 0))
    # One limit is likely to be real, and any that are larger in every example to fit by chance.
    named = [each for each in fits if evidence.says(hints.ORDER_WORDS, name, each[0].name)]
    could_be_indices = least >= -1 and sum(map(len, numbers)) >= 3
    # The ends of m edges are bounded by n, even if m happens to fit too.
    lengths = tuple(map(len, evidence.column(name)))
    reached = [e for e in fits if e[0].seen != lengths and any(map(eq, highest, e[0].seen))]
    unnamed = sorted(reached or fits, key=lambda each: sum(each[0].seen))[:1]
    unnamed = unnamed if could_be_indices else []
    for source, offset in named or unnamed:
        evidence.assume(name, max=plus(source.expression, offset))


def _learn_index_bounds(evidence: Evidence, name: str) -> None:
    """Learns that an element is bounded by its own position, as a parent's number is."""
    pairs = [
        (index, number)
        for value in evidence.column(name)
        for index, element in enumerate(value)
        for number in leaves(element)
    ]
    if len(pairs) < 3 or evidence.only_counts_up(name) or min(number for _, number in pairs) < -1:
        return
    gap = max(number - index for index, number in pairs)
    is_named = evidence.says(r"(?<!\[)\bi\b(?![],])|\bi-?th|parent|tree|index", name)
    is_likely = evidence.is_open(name) and len(pairs) >= 6 and len({n for _, n in pairs}) > 2
    if -1 <= gap <= 1 and (is_named or is_likely):
        evidence.assume(name, max=plus(Expression(INDEX), gap))
    elif evidence.says(r"itself|(not|never) .*\bi\b", name):
        for first in (0, 1):
            if all(number != index + first for index, number in pairs):
                evidence.assume(name, differs_from=(plus(Expression(INDEX), first),))
                return
