"""Tells which solutions have changed since a git revision, in anything that a verdict rests on."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from harness.errors import InputError
from harness.files.problem_keys import PROBLEM_FILE
from harness.files.text import read_text
from harness.languages.table import is_source
from harness.model.problem import Problem
from harness.workflows.repository import git
from harness.workflows.repository.includes import Includes
from harness.workflows.repository.places import real_place, with_parents


class Changes:
    def __init__(self, revision: str, paths: Iterable[Path]) -> None:
        """Compares the checkouts that hold these paths, which the user named."""
        self._includes = Includes()
        self._changed: set[str] = set()
        self._with_changes: set[str] = set()  # those, and the folders that they lie in
        self._tracked: set[str] = set()
        self._deleted_suffixes: dict[str, set[str]] = defaultdict(set)  # by folder
        self._deleted_below: dict[str, list[str]] = defaultdict(list)  # by folder
        self._affect_files = lru_cache(maxsize=16)(self._affect_any)  # solutions share problems
        for work_tree in dict.fromkeys(map(_work_tree_of, paths)):
            self._add(git.difference_from(work_tree, revision))
        self._has_python = any(path.endswith(".py") for path in self._changed)

    def affect_source(self, solution: Path) -> bool:
        """Whether the solution or a file that it uses differs. One that git ignores always does."""
        if self._tracked.isdisjoint(with_parents(real_place(solution))):
            return True
        if self._has_python and _widens_its_imports(solution):
            return True
        return self.affect_path(solution) or self._affect_includes(solution)

    def affect_problem(self, problem: Problem) -> bool:
        return self._affect_files(problem.folder, tuple(problem.interface.files()))

    def affect_broken_problem(self, error: InputError) -> bool:
        """Its files are not known, so any change near the fault, or named by it, may be why."""
        if error.path is None or self.affect_path(Path(error.path).parent):
            return True
        return any(os.path.basename(path) in error.cause for path in self._changed)

    def affect_path(self, path: Path | str) -> bool:
        """Whether a file differs, or anything in a folder."""
        places = [real_place(path)]
        if os.path.islink(path):
            places.append(os.path.realpath(path))
        return any(
            place in self._with_changes or not self._changed.isdisjoint(with_parents(place))
            for place in places
        )

    def deleted_in(self, folder: Path) -> list[Path]:
        """Lists the files that are gone from a folder, at any depth."""
        real = os.path.realpath(folder)
        return [folder / os.path.relpath(path, real) for path in self._deleted_below.get(real, ())]

    def _affect_any(self, folder: Path, files: Sequence[Path]) -> bool:
        programs = list(filter(is_source, files))
        return (
            any(map(self.affect_path, [folder / PROBLEM_FILE, *files]))
            or any(map(self._affect_includes, programs))
            or self._has_lost_cases(folder, set(files) - set(programs))
        )

    def _affect_includes(self, file: Path) -> bool:
        return any(map(self.affect_path, self._includes.of(file)))

    def _has_lost_cases(self, folder: Path, files: set[Path]) -> bool:
        """A deleted case is in no list of files, but it lay near others with the same suffix."""
        places = map(os.path.realpath, {folder, *(file.parent for file in files)})
        lost = {suffix for place in places for suffix in self._deleted_suffixes.get(place, ())}
        return any(file.suffix in lost and file.is_file() for file in files)

    def _add(self, difference: git.Difference) -> None:
        self._tracked |= difference.tracked
        self._mark(difference.changed)
        self._mark([link for link in difference.links if self.affect_path(link)])
        for path in difference.deleted:
            for folder in with_parents(os.path.dirname(path)):
                self._deleted_below[folder].append(path)
            if not os.path.basename(path).startswith("."):  # cph's are each for one solution
                nearest_folder = next(filter(os.path.isdir, with_parents(path)))
                self._deleted_suffixes[nearest_folder].add(os.path.splitext(path)[1])

    def _mark(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._changed.add(path)
            self._with_changes.update(with_parents(path))


def _widens_its_imports(solution: Path) -> bool:
    """Then its text does not tell where its modules are, and any Python file may be one."""
    try:
        return solution.suffix == ".py" and "sys.path" in read_text(solution)
    except InputError:
        return True


def _work_tree_of(path: Path) -> str:
    work_tree = git.work_tree_of(os.path.realpath(path if path.is_dir() else path.parent))
    if work_tree is None:
        raise InputError("--changed needs a git repository, and this is in none", path)
    return work_tree
