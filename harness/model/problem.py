"""A problem and its cases."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from harness.model.content import as_plain

if TYPE_CHECKING:
    from harness.model.filing import Filing
    from harness.model.protocols import Checker, Interface

MB = 1 << 20


class Limits(NamedTuple):
    seconds: float = 2.0
    memory_bytes: int = 256 * MB
    output_bytes: int = 64 * MB


class Tolerance(NamedTuple):
    absolute: float = 1e-9
    relative: float = 1e-9


class Overrides(NamedTuple):
    """What a command line sets in place of the problem's own keys."""

    tolerance: Tolerance | None = None
    checker: Path | None = None
    interactor: Path | None = None
    ignores_case: bool = False
    has_time_limit: bool = False  # so a problem that states none need not warn of that
    has_cases: bool = False  # so a program needs no tests of its own


@dataclass(frozen=True)
class Problem:
    """A problem. Its interface and checker are chosen once, when it is loaded."""

    name: str
    folder: Path
    interface: "Interface"
    checker: "Checker"
    limits: Limits = Limits()
    note: str = ""
    note_is_about: frozenset[str] = frozenset()  # it shows only if these cases were all judged
    warnings: tuple[str, ...] = ()  # shown with every run, such as an input with no answer
    advice: Mapping[str, str] = field(default_factory=dict)  # shown with a verdict, by verdict
    own_programs: tuple[Path, ...] = ()  # files and folders that hold no one's solution
    # Reads the solutions that it files by verdict. None: those of its solutions/ folder.
    read_filing: "Callable[[], Filing] | None" = None


@dataclass(frozen=True, slots=True)
class Case:
    """An input and its right answer. The problem's interface says what those are."""

    name: str
    input: Any
    answer: Any = None  # None where it is not known
    group: str = ""  # its row in the summary table, and the start of its id
    note: str = ""
    line: int = 0

    @property
    def id(self) -> str:
        return f"{self.group}/{self.name}" if self.group else self.name

    @property
    def args(self) -> tuple[Any, ...]:
        """The input as the library's call() takes it."""
        return self.input if isinstance(self.input, tuple) else (as_plain(self.input),)

    @property
    def expected(self) -> Any:
        """The answer as the library's call() returns it."""
        return as_plain(self.answer)
