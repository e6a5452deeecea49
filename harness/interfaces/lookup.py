"""Finds a solution's problem, and loads it with the interface that it has."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING

from harness.errors import InputError, NoProblem
from harness.files.nodes import Node, located, parse
from harness.files.problem_keys import PROBLEM_FILE, as_folder, is_problem
from harness.files.text import display_path, read_bytes, read_text
from harness.interfaces.call import naming
from harness.interfaces.call.naming import SHIPPED as SHIPPED
from harness.interfaces.call.naming import problems_in as problems_in
from harness.interfaces.filed import SOLUTIONS_FOLDER
from harness.interfaces.stdio.helpers import draws_inputs as draws_inputs
from harness.interfaces.stdio.helpers import reads_input as reads_input
from harness.model.formatting import did_you_mean, show
from harness.model.problem import Overrides, Problem

if TYPE_CHECKING:
    from harness.interfaces.stdio.problem import StdioFolder

_MOST_KEPT = 400  # problems and folders, which bounds the memory for a large repository
_READS_INPUT = re.compile(r"\bmain\s*\(|\b(?:raw_)?input\s*\(|\bstdin\b|\bopen\(0")


class CrowdedFolder(NoProblem):
    """There are tests beside the file, but so many programs that they are likely another's."""


def find_problem(
    name: str | Path | None,
    solution: Path | None = None,
    overrides: Overrides | None = None,
    needs_tests: bool = True,
) -> Problem:
    """Finds the problem with this folder or class name, or else the one that the solution solves.

    Without `needs_tests`, a program that has none gets a problem that has none.
    """
    return ProblemFinder(overrides, needs_tests=needs_tests).find(name, solution)


def load_problem(folder: Path) -> Problem:
    return ProblemFinder().find(folder)


def cases_folders() -> list[Path]:
    return naming.Catalogue().cases_folders()


def known_problems() -> dict[str, Path]:
    return naming.Catalogue().known()


def classes_in(solution: Path) -> list[str]:
    return naming.classes_in(_text_of(solution))


def is_problem_folder(folder: Path) -> bool:
    """Whether it has a problem.yaml, or is an ICPC package that does without."""
    return is_problem(folder) or _is_package(folder)


def is_test_file(path: Path) -> bool:
    """Whether a file holds an input or an answer for programs, or cph's tests."""
    from harness.interfaces.stdio import layouts, other_tools

    return bool(other_tools.program_saved_in(path) or layouts.pairs_with(path))


def looks_like_input(path: Path) -> bool:
    """Whether a file's name and place are those of a test's input, or of a tool's saved tests."""
    from harness.interfaces.stdio import layouts, other_tools

    return bool(other_tools.program_saved_in(path)) or layouts.is_named_like_input(path.name)


def homes_of_test(path: Path) -> list[Path]:
    """Lists the folders whose programs account for this file, by judging it or by naming it."""
    from harness.interfaces.stdio import layouts, other_tools

    return [] if other_tools.program_saved_in(path) else layouts.homes_of(path)


def test_folders_of(solution: Path) -> list[Path]:
    """Lists the folders below a program's own in which a new test may turn up."""
    from harness.interfaces.stdio import layouts, other_tools

    folder = solution.parent
    tops = layouts.TestFolder(folder).subfolders if folder.is_dir() else []
    below = [Path(parent) for top in tops for parent, _, _ in os.walk(top)]
    return [folder / other_tools.CPH_FOLDER, *below]


def is_installed(problem: Problem) -> bool:
    """Whether it lies inside the package, which is no place for a user's changes."""
    return problem.folder.absolute().is_relative_to(Path(__file__).parents[1])


