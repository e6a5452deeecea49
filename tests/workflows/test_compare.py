import shutil
from pathlib import Path
from random import Random

import pytest

from harness.model.problem import Case
from harness.model.results import CaseResult, Ending, Execution, Reply, Run, Verdict
from harness.workflows.ranking import standings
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
