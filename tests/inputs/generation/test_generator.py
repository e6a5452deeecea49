"""Inputs are legal, seeded and of every size, whether rules or problem.py make them."""

from itertools import islice

import pytest

from harness.errors import InputError
from harness.inputs.arguments import checked_arguments
from harness.inputs.generation.generator import inputs
from harness.sources.finder import find_problem
from helpers import write, write_problem


def problem(parameters, constraints="{}"):
    folder = write_problem(f"int f({parameters})", extra=f"constraints: {constraints}")
    return find_problem(folder).inputs.space()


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
    assert sorted(sample(find_problem("P").inputs.space())) == [(0,), (11,), (33,)]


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
        sample(find_problem("P").inputs.space())
