"""Tells which solutions have changed since a git revision, in anything that a verdict rests on."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from harness.errors import InputError
from harness.files.problem_keys import PROBLEM_FILE
from harness.languages.dependencies import Dependencies
from harness.languages.finder import joined
from harness.languages.table import is_source
from harness.problem import Problem
from harness.repository import git
from harness.repository.git import real_place, with_parents


class Changes:
    def __init__(self, revision: str, paths: Iterable[Path]) -> None:
        """Compares the checkouts that hold these paths, which the user named."""
        self._changed: set[str] = set()
        self._with_changes: set[str] = set()  # those, and the folders that they lie in
        self._tracked: set[str] = set()
        self._deleted_suffixes: dict[str, set[str]] = defaultdict(set)  # by folder
        self._deleted_below: dict[str, list[str]] = defaultdict(list)  # by folder
        self._deleted_names: dict[str, list[str]] = defaultdict(list)  # by the folder they lay in
        # Solutions share problems, and libraries too.
        self._affect_problem_files = lru_cache(maxsize=16)(self._affect_cases_or_programs)
        self._differs: dict[str, bool] = {}  # by path
        trees = dict.fromkeys(map(_work_tree_of, paths))
        differences = [git.difference_from(work_tree, revision) for work_tree in trees]
        for difference in differences:
            self._add(difference)
        for link in (link for each in differences for link in each.links):
            if self.affect_path(link):  # a folder changes with the targets of its links
                self._with_changes.update(with_parents(link))
        self._dependencies = Dependencies({path for each in differences for path in each.deleted})
        self._changed_suffixes = {os.path.splitext(path)[1].lower() for path in self._changed}
        # A submodule or a link to a folder may hold files with any suffix.
        self._has_changed_folder = any(map(os.path.isdir, self._changed))

    def affect_source(self, solution: Path) -> bool:
        """Whether the solution or a file that it uses differs. One that git ignores always does."""
        if self._tracked.isdisjoint(with_parents(real_place(solution))):
            return True
        return (
            self.affect_path(solution)
            or self._has_lost_own_tests(solution)
            or self._affect_files_used_by(solution)
        )

    def affect_problem(self, problem: Problem) -> bool:
        return self._affect_problem_files(problem.folder, tuple(problem.cases.files()))

    def affect_broken_problem(self, error: InputError) -> bool:
        """Whether a change may have caused the error: one near its file, or one that it names."""
        if error.path is None or self.affect_path(Path(error.path).parent):
            return True
        return any(os.path.basename(path) in error.cause for path in self._changed)

    def affect_path(self, path: Path | str) -> bool:
        """Whether a file differs, or anything in a folder."""
        path = os.path.abspath(path)
        places = {real_place(path), os.path.realpath(path) if os.path.islink(path) else path}
        return self._affect_file(path) or not self._with_changes.isdisjoint(places)

    def deleted_in(self, folder: Path) -> list[Path]:
        """Lists the files that are gone from a folder, at any depth."""
        real = os.path.realpath(folder)
        return [folder / os.path.relpath(path, real) for path in self._deleted_below.get(real, ())]

    def _affect_cases_or_programs(self, folder: Path, files: Sequence[Path]) -> bool:
        programs = list(filter(is_source, files))
        return (
            any(map(self.affect_path, [folder / PROBLEM_FILE, *files]))
            or any(map(self._affect_files_used_by, programs))
            or self._has_lost_cases(folder, set(files) - set(programs))
        )

    def _affect_files_used_by(self, program: Path) -> bool:
        if not self._changed:
            return False
        files, suffixes = self._dependencies.of(program)
        if any(self._has_changed_folder or s.lower() in self._changed_suffixes for s in suffixes):
            return True
        return any(map(self._affect_file, files))

    def _affect_file(self, path: str) -> bool:
        """Whether a file differs, or a link or a submodule on the way to it."""
        if path not in self._differs:
            self._differs[path] = False  # for the root folder, and for links in a loop
            place = real_place(path)
            ways = [os.path.dirname(path)]
            if os.path.islink(place):
                ways.append(joined(os.path.dirname(place), os.readlink(place)))
            self._differs[path] = place in self._changed or any(map(self._affect_file, ways))
        return self._differs[path]

    def _has_lost_own_tests(self, solution: Path) -> bool:
        """Whether tests named after the solution are gone, so that it now gets the folder's."""
        home = os.path.dirname(real_place(solution))
        above = os.path.dirname(home)
        lost = [path.removeprefix(home) for path in self._deleted_below.get(home, ())]
        lost += self._deleted_names.get(above, ())
        # For a.py, it matches .cph/.a.py_0123.prob, a_input0.txt and tests/a/1.in.
        named_after_it = re.compile(rf"(^|/)\.?{re.escape(solution.stem)}[\W_]")
        return any(named_after_it.search(path) and not is_source(Path(path)) for path in lost)

    def _has_lost_cases(self, folder: Path, files: set[Path]) -> bool:
        """Whether a file was deleted that lay near the problem's files, and had their suffix."""
        places = map(os.path.realpath, {folder, *(file.parent for file in files)})
        lost = {suffix for place in places for suffix in self._deleted_suffixes.get(place, ())}
        return any(file.suffix in lost and file.is_file() for file in files)

    def _add(self, difference: git.Difference) -> None:
        self._tracked |= difference.tracked
        self._changed |= difference.changed
        for path in difference.changed:
            self._with_changes.update(with_parents(path))
        for path in difference.deleted:
            self._deleted_names[os.path.dirname(path)].append(os.path.basename(path))
            for folder in with_parents(os.path.dirname(path)):
                self._deleted_below[folder].append(path)
            if not os.path.basename(path).startswith("."):  # cph's are each for one solution
                nearest_folder = next(filter(os.path.isdir, with_parents(path)))
                self._deleted_suffixes[nearest_folder].add(os.path.splitext(path)[1])


def _work_tree_of(path: Path) -> str:
    work_tree = git.work_tree_of(os.path.realpath(path if path.is_dir() else path.parent))
    if work_tree is None:
        raise InputError("--changed needs a git repository, and this is in none", path)
    return work_tree
