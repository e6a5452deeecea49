"""Builds and runs a problem's own programs. Their failures are the problem's, never a verdict."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from harness.errors import CompileError, InputError
from harness.execution.exit_status import describe_exit
from harness.execution.tools import Tools
from harness.languages.build import build_command
from harness.languages.command import Command
from harness.model.case import Case, Limits
from harness.model.content import Content
from harness.model.formatting import MB, duration, megabytes, shorten
from harness.model.program import BuildOptions
from harness.model.results import Execution

CHECKER_LIMITS = Limits(seconds=20, memory_bytes=2048 * MB)
_CRASH_REPORT = re.compile(r"^goroutine \d+ \[|^Node\.js v\d|^ +at .*\(node:", re.MULTILINE)
# What Java, Kotlin, Python, Rust and Ruby print where a thread or a task dies, and no other.
_LOST_WORK = re.compile(
    r"^Exception in thread |^Task exception was never retrieved|coroutine '.*' was never awaited"
    r"|^thread '.*panicked at|^#<Thread:.* terminated with exception",
    re.MULTILINE,
)
# What a program prints that catches every exception, shows it, and ends as if all were well.
_CAUGHT_TRACE = re.compile(
    r"^Traceback \(most recent call last\):|^[\w.$]*(Error|Exception)\b.*\n\s+at ", re.MULTILINE
)
_PYTHON_HOST = Path(__file__).with_name("script_host.py")
_HIGHEST_CRASH_STATUS = 2  # an uncaught exception ends Python, Java, Node and Go with 1 or 2


def build_judging_program(sources: Sequence[Path], role: str, cleanup: ExitStack) -> Command:
    """Builds a checker or an interactor. The solution's --python and --debug are not for it."""
    if not sources[0].is_file():
        raise InputError(f"there is no such {role}", sources[0])
    try:
        return build_command(sources, CHECKER_LIMITS, BuildOptions(), cleanup)
    except CompileError as error:
        raise InputError(f"the {role} does not compile:\n{error}", sources[0]) from None


def hosted(command: Command, accepting_status: int) -> Command:
    """Has a Python script run by script_host.py. Any other command stays as it is."""
    if not command.script:
        return command
    *interpreter, script = command.words
    return command._replace(words=(*interpreter, str(_PYTHON_HOST), str(accepting_status), script))


def breakdown(command: Command, execution: Execution, limits: Limits = CHECKER_LIMITS) -> str:
    """Says how such a program broke down, if it did: by a limit, a signal or an exception."""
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


def _report_in(output: str, sign: re.Pattern[str]) -> str:
    """Returns the output from the line on which the sign first stands, if it does."""
    found = sign.search(output)
    return message_in(output[output.rfind("\n", 0, found.start()) + 1 :]) if found else ""


def message_in(text: str) -> str:
    return shorten(text.strip(), 1000)


@dataclass(frozen=True)
class VerdictStatuses:
    """The exit statuses by which a program gives its verdict."""

    accepting: tuple[int, ...]
    rejecting: tuple[int, ...]
    describe_other: Callable[[int], str]
    # Whether it gave a score in place of a verdict, as its status and its prints tell.
    gave_score: Callable[[Execution], bool] = lambda execution: False


@dataclass(frozen=True)
class JudgingProgram:
    """A built checker, validator or interactor."""

    role: str
    path: Path
    command: Command
    statuses: VerdictStatuses
    limits: Limits = CHECKER_LIMITS
    rejects_by_failing: bool = False  # as cph's checkers do, most often by an assertion

    def rejection(self, case: Case, execution: Execution, message: str) -> str:
        """Returns why it rejects the solution, if it does. Raises InputError if it failed."""
        status, statuses = execution.exit_status, self.statuses
        gave_score = statuses.gave_score(execution)
        is_verdict = gave_score or status in (*statuses.accepting, *statuses.rejecting)
        if is_verdict and status > _HIGHEST_CRASH_STATUS:  # a trace that it printed is no crash
            execution = execution._replace(exit_status=0)
        cause = breakdown(self.command, execution, self.limits)
        cause = cause or _report_in(execution.output, _LOST_WORK)
        if not cause and status == 0:
            cause = _report_in(execution.output, _CAUGHT_TRACE)
        if not cause and not is_verdict:
            cause = statuses.describe_other(status) + (f": {message}" if message else "")
        if cause and self.rejects_by_failing:
            return f"the {self.role} failed: {cause}"
        if cause:
            raise InputError(f"the {self.role} failed on {case.id}: {cause}", self.path)
        if gave_score:
            return f"the {self.role} gives a score, and only a plain acceptance is AC: {message}"
        if status in statuses.accepting:
            return ""
        return message or f"the {self.role} rejects it, and does not say why"


class CheckerProcess:
    """Runs a checker or a validator, once for each answer, under its own limits."""

    def __init__(self, program: JudgingProgram, cleanup: ExitStack) -> None:
        self.program = program
        self._tools = Tools(cleanup, program.command.environment, program.limits)

    @property
    def scratch(self) -> Path:
        return self._tools.scratch

    def files(self, case: Case, actual: Content) -> tuple[Path, Path, Path]:
        """Returns the input, the solution's output and the answer, as files that it may spoil."""
        return (
            case.input.as_file(self.scratch / "input"),
            actual.as_file(self.scratch / "output"),
            (case.answer or Content()).as_file(self.scratch / "answer"),
        )

    def run(self, arguments: Sequence[str | Path], input: Path | None = None) -> Execution:
        return self._tools.run([*self.program.command.words, *arguments], self.scratch, input)
