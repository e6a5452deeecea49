"""What the finder asks of each source of problems."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from harness.files.text import read_bytes
from harness.model.case import Tolerance
from harness.problem import Problem

MOST_KEPT = 400  # problems or folders in a source's cache, which bounds a large repository's memory


class Overrides(NamedTuple):
    """What a command line sets in place of the problem's own keys."""

    tolerance: Tolerance | None = None
    checker: Path | None = None
    interactor: Path | None = None
    ignores_case: bool = False
    has_time_limit: bool = False  # so a problem that states none need not warn of that
    has_cases: bool = False  # so a program needs no tests of its own
    jobs: int | None = None  # for a problem that generates its tests; None: all cores


class Search(NamedTuple):
    """What all sources share while a finder lasts."""

    overrides: Overrides
    guesses: bool  # whether to take a misspelt class, or the loose tests of a crowded folder
    needs_tests: bool  # if not, a solution that has none gets a problem that has none
    load: Callable[[Path, Path | None], Problem]  # of a folder, by whichever source recognises it


class SolutionFile:
    """A file whose problem is wanted. It is read once, however many sources look at it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def text(self) -> str:
        """The source, well enough to find names in it, even in UTF-16."""
        data = read_bytes(self.path).replace(b"\0", b"").replace(b"\r", b"\n")
        return data.decode(errors="ignore")


class Source:
    """One kind of place that holds problems. It builds nothing, and runs no solution.

    For a solution, the finder asks every source `named_by`, then every source `around`, then
    `guess`, then `last_resort`. Of these, a source overrides those that it has an answer to.
    """

    def __init__(self, search: Search) -> None:
        self.search = search

    def load_unmarked(self, folder: Path, solution: Path | None) -> Problem | None:
        """Loads a folder that the user has named, and that no source recognises."""
        return None

    def named_by(self, solution: SolutionFile) -> Problem | None:
        """Finds the problem that the solution's own text names."""
        return None

    def around(self, solution: SolutionFile) -> Problem | None:
        """Finds the problem that the solution lies in, or beside."""
        return None

    def guess(self, solution: SolutionFile) -> Problem | None:
        """Finds a problem on weaker evidence."""
        return None

    def last_resort(self, solution: SolutionFile) -> Problem | None:
        """For a file of its kind, gives a problem with no tests, or raises NoProblem to say why."""
        return None

    def had_tests(self, solution: SolutionFile, deleted_in: Callable[[Path], list[Path]]) -> bool:
        """Whether the solution's tests are among the files that are gone from some folder."""
        return False


class MarkedSource(Source, ABC):
    """A source whose problems are folders that say what they are, as with a problem.yaml."""

    @abstractmethod
    def recognises(self, folder: Path) -> bool:
        """Whether the folder says that it is a problem of this kind."""

    @abstractmethod
    def load(self, folder: Path, solution: Path | None) -> Problem:
        """Loads a folder that it recognises."""
