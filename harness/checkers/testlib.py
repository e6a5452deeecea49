"""Asks a checker by testlib's protocol: `check INPUT OUTPUT ANSWER`, with a verdict by status."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from harness.checkers.program import (
    CheckerProcess,
    JudgingProgram,
    VerdictStatuses,
    build_judging_program,
    message_in,
)
from harness.model.content import Content
from harness.model.problem import Case
from harness.model.program import BuildOptions
from harness.model.protocols import Check
from harness.model.results import CheckResult

_POINTS = 7


def _describe_status(status: int) -> str:
    if status == _POINTS:
        return "it gives points, and scoring problems are not supported"
    return f"it exited with status {status}"


# It rejects a wrong answer, bad presentation, trailing output, and an early end.
_STATUSES = VerdictStatuses(accepting=(0,), rejecting=(1, 2, 4, 8), describe_other=_describe_status)


def build_testlib_program(path: Path, role: str, cleanup: ExitStack) -> JudgingProgram:
    return JudgingProgram(role, path, build_judging_program([path], role, cleanup), _STATUSES)


@dataclass(frozen=True)
class TestlibChecker:
    path: Path
    takes_answer: bool = True  # cph's checkers take only the input and the output

    @property
    def description(self) -> str:
        return f"by {self.path.name}"

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        program = build_testlib_program(self.path, "checker", cleanup)
        process = CheckerProcess(program, cleanup)

        def check(case: Case, actual: Content) -> CheckResult:
            files = process.files(case, actual)
            execution = process.run(files if self.takes_answer else files[:2])
            return CheckResult(program.rejection(case, execution, message_in(execution.output)))

        return check
