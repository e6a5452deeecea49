"""Finds the problem of a solution that is a class, by that class's name."""

import os
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from shlex import quote

from harness.errors import NoProblem
from harness.files.nodes import located
from harness.files.problem_keys import PROBLEM_FILE, interface_of, is_problem, read_problem_file
from harness.problem import Problem
from harness.sources.classes.catalogue import Catalogue, classes_in, has_method
from harness.sources.folders.layouts import TestFolder
from harness.sources.source import MOST_KEPT, MarkedSource, Search, SolutionFile

_READS_INPUT = re.compile(r"\bmain\s*\(|\b(?:raw_)?input\s*\(|\bstdin\b|\bopen\(0")


class ClassSource(MarkedSource):
    def __init__(self, search: Search) -> None:
        super().__init__(search)
        self._catalogue = Catalogue()
        self._problem_file = lru_cache(MOST_KEPT)(read_problem_file)
        self._load = lru_cache(MOST_KEPT)(self._load_anew)

    def recognises(self, folder: Path) -> bool:
        with located(folder / PROBLEM_FILE):
            return is_problem(folder) and interface_of(self._problem_file(folder)) == "call"

    def load(self, folder: Path, solution: Path | None) -> Problem:
        return self._load(folder, tuple(self._catalogue.additions(folder.name, solution)))

    def load_unmarked(self, folder: Path, solution: Path | None) -> Problem | None:
        """Takes a folder cases/NAME for the problem elsewhere that it adds cases to."""
        known = self._catalogue.known(solution).get(folder.name)
        if known and not TestFolder(folder).pairs:
            return self.search.load(known, folder / PROBLEM_FILE)
        return None

    def named_by(self, solution: SolutionFile) -> Problem | None:
        folder = self._catalogue.named_by_class(solution.path, solution.text)
        if folder and has_method(solution.text, folder):
            return self.search.load(folder, solution.path)
        return None

    def guess(self, solution: SolutionFile) -> Problem | None:
        """Takes a class that lacks the method, or the file's name. Its CE will explain the slip."""
        catalogue, path = self._catalogue, solution.path
        folder = catalogue.named_by_class(path, solution.text) or catalogue.named_by_file(path)
        if not folder and self.search.guesses:
            folder = catalogue.nearly_named(path, solution.text)
        return self.search.load(folder, path) if folder else None

    def last_resort(self, solution: SolutionFile) -> None:
        classes = classes_in(solution.text)
        if classes and not _READS_INPUT.search(solution.text):
            what = f"no problem is named {' or '.join(classes[:3])}, and no tests lie beside it"
            command = f"cpjudge {quote(str(solution.path))} -p PROBLEM"
            advice = f"name its problem, as in: {command}; or bring it in with cpjudge import"
            raise NoProblem(f"{what}; {advice}", solution.path)

    def had_tests(self, solution: SolutionFile, deleted_in: Callable[[Path], list[Path]]) -> bool:
        above, classes = Path(os.path.abspath(solution.path)).parents, classes_in(solution.text)
        return any(deleted_in(place / "cases" / name) for name in classes for place in above)

    def _load_anew(self, folder: Path, additions: tuple[Path, ...]) -> Problem:
        from harness.sources.classes.problem import make_problem
        from harness.sources.classes.problem_file import problem_from

        with located(folder / PROBLEM_FILE):
            stated = problem_from(self._problem_file(folder), folder)
        return make_problem(stated, self.search.overrides, additions)
