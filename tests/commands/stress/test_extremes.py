"""stress on the largest inputs, with no opponent or a slow one, and where no bound is known."""

from itertools import islice
from pathlib import Path

import pytest

from harness.commands.stress.extremes import Extremes, shapes
from harness.sources.finder import find_problem
from harness.workflows.legal_inputs import learned_space
from helpers import cpjudge, python_solution, require, write, write_problem, write_tests

PATIENT = ("--seed", "1", "--seconds", "300")  # these searches end by themselves
READ = "n = int(input()); a = list(map(int, input().split()))\n"
SUM_IN_AN_INT = """
    #include <stdio.h>
    int main() {
        int n, x, sum = 0;
        scanf("%d", &n);
        while (n-- && scanf("%d", &x))
            sum += x;
        printf("%d\\n", sum);
    }
"""


def sum_problem(most_numbers=None):
    write_tests(("3\n2 1 2\n", "5\n"), ("4\n5 1 1 9\n", "16\n"))
    if most_numbers:
        rules = f"{{n: {{min: 1, max: {most_numbers}}}, a: {{min: 1, max: 1e9}}}}"
        write("problem.yaml", f"input: [n, 'a[n]']\nconstraints: {rules}")


def one_line(done):
    return " ".join(done.stdout.split())


def shaped(format, rules, longest=300):
    """The first shapes' tests, and the space that they are from."""
    write("problem.yaml", f"input: {format}\nconstraints: {{{rules}}}")
    space = learned_space(find_problem(Path(), needs_tests=False))
    return [Extremes(space).tests(shape, longest) for shape in islice(shapes(1), 30)], space


def test_the_shapes_of_an_array_are_those_that_break_solutions():
    inputs, _ = shaped("[n, 'a[n]']", "n: {min: 1, max: 100}, a: {min: 1, max: 100}")
    arrays, rising = [a for ((_, a),) in inputs], list(range(1, 101))
    assert all(each in arrays for each in ([1] * 100, [100] * 100, rising, rising[::-1]))
    assert any(sorted(a) == rising and a not in (rising, rising[::-1]) for a in arrays)


def test_trees_come_as_paths_and_as_stars():
    inputs, _ = shaped("[n, 'n-1 lines: u v']", "n: {min: 2, max: 50}, v: {tree: u, min: 1}")
    degrees = {max(map((u + v).count, u + v)) for ((n, u, v),) in inputs if n == 50}
    assert {2, 49} <= degrees


def test_one_shape_has_the_most_tests():
    inputs, _ = shaped("[t tests, n]", "t: {min: 1, max: 250}, n: {min: 1, max: 9}")
    assert max(map(len, inputs)) == 250


@pytest.mark.parametrize(
    ("format", "rules"),
    [
        ("[n, 'n lines: l r']", "l: {min: 1, max: n}, r: {min: 'l[i]', max: n}"),
        ("[n, 'n lines: u v']", "u: {min: 1, max: n}, v: {min: 1, max: n, differs_from: 'u[i]'}"),
        ("[n, 'n lines: x y']", "x: {min: 0, max: 999}, y: {min: 0, max: 999, distinct_with: x}"),
        ("[n, 'p[n]']", "p: {min: 0, max: i}"),
        ("[n, 'p[n]']", "p: {permutation: true, min: 1}"),
        ("[n, 'a[n]']", "a: {min: 1, max: 1e9, distinct: true, sorted: true}"),
        ("[n, 'n lines: s:chars[n]']", "s: {alphabet: '.#S', occurs: {S: 1}}"),
    ],
)
def test_every_shape_keeps_the_rules(format, rules):
    inputs, space = shaped(format, f"n: {{min: 2, max: 60}}, {rules}")
    assert [space.violation(test) for (test,) in inputs] == [None] * len(inputs)


@pytest.mark.slow
def test_a_time_out_is_found_with_no_opponent_and_saved_without_an_answer():
    sum_problem(50_000)
    write("a.py", READ + "while len(set(a)) == 1 and n == 50_000: pass\nprint(sum(a))")
    done = cpjudge("stress", "a.py", *PATIENT, "--time-limit", "1", "--save", "found")
    assert (done.returncode, "TLE: found" in done.stdout) == (1, True)
    assert [each.name for each in Path("found").iterdir()] == ["stress-1.in"]
    assert Path("found/stress-1.in").read_text().startswith("50000\n")