class ProblemFinder:
    """Finds the problems of many solutions, and reads each folder and problem only once."""

    def __init__(
        self, overrides: Overrides | None = None, guesses: bool = True, needs_tests: bool = True
    ) -> None:
        """With `guesses` it takes a misspelt class, and the loose tests of a crowded folder."""
        self._overrides = overrides or Overrides()
        self._guesses = guesses
        self._needs_tests = needs_tests
        self._catalogue = naming.Catalogue()
        self._load = lru_cache(_MOST_KEPT)(self._load_anew)
        self._stdio_folder = lru_cache(_MOST_KEPT)(self._read_stdio_folder)
        self._homes_above = lru_cache(_MOST_KEPT)(_homes_above)
        self._package_around = cache(self._find_package_around)

    def find(self, name: str | Path | None, solution: Path | None = None) -> Problem:
        for program in (self._overrides.checker, self._overrides.interactor):
            if program and solution and program.resolve() == solution.resolve():
                raise InputError("a solution cannot be its own checker or interactor", solution)
        if name is not None:
            return self._named(as_folder(Path(name)), solution)
        if solution is None:
            raise InputError("name the problem with -p")
        return self._solved_by(solution)

    def had_tests(self, solution: Path, deleted_in: Callable[[Path], list[Path]]) -> bool:
        """Whether its tests or its problem are among the files that are gone from some folder."""
        above = Path(os.path.abspath(solution)).parents
        problems = (place / "cases" / name for name in classes_in(solution) for place in above)
        return any(map(deleted_in, problems)) or any(
            home.had_tests(solution, deleted_in(home.path))
            for home in self._homes_of(solution.parent)
        )

    def _named(self, name: Path, solution: Path | None) -> Problem:
        for folder in (name, *(each / name for each in self._catalogue.cases_folders(solution))):
            if is_problem_folder(folder):
                return self._problem_in(folder, solution)
        if name.is_file():  # a solution, for the tests that are named after it
            if name.suffix.lower() in (".zip", ".kpp"):
                raise InputError("it is an archive; unpack it first", name)
            return self._solved_by(name)
        known = self._catalogue.known(solution)
        if name.is_dir():
            self._refuse_part_of_package(name)
            folder_of_tests = self._stdio_folder(name)
            if name.name in known and not folder_of_tests.has_tests():  # it adds cases to that
                return self._problem_in(known[name.name], name / PROBLEM_FILE)
            if folder_of_tests.has_tests() or not self._needs_tests:
                return folder_of_tests.whole_problem(solution)
            raise InputError(f"the folder has no {PROBLEM_FILE}, and no tests: {_looked()}", name)
        hint = did_you_mean(name.name, known)
        raise InputError(f"there is no problem {name} in cases/ or among the shipped ones{hint}")

    def _refuse_part_of_package(self, folder: Path) -> None:
        """As a plain folder of tests, it would be judged by other rules than the package's."""
        package = self._package_around(os.path.abspath(folder))
        if package and folder.resolve().is_relative_to(package.resolve() / "data"):
            advice = "name that with -p, and pick cases with -k"
            raise InputError(f"it lies in the package {package}; {advice}", folder)

    def _solved_by(self, solution: Path) -> Problem:
        text = _text_of(solution)
        named = self._catalogue.named_by_class(solution, text)
        if named and naming.has_method(text, named):
            return self._problem_in(named, solution)
        if problem := self._around(solution, self._guesses):
            return problem
        named = named or self._catalogue.named_by_file(solution)
        if not named and self._guesses:
            named = self._catalogue.nearly_named(solution, text)
        if named:
            return self._problem_in(named, solution)
        if not self._guesses and self._around(solution, guesses=True):
            raise CrowdedFolder("too many programs share the tests beside it", solution)
        classes = naming.classes_in(text)
        is_program = not classes or _READS_INPUT.search(text)
        if is_program and (self._overrides.has_cases or not self._needs_tests):
            return self._stdio_folder(solution.parent).first_problem_of(solution)
        raise NoProblem(self._why_none(solution, [] if is_program else classes), solution)

    def _around(self, solution: Path, guesses: bool) -> Problem | None:
        """Finds the package that the file lies in, or else the tests beside it."""
        folder = solution.parent
        if package := self._package_around(os.path.abspath(folder)):
            return self._load(package, ())
        found = (each.problem_of(solution, guesses) for each in self._homes_of(folder))
        if problem := next(filter(None, found), None):
            return problem
        above = display_path(Path(os.path.abspath(folder)).parent)
        if not os.access(above, os.R_OK) or is_problem(above):
            return None
        return self._stdio_folder(above).problem_of_folder(solution)

    def _homes_of(self, folder: Path) -> Iterator["StdioFolder"]:
        """Yields the folders that this one's programs may take their tests from, nearest first."""
        yield self._stdio_folder(folder)
        yield from map(self._stdio_folder, self._homes_above(folder))

    def _problem_in(self, folder: Path, solution: Path | None) -> Problem:
        return self._load(folder, tuple(self._catalogue.additions(folder.name, solution)))

    def _load_anew(self, folder: Path, additions: tuple[Path, ...]) -> Problem:
        if _is_package(folder):
            from harness.interfaces.stdio.icpc.package import load_package

            return load_package(folder, self._overrides)
        root = _read_problem_file(folder)
        with located(folder / PROBLEM_FILE):
            if _interface_of(root) == "stdio":
                return self._stdio_folder(folder).whole_problem()
            from harness.interfaces.call.interface import make_problem
            from harness.interfaces.call.problem_file import problem_from

            stated = problem_from(root, folder)
        return make_problem(stated, self._overrides, additions)

    def _read_stdio_folder(self, folder: Path) -> "StdioFolder":
        from harness.interfaces.stdio.problem import StdioFolder

        root = _read_problem_file(folder) if is_problem(folder) else None
        with located(folder / PROBLEM_FILE):
            if root and (root.is_empty or (root.is_mapping and _interface_of(root) == "call")):
                root = None
        return StdioFolder(folder, root, self._overrides)

    def _find_package_around(self, folder: str) -> Path | None:
        if _is_package(Path(folder)):
            return display_path(Path(folder))
        parent = os.path.dirname(folder)
        return self._package_around(parent) if parent != folder else None

    def _why_none(self, solution: Path, classes: list[str]) -> str:
        if classes:
            what = f"no problem is named {' or '.join(classes[:3])}, and no tests lie beside it"
            return f"{what}; name the problem with -p, or bring it in with cpjudge import"
        folder = self._stdio_folder(solution.parent)
        if earlier := folder.earlier_attempt(solution):
            hint = f"to judge it on those, add -p {quote(str(earlier))}"
            return f"it has no tests, but some are saved for {earlier.name}; {hint}"
        if folder.has_tests():
            hint = f"to judge it on all of them, add -p {quote(str(solution.parent))}"
            return f"the tests beside it are named after other files; {hint}"
        if self._guesses and folder.stray_files:
            return f"it has no tests; {'; '.join(folder.stray_files)}"
        named = f"in .cph/, and for {solution.stem}_1.in"
        return (
            f"it has no class that names a problem, and no tests: {_looked()}; also {named}. "
            "Name a folder of tests with -p, or store one with cpjudge add"
        )


