"""A failing input shrinks to a minimal one, and stays legal on the way."""

import pytest

from harness.inputs.shrinking.shrinker import Shrinker
from harness.sources.finder import find_problem
from helpers import write_problem


def problem(parameters, constraints="{}"):
    folder = write_problem(f"int f({parameters})", extra=f"constraints: {constraints}")
    return find_problem(folder).inputs.space()


@pytest.mark.parametrize(
    ("parameters", "constraints", "start", "fails", "minimal"),
    [
        ("int[] a", "{a: {min: 1}}", ([5, 719, 30, 719],), lambda a: len(set(a)) < len(a), ([1, 1],)),
        ("int[] a", "{a: {min: 0}}", ([30, 45, 20, 9],), lambda a: sum(a) >= 100, ([100],)),
        ("int[] a", "{a: {min: 0, max: 60}}", ([35, 35, 35],), lambda a: sum(a) >= 100, ([60, 40],)),
        ("int a, int b", "{}", (700, 703), lambda a, b: b - a == 3 and a > 0, (1, 4)),
        ("int a, int b", "{}", (300, 900), lambda a, b: b == 3 * a > 0, (1, 3)),
        ("int n, int[] a", "{}", (4, [1, 2, 9, 4]), lambda n, a: n == len(a) and 9 in a, (1, [9])),
        ("int[] a, int[] b", "{b: {same_length_as: a}}", ([1, 8, 3], [4, 5, 6]), lambda a, b: 8 in a, ([8], [0])),
        ("String[] g", "{g: {alphabet: '.#', rectangular: true, element_length: [1, 9]}}", (["#.#", "###"],), lambda g: "".join(g).count("#") > 0, (["#"],)),
        ("double x, char c, boolean b", "{}", (123.456, "z", True), lambda x, c, b: x > 2.5, (3.0, "a", False)),
        ("long n", "{n: {max: -5}}", (-(10**18),), lambda n: n < -1000, (-1001,)),
    ],
)  # fmt: skip
def test_shrinking_stays_legal_and_ends_at_a_minimal_input(
    parameters, constraints, start, fails, minimal
):
    subject = problem(parameters, constraints)

    def probe(batch):
        assert not any(map(subject.violation, batch))
        return next((position for position, args in enumerate(batch) if fails(*args)), None)

    shrinker = Shrinker(subject, start, probe, batch=4)
    shrinker.shrink()
    assert shrinker.best == minimal


def test_an_overflow_shrinks_in_few_steps():
    subject = problem("int[] a", "{a: {min: 0, max: 1000000000}}")
    probes = []

    def probe(batch):
        probes.append(batch)
        return next((position for position, (a,) in enumerate(batch) if sum(a) >= 2**31), None)

    shrinker = Shrinker(subject, ([78286107 + 999983 * i for i in range(40)],), probe, batch=8)
    shrinker.shrink()
    assert shrinker.best == ([10**9, 10**9, 2**31 - 2 * 10**9],)
    assert len(probes) < 500
