import re
import shutil
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from harness.commands.compare.ranking import standings
from harness.model.case import Case
from harness.model.results import CaseResult, Ending, Execution, Reply, Verdict
from harness.runs import Run
from helpers import (
    cpjudge,
    identity_cases,
    python_solution,
    report,
    solution_in,
    write,
    write_problem,
)


def test_any_mix_of_languages_is_compared_and_the_differences_shown():
    write_problem(cases=identity_cases(1, 2, 3))
    paths = [
        solution_in("python", "return n"),
        solution_in("cpp", "return n == 2 ? 7 : n;"),
        solution_in("java", "return n;"),
    ]
    done = cpjudge("compare", *paths)
    assert done.returncode == 1
    assert [line.split() for line in done.stdout.partition("They differ on 1 case.\n")[2].splitlines()][:6] == [
        ["main/1"], ["n", "2"], ["expected", "2"], ["solution.py", "AC", "2"], ["P.cpp", "WA", "7"], ["P.java", "AC", "2"],
    ]  # fmt: skip


def test_one_solutions_trouble_does_not_stop_the_others():
    write_problem(cases=identity_cases(*range(15)))
    paths = [
        write("broken.py", "class P: ("),
        python_solution("while True: pass", "loop.py"),
        python_solution("return n"),
    ]
    runs = report("compare", *paths, "--time-limit", "0.15")
    assert [(run["verdict"], len(run["cases"])) for run in runs] == [
        ("CE", 0),
        ("TLE", 10),
        ("AC", 15),
    ]


def test_solutions_take_turns_case_by_case_and_in_every_round():
    write_problem(cases=identity_cases(1, 2))
    log = Path("log").absolute()
    for name in "ab":
        python_solution(
            f"with open({str(log)!r}, 'a') as log: log.write(f'{name}{{n}} ')\nreturn n",
            f"{name}.py",
        )
    runs = report("compare", "a.py", "b.py", "--repeat", "2")
    assert log.read_text() == "a1 b1 b2 a2 b1 a1 a2 b2 "
    assert len(runs[0]["cases"][0]["round_seconds"]) == 2


def test_with_no_arguments_it_takes_solution_py_and_the_accepted_ones():
    folder = write_problem()
    python_solution("return n")
    python_solution("return n", folder / "solutions/accepted/other.py")
    python_solution("return 0", folder / "solutions/wrong_answer/wrong.py")
    assert [Path(run["solution"]).name for run in report("compare")] == ["solution.py", "other.py"]


def test_eight_solutions_stay_readable_in_eighty_columns():
    write_problem("double f(int n)")
    paths = [python_solution("return n + 1e-12", f"team{n}/solution.py") for n in range(8)]
    lines = cpjudge("compare", *paths, "--repeat", "2").stdout.splitlines()
    assert max(map(len, lines)) <= 80
    assert sorted(line.split()[0] for line in lines[2:10]) == list(map(str, paths))


def test_an_ascii_locale_respells_the_spread_but_not_an_answer():
    write_problem("String f(int n)", "- {args: [1], expected: a +-1}")
    paths = python_solution("return 'a +-1'"), python_solution("return 'a \xb11'", "other.py")
    shown = cpjudge("compare", *paths, "--repeat", "2", env={"LC_ALL": "C"}).stdout
    assert "s +-" in shown.splitlines()[2]
    assert 'WA "a \\xb11"' in shown


def test_a_copy_is_tied():
    write_problem(cases=identity_cases(*range(10)))
    shutil.copy(python_solution("return n"), "copy.py")
    assert cpjudge("compare", "solution.py", "copy.py", "--repeat", "3").stdout.count(" tie\n") == 2


def timed(seconds, verdict=Verdict.AC):
    facts = Execution(), Reply(Ending.ANSWERED)
    results = tuple(CaseResult(Case("x", (), 1), *facts, verdict, timings=each) for each in seconds)
    return Run(None, Path(), "python", results, len(results))


@pytest.mark.parametrize(("cases", "rounds"), [(200, 1), (7, 5), (1, 5)])
def test_noise_is_a_tie_and_twice_the_time_is_not(cases, rounds):
    rng = Random(1)

    def noisy(mean):
        return timed(
            [tuple(mean * rng.uniform(0.8, 1.2) for _ in range(rounds)) for _ in range(cases)]
        )

    first, second, slow = standings([noisy(0.01), noisy(0.01), noisy(0.02)])
    assert (first.is_tied, second.is_tied, slow.is_tied) == (True, True, False)
    assert 1.6 < slow.ratio < 2.5


def test_a_wrong_solution_does_not_set_the_pace():
    wrong, right = standings([timed([(0.001,)], Verdict.WA), timed([(1.0,)])])
    assert (wrong.ratio, right.ratio) == (None, 1)


