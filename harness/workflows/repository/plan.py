"""Decides what becomes of each file: it is judged, passed over, or reported as broken."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import InputError, NoProblem
from harness.files.text import read_text
from harness.interfaces.lookup import ProblemFinder, classes_in
from harness.languages.table import is_source
from harness.model.entry import Entry, Status
from harness.model.problem import Overrides, Problem
from harness.workflows.repository import roles
from harness.workflows.repository.changes import Changes
from harness.workflows.repository.includes import Includes
from harness.workflows.repository.places import real_place, with_parents
from harness.workflows.repository.scan import Scan, SourceFile

IGNORED = "ignored by git"
EMPTY = "empty"
SKELETON = "untouched skeleton"
NO_PROBLEM = "no problem found"
OWN_PROGRAM = "a problem's own program"
LIBRARY = "only used by other files"


class Problems:
    """Finds each solution's problem, or gives the one that the user named."""

    def __init__(self, name: str | Path | None, overrides: Overrides | None = None) -> None:
        self._name = name
        self._exact = ProblemFinder(overrides, near_misses=False)
        self._lenient = ProblemFinder(overrides)

    def exactly_of(self, solution: Path) -> Problem:
        """Takes no misspelt class, as a search for one in every stray file would be slow."""
        return self._exact.find(self._name, solution)

    def of(self, solution: Path) -> Problem:
        try:
            return self.exactly_of(solution)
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
    """Takes files and folders. Only a file that was found in a folder may be passed over."""
    scan = Scan(paths)
    files = list(filter(_may_be_solution, scan.files))
    planner = _Planner(files, problems, changes)
    fates = list(map(planner.fate_of, files))

    tasks = [Task(Path(error.path or "."), error=str(error)) for error in scan.errors]
    skipped = []
    for file, fate in zip(files, fates):
        # This waits for all problems, as one may name a checker in the folder of another.
        if not file.is_named and fate != IGNORED and planner.is_own_program(file.path):
            fate = OWN_PROGRAM
        if isinstance(fate, Task):
            tasks.append(fate)
        else:
            skipped.append(Entry(file.path, Status.SKIPPED, fate))
    return Plan(tasks, skipped, scan.warnings)


def _may_be_solution(file: SourceFile) -> bool:
    """A header counts only if it is named after its class, as some editors' plugins name it."""
    if file.is_named or is_source(file.path):
        return True
    try:
        return file.path.stem in classes_in(file.path)
    except InputError:
        return False


class _Planner:
    def __init__(
        self, files: Sequence[SourceFile], problems: Problems, changes: Changes | None
    ) -> None:
        self._problems = problems
        self._changes = changes
        self._own_programs: set[str] = set()
        self._templates = {
            self._words_of_template(file.path)
            for file in files
            if roles.is_called_template(file.path)
        }
        includes = Includes()
        self._in_use = {
            used for file in files if not file.is_ignored for used in includes.of(file.path)
        }

    def fate_of(self, file: SourceFile) -> Task | str:
        """Returns the file's task, or the reason to pass it over."""
        try:
            if file.is_named:
                return self._task(file, self._problems.of(file.path))
            return IGNORED if file.is_ignored else self._fate_of_found(file)
        except InputError as error:
            if isinstance(error, NoProblem) and not file.is_named:
                return NO_PROBLEM
            return self._broken_task(file, error)

    def is_own_program(self, path: Path) -> bool:
        """Whether any problem so far has this file, or a folder above it, as its own."""
        return not self._own_programs.isdisjoint(with_parents(real_place(path)))

    def _fate_of_found(self, file: SourceFile) -> Task | str:
        path, text = file.path, read_text(file.path)
        if not text.strip():
            return EMPTY
        if roles.uses_testlib(text):
            return OWN_PROGRAM
        problem = self._problems.exactly_of(path)
        task = self._task(file, problem)
        if tuple(text.split()) in self._templates or roles.is_skeleton(problem, path, text):
            return SKELETON
        may_be_library = os.path.abspath(path) in self._in_use or not is_source(path)
        return LIBRARY if may_be_library and roles.only_defines(problem, path, text) else task

    def _words_of_template(self, path: Path) -> tuple[str, ...]:
        """Gives none for a file that has a problem, as that may be a solution."""
        try:
            self._problems.exactly_of(path)
        except NoProblem:
            return tuple(read_text(path).split())
        except InputError:
            pass
        return ()

    def _task(self, file: SourceFile, problem: Problem) -> Task:
        self._own_programs.update(map(real_place, problem.own_programs))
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
