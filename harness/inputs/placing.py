"""Adjusts a freshly drawn array or string to the rules on its sum and on what it must hold."""

import math
from itertools import islice
from random import Random

from harness.inputs.bounds import Named, limits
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


def with_required_scalars(domain: Domain, value: Value, rng: Random) -> Value:
    rule = domain.rule
    if rule.element_first:
        value = [_opened_with(rule.element_first, element, rng) for element in value]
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
    if domain.levels == 1:
        return like(value, cells)
    remaining = iter(cells)
    return [like(row, islice(remaining, len(row))) for row in value]


def _opened_with(allowed: tuple[Value, ...], element: Value, rng: Random) -> Value:
    if not element or element[0] in allowed:
        return element
    return like(element, [rng.choice(allowed), *element[1:]])
