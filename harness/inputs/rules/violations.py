"""Finds the first rule that an input breaks, and puts it in words."""

import math
from collections.abc import Iterator, Mapping
from itertools import accumulate, pairwise

from harness.inputs.rules.bounds import (
    HIGH,
    LOW,
    Named,
    limit,
    limits,
    step_origin,
    uses_index,
    value_of,
    varies_by_position,
)
from harness.inputs.rules.constraints import ASCENDING, PARENTS_FIRST, Constraint
from harness.inputs.rules.graphs import (
    is_connected,
    is_parent_array,
    is_simple,
    is_tree,
    matrix_edges,
)
from harness.inputs.values import leaves, members, off_diagonal, scalars
from harness.model.formatting import plural, show
from harness.model.types import Value


def violation(constraints: Mapping[str, Constraint], values: Named) -> str | None:
    values = dict(values)
    for name, rule in constraints.items():
        if rule.shape:
            if (split := rule.shape.split(values[name])) is None:
                if rule.shape.is_table:
                    return f"{name} has a row without {plural(len(rule.shape.parts), 'column')}"
                return f"{name} is not of the shape {' or '.join(map(show, rule.shape.texts()))}"
            values |= split[1]
    for name, rule in constraints.items():
        value = values[name]
        if value is None:
            continue
        if rule.same_length_as and len(value) != len(values[rule.same_length_as]):
            return f"{name} and {rule.same_length_as} differ in length"
        for faults in _CHECKS:
            if fault := next(faults(rule, value, values), None):
                return f"{name} {fault}"
    return None


def first_node(rule: Constraint, numbers: list[int]) -> int:
    """Where a permutation or the nodes of a tree start: at `min`, or else at 0 or 1."""
    low = limit(rule.min, LOW, {})
    if rule.is_parent_array:
        return math.ceil(low) + 1 if math.isfinite(low) else 0
    return math.ceil(low) if math.isfinite(low) else int(0 not in numbers)


def _of_lengths(rule: Constraint, value: Value, values: Named) -> Iterator[str]:
    if rule.length:
        low, high = limits(rule.length, values)
        if not low <= len(value) <= high:
            yield f"has length {len(value)}, outside [{low}, {high}]"
    if rule.length_step:
        origin = step_origin(rule.length[0] if rule.length else None)
        if (len(value) - origin) % rule.length_step:
            yield f"has length {len(value)}, which is not in steps of {rule.length_step}"
    if rule.rectangular and len(set(map(len, value))) > 1:
        yield "has elements of different lengths"
    if rule.element_length:
        low, high = limits(rule.element_length, values)
        varies = uses_index(*rule.element_length)
        for index, element in enumerate(value):
            if varies:
                low, high = limits(rule.element_length, values, index)
            if element is not None and not low <= len(element) <= high:
                yield f"has an element of length {len(element)}, outside [{low}, {high}]"


def _of_matrix(rule: Constraint, value: Value, values: Named) -> Iterator[str]:
    if rule.is_square and any(len(row) != len(value) for row in value):
        yield "is not square"
    if rule.symmetric and list(map(tuple, value)) != list(zip(*value)):
        yield "is not symmetric"
    if rule.diagonal is not None and any(r[i] != rule.diagonal for i, r in enumerate(value)):
        yield f"has something other than {show(rule.diagonal)} on its diagonal"
    if rule.is_adjacency_matrix:
        edges = matrix_edges(value)
        if not is_connected(edges, range(len(value))):
            yield "is not a connected graph"
        if rule.tree and len(edges) != len(value) - 1:
            yield "is not a tree"


def _of_contents(rule: Constraint, value: Value, values: Named) -> Iterator[str]:
    if rule.diagonal is not None:
        value = off_diagonal(value)
    if isinstance(value, list | str) and varies_by_position(rule):
        for index, element in enumerate(value):
            yield from _of_leaves(rule, leaves(element), values, index)
    else:
        yield from _of_leaves(rule, leaves(value), values, None)


def _of_leaves(rule: Constraint, found: Value, values: Named, index: int | None) -> Iterator[str]:
    alphabet = rule.alphabet and letters(rule, rule.alphabet, values)
    if alphabet is not None and (strangers := set("".join(found)) - set(alphabet)):
        yield f"holds {min(strangers)!r}, which is not in its alphabet"
    if rule.one_of is not None and (strangers := set(found) - set(rule.one_of)):
        yield f"holds {show(min(strangers), 40)}, which is not one of its values"
    if rule.among and (source := values[rule.among]) is not None:
        own = "".join(found) if isinstance(source, str) else found
        if strangers := set(own) - set(members(source)):
            yield f"holds {show(min(strangers), 40)}, which is not in {rule.among}"
    if rule.min is not None:
        low = limit(rule.min, LOW, values, index)
        yield from (f"holds {n}, below its minimum of {low}" for n in found if not n >= low)
    if rule.max is not None:
        high = limit(rule.max, HIGH, values, index)
        yield from (f"holds {n}, above its maximum of {high}" for n in found if not n <= high)
    if rule.step:
        origin = step_origin(rule.min)
        strays = (number for number in found if (number - origin) % rule.step)
        yield from (f"holds {n}, which is not in steps of {rule.step}" for n in strays)
    if rule.exclusions and (shared := barred(rule, values, index) & set(found)):
        points = (f"({', '.join(str(bound) for _, bound in point)})" for point in rule.avoids)
        others = " and ".join([*map(str, rule.differs_from), *points])
        yield f"holds {show(min(shared), 40)}, but must differ from {others}"


