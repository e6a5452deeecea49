"""Finds the tests that lie beside a program."""

import os
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import InputError, NoProblem, PassedOver
from harness.files.nodes import located
from harness.files.problem_keys import PROBLEM_FILE, interface_of, is_problem, read_problem_file
from harness.files.text import display_path
from harness.problem import Problem
from harness.sources.filing import SOLUTIONS_FOLDER
from harness.sources.folders.layouts import PATTERNS, TEST_FOLDERS
from harness.sources.source import MOST_KEPT, MarkedSource, Search, SolutionFile

if TYPE_CHECKING:
    from harness.sources.folders.folder import ProgramFolder

_LOOKED = f"looked in its folder and in {'/, '.join(TEST_FOLDERS)}/ for {PATTERNS}"


class FolderSource(MarkedSource):
    def __init__(self, search: Search) -> None:
        super().__init__(search)
        self._folder = lru_cache(MOST_KEPT)(self._read_folder)

    def recognises(self, folder: Path) -> bool:
        return is_problem(folder)

    def load(self, folder: Path, solution: Path | None) -> Problem:
        return self._folder(folder).whole_problem(solution)

    def load_unmarked(self, folder: Path, solution: Path | None) -> Problem:
        if self.search.needs_tests and not self._folder(folder).has_tests():
            raise InputError(f"the folder has no {PROBLEM_FILE}, and no tests: {_LOOKED}", folder)
        return self.load(folder, solution)

    def around(self, solution: SolutionFile) -> Problem | None:
        path = solution.path
        if problem := self._beside(path, guesses=False):
            return problem
        above = display_path(Path(os.path.abspath(path.parent)).parent)
        if not os.access(above, os.R_OK) or is_problem(above):
            return None
        return self._folder(above).problem_of_subfolder(path)

    def guess(self, solution: SolutionFile) -> Problem | None:
        """Takes the loose tests of a folder that holds many programs."""
        problem = self._beside(solution.path, guesses=True)
        if problem and not self.search.guesses:
            reason = "too many programs share its tests, so name them with -p"
            raise PassedOver("too many programs share the tests beside it", solution.path, reason)
        return problem

    def last_resort(self, solution: SolutionFile) -> Problem:
        path = solution.path
        if self.search.needs_tests:
            raise NoProblem(self._why_none(path), path)
        return self._folder(path.parent).first_problem_of(path)

    def had_tests(self, solution: SolutionFile, deleted_in: Callable[[Path], list[Path]]) -> bool:
        homes = self._homes_of(solution.path)
        return any(home.had_tests(solution.path, deleted_in(home.path)) for home in homes)

    def _beside(self, solution: Path, guesses: bool) -> Problem | None:
        found = (home.problem_of(solution, guesses) for home in self._homes_of(solution))
        return next(filter(None, found), None)

    def _homes_of(self, solution: Path) -> Iterator["ProgramFolder"]:
        """Yields the program's folder, and the problem's for src/bin/a.rs or solutions/x/a.py."""
        yield self._folder(solution.parent)
        here = Path(os.path.abspath(solution.parent))
        for place in (here, here.parent):
            if place.name == "src" or (place.name == SOLUTIONS_FOLDER and is_problem(place.parent)):
                yield self._folder(display_path(place.parent))

    def _read_folder(self, folder: Path) -> "ProgramFolder":
        from harness.sources.folders.folder import ProgramFolder

        root = read_problem_file(folder) if is_problem(folder) else None
        with located(folder / PROBLEM_FILE):
            if root and (root.is_empty or (root.is_mapping and interface_of(root) == "call")):
                root = None
        return ProgramFolder(folder, root, self.search.overrides)

    def _why_none(self, solution: Path) -> str:
        from harness.sources.folders.doubts import run_command

        folder, rerun = self._folder(solution.parent), partial(run_command, solution)
        if earlier := folder.earlier_attempt(solution):
            hint = f"to judge it on those: {rerun('-p', earlier)}"
            return f"it has no tests, but some are saved for {earlier.name}; {hint}"
        if folder.has_tests():
            hint = f"to judge it on all of them: {rerun('-p', solution.parent)}"
            return f"the tests beside it are named after other files; {hint}"
        if self.search.guesses and (strays := folder.stray_files(rerun)):
            return "it has no tests; " + "\n".join(strays)
        named = f"in .cph/, and for {solution.stem}_1.in"
        return (
            f"it has no class that names a problem, and no tests: {_LOOKED}; also {named}. "
            "Name a folder of tests with -p, or store one with cpjudge add"
        )
