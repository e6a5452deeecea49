"""Finds the problem that a solution's class names, in cases/ or among the shipped ones."""

import os
import re
from functools import cache
from pathlib import Path
from shlex import quote

from harness.errors import InputError
from harness.files.problem_keys import PROBLEM_FILE, is_problem
from harness.files.text import display_path
from harness.model.formatting import closest
from harness.sources.source import SolutionFile

_PACKAGE = Path(__file__).parents[2]
# A wheel carries the problems inside the package; a clone has them beside it.
SHIPPED = _PACKAGE / "cases" if (_PACKAGE / "cases").is_dir() else _PACKAGE.parent / "cases"

_CLASS = re.compile(r"\b(?:class|struct)\s+([A-Za-z_]\w*)")
_COMMENT_OR_STRING = re.compile(
    r"""^[ \t]*(?:#|//|/?\*).*|(?s:"{3}.*?"{3}|'{3}.*?'{3})"""
    r"""|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'""",
    re.MULTILINE,
)


def classes_in(text: str) -> list[str]:
    if not _CLASS.search(text):
        return []
    return list(dict.fromkeys(_CLASS.findall(without_comments(text))))


def without_comments(text: str) -> str:
    return _COMMENT_OR_STRING.sub("", text)


def classes_of(solution: Path) -> list[str]:
    return classes_in(SolutionFile(solution).text)


def problems_in(folder: Path) -> list[Path]:
    return sorted(path.parent for path in folder.glob(f"*/{PROBLEM_FILE}"))


def has_method(text: str, folder: Path) -> bool:
    """Whether the source has the problem's method. A broken problem gets the benefit of doubt."""
    from harness.sources.classes.problem_file import read_problem  # programs never need it

    try:
        return bool(re.search(rf"\b{read_problem(folder).signature.method}\s*\(", text))
    except InputError:
        return True


class Catalogue:
    """The problems that can be found by name. It looks at each folder once."""

    def __init__(self) -> None:
        self._folders_above = cache(self._list_folders_above)
        self._problems_in = cache(problems_in)

    def cases_folders(self, solution: Path | None = None) -> list[Path]:
        """Lists where problems are looked for, nearest first."""
        starts = [os.path.dirname(os.path.abspath(solution))] if solution else []
        above = [each for start in (*starts, os.getcwd()) for each in self._folders_above(start)]
        return list(dict.fromkeys([*above, display_path(SHIPPED)]))

    def known(self, solution: Path | None = None) -> dict[str, Path]:
        known: dict[str, Path] = {}
        for folder in self.cases_folders(solution):
            for problem in self._problems_in(folder):
                known.setdefault(problem.name, problem)
        return known

    def additions(self, name: str, solution: Path | None) -> list[Path]:
        """Lists the folders cases/NAME with no problem.yaml, which add to a problem elsewhere."""
        folders = (folder / name for folder in self.cases_folders(solution))
        return [folder for folder in folders if folder.is_dir() and not is_problem(folder)]

    def named_by_class(self, solution: Path, text: str) -> Path | None:
        if not (classes := classes_in(text)):
            return None
        found: dict[str, Path] = {}
        for folder in self.cases_folders(solution):
            found = {name: folder / name for name in classes if is_problem(folder / name)} | found
        if solution.stem in found:
            return found[solution.stem]
        if len(found) > 1:  # a helper class may share its name with some problem
            found = {name: each for name, each in found.items() if has_method(text, each)} or found
        if len(found) > 1:
            command = f"cpjudge {quote(str(solution))} -p {next(iter(found))}"
            cause = f"it has classes for {' and '.join(found)}; pick one, as in: {command}"
            raise InputError(cause, solution)
        if found:
            return found.popitem()[1]
        for folder in Path(os.path.abspath(solution)).parents:  # a problem kept outside cases/
            if folder.name in classes and is_problem(folder):
                return display_path(folder)
        return None

    def named_by_file(self, solution: Path) -> Path | None:
        folders = (folder / solution.stem for folder in self.cases_folders(solution))
        return next(filter(is_problem, folders), None)

    def nearly_named(self, solution: Path, text: str) -> Path | None:
        """Finds the problem of a misspelt class, which then gets a CE that explains the slip.

        A similar name alone is not enough: FooEasy is another problem than FooHard.
        """
        known = self.known(solution)
        for name in classes_in(text)[:50]:
            match = closest(name, known)
            if match and (match.lower() == name.lower() or has_method(text, known[match])):
                return known[match]
        return None

    def _list_folders_above(self, start: str) -> list[Path]:
        parent, here = os.path.dirname(start), os.path.join(start, "cases")
        own = [display_path(Path(here))] if os.access(here, os.R_OK | os.X_OK) else []
        return own + (self._folders_above(parent) if parent != start else [])


def is_shipped(folder: Path) -> bool:
    """Whether a problem came with cpjudge, and we are not in the clone that holds it."""
    is_ours = folder.resolve().parent == SHIPPED.resolve()
    is_installed = SHIPPED.parent == _PACKAGE
    return is_ours and (is_installed or not Path.cwd().is_relative_to(SHIPPED.resolve().parent))