def test_a_pass_with_no_opponent_gives_the_slowest_time_and_claims_no_answer():
    sum_problem(5)
    done = cpjudge("stress", write("a.py", READ + "print(sum(a))"), "--seconds", "0.5")
    assert (done.returncode, "AC" in done.stdout) == (0, False)
    assert "of 2 s allowed" in done.stdout and "no answer was checked" in one_line(done)


@pytest.mark.slow
def test_a_method_crashes_with_no_opponent():
    write_problem(extra="constraints: {n: {min: 0, max: 1000000}}")
    done = cpjudge("stress", python_solution("return n // (n < 777)"), *PATIENT, "--save")
    assert "RE: found" in done.stdout
    assert Path("cases/P/finds/stress-1.in").read_text() == "777\n"


@pytest.mark.parametrize(
    "name", ["a.c", pytest.param("a.cpp", marks=pytest.mark.slow)], ids=["c", "cpp"]
)
def test_an_overflow_is_found_by_the_sanitizers_with_its_line(name):
    require("cc", "g++")
    sum_problem(1000)
    done = cpjudge("stress", write(name, SUM_IN_AN_INT), *PATIENT)
    assert "signed integer overflow" in one_line(done) and f"{name}:6" in done.stdout
    assert (done.returncode, "--debug" in done.stdout) == (1, True)


@pytest.mark.slow
def test_an_overflow_in_rust_is_found_with_its_line():
    require("rustc")
    write_tests(("3\n", "9\n"))
    write("problem.yaml", "input: n\nconstraints: {n: {min: 1, max: 1e5}}")
    code = """
        fn main() {
            let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
            println!("{}", n * n);
        }
    """
    done = cpjudge("stress", write("a.rs", code), *PATIENT)
    assert "46341" in done.stdout and "a.rs:3" in done.stdout


@pytest.mark.slow
def test_an_input_too_large_for_the_opponent_is_still_tried():
    sum_problem(50_000)
    write("slow.py", READ + "while n > 100: pass\nprint(sum(a))")
    write("a.py", READ + "assert n < 50_000\nprint(sum(a))")
    done = cpjudge("stress", "a.py", "--against", "slow.py", "--seed", "1", "--seconds", "8")
    assert (done.returncode, "RE: found" in done.stdout) == (1, True)


@pytest.mark.slow
def test_with_no_bounds_a_wider_tier_finds_a_wrapped_sum_and_is_named():
    sum_problem()
    write("brute.py", READ + "print(sum(a))")
    write("a.py", READ + "print(sum(a) % 2**31)")
    done = cpjudge("stress", "a.py", "--against", "brute.py", "--seed", "1", "--seconds", "4")
    assert (done.returncode, "tier numbers up to 10^9" in one_line(done)) == (1, True)


@pytest.mark.slow
def test_a_lone_number_is_widened_to_the_last_tier():
    write_tests(("3\n", "3\n"), ("8\n", "8\n"))
    write("brute.py", "print(int(input()))")
    write("a.py", "print(int(input()) % 2**53)")
    done = cpjudge("stress", "a.py", "--against", "brute.py", *PATIENT)
    assert "9007199254740992" in done.stdout and "10^18" in done.stdout


def test_a_stated_bound_is_never_widened():
    write_tests(("3\n", "3\n"))
    write("problem.yaml", "input: n\nconstraints: {n: {min: 1, max: 2000}}")
    solution = write("a.py", "assert (n := int(input())) <= 2000; print(n)")
    done = cpjudge("stress", solution, "--seconds", "1")
    assert (done.returncode, "tier" in done.stdout) == (0, False)


def test_an_interactor_judges_the_inputs_of_a_generator():
    write_tests(("1\n", ""))
    write("gen.py", "import sys; print(sys.argv[1])")
    talk = """
        import sys
        print(secret := open(sys.argv[1]).read().strip(), flush=True)
        sys.exit(input() != secret)
    """
    flags = "--interactor", write("talk.py", talk), "--generator", "gen.py"
    done = cpjudge("stress", write("a.py", "print(min(int(input()), 3))"), *flags, *PATIENT)
    assert (done.returncode, "WA: found" in done.stdout, "seed 4" in done.stdout) == (1, True, True)
