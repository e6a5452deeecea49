import json
from pathlib import Path

import pytest
from junitparser import JUnitXml

from helpers import cpjudge, python_solution, write, write_problem


@pytest.mark.parametrize("body", ["return 1 // 0", "while True: pass"])
def test_a_brute_force_that_never_answers_fails(body):
    folder = write_problem(extra="limits: {time: 0.2s}")
    python_solution(body, folder / "solutions/brute_force/a.py")
    done = cpjudge("verify")
    assert (done.returncode, "a.py: never AC" in done.stdout) == (1, True)


def test_the_shipped_problems_never_stand_in_for_the_users():
    done = cpjudge("verify")
    assert (done.returncode, "no problem to verify" in done.stderr) == (2, True)
    python_solution("return 0", write_problem() / "solutions/accepted/a.py")
    Path("cases").rename("problems")
    done = cpjudge("verify")
    assert (done.returncode, "CardDrawGame" in done.stdout) == (1, False)


@pytest.mark.parametrize(("extra", "status"), [("", 2), ("constraints: {n: {min: 0}}", 0)])
def test_with_no_solution_it_says_so_and_passes_only_if_it_checked_constraints(extra, status):
    write_problem(extra=extra)
    done = cpjudge("verify")
    assert (done.returncode, "no solution was judged" in done.stdout) == (status, True)


@pytest.mark.parametrize("parent", ["cases", "problems"])
def test_a_named_folder_is_searched_as_the_current_one_is(parent):
    python_solution("return n", write_problem() / "reference.py")
    Path("set").mkdir()
    Path("cases").rename(f"set/{parent}")
    assert "reference.py: AC" in cpjudge("verify", "set").stdout


def test_the_problem_that_one_is_inside_is_found(monkeypatch):
    write_problem().rename("P")
    monkeypatch.chdir(python_solution("return n", "P/solutions/accepted/a.py").parent)
    assert "accepted/a.py: AC" in cpjudge("verify").stdout


def test_an_interpreter_that_is_not_there_is_an_error():
    python_solution("return n", write_problem() / "reference.py")
    done = cpjudge("verify", "--python", "./none")
    assert (done.returncode, "--python: cannot run" in done.stderr) == (2, True)


def test_solutions_that_are_added_to_a_problem_elsewhere_are_judged():
    write_problem().rename("P")
    python_solution("return 0", "cases/P/solutions/accepted/mine.py")
    assert "FAIL  accepted/mine.py" in cpjudge("verify", "P").stdout


def test_a_solution_in_an_unknown_language_is_named():
    folder = write_problem()
    python_solution("return n", folder / "reference.py")
    write(folder / "solutions/accepted/a.rb", "")
    assert "skip  accepted/a.rb" in cpjudge("verify").stdout


def test_the_worst_error_is_shown():
    folder = write_problem(
        "double f(int n)", "- {args: [1], expected: 1.0000005}", "tolerance: 1e-6"
    )
    python_solution("return n", folder / "reference.py")
    assert "reference.py: AC on all 1, worst error 5e-7" in cpjudge("verify").stdout


def test_a_stdio_problem_files_its_solutions_in_the_same_way():
    files = {"problem.yaml": "interface: stdio", "1.in": "1", "1.out": "1", "2.in": "2"}
    for name, text in (files | {"solutions/wrong_answer/a.py": "print(0)"}).items():
        write(f"sums/{name}", text)
    done = cpjudge("verify", "sums")
    assert (done.returncode, "wrong_answer/a.py: WA on 1" in done.stdout) == (0, True)
    assert "1 input not judged" in done.stdout


def test_reports_pass_a_solution_that_fails_as_filed():
    python_solution("return 0", write_problem() / "solutions/wrong_answer/a.py")
    done = cpjudge("verify", "--json", "-", "--junit", "report.xml")
    assert (done.returncode, json.loads(done.stdout)["runs"][0]["verdict"]) == (0, "WA")
    cases = [case for suite in JUnitXml.fromfile("report.xml") for case in suite]
    assert [case.is_passed for case in cases] == [True]
