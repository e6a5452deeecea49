"""Finds a problem's folder, from its name or from a solution's own class."""

import os
import re
from pathlib import Path

from harness.errors import InputError
from harness.files.problem_keys import PROBLEM_FILE, as_folder, is_problem
from harness.files.text import display_path, read_text
from harness.interfaces.call.interface import make_problem
from harness.interfaces.call.problem_file import read_problem
from harness.model.formatting import closest, did_you_mean
from harness.model.problem import Problem

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the problems inside the package; a clone has them beside it.
SHIPPED = _PACKAGE / "cases" if (_PACKAGE / "cases").is_dir() else _PACKAGE.parent / "cases"

_CLASS = re.compile(r"\b(?:class|struct)\s+([A-Za-z_]\w*)")
_COMMENT = re.compile(r"^[ \t]*(?:#|//|/?\*).*", re.MULTILINE)


def find_problem(name: str | Path | None, solution: Path | None = None) -> Problem:
    """The problem with this folder or class name, or else the one that the solution solves."""
    if name is not None:
        return load_problem(_folder_named(Path(name), solution))
    if solution is None:
        raise InputError("name the problem with -p")
    return load_problem(_folder_for(solution))


def load_problem(folder: Path) -> Problem:
    return make_problem(read_problem(folder))


def cases_folders(solution: Path | None = None) -> list[Path]:
    """Where problems are looked for, nearest first."""
    starts = [Path(os.path.abspath(solution)).parent] if solution else []
    places = [place for start in (*starts, Path.cwd()) for place in (start, *start.parents)]
    folders = dict.fromkeys([*(place / "cases" for place in places), SHIPPED])
    return [display_path(folder) for folder in folders if os.access(folder, os.R_OK | os.X_OK)]


def problems_in(folder: Path) -> list[Path]:
    return sorted(path.parent for path in folder.glob(f"*/{PROBLEM_FILE}"))


def classes_in(solution: Path) -> list[str]:
    return list(dict.fromkeys(_CLASS.findall(_COMMENT.sub("", read_text(solution)))))


def is_installed(problem: Problem) -> bool:
    """Whether it lies inside the package, which is no place for a user's changes."""
    return problem.folder.absolute().is_relative_to(_PACKAGE)


def _known_problems(solution: Path | None) -> dict[str, Path]:
    known: dict[str, Path] = {}
    for folder in cases_folders(solution):
        for problem in problems_in(folder):
            known.setdefault(problem.name, problem)
    return known


def _folder_named(name: Path, solution: Path | None) -> Path:
    name = as_folder(name)
    for folder in (name, *(folder / name for folder in cases_folders(solution))):
        if is_problem(folder):
            return folder
    if os.path.isdir(name):
        raise InputError(f"the folder has no {PROBLEM_FILE}", name)
    hint = did_you_mean(name.name, _known_problems(solution))
    raise InputError(f"there is no problem {name} in cases/ or among the shipped ones{hint}")


def _folder_for(solution: Path) -> Path:
    classes = classes_in(solution)
    found: dict[str, Path] = {}
    for folder in cases_folders(solution):
        found = {name: folder / name for name in classes if is_problem(folder / name)} | found
    if solution.stem in found:
        return found[solution.stem]
    if len(found) > 1:  # a helper class may share its name with some problem
        found = {name: each for name, each in found.items() if _has_method(solution, each)} or found
    if len(found) > 1:
        raise InputError(f"it has classes for {' and '.join(found)}; pick one with -p", solution)
    if found:
        return found.popitem()[1]
    for folder in Path(os.path.abspath(solution)).parents:  # a problem kept outside cases/
        if folder.name in classes and is_problem(folder):
            return display_path(folder)
    return _folder_by_near_miss(solution, classes)


def _has_method(solution: Path, folder: Path) -> bool:
    return bool(re.search(rf"\b{read_problem(folder).signature.method}\s*\(", read_text(solution)))


def _folder_by_near_miss(solution: Path, classes: list[str]) -> Path:
    """A misspelt class still finds its problem, so that it gets a CE that explains the slip.

    A similar name alone is not enough: FooEasy is another problem than FooHard.
    """
    known = _known_problems(solution)
    if solution.stem in known:
        return known[solution.stem]
    for name in classes[:50]:
        match = closest(name, known)
        if match and (match.lower() == name.lower() or _has_method(solution, known[match])):
            return known[match]
    what = f"no problem is named {' or '.join(classes[:3])}" if classes else "it has no class"
    raise InputError(
        f"{what}; name the problem with -p, or bring it in with cpjudge import", solution
    )
