"""Imports many sources, one at a time, and carries on past a bad one. It never prints."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness.errors import InputError
from harness.files.problem_keys import as_folder, is_problem
from harness.importers.companion.tasks import Task
from harness.importers.leetcode import LeetCodeProblem, store_leetcode
from harness.importers.sources import ImportSource, LooseTests, parse_source
from harness.importers.topcoder.grammar.literals import strings_in
from harness.importers.topcoder.imported import Imported
from harness.importers.topcoder.store import Stored, archived_cases, store
from harness.sources.classes.catalogue import is_shipped
from harness.sources.classes.problem_file import read_problem
from harness.sources.finder import find_problem

DEFAULT_FOLDER = Path("cases")


@dataclass(frozen=True)
class ImportResult:
    """What became of a source. One that has no problem, tasks or error was skipped."""

    source: str
    stored: Stored | None = None
    error: InputError | None = None
    cases: int = 0  # in the source
    warnings: tuple[str, ...] = ()
    tasks: tuple[Task, ...] = ()  # of Competitive Companion, which the caller stores


@dataclass(frozen=True)
class Destination:
    into: Path | None = None  # the folder of problems
    problem: str | None = None  # the one that takes tests without a signature

    def folder_for(self, name: str) -> Path:
        """Chooses a problem's folder: the one that -p gave, or else one in --into."""
        given = as_folder(Path(self.problem)) if self.problem else None
        if given and is_problem(given) and read_problem(given).name == name:
            return given
        into = self.into or DEFAULT_FOLDER
        if Path(os.path.realpath(into / name)).parent != Path(os.path.realpath(into)):
            cause = f"it is a link that leads out of {into}; to import there, name it with -p"
            raise InputError(cause, into / name)
        return into / name

    def named_problem(self) -> tuple[Path, Path]:
        """Returns where the problem of -p is, and where its new cases go.

        The two differ for one that ships with the judge or lies outside --into: it is copied.
        """
        if self.problem is None:
            raise InputError("these tests come without a signature; name their problem with -p")
        if is_problem(given := as_folder(Path(self.problem))):
            return given, given
        if is_problem((self.into or DEFAULT_FOLDER) / self.problem):
            folder = self.folder_for(self.problem)
            return folder, folder
        folder = find_problem(self.problem).folder
        if self.into or is_shipped(folder):
            return folder, self.folder_for(folder.name)
        return folder, folder


def import_sources(
    sources: Sequence[ImportSource], destination: Destination
) -> Iterator[ImportResult]:
    """Imports each source. Tests without a signature go last, after any statement of theirs."""
    waiting: list[tuple[ImportSource, LooseTests]] = []
    for source in sources:
        if result := _attempt(source, partial(_import, source, destination, waiting)):
            yield result
    for source, tests in waiting:
        if result := _attempt(source, partial(_import_tests, source, tests, destination)):
            yield result


def _attempt(source: ImportSource, step: Callable[[], ImportResult | None]) -> ImportResult | None:
    try:
        return step()
    except InputError as error:
        failure = InputError(error.cause, error.path or str(source), error.line)
    except OSError as error:
        failure = InputError(f"cannot use it: {error.strerror}", error.filename or str(source))
    return ImportResult(str(source), error=failure)


def _import(
    source: ImportSource, destination: Destination, waiting: list[tuple[ImportSource, LooseTests]]
) -> ImportResult | None:
    imported = parse_source(source)
    if imported is None:
        return ImportResult(str(source))
    if isinstance(imported, list):
        if destination.problem:
            raise InputError("a saved task is a problem of its own, so leave out -p")
        return ImportResult(str(source), tasks=tuple(imported))
    if isinstance(imported, LeetCodeProblem):
        if not (name := destination.problem or imported.name):
            raise InputError("the text has no title; name the problem with -p, as in -p two-sum")
        folder = (destination.into or DEFAULT_FOLDER) / name
        return _result(source, imported.imported, store_leetcode(imported.imported, folder))
    if not isinstance(imported, Imported):
        waiting.append((source, imported))
        return None
    assert imported.problem
    return _result(source, imported, store(imported, destination.folder_for(imported.problem.name)))


def _import_tests(
    source: ImportSource, tests: LooseTests, destination: Destination
) -> ImportResult:
    home, folder = destination.named_problem()
    problem = read_problem(home)
    imported = tests(problem.signature, archived_cases(problem))
    warnings = [
        f"in case {case.name}, {fault}; are these the tests of {problem.name}?"
        for case in imported.cases
        if (fault := problem.input_space().violation(case.args))
    ]
    return _result(source, imported, store(imported, folder, home), *warnings[:1])


def _result(
    source: ImportSource, imported: Imported, stored: Stored, *warnings: str
) -> ImportResult:
    for case in imported.cases:
        if not all(map(str.isascii, strings_in([case.args, case.expected]))):
            warnings += (f"case {case.name} is not all ASCII; check that its text came through",)
            break
    warnings = (*imported.warnings, *stored.warnings, *warnings)
    return ImportResult(str(source), stored, cases=len(imported.cases), warnings=warnings)