def _homes_above(folder: Path) -> list[Path]:
    """Finds the problem's folder for src/main.rs, src/bin/a.rs or solutions/accepted/a.py."""
    here = Path(os.path.abspath(folder))
    return [
        display_path(place.parent)
        for place in (here, here.parent)
        if place.name == "src" or (place.name == SOLUTIONS_FOLDER and is_problem(place.parent))
    ]


def _looked() -> str:
    from harness.interfaces.stdio.layouts import PATTERNS, TEST_FOLDERS

    return f"looked in its folder and in {'/, '.join(TEST_FOLDERS)}/ for {PATTERNS}"


def _text_of(solution: Path) -> str:
    """Reads a source well enough to find names in it, even in UTF-16."""
    return read_bytes(solution).replace(b"\0", b"").replace(b"\r", b"\n").decode(errors="ignore")


def _read_problem_file(folder: Path) -> Node:
    with located(folder / PROBLEM_FILE):
        return parse(read_text(folder / PROBLEM_FILE))


def _interface_of(root: Node) -> str:
    entries = dict(zip((key.text for key in root.items[::2]), root.items[1::2]))
    if "interface" in entries:
        name = entries["interface"].as_text("interface").strip().lower()
        if name not in ("call", "stdio"):
            raise entries["interface"].error(f"interface is call or stdio, not {show(name, 40)}")
        return name
    if root.is_mapping and entries.keys().isdisjoint(("class", "signature")):
        return "stdio"
    return "call"


def _is_package(folder: Path) -> bool:
    if not any(os.path.isdir(folder / name) for name in ("data", "submissions")):
        return False  # most folders are told apart without the import
    from harness.interfaces.stdio.icpc.package import is_package

    return is_package(folder)