def slow_on_two():
    write_problem(cases=identity_cases(1, 2, 3))
    slow = python_solution("if n == 2: time.sleep(0.4)\nreturn n", "slow.py", top="import time")
    return python_solution("return n", "fast.py"), slow


def test_verbose_gives_each_cases_time_for_each_solution():
    lines = cpjudge("compare", *slow_on_two(), "-v").stdout.splitlines()
    start = [line.split() for line in lines].index(["Case", "fast.py", "slow.py"])
    for number, line in enumerate(lines[start + 1 : start + 4]):
        assert re.fullmatch(rf"main/{number}( +[\d.]+ m?s){{2}}", line)


def test_the_case_where_times_differ_most_is_named_first():
    shown = cpjudge("compare", *slow_on_two()).stdout
    assert re.search(r"differ most on:\n  main/1: slow\.py .*, fast\.py ", shown)


def test_eight_solutions_with_long_names_and_many_differences_end_with_their_table():
    write_problem("double f(int n)", identity_cases(*range(6)))
    names = [f"a_rather_long_name_for_solution_{n}.py" for n in range(8)]
    paths = [python_solution(f"return n + {n % 2}", name) for n, name in enumerate(names)]
    screen = cpjudge("compare", *paths).stdout.splitlines()[-23:]
    assert max(map(len, screen)) <= 80
    assert sorted(line.split()[0] for line in screen if re.search(r" [06]/6 ", line)) == names


def write_doubling(folder, number=21):
    write(f"{folder}/test/1.in", f"{number}\n")
    write(f"{folder}/test/1.out", f"{2 * number}\n")
    return write(f"{folder}/a.py", "print(2 * int(input()))")


def test_with_no_arguments_it_takes_the_programs_beside_the_tests():
    write_doubling(".")
    write("b.py", "print(41)")
    assert [(run["solution"], run["verdict"]) for run in report("compare")] == [
        ("a.py", "AC"),
        ("b.py", "WA"),
    ]


def test_with_no_arguments_and_no_problem_it_says_what_to_do():
    done = cpjudge("compare")
    assert (done.returncode, "name the solutions" in done.stderr) == (2, True)


def test_solutions_of_different_problems_are_refused():
    done = cpjudge("compare", write_doubling("one/a"), write_doubling("two/a", 5))
    assert done.returncode == 2
    assert "different problems: one/a/a.py is for a (in one/a), and two/a/a.py" in done.stderr


def test_solutions_with_tests_named_after_them_are_for_different_problems():
    for name, number in (("a", 1), ("b", 2)):
        write(f"{name}.py", "print(input())")
        write(f"{name}_1.in", f"{number}\n")
        write(f"{name}_1.ans", f"{number}\n")
    assert "different problems" in cpjudge("compare", "a.py", "b.py").stderr


def test_solutions_beside_copies_of_one_problem_are_compared():
    write("yours/test/extra.in", "1\n")
    write("yours/test/extra.out", "2\n")
    assert cpjudge("compare", write_doubling("mine"), write_doubling("yours")).returncode == 0


def test_a_broken_checker_keeps_the_results_so_far_and_is_no_success():
    folder = write_problem(cases=identity_cases(1, 0))
    write(folder / "problem.py", "def check(args, expected, actual): return 1 / actual == 1")
    done = cpjudge("compare", python_solution("return n"), python_solution("return n", "b.py"))
    assert (done.returncode, done.stdout.count(" 1/2 ")) == (2, 2)
    assert "main/1" in done.stderr


def test_the_plot_keeps_names_as_text():
    write_problem(cases="- {name: '<b>$x$', args: [1], expected: 1}")
    names = ["_a&$\\frac$<i>.py", "\u89e3\x07.py"]
    done = cpjudge("compare", *(python_solution("return n", n) for n in names), "--plot", "t.svg")
    assert (done.returncode, done.stderr.count("Warning")) == (0, 0)
    texts = {text.strip() for text in ElementTree.parse("t.svg").getroot().itertext()}
    assert {names[0], "\u89e3\\x07.py", "main/<b>$x$"} <= texts


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (["--plot", "solution.py"], "must end in .svg"),
        (["--plot", "no/folder.svg"], "no/folder.svg"),
        (["--scale", "--json", "-"], "--json does not go with --scale"),
        (["--seconds", "5"], "goes with --scale"),
    ],
)
def test_a_wrong_flag_is_refused_before_any_work(flags, says):
    write_problem()
    done = cpjudge("compare", python_solution("return n"), *flags)
    assert (done.returncode, done.stdout, says in done.stderr) == (2, "", True)
