"""Decides what becomes of each file: it is judged, passed over, or reported as broken."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from harness.errors import InputError, NoProblem, PassedOver
from harness.files.text import read_text
from harness.languages.dependencies import Dependencies
from harness.languages.table import is_source
from harness.problem import Problem
from harness.repository import roles
from harness.repository.changes import Changes
from harness.repository.git import real_place, with_parents
from harness.repository.scan import Scan, SourceFile, is_ignored_by_settings, is_in_unknown_language
from harness.runs import Entry, Status
from harness.sources.classes.catalogue import classes_of
from harness.sources.finder import ProblemFinder
from harness.sources.folders.test_files import homes_of_test
from harness.sources.source import MOST_KEPT, Overrides

IGNORED = "ignored by git"
IGNORED_BY_SETTINGS = "ignored in cpjudge.yaml"
EMPTY = "empty"
SKELETON = "untouched skeleton"
NO_PROBLEM = "no problem found"
OWN_PROGRAM = "a problem's own program"
LIBRARY = "only used by other files"
UNIT_TEST = "unit test"
UNKNOWN_LANGUAGE = "unknown language"
LOST_TESTS = "its tests were deleted"
EMPTIED = "changed, but empty"
UNUSED_TEST = "test with no solution"
LINKED_FOLDER = "link to a folder"

_WITHOUT_TESTS = (NO_PROBLEM, OWN_PROGRAM, LOST_TESTS)  # such a file takes no test beside it
_LEAST_COPIES = 5  # of one text, for different problems, for it to be the user's template


class Problems:
    """Finds each solution's problem, or gives the one that the user named."""

    def __init__(self, name: str | Path | None, overrides: Overrides | None = None) -> None:
        self._name = name
        self.are_named = name is not None
        self._exact = ProblemFinder(overrides, guesses=False)
        self._find_exact = lru_cache(MOST_KEPT)(self._exact.find)  # planning and judging both ask
        self._lenient = ProblemFinder(overrides)

    def without_guessing(self, solution: Path) -> Problem:
        """Finds a problem for a file in a folder, where guesses would be slow and often wrong."""
        return self._find_exact(self._name, solution)

    def had_tests(self, solution: Path, changes: Changes) -> bool:
        return self._exact.had_tests(solution, changes.deleted_in)

    def of(self, solution: Path) -> Problem:
        try:
            return self.without_guessing(solution)
        except NoProblem:
            return self._lenient.find(self._name, solution)


@dataclass(frozen=True)
class Task:
    """A solution to judge. It holds no Problem, as thousands would fill memory with cases."""

    solution: Path
    is_named: bool = False
    problem: str = ""  # its name
    error: str = ""  # why it cannot be judged
    has_changed: bool = True
    is_copy: bool = False  # many problems have a file with the same text


@dataclass(frozen=True)
class Plan:
    tasks: Sequence[Task]
    skipped: Sequence[Entry]
    warnings: Sequence[str]

    def changed(self) -> "Plan":
        return replace(self, tasks=[task for task in self.tasks if task.has_changed])

    def shard(self, number: int, count: int) -> "Plan":
        """Deals the files out in turn, by path, and keeps the share with this number from 1."""
        tasks = sorted(self.tasks, key=lambda task: os.path.abspath(task.solution))
        share = set(tasks[number - 1 :: count])
        skipped = sorted(self.skipped, key=lambda entry: os.path.abspath(entry.path))
        return replace(
            self,
            tasks=[task for task in self.tasks if task in share],
            skipped=skipped[number - 1 :: count],
        )


def make_plan(paths: Sequence[Path], problems: Problems, changes: Changes | None = None) -> Plan:
    """Plans the files at these paths. Only a file that was found in a folder may be passed over."""
    scan = Scan(paths)
    files = list(filter(_may_be_solution, scan.files))
    planner = _Planner(files, problems, changes)
    fates = list(map(planner.fate_of, files))

    tasks = [Task(Path(error.path or "."), error=str(error)) for error in scan.errors]
    skipped = []
    for file, fate in zip(files, fates):
        # This waits for all problems, as one may name a checker in the folder of another.
        if not file.is_named and not file.is_ignored and planner.is_own_program(file.path):
            fate = OWN_PROGRAM
        if isinstance(fate, Task):
            tasks.append(replace(fate, is_copy=planner.is_copy(file.path)))
        else:
            skipped.append(Entry(file.path, Status.SKIPPED, fate))
    unknown = list(filter(is_in_unknown_language, scan.files))
    for file in unknown:
        reason = _why_ignored(file) if file.is_ignored else UNKNOWN_LANGUAGE
        skipped.append(Entry(file.path, Status.SKIPPED, reason))
    if not problems.are_named:
        listed = [entry.path for entry in skipped if entry.detail not in _WITHOUT_TESTS]
        listed += (task.solution for task in tasks if task.error)
        unused = planner.unused_among(scan.inputs, listed)
        skipped += (Entry(path, Status.SKIPPED, UNUSED_TEST) for path in unused)
    linked = (path for path in scan.linked_folders if not planner.has_tests_in(path))
    skipped += (Entry(path, Status.SKIPPED, LINKED_FOLDER) for path in linked)
    return Plan(tasks, skipped, [*scan.warnings, *_advice_on_languages(unknown)])


def _why_ignored(file: SourceFile) -> str:
    return IGNORED_BY_SETTINGS if is_ignored_by_settings(file.path) else IGNORED


