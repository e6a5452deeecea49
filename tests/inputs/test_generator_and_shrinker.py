from itertools import islice

import pytest

from harness.errors import InputError
from harness.inputs.generator import inputs
from harness.inputs.shrinker import Shrinker
from harness.inputs.type_check import checked_arguments
from harness.interfaces.lookup import find_problem
from helpers import write, write_problem


def problem(parameters, constraints="{}"):
    folder = write_problem(f"int f({parameters})", extra=f"constraints: {constraints}")
    return find_problem(folder).interface.input_space()


def sample(problem, count=400, seed=1):
    return list(islice(inputs(problem, seed, lambda made, _: min(100, 1 + made // 3)), count))


@pytest.mark.parametrize(
    ("parameters", "constraints"),
    [
        ("int a, long b, double c, boolean d, char e, String f, String[][][] g", "{}"),
        (
            "long a, double b",
            "{a: {min: -9223372036854775808, max: 9223372036854775807}, b: {min: -1e308, max: 1e308}}",
        ),
        ("int[] p", "{p: {length: 50, min: 1, max: 50, distinct: true}}"),
        (
            "int[] x, int[] y, String z",
            "{x: {length: [1, 50]}, y: {same_length_as: z}, z: {same_length_as: x}}",
        ),
        (
            "String[] g",
            "{g: {length: [1, 9], element_length: [2, 9], alphabet: '.#', rectangular: true, distinct: true}}",
        ),
        ("String s, double d", "{s: {length: [20, 26], distinct: true}, d: {min: 0.25, max: 0.5}}"),
    ],
)
def test_inputs_are_legal_different_and_seeded(parameters, constraints):
    made = sample(subject := problem(parameters, constraints), 200)
    assert len(set(map(repr, made))) == 200
    assert all(
        checked_arguments(args, subject.parameters) == args and not subject.violation(args)
        for args in made
    )
    assert made == sample(subject, 200) != sample(subject, 200, seed=2)


def test_inputs_start_small_and_reach_every_bound():
    made = sample(problem("int[] a", "{a: {length: [1, 40], min: -7, max: 1000000}}"))
    assert all(len(a) <= 4 and max(a) < 10 for (a,) in made[:5])
    assert {1, 40} <= {len(a) for (a,) in made}
    assert {-7, 0, 1000000} <= {number for (a,) in made for number in a}


def test_a_small_space_of_inputs_is_used_up():
    assert sorted(sample(problem("int n", "{n: {min: 1, max: 20}}"))) == [
        (n,) for n in range(1, 21)
    ]


def test_problem_py_makes_and_filters_inputs():
    hooks = "def generate(rng, size): return [rng.randint(0, 3) * 11]\ndef valid(n): return n != 22"
    write(write_problem() / "problem.py", hooks)
    assert sorted(sample(find_problem("P").interface.input_space())) == [(0,), (11,), (33,)]


@pytest.mark.parametrize(
    ("hooks", "says"),
    [
        ("def valid(n): return False", "no legal input"),
        ("def generate(rng, size): return ['x']", "of type int"),
    ],
)
def test_a_problem_that_gives_no_input_says_so(hooks, says):
    write(write_problem() / "problem.py", hooks)
    with pytest.raises(InputError, match=says):
        sample(find_problem("P").interface.input_space())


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