def barred(rule: Constraint, values: Named, index: int | None) -> set[Value]:
    """The values that `differs_from` and `avoids` rule out at this position."""
    found = set(leaves([value_of(bound, values, index) for bound in rule.differs_from]))
    for point in rule.avoids:
        beside = [_at(values.get(name), index) for name, _ in point[1:]]
        columns = (leaves(value_of(bound, values, index)) for _, bound in point)
        found |= {own for own, *others in zip(*columns) if others == beside}
    return found


def _at(value: Value, index: int | None) -> Value:
    if not isinstance(value, list):
        return value
    return value[index] if index is not None and index < len(value) else None


def letters(rule: Constraint, alphabet: str, values: Named) -> str:
    """The part of an alphabet that `alphabet_size` allows."""
    return alphabet[: int(max(min(limit(rule.alphabet_size, HIGH, values), len(alphabet)), 0))]


def _of_order(rule: Constraint, value: Value, values: Named) -> Iterator[str]:
    if rule.distinct or rule.distinct_except is not None:
        counted = [each for each in _present(value) if each != rule.distinct_except]
        if len(set(map(repr, counted))) < len(counted):
            yield "has a repeated element"
    if rule.distinct_with:
        rows = list(zip(value, *(values[name] for name in rule.distinct_with)))
        if len(set(map(repr, rows))) < len(rows):
            yield f"repeats an element together with {', '.join(rule.distinct_with)}"
    if rule.sorted:
        ascending = _present(value) if rule.sorted == ASCENDING else _present(value)[::-1]
        if any(earlier > later for earlier, later in pairwise(ascending)):
            yield f"is not in {rule.sorted} order"
    if rule.balanced and not is_balanced(value, (rule.alphabet or "(")[0]):
        yield "is not balanced"
    if rule.permutation:
        first = first_node(rule, value)
        if sorted(_present(value)) != list(range(first, first + len(value))):
            yield f"is not a permutation of {first} to {first + len(value) - 1}"


def is_balanced(text: str, opening: str) -> bool:
    depths = [0, *accumulate(1 if each == opening else -1 for each in text)]
    return min(depths) == depths[-1] == 0


def _of_each(rule: Constraint, value: Value, values: Named) -> Iterator[str]:
    if rule.each:
        for element in _present(value):
            for faults in (_of_order, _of_counts):
                for fault in faults(rule.each, element, values):
                    yield f"has an element that {fault}"


def _of_counts(rule: Constraint, value: Value, values: Named) -> Iterator[str]:
    if not (rule.sum or rule.occurs or rule.some_of or rule.first or rule.last):
        return
    found = scalars(value)
    if rule.sum:
        low, high = limits(rule.sum, values)
        if not low <= sum(found) <= high:
            yield f"adds up to {sum(found)}, outside [{low}, {high}]"
    for scalar, least, most in rule.occurs:
        if not least <= (count := found.count(scalar)) <= most:
            yield f"holds {show(scalar)} {plural(count, 'time')}, outside [{least}, {most}]"
    if rule.some_of and set(found).isdisjoint(rule.some_of):
        yield f"holds none of {show(list(rule.some_of), 40)}"
    if found and rule.first and found[0] not in rule.first:
        yield f"may not begin with {show(found[0])}"
    if found and rule.last and found[-1] not in rule.last:
        yield f"may not end with {show(found[-1])}"


def _of_graph(rule: Constraint, value: Value, values: Named) -> Iterator[str]:
    if rule.is_parent_array:
        first = first_node(rule, value)
        if not is_parent_array(value, first, rule.tree == PARENTS_FIRST):
            order = ", each before its children" if rule.tree == PARENTS_FIRST else ""
            yield f"is not the parents in a tree{order}, with {first - 1} for the root"
    if not rule.other_ends:
        return
    others = values[rule.other_ends]
    edges = list(zip(others, value))
    first = min(first_node(rule, value), 1) if 0 not in others + value else 0
    if len(others) != len(value):
        yield f"and {rule.other_ends} differ in length"
    if rule.tree and not is_tree(edges, min(others + value, default=first)):
        yield f"and {rule.other_ends} are not the edges of a tree"
    if not is_simple(edges):
        yield f"and {rule.other_ends} have a loop or a repeated edge"
    if rule.connected:
        high = limit(rule.max, HIGH, values)
        last = math.floor(high) if math.isfinite(high) else max(others + value, default=first)
        if not is_connected(edges, range(first, last + 1)):
            yield f"and {rule.other_ends} do not connect the nodes {first} to {last}"


def _present(value: Value) -> list[Value]:
    return [element for element in value if element is not None]


_CHECKS = (_of_lengths, _of_matrix, _of_contents, _of_order, _of_counts, _of_each, _of_graph)
