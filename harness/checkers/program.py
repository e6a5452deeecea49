"""Builds and runs a problem's own programs. Their failures are the problem's, never a verdict."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from harness.errors import CompileError, InputError
from harness.execution.exit_status import describe_exit
from harness.execution.tools import Tools
from harness.languages.command import Command
from harness.languages.table import build_command
from harness.model.content import Content
from harness.model.formatting import duration, megabytes, shorten
from harness.model.problem import MB, Case, Limits
from harness.model.program import BuildOptions
from harness.model.results import Execution

CHECKER_LIMITS = Limits(seconds=20, memory_bytes=2048 * MB)
_CRASH_REPORT = re.compile(r"^goroutine \d+ \[|^Node\.js v\d|^ +at .*\(node:", re.MULTILINE)


def build_judging_program(sources: Sequence[Path], role: str, cleanup: ExitStack) -> Command:
    """Builds a checker or an interactor. The solution's --python and --debug are not for it."""
    if not sources[0].is_file():
        raise InputError(f"there is no such {role}", sources[0])
    try:
        return build_command(sources, CHECKER_LIMITS, BuildOptions(), cleanup)
    except CompileError as error:
        raise InputError(f"the {role} does not compile:\n{error}", sources[0]) from None


def breakdown(command: Command, execution: Execution, limits: Limits = CHECKER_LIMITS) -> str:
    """Says how such a program broke down, if it did.

    An uncaught exception ends Python, Java, Node and Go with status 1 or 2: that is no WA.
    """
    if execution.seconds > limits.seconds:
        return f"it took over {duration(limits.seconds)}"
    if execution.memory_bytes > limits.memory_bytes:
        return f"it used over {megabytes(limits.memory_bytes)}"
    if execution.output_bytes > limits.output_bytes:
        return f"it printed over {megabytes(limits.output_bytes)}"
    try:
        diagnosis = command.diagnose(execution) if execution.exit_status else None
    except CompileError as error:
        return f"it does not compile:\n{error}"
    if diagnosis and diagnosis.message:
        return f"{diagnosis.message}\n{diagnosis.trace}".rstrip()
    if execution.exit_status and _CRASH_REPORT.search(execution.output):
        return message_in(execution.output)
    return describe_exit(execution.exit_status) if execution.exit_status < 0 else ""


def failure(role: str, path: Path, case: Case, cause: str) -> InputError:
    return InputError(f"the {role} failed on {case.id}: {cause}", path)


def message_in(text: str) -> str:
    return shorten(text.strip(), 1000)


class CheckerProcess:
    """Runs a built checker, once for each answer, under limits of its own."""

    def __init__(
        self, command: Command, path: Path, cleanup: ExitStack, limits: Limits = CHECKER_LIMITS
    ) -> None:
        self._command = command
        self._path = path
        self._limits = limits
        self._tools = Tools(cleanup, command.environment, limits)

    @property
    def scratch(self) -> Path:
        return self._tools.scratch

    def files(self, case: Case, actual: Content) -> tuple[Path, Path, Path]:
        """Returns the input, the solution's output and the answer, as files."""
        return (
            case.input.as_file(self.scratch / "input"),
            actual.as_file(self.scratch / "output"),
            (case.answer or Content()).as_file(self.scratch / "answer"),
        )

    def run(
        self, case: Case, arguments: Sequence[str | Path], input: Path | None = None
    ) -> Execution:
        """Raises InputError if the checker crashes or passes a limit."""
        execution = self._tools.run([*self._command.words, *arguments], self.scratch, input)
        if cause := breakdown(self._command, execution, self._limits):
            raise failure("checker", self._path, case, cause)
        return execution
