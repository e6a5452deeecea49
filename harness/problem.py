"""A problem, and the parts that it is put together from.

A source (see `sources/`) chooses each part once, when it loads the problem. Nothing after that
asks where the problem came from, or what its inputs and answers are.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from harness.model.case import Case, Limits, matching
from harness.model.checking import Checker
from harness.model.filing import Filing
from harness.model.program import BuildOptions, Runner
from harness.model.results import Field

if TYPE_CHECKING:  # a plain run never needs these, and they are slow to import
    from harness.inputs.space import InputSpace
    from harness.model.launch import Launch
    from harness.programs.validators import InputValidator
    from harness.scoring.groups import Scoring


class Interface(Protocol):
    """How a solution is asked for an answer."""

    @property
    def name(self) -> str:
        """As the JSON report spells it."""

    def build(
        self, solution: Path, limits: Limits, options: BuildOptions, cleanup: ExitStack
    ) -> Runner:
        """Raises CompileError, or InputError if the tools are missing."""

    def launch(
        self,
        solution: Path,
        case: Case,
        folder: Path,
        limits: Limits,
        options: BuildOptions,
        cleanup: ExitStack,
    ) -> "Launch":
        """Builds the solution, and lays out one case to run in the foreground in this folder."""

    def retain(self, answer: Any, whole: bool) -> Any:
        """Returns a checked answer in a form that outlasts its run, and may shorten it."""

    def skeleton(self, language: str) -> str:
        """A solution that compiles, with the body left to write."""


class Values(Protocol):
    """What an input and an answer are: how they are shown, read, sized and compared."""

    def input_fields(self, case: Case, width: int) -> list[Field]:
        """Shows an input, with each text cut to about this many characters."""

    def show_answer(self, answer: Any, width: int) -> str: ...

    def answer_text(self, answer: Any) -> bytes:
        """The whole answer, as `cpjudge call` prints it."""

    def json_fields(self, case: Case, actual: Any) -> dict[str, Any]:
        """The keys of the JSON report that hold the input and the two answers."""

    def input_size(self, case: Case) -> tuple[float, ...]:
        """A key that sorts small inputs first."""

    def same_answers(self, first: Any, second: Any) -> bool: ...

    def read_input(self, words: Sequence[str]) -> Any:
        """Reads an input from the words of a command line."""

    def read_answer(self, word: str) -> Any:
        """Reads an answer from one word of a command line."""

    def input_words(self, input: Any) -> list[str]:
        """The reverse of read_input."""

    def checked_input(self, args: Sequence[object]) -> Any:
        """Makes an input from the arguments of the library's call()."""


class GeneratedCases(Protocol):
    """Where and how `generate` keeps a problem's cases."""

    @property
    def default_path(self) -> Path: ...

    def groups(self) -> set[str]:
        """The groups of the problem's own cases that generate wrote."""

    def command_behind(self, path: Path) -> str | None:
        """The command that would bring back what the path holds; None if it holds nothing.

        Raises InputError if no command would, so that nobody's work is overwritten.
        """

    def text(self, cases: Sequence[Case], command: str, source: str) -> bytes:
        """The cases for standard output. `source` names the program that gave the answers."""

    def write(self, path: Path, cases: Sequence[Case], command: str, source: str) -> None: ...


class CaseStore(Protocol):
    """Where a problem's cases are kept."""

    @property
    def needs_answers(self) -> bool:
        """Whether a case is of no use without an answer. An interactor needs none."""

    def load(self, paths: Sequence[Path]) -> list[Case]:
        """Reads the cases at these paths, or else the problem's own. Never an empty list."""

    def files(self) -> list[Path]:
        """Lists the problem's files and folders that a verdict depends on."""

    def own_path(self) -> Path:
        """Where the user's own cases are saved, so that a plain run judges them."""

    def check_can_save(self, path: Path) -> None:
        """Fails now if `save` would fail later."""

    def save(self, case: Case, path: Path) -> str:
        """Adds a case under the first free name such as NAME-1, and says what was done."""

    def generated(self) -> GeneratedCases: ...


class InputRules(Protocol):
    """Which inputs are legal."""

    @property
    def are_stated(self) -> bool:
        """Whether `violation` checks anything."""

    def violation(self, input: Any) -> str | None:
        """Says why the problem does not allow this input, if it does not."""

    def validators(self) -> "Sequence[InputValidator]":
        """The programs that know which inputs are legal. Nothing is built yet."""

    def space(self) -> "InputSpace":
        """The legal inputs, to draw from and to shrink within."""


class Problem(NamedTuple):
    name: str
    title: str  # its name in headings
    folder: Path
    interface: Interface
    values: Values
    cases: CaseStore
    inputs: InputRules
    checker: Checker
    filing: Callable[[], Filing]  # reads its reference, and the solutions filed by verdict
    limits: Limits = Limits()
    assumes_limits: bool = False  # nothing states a time limit, so the judge's may be longer
    note: str = ""
    note_is_about: frozenset[str] = frozenset()  # it shows only if these cases were all judged
    warnings: tuple[str, ...] = ()  # shown with every run, such as an input with no answer
    advice: Mapping[str, str] = MappingProxyType({})  # shown with a verdict, by verdict
    own_programs: tuple[Path, ...] = ()  # files and folders that hold no one's solution
    class_name: str = ""  # that a solution must have, if it is a class
    statement: Callable[[], str] | None = None  # as Markdown, where no file holds it so
    scoring: "Scoring | None" = None  # None where a solution only passes or fails

    def chosen_cases(self, paths: Sequence[Path] = (), pattern: str | None = None) -> list[Case]:
        """Reads the cases at these paths, or else its own, that match the pattern of -k."""
        cases = self.cases.load(paths)
        return matching(cases, pattern) if pattern else cases
