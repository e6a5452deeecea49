"""Finds a solution's problem, by asking each source of problems in turn."""

from collections.abc import Callable
from pathlib import Path

from harness.errors import InputError
from harness.files.problem_keys import as_folder
from harness.model.formatting import did_you_mean
from harness.problem import Problem
from harness.sources.classes.catalogue import Catalogue
from harness.sources.classes.source import ClassSource
from harness.sources.folders.source import FolderSource
from harness.sources.foreign import ForeignSource
from harness.sources.icpc.source import PackageSource
from harness.sources.leetcode.source import LeetCodeSource
from harness.sources.library_checker.source import LibraryCheckerSource
from harness.sources.source import MarkedSource, Overrides, Search, SolutionFile, Source

# In the order in which they are asked. Each imports its readers only once it has a problem to load.
SOURCES: tuple[type[Source], ...] = (
    LibraryCheckerSource,
    PackageSource,
    ClassSource,
    LeetCodeSource,
    ForeignSource,
    FolderSource,
)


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


def is_problem_folder(folder: Path) -> bool:
    """Whether the folder says that it is a problem, as with a problem.yaml."""
    return ProblemFinder().source_of(folder) is not None


def is_installed(problem: Problem) -> bool:
    """Whether it lies inside the package, which is no place for a user's changes."""
    return problem.folder.absolute().is_relative_to(Path(__file__).parents[1])


class ProblemFinder:
    """Finds the problems of many solutions, and reads each folder only once."""

    def __init__(
        self, overrides: Overrides | None = None, guesses: bool = True, needs_tests: bool = True
    ) -> None:
        self._overrides = overrides or Overrides()
        needs_tests = needs_tests and not self._overrides.has_cases
        search = Search(self._overrides, guesses, needs_tests, self._load)
        self._sources = [source(search) for source in SOURCES]
        self._catalogue = Catalogue()

    def find(self, name: str | Path | None, solution: Path | None = None) -> Problem:
        for program in (self._overrides.checker, self._overrides.interactor):
            if program and solution and program.resolve() == solution.resolve():
                raise InputError("a solution cannot be its own checker or interactor", solution)
        if name is not None:
            return self._named(as_folder(Path(name)), solution)
        if solution is None:
            raise InputError("name the problem with -p")
        return self._solved_by(SolutionFile(solution))

    def source_of(self, folder: Path) -> MarkedSource | None:
        marked = (source for source in self._sources if isinstance(source, MarkedSource))
        return next((source for source in marked if source.recognises(folder)), None)

    def had_tests(self, solution: Path, deleted_in: Callable[[Path], list[Path]]) -> bool:
        """Whether its tests or its problem are among the files that are gone from some folder."""
        file = SolutionFile(solution)
        return any(source.had_tests(file, deleted_in) for source in self._sources)

    def _load(self, folder: Path, solution: Path | None) -> Problem:
        source = self.source_of(folder)
        assert source, f"{folder} is no problem"
        return source.load(folder, solution)

    def _named(self, name: Path, solution: Path | None) -> Problem:
        for folder in (name, *(each / name for each in self._catalogue.cases_folders(solution))):
            if source := self.source_of(folder):
                return source.load(folder, solution)
        if name.is_file():  # a solution, for the tests that are named after it
            if name.suffix.lower() in (".zip", ".kpp"):
                raise InputError("it is an archive; unpack it first", name)
            return self._solved_by(SolutionFile(name))
        if name.is_dir():
            for each in self._sources:
                if problem := each.load_unmarked(name, solution):
                    return problem
        hint = did_you_mean(name.name, self._catalogue.known(solution))
        raise InputError(f"there is no problem {name} in cases/ or among the shipped ones{hint}")

    def _solved_by(self, solution: SolutionFile) -> Problem:
        questions = (
            *(source.named_by for source in self._sources),
            *(source.around for source in self._sources),
            *(source.guess for source in self._sources),
            *(source.last_resort for source in self._sources),
        )
        return next(problem for ask in questions if (problem := ask(solution)))
