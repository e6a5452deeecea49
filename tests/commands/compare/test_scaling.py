import re
from xml.etree import ElementTree

import pytest

from helpers import cpjudge, python_solution, write, write_problem

# Takes a known CPU time, however busy the machine is.
SPIN = "import time\ndef spin(seconds):\n  end = time.process_time() + seconds\n  while time.process_time() < end: pass\n"


def scale(*arguments, **options):
    return cpjudge(
        "compare", "--scale", "--repeat", "1", "--seconds", "600s", *arguments, **options
    )


def row(done, name):
    return next(line for line in done.stdout.splitlines() if re.match(rf"\S {name} ", line))


def exponent(done, name):
    return float(re.search(r" n\^([\d.]+) ", row(done, name))[1])


def write_counting(most=100):
    write_problem(extra=f"constraints: {{n: {{min: 1, max: {most}}}}}")


def test_a_known_growth_is_measured_and_a_time_out_ends_the_climb():
    write_counting(10**6)
    python_solution("spin(n * n / 1e6)\nreturn n", "square.py", top=SPIN)
    python_solution("return n", "quick.py")
    done = scale("square.py", "quick.py", "--time-limit", "1s", "--plot", "scale.svg")
    assert done.returncode == 0
    assert exponent(done, "square.py") == pytest.approx(2, abs=0.4)
    assert re.search(r"n ~ (9\d0|1,[01]00)$", row(done, "square.py"))
    assert "1,000,000" in row(done, "quick.py") and "n^" not in row(done, "quick.py")
    assert len(done.stdout.splitlines()) <= 24 and max(map(len, done.stdout.splitlines())) <= 80
    texts = "".join(ElementTree.parse("scale.svg").getroot().itertext())
    assert re.search(r"square\.py: n\^[\d.]+, timed out", texts)


@pytest.mark.slow
def test_a_program_is_timed_on_inputs_in_its_format():
    write("1.in", "3\n1 2 3\n")
    write("1.out", "6\n")
    write("2.in", "2\n5 2\n")
    write("2.out", "7\n")
    write("a.py", f"{SPIN}spin(int(input()) / 2e5)\nprint(sum(map(int, input().split())))")
    done = scale("a.py", "-v", env={"LC_ALL": "C"})
    assert done.returncode == 0 and done.stdout.isascii()
    assert exponent(done, "a.py") == pytest.approx(1, abs=0.3)
    assert "No bound is stated" in done.stdout


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("return 0", "WA bad.py: on main/0"),
        ("return n if n < 5 else 0", "good.py and bad.py disagree on an input with n = 5"),
        ("return n if n < 5 else [][n]", "RE bad.py at n = 5: IndexError"),
        ("return (", "CE bad.py"),
    ],
)
def test_a_failing_solution_is_no_success(body, says):
    write_counting(6)
    done = scale(python_solution("return n", "good.py"), python_solution(body, "bad.py"))
    assert (done.returncode, says in done.stdout) == (1, True)


@pytest.mark.slow
def test_it_says_when_time_ran_out():
    write_counting()
    python_solution("time.sleep(1.5)\nreturn n", top="import time")
    done = cpjudge("compare", "--scale", "--seconds", "8")
    assert "ran out" in done.stdout


@pytest.mark.slow
def test_a_steep_curve_gets_finer_steps_and_is_seen_to_be_exponential():
    write_counting(10**6)
    python_solution("spin(2**n / 4e6)\nreturn n", top=SPIN)
    done = scale("--repeat", "3", "--time-limit", "1s")
    base = re.search(r" ([\d.]+)\^n ", row(done, "solution.py"))[1]
    assert float(base) == pytest.approx(2, abs=0.2)


def test_the_measure_is_named_and_can_be_chosen():
    rules = "constraints: {k: {min: 1, max: 7}, a: {length: [1, 5]}}"
    write_problem("int f(int k, int[] a)", "- {args: [1, [1]], expected: 1}", rules)
    python_solution("return 1", parameters="k, a")
    assert "n = len(a)" in scale().stdout
    assert "The bound is n = 7." in scale("--scale-by", "k").stdout


def test_a_plot_with_no_times_in_it_is_still_drawn():
    write_counting()
    done = scale(python_solution("return ("), "--plot", "scale.svg")
    assert (done.returncode, done.stderr) == (1, "")
    assert "solution.py: CE" in "".join(ElementTree.parse("scale.svg").getroot().itertext())


def test_eight_solutions_with_long_names_fit_one_screen_with_their_chart():
    write_counting(3)
    names = [f"{n}_{'a_very_long_name_' * 4}.py" for n in range(8)]
    lines = scale(*(python_solution("return n", name) for name in names)).stdout.splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) <= 80
    assert [line[2] for line in lines if ".py " in line] == list("01234567")


@pytest.mark.slow
def test_a_slow_start_does_not_keep_a_solution_from_the_large_sizes():
    write_counting(10**9)
    python_solution("time.sleep(1)\nreturn n", top="import time")
    assert "1,000,000,000" in row(scale("--seconds", "25"), "solution.py")
