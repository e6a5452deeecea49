"""What the rest of the judge may ask of a problem's interface and of its checker."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from harness.model.problem import Case, Limits
from harness.model.program import BuildOptions, Program
from harness.model.results import CheckResult, Execution, Field, Reply

if TYPE_CHECKING:
    from harness.inputs.space import InputSpace
    from harness.model.launch import Launch

# Takes a case and a solution's answer. Raises InputError where the checker itself fails.
Check = Callable[[Case, Any], CheckResult]


class Checker(Protocol):
    @property
    def description(self) -> str:
        """A few words for the heading, such as "within 1e-9", or none."""

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        """Builds what the checker needs, which lasts until `cleanup` closes."""


class Runner(NamedTuple):
    """A built solution: its program, and how to ask it about a case."""

    program: Program
    request: Callable[[Case], bytes]
    reply: Callable[[Case, Execution], Reply]
    warnings: str = ""  # of the compiler, to show if a case fails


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


class Interface(Protocol):
    """How a solution is asked for an answer, and so what an input and an answer are."""

    @property
    def name(self) -> str:
        """As the JSON report spells it."""

    @property
    def title(self) -> str:
        """The problem's name in headings."""

    @property
    def has_constraints(self) -> bool:
        """Whether violation() checks anything."""

    @property
    def needs_answers(self) -> bool:
        """Whether a case is of no use without an answer. An interactor needs none."""

    # Running

    def load_cases(self, paths: Sequence[Path]) -> list[Case]:
        """Reads the cases at these paths, or else the problem's own. Never an empty list."""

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

    def files(self) -> list[Path]:
        """Lists the problem's files and folders that a verdict depends on."""

    # Describing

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

    # Making inputs, cases and solutions

    def read_input(self, words: Sequence[str]) -> Any:
        """Reads an input from the words of a command line."""

    def read_answer(self, word: str) -> Any:
        """Reads an answer from one word of a command line."""

    def input_words(self, input: Any) -> list[str]:
        """The reverse of read_input."""

    def checked_input(self, args: Sequence[object]) -> Any:
        """Makes an input from the arguments of the library's call()."""

    def violation(self, input: Any) -> str | None:
        """Says why the problem does not allow this input, if it does not."""

    def input_space(self) -> "InputSpace": ...

    def generated_cases(self) -> GeneratedCases: ...

    def own_cases_path(self) -> Path:
        """Where the user's own cases are saved, so that a plain run judges them."""

    def check_can_save(self, path: Path) -> None:
        """Fails now if save_case would fail later."""

    def save_case(self, case: Case, path: Path) -> str:
        """Adds a case under the first free name such as NAME-1, and says what was done."""

    def skeleton(self, language: str) -> str:
        """A solution that compiles, with the body left to write."""
