"""Decides which solutions a comparison takes, and makes sure that they solve one problem."""

from collections.abc import Sequence
from pathlib import Path

from harness.errors import InputError, NoProblem
from harness.languages.table import solutions_in
from harness.problem import Problem
from harness.sources.finder import ProblemFinder

_BRIEF = 1000  # characters of an input or an answer, enough to tell cases apart


def usual_solutions(problem: Problem, default: Path, finder: ProblemFinder) -> list[Path]:
    """Lists the default solution, those in the problem's folder, and its accepted ones."""
    own_programs = {path.resolve() for path in problem.own_programs}
    nearby = {path.resolve(): path for path in [default, *solutions_in(problem.folder)]}
    solutions = [
        path
        for place, path in nearby.items()
        if place.is_file() and place not in own_programs and _solves(path, problem, finder)
    ]
    if solutions:
        common_problem(solutions, finder)  # refuses files that each have tests of their own
    solutions += problem.filing().accepted
    if not solutions:
        raise InputError("it has no solutions/accepted; name what to compare", problem.folder)
    return solutions


def common_problem(solutions: Sequence[Path], finder: ProblemFinder) -> Problem:
    """Finds the solutions' problem. One that names none, as a broken file may, joins the rest."""
    found: list[tuple[Path, Problem]] = []
    errors = []
    for path in solutions:
        try:
            found.append((path, finder.find(None, path)))
        except NoProblem as error:
            errors.append(error)
    if not found:
        raise errors[0]
    (first, problem), *others = found
    for path, other in others:
        if not _are_same(problem, other):
            raise InputError(
                f"these solve different problems: {first} is for {_named(problem)}, and {path} for "
                f"{_named(other)}. To judge them all on one, name it with -p"
            )
    return problem


def _solves(solution: Path, problem: Problem, finder: ProblemFinder) -> bool:
    try:
        return _are_same(problem, finder.find(None, solution))
    except InputError:
        return False


def _are_same(first: Problem, second: Problem) -> bool:
    """Whether they are one problem, or copies of one of which either may have gained cases."""
    if _identity(first) == _identity(second):
        return True
    ours, theirs = _cases_in_brief(first), _cases_in_brief(second)
    return ours <= theirs or theirs <= ours


def _identity(problem: Problem) -> tuple[str, Path, set[Path]]:
    """What tells a problem from any other. One folder may hold several of one name."""
    files = {path.resolve() for path in problem.cases.files()}
    return problem.name, problem.folder.resolve(), files


def _cases_in_brief(problem: Problem) -> set[str]:
    return {
        repr(problem.values.input_fields(case, _BRIEF))
        + ("" if case.answer is None else problem.values.show_answer(case.answer, _BRIEF))
        for case in problem.cases.load([])
    }


def _named(problem: Problem) -> str:
    return f"{problem.name} (in {problem.folder})"
