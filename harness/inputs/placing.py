"""Adjusts a freshly drawn array or string to the rules on its sum and its contents."""

import math
from itertools import accumulate, islice
from random import Random

from harness.inputs import graphs
from harness.inputs.bounds import Named, limits
from harness.inputs.constraints import Constraint
from harness.inputs.domains import Domain
from harness.inputs.repair import like
from harness.inputs.violations import scalars
from harness.model.types import Value


def with_sum(domain: Domain, numbers: list[int], values: Named, rng: Random) -> list[int]:
    """Spreads the difference over the elements: twice at random, and then as far as each can go."""
    least, most = limits(domain.rule.sum, values)
    total = sum(numbers)
    excess = total - int(min(max(total, least), most))
    low, high = domain.span(values)
    for is_last_round in (False, False, True):
        for index in rng.sample(range(len(numbers)), len(numbers)):
            room = min(max(excess, numbers[index] - high), numbers[index] - low)
            change = room if is_last_round else round(room * rng.random())
            numbers[index] -= change
            excess -= change
    return numbers


def with_required_scalars(rule: Constraint, value: Value, rng: Random) -> Value:
    if rule.each:
        value = [with_required_scalars(rule.each, element, rng) for element in value]
    if not (value and (rule.occurs or rule.some_of or rule.first or rule.last)):
        return value
    cells = scalars(value)
    free = list(range(len(cells)))
    for end, allowed in ((0, rule.first), (-1, rule.last)):
        if allowed and free:
            free.pop(end)
            cells[end] = cells[end] if cells[end] in allowed else rng.choice(allowed)
    rng.shuffle(free)
    if rule.some_of and free and set(cells).isdisjoint(rule.some_of):
        cells[free.pop()] = rng.choice(rule.some_of)
    for scalar, least, most in rule.occurs:
        wanted = least if most == math.inf else rng.randint(int(least), int(most))
        for _ in range(min(int(wanted) - cells.count(scalar), len(free))):
            cells[free.pop()] = scalar
    if isinstance(value, str) or not isinstance(value[0], list | str):
        return like(value, cells)
    remaining = iter(cells)
    return [like(row, islice(remaining, len(row))) for row in value]


def balanced_text(brackets: str, length: int, rng: Random) -> str:
    """Shuffles the brackets, and starts from where they are deepest in debt."""
    steps = rng.sample([1, -1] * (length // 2), length // 2 * 2)
    depths = [0, *accumulate(steps)]
    start = depths.index(min(depths))
    return "".join(brackets[step < 0] for step in steps[start:] + steps[:start])


def with_spanning_tree(rule: Constraint, matrix: Value, marks: list[Value], rng: Random) -> Value:
    """Joins the nodes of an adjacency matrix, and for a tree removes every other edge."""
    rows = [[rule.diagonal] * len(row) if rule.tree else list(row) for row in matrix]
    for u, v in graphs.random_tree(rng, range(len(rows))) if marks else ():
        rows[u][v] = rows[v][u] = rng.choice(marks)
    return [like(old, new) for old, new in zip(matrix, rows)]
