"""Builds what single random values would seldom make: a sum, brackets, a tree or a graph."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate, combinations, islice
from random import Random

from harness.inputs.rules.bounds import Named, limits
from harness.inputs.rules.graphs import Edge
from harness.inputs.rules.table import Constraint
from harness.inputs.values import like, scalars
from harness.inputs.variables import Domain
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
    return "".join(
        brackets[0] if step > 0 else brackets[1] for step in steps[start:] + steps[:start]
    )


def with_spanning_tree(rule: Constraint, matrix: Value, marks: list[Value], rng: Random) -> Value:
    """Joins the nodes of an adjacency matrix, and for a tree removes every other edge."""
    rows = [[rule.diagonal] * len(row) if rule.tree else list(row) for row in matrix]
    for u, v in random_tree(rng, range(len(rows)), partial(random_parents, rng)) if marks else ():
        rows[u][v] = rows[v][u] = rng.choice(marks)
    return [like(old, new) for old, new in zip(matrix, rows)]


def random_parents(rng: Random, count: int) -> list[int]:
    """A tree on nodes from 0, as the parent of each node but the first. Parents come first."""
    reach = rng.choice([1, 2, count, count, count])  # how far back a parent lies: 1 gives a path
    hubs = rng.choice([1, 2, *[count] * 6])  # how many nodes may have children: 1 gives a star
    return [
        rng.randrange(hubs) if node > hubs else rng.randint(max(node - reach, 0), node - 1)
        for node in range(1, count)
    ]


def random_tree(
    rng: Random, nodes: range, choose_parents: Callable[[int], list[int]]
) -> list[Edge]:
    labels = list(nodes)
    if rng.random() < 0.7:
        rng.shuffle(labels)
    parents = choose_parents(len(labels))
    return [(labels[parent], labels[node]) for node, parent in enumerate(parents, 1)]


def random_graph(rng: Random, nodes: range, count: int, start: Iterable[Edge] = ()) -> list[Edge]:
    """A simple graph that holds `start`, with `count` edges or as near to that as can be."""
    edges = {(min(edge), max(edge)): None for edge in start}
    size = max(nodes.stop - nodes.start, 0)
    if size * (size - 1) // 2 <= 2 * count:
        unused = [edge for edge in combinations(nodes, 2) if edge not in edges]
        missing = min(max(count - len(edges), 0), len(unused))
        return [*edges, *rng.sample(unused, missing)]
    while len(edges) < count:
        u, v = sorted(rng.randrange(nodes.start, nodes.stop) for _ in range(2))
        if u != v:
            edges[u, v] = None
    return list(edges)
