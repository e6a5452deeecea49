"""Brings a changed input back within its rules, where there is an obvious way to."""

from fractions import Fraction

from harness.inputs.rules.arrangement import DESCENDING
from harness.inputs.rules.bounds import Named, exact_terms, uses_index
from harness.inputs.rules.expressions import Expression
from harness.inputs.rules.graphs import TreeKind, first_node
from harness.inputs.rules.table import Constraint
from harness.inputs.values import is_square, like, without_repeats
from harness.inputs.variables import Domain, Values, Variables, length_span
from harness.model.types import Value


def repaired(variables: Variables, changed: Named, before: Named) -> Values:
    """Counts follow the arrays whose sizes differ from `before`, and the rest follow the counts."""
    values = dict(changed)
    for name, domain in variables.domains.items():
        if domain.levels and values[name] is not before[name]:
            _follow_sizes(variables, name, values, before[name])
    for name in variables.steps:
        if name in variables.domains:
            domain, value = variables.domains[name], values[name]
            if domain.levels:
                value = _resized(variables, name, values)
            if not domain.is_text:
                value = _within_bounds(domain, value, values)
            values[name] = arranged(domain.rule, value) if domain.levels else value
    return values


def filled(variables: Variables, values: Named) -> Values:
    """Gives a value to each part that a string's form or a line lacks, as any may come into use."""

    def fill(value: Value, domain: Domain, depth: int) -> Value:
        if value is None:
            if depth:
                return []
            return domain.rule.one_of[0] if domain.rule.one_of else domain.simplest
        if depth and None in value:
            return [fill(element, domain, depth - 1) for element in value]
        return value

    return {n: fill(values[n], each, each.type.depth) for n, each in variables.domains.items()}


def arranged(rule: Constraint, value: Value) -> Value:
    """Sorts, ranks or mirrors an array or string, as its rules ask."""
    if rule.permutation:
        first = first_node(rule.settings, value)
        by_value = sorted(range(len(value)), key=value.__getitem__)
        ranks = {index: rank for rank, index in enumerate(by_value, first)}
        value = [ranks[index] for index in range(len(value))]
    if each := rule.each:
        rows = (like(row, without_repeats(row)) if each.distinct else row for row in value)
        value = [arranged(each, row) for row in rows]
    if rule.sorted:
        value = like(value, sorted(value, reverse=rule.sorted == DESCENDING))
    if rule.is_square and is_square(value):
        value = [
            like(row, (_cell(rule, value, y, x) for x in range(len(row))))
            for y, row in enumerate(value)
        ]
    return value


def _cell(rule: Constraint, matrix: Value, y: int, x: int) -> Value:
    if x == y and rule.diagonal is not None:
        return rule.diagonal
    return matrix[x][y] if rule.symmetric and x < y else matrix[y][x]


def _follow_sizes(variables: Variables, name: str, values: Values, before: Value) -> None:
    value, rule = values[name], variables.domains[name].rule
    if len(value) != len(before):
        for bounds in variables.length_ranges(name):
            for term in exact_terms(bounds):
                _solve(variables, term, len(value), values)
        for other in variables.groups[name]:
            if len(values[other]) == len(before):
                values[other] = _to_length(values[other], len(value))
    for term in exact_terms(rule.element_length):
        if term.symbol == "[]" and uses_index(term):  # each row has a count of its own
            values[str(term.operands[0])] = [len(row) for row in value]
        elif value and not uses_index(term):
            _solve(variables, term, len(value[0]), values)


def _solve(variables: Variables, term: Expression, wanted: int, values: Values) -> None:
    """Sets one count so that the term has the wanted value, if the term is linear in it."""
    for name in sorted(term.needs & variables.counts):
        if term.value(values) == wanted or variables.domains[name].levels:
            continue
        at_one, at_two = (term.value(values | {name: number}) for number in (1, 2))
        if at_one is not None and at_two not in (None, at_one):
            solution = 1 + Fraction(wanted - at_one) / Fraction(at_two - at_one)
            if solution.denominator == 1:
                values[name] = int(solution)


def _resized(variables: Variables, name: str, values: Named) -> Value:
    value, rule = values[name], variables.domains[name].rule
    if ranges := variables.length_ranges(name):
        low, high = length_span(ranges, values)
        value = _to_length(value, min(max(len(value), low), high))
    if rule.is_square:
        value = [_to_length(row, len(value)) for row in value]
    if rule.element_length:
        spans = (length_span([rule.element_length], values, i) for i in range(len(value)))
        value = [
            _to_length(row, min(max(len(row), low), high)) for row, (low, high) in zip(value, spans)
        ]
    return value


def _to_length(sequence: Value, length: int) -> Value:
    """Cuts off the end, or repeats the last element a few times."""
    missing = min(length - len(sequence), 100)
    return sequence + sequence[-1:] * missing if missing > 0 else sequence[: max(length, 0)]


def _within_bounds(domain: Domain, value: Value, values: Named) -> Value:
    rule = domain.rule
    if rule.is_parent_array and rule.tree is TreeKind.PARENTS_FIRST:
        first = first_node(rule.settings, value)
        return [min(max(each, first), first + index - 1) for index, each in enumerate(value)]
    if domain.base == "boolean" or rule.is_parent_array:
        return value

    def clamp(element: Value, low: Value, high: Value) -> Value:
        if isinstance(element, list):
            return [clamp(each, low, high) for each in element]
        # The default span is only for making new values.
        low = min(low, element) if rule.min is None else low
        high = max(high, element) if rule.max is None else high
        return domain.nearest(element, low, high)

    if domain.levels and uses_index(rule.min, rule.max):
        return [clamp(each, *domain.span(values, index)) for index, each in enumerate(value)]
    return clamp(value, *domain.span(values))
