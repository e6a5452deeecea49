"""Reads a problem's reference, and the solutions that it files by verdict in solutions/."""

from collections.abc import Sequence
from pathlib import Path

from harness.errors import InputError
from harness.languages.table import solutions_in
from harness.model.filing import CASE_VERDICTS, FiledSolution, Filing, Requirement
from harness.model.formatting import did_you_mean
from harness.model.results import Verdict

SOLUTIONS_FOLDER = "solutions"
_REQUIREMENTS = {
    "accepted": Requirement(permitted=frozenset({Verdict.AC})),
    # One that never gives an answer confirms nothing.
    "brute_force": Requirement(CASE_VERDICTS - {Verdict.WA}, required=frozenset({Verdict.AC})),
    "wrong_answer": Requirement(required=frozenset({Verdict.WA})),
    "time_limit_exceeded": Requirement(required=frozenset({Verdict.TLE})),
    "run_time_error": Requirement(required=frozenset({Verdict.RE})),
}
_NOT_PROGRAMS = {".md", ".txt", ".h", ".hpp", ".yaml", ".class", ".pyc", ".o"}


def read_filing(folders: Sequence[Path], warnings: tuple[str, ...]) -> Filing:
    """Takes the problem's own folder, and then any that add to it."""
    filed = [folder / SOLUTIONS_FOLDER for folder in dict.fromkeys(folders)]
    solutions = (
        each for top in filed for name in _REQUIREMENTS for each in _solutions_under(top / name)
    )
    return Filing(
        tuple(solutions),
        reference=reference_in(folders[0]),
        remarks=warnings,
        fault=next(filter(None, map(_misfiled_in, filed)), None),
    )


def reference_in(folder: Path) -> Path | None:
    """Finds reference.py, or else a reference in another language."""
    references = [each for each in solutions_in(folder) if each.stem == "reference"]
    return min(references, key=lambda each: each.suffix != ".py", default=None)


def not_meant_to_pass(problem_folder: Path) -> list[Path]:
    """Lists the folders of solutions that are kept because they fail."""
    solutions = problem_folder / SOLUTIONS_FOLDER
    failing = [solutions / name for name in _REQUIREMENTS if name != "accepted"]
    return failing if solutions.is_dir() else []


def _misfiled_in(folder: Path) -> InputError | None:
    names = ", ".join(_REQUIREMENTS)
    for path in sorted(folder.glob("[!._]*")):
        if path.is_dir() and path.name not in _REQUIREMENTS:
            hint = did_you_mean(path.name, _REQUIREMENTS) or f"; they are {names}"
            return InputError(f"this folder names no verdict{hint}", path)
    if strays := solutions_in(folder):
        return InputError(f"file it by its verdict, in one of {names}", strays[0])
    return None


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
