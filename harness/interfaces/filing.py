"""Reads the solutions that a problem files by verdict, by default those in its solutions/."""

from pathlib import Path

from harness.errors import InputError
from harness.interfaces.call.naming import Catalogue
from harness.interfaces.filed import SOLUTIONS_FOLDER
from harness.languages.table import solutions_in
from harness.model.filing import CASE_VERDICTS, FiledSolution, Filing, Requirement
from harness.model.formatting import did_you_mean
from harness.model.problem import Problem
from harness.model.results import Verdict

_REQUIREMENTS = {
    "accepted": Requirement(permitted=frozenset({Verdict.AC})),
    # One that never gives an answer confirms nothing.
    "brute_force": Requirement(CASE_VERDICTS - {Verdict.WA}, required=frozenset({Verdict.AC})),
    "wrong_answer": Requirement(required=frozenset({Verdict.WA})),
    "time_limit_exceeded": Requirement(required=frozenset({Verdict.TLE})),
    "run_time_error": Requirement(required=frozenset({Verdict.RE})),
}
_NOT_PROGRAMS = {".md", ".txt", ".h", ".hpp", ".yaml", ".class", ".pyc", ".o"}


def filing_of(problem: Problem) -> Filing:
    if problem.read_filing:
        return problem.read_filing()
    # A folder cases/NAME adds solutions to a problem elsewhere, as it adds cases.
    folders = dict.fromkeys([problem.folder, *Catalogue().additions(problem.folder.name, None)])
    solutions = [each for folder in folders for each in _filed_solutions(folder / SOLUTIONS_FOLDER)]
    return Filing(tuple(solutions), remarks=problem.warnings)


def _filed_solutions(folder: Path) -> list[FiledSolution]:
    names = ", ".join(_REQUIREMENTS)
    for path in sorted(folder.glob("[!._]*")):
        if path.is_dir() and path.name not in _REQUIREMENTS:
            hint = did_you_mean(path.name, _REQUIREMENTS) or f"; they are {names}"
            raise InputError(f"this folder names no verdict{hint}", path)
    if strays := solutions_in(folder):
        raise InputError(f"file it by its verdict, in one of {names}", strays[0])
    return [solution for name in _REQUIREMENTS for solution in _solutions_under(folder / name)]


def _solutions_under(folder: Path) -> list[FiledSolution]:
    sources = solutions_in(folder)
    return [
        FiledSolution(
            f"{folder.name}/{path.name}",
            path,
            (_REQUIREMENTS[folder.name],),
            skip_reason="" if path in sources else "it is no source file of a known language",
            may_be_hurried=folder.name == "brute_force",
        )
        for path in sorted(folder.glob("[!.]*"))
        if path in sources or not (path.suffix in _NOT_PROGRAMS or path.name == "__pycache__")
    ]
