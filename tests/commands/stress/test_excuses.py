"""Failures that an accepted solution may show too are remarks, and the others stay finds."""

import pytest

from helpers import cpjudge, require, write, write_tests

BOUNDS = "Input\nAn integer n (1 <= n <= 50), and then n integers a_i (0 <= a_i <= 99).\n"
GUARANTEE = "It is guaranteed that the product of the numbers is a sum of two cubes.\n"
READ = "n = int(input()); a = list(map(int, input().split()))\n"
IN_C = """
    #include <stdio.h>
    int main() {{
        int n;
        scanf("%d", &n);
        volatile long long unused = {};
        puts("0");
    }}
"""


def stress(solution, *flags, statement=BOUNDS, seconds="1"):
    write_tests(("3\n2 1 1\n", "0\n"), ("2\n9 1\n", "0\n"))
    write("statement.txt", statement)
    done = cpjudge("stress", solution, "--seed", "1", "--seconds", seconds, "-j1", *flags)
    return done.returncode, " ".join(done.stdout.split())


def test_a_crash_on_a_small_input_is_a_remark_only_while_a_guarantee_is_unchecked():
    solution = write("a.py", READ + "print(0 // min(a))")
    status, output = stress(solution, statement=BOUNDS + GUARANTEE)
    assert (status, "Remark" in output, "ZeroDivisionError" in output) == (0, True, True)
    assert stress(solution, seconds="60")[0] == 1
    validator = "--validator", write("ok.py", "")
    assert stress(solution, *validator, statement=BOUNDS + GUARANTEE, seconds="60")[0] == 1


def test_a_crash_that_needs_a_large_input_is_a_find_despite_a_guarantee():
    solution = write("a.py", READ + "assert n < 50\nprint(0)")
    assert stress(solution, statement=BOUNDS + GUARANTEE, seconds="60")[0] == 1


@pytest.mark.slow
def test_a_crash_beyond_the_samples_ranges_is_a_remark_where_no_bound_is_known():
    status, output = stress(
        write("a.py", READ + "assert n < 900\nprint(0)"), statement="", seconds="6"
    )
    assert (status, "no bound is known" in output) == (0, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("expression", "status", "says"),
    [
        ("1ULL << (n + 20)", 0, "seldom changes an answer"),
        ("2147483647 + (n == 2 || n > 4)", 0, "on a stored case that passes"),
        ("1 << n / 2 * 2", 1, "shift exponent"),
    ],
)
def test_only_a_harmful_report_of_the_sanitizers_is_a_find(expression, status, says):
    require("cc")
    found, output = stress(write("a.c", IN_C.format(expression)), seconds="4")
    assert (found, says in output) == (status, True)


@pytest.mark.slow
def test_a_time_out_that_pypy_does_not_have_is_a_remark_unless_the_interpreter_is_named():
    require("pypy3")
    code = "import sys\nwhile n == 50 and sys.implementation.name != 'pypy': pass\nprint(0)"
    solution, limit = write("a.py", READ + code), ("--time-limit", "1")
    status, output = stress(solution, *limit, seconds="3")
    assert (status, "--python pypy3" in output) == (0, True)
    assert stress(solution, *limit, "--python", "python3", seconds="60")[0] == 1


@pytest.mark.slow
def test_memory_past_an_assumed_limit_is_a_remark_and_past_a_stated_one_a_find():
    solution = write("a.py", READ + "held = b'x' * (300_000_000 * (n == 50))\nprint(0)")
    status, output = stress(solution, seconds="3")
    assert (status, "no limit is stated" in output) == (0, True)
    write("problem.yaml", "limits: {time: 2s, memory: 256MB}")
    assert stress(solution, seconds="60")[0] == 1


@pytest.mark.slow
def test_a_statement_that_limits_only_memory_leaves_the_time_limit_assumed():
    solution = write(
        "a.py", READ + "import time\nwhile n == 50 and time.process_time() < 2.5: pass\nprint(0)"
    )
    status, output = stress(
        solution, "--python", "python3", statement="Memory limit: 512 MB\n" + BOUNDS, seconds="3"
    )
    assert (status, "no limit is stated" in output) == (0, True)