def _advice_on_languages(unknown: Sequence[SourceFile]) -> list[str]:
    suffixes = sorted({file.path.suffix.lower() for file in unknown if not file.is_ignored})
    advice = "add a row for each to ~/.config/cpjudge/languages.yaml, as docs/languages.md shows"
    return [f"no language is known for {', '.join(suffixes)}; {advice}"] if suffixes else []


def _may_be_solution(file: SourceFile) -> bool:
    """Takes sources, and headers named after their class, as some editors' plugins name them."""
    if file.is_named or is_source(file.path):
        return True
    if is_in_unknown_language(file):
        return False
    try:
        return file.path.stem in classes_of(file.path)
    except InputError:
        return False


def _homes_of_program(path: Path) -> list[Path]:
    """Lists the folders where a program's tests would lie: its own, and any above its src/."""
    return [path.parent, *(each.parent for each in path.parents[:2] if each.name == "src")]


class _Planner:
    def __init__(
        self, files: Sequence[SourceFile], problems: Problems, changes: Changes | None
    ) -> None:
        self._problems = problems
        self._changes = changes
        self._own_programs: set[str] = set()
        self._problem_folders: set[str] = set()
        self._problem_files: set[str] = set()
        self._text_hashes: dict[Path, int] = {}
        self._problems_of_text: dict[int, set[tuple[Path, str]]] = defaultdict(set)
        self._templates = {
            self._words_of_template(file.path)
            for file in files
            if roles.is_called_template(file.path)
        }
        dependencies = Dependencies()
        self._in_use = {
            used
            for file in files
            if not file.is_ignored
            for used in dependencies.named_by(file.path)
        }

    def fate_of(self, file: SourceFile) -> Task | str:
        """Returns the file's task, or the reason to pass it over."""
        try:
            if file.is_named:
                return self._task(file, self._problems.of(file.path))
            return _why_ignored(file) if file.is_ignored else self._fate_of_found(file)
        except InputError as error:
            if isinstance(error, NoProblem) and not file.is_named:
                return self._why_no_problem(file.path, error)
            return self._broken_task(file, error)

    def is_own_program(self, path: Path) -> bool:
        """Whether any problem so far has this file, or a folder above it, as its own."""
        return not self._own_programs.isdisjoint(with_parents(real_place(path)))

    def unused_among(self, inputs: Sequence[Path], listed: Sequence[Path]) -> list[Path]:
        """Picks the inputs that no problem judges or names, and no `listed` solution lies by."""
        homes = self._problem_folders | {
            os.path.abspath(home) for path in listed for home in _homes_of_program(path)
        }
        return [
            path
            for path in inputs
            if os.path.abspath(path) not in self._problem_files
            and homes.isdisjoint(map(os.path.abspath, homes_of_test(path)))
            and not self.is_own_program(path)
        ]

    def has_tests_in(self, folder: Path) -> bool:
        inside = os.path.join(os.path.abspath(folder), "")
        return any(file.startswith(inside) for file in self._problem_files)

    def is_copy(self, path: Path) -> bool:
        """Whether the files of many problems so far have this one's text."""
        text_hash = self._text_hashes.get(path)
        return text_hash is not None and len(self._problems_of_text[text_hash]) >= _LEAST_COPIES

    def _fate_of_found(self, file: SourceFile) -> Task | str:
        path, text = file.path, read_text(file.path)
        if not text.strip():
            return EMPTIED if self._changes and self._changes.affect_path(path) else EMPTY
        if roles.is_own_template(path, text):
            return SKELETON
        if roles.uses_testlib(text):
            return OWN_PROGRAM
        problem = self._problems.without_guessing(path)
        if roles.is_unit_test(problem, path, text):
            return UNIT_TEST
        if roles.is_generator(problem, path, text):
            return OWN_PROGRAM
        task = self._task(file, problem)
        words = tuple(text.split())
        if words in self._templates or roles.is_skeleton(problem, path, text):
            return SKELETON
        self._text_hashes[path] = hash(words)
        self._problems_of_text[hash(words)].add((problem.folder, problem.name))
        return LIBRARY if self._is_library(problem, path, text) else task

    def _why_no_problem(self, path: Path, error: NoProblem) -> str:
        if self._changes and self._problems.had_tests(path, self._changes):
            return LOST_TESTS
        return error.reason if isinstance(error, PassedOver) else NO_PROBLEM

    def _is_library(self, problem: Problem, path: Path, text: str) -> bool:
        is_used = os.path.abspath(path) in self._in_use or not is_source(path)
        may_be_one = is_used or roles.is_part_of_a_package(path, text)
        return may_be_one and roles.only_defines(problem, path, text)

    def _words_of_template(self, path: Path) -> tuple[str, ...]:
        """A template's words. A file that has a problem gives none, as it may be a solution."""
        try:
            self._problems.without_guessing(path)
        except NoProblem:
            return tuple(read_text(path).split())
        except InputError:
            pass
        return ()

    def _task(self, file: SourceFile, problem: Problem) -> Task:
        self._own_programs.update(map(real_place, problem.own_programs))
        self._problem_folders.add(os.path.abspath(problem.folder))
        self._problem_files.update(map(os.path.abspath, problem.cases.files()))
        changes = self._changes
        has_changed = (
            not changes or changes.affect_source(file.path) or changes.affect_problem(problem)
        )
        return Task(file.path, file.is_named, problem.name, has_changed=has_changed)

    def _broken_task(self, file: SourceFile, error: InputError) -> Task:
        changes = self._changes
        has_changed = (
            not changes or changes.affect_source(file.path) or changes.affect_broken_problem(error)
        )
        return Task(file.path, file.is_named, error=str(error), has_changed=has_changed)
