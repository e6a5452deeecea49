"""Tells which solutions have changed since a git revision, in anything that a verdict rests on."""

import os
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from harness.errors import InputError
from harness.files.problem_keys import PROBLEM_FILE
from harness.languages.table import is_source
from harness.model.problem import Problem
from harness.workflows.repository import git
from harness.workflows.repository.includes import Includes
from harness.workflows.repository.places import real_place, with_parents


class Changes:
    def __init__(self, revision: str, paths: Iterable[Path]) -> None:
        """Compares the checkouts that hold these paths, which the user named."""
        self.revision = revision
        self._includes = Includes()
        self._changed: set[str] = set()
        self._with_changes: set[str] = set()  # those, and the folders that they lie in
        self._tracked: set[str] = set()
        self._deleted_suffixes: dict[str, set[str]] = defaultdict(set)  # by folder
        self._affect_files = lru_cache(maxsize=16)(self._affect_any)  # solutions share problems
        for work_tree in dict.fromkeys(map(_work_tree_of, paths)):
            self._add(git.difference_from(work_tree, revision))

    def affect_source(self, solution: Path) -> bool:
        """Whether the solution or a file that it uses differs. One that git ignores always does."""
        if self._tracked.isdisjoint(with_parents(real_place(solution))):
            return True
        return any(map(self.affect_path, [solution, *self._includes.of(solution)]))

    def affect_problem(self, problem: Problem) -> bool:
        return self._affect_files((problem.folder / PROBLEM_FILE, *problem.interface.files()))

    def affect_broken_problem(self, error: InputError) -> bool:
        """Its files are not known, so any change near the fault may be the cause."""
        return error.path is None or self.affect_path(Path(error.path).parent)

    def affect_path(self, path: Path | str) -> bool:
        """Whether a file differs, or anything in a folder."""
        places = [real_place(path)]
        if os.path.islink(path):
            places.append(os.path.realpath(path))
        return any(
            place in self._with_changes or not self._changed.isdisjoint(with_parents(place))
            for place in places
        )

    def _affect_any(self, files: Iterable[Path]) -> bool:
        return any(
            self.affect_path(file) or self._lost_a_sibling(file) or self._affect_program(file)
            for file in files
        )

    def _affect_program(self, file: Path) -> bool:
        """A checker has headers too."""
        return is_source(file) and any(map(self.affect_path, self._includes.of(file)))

    def _lost_a_sibling(self, file: Path) -> bool:
        """A deleted case is in no list of files, but it lay beside others of its kind."""
        folder = os.path.dirname(real_place(file))
        return not is_source(file) and file.suffix in self._deleted_suffixes.get(folder, ())

    def _add(self, difference: git.Difference) -> None:
        self._tracked |= difference.tracked
        self._mark(difference.changed)
        self._mark([link for link in difference.links if self.affect_path(link)])
        for path in difference.deleted:
            folder, name = os.path.split(path)
            if not name.startswith("."):  # as are cph's files, each for one solution alone
                self._deleted_suffixes[folder].add(os.path.splitext(name)[1])

    def _mark(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._changed.add(path)
            self._with_changes.update(with_parents(path))


def _work_tree_of(path: Path) -> str:
    work_tree = git.work_tree_of(os.path.realpath(path if path.is_dir() else path.parent))
    if work_tree is None:
        raise InputError("--changed needs a git repository, and this is in none", path)
    return work_tree
