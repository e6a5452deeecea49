"""Asks a checker by testlib's protocol: `check INPUT OUTPUT ANSWER`, with a verdict by status."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from harness.checkers.program import CheckerProcess, build_judging_program, failure, message_in
from harness.model.content import Content
from harness.model.problem import Case
from harness.model.program import BuildOptions
from harness.model.protocols import Check
from harness.model.results import CheckResult

ACCEPTING = (0,)
REJECTING = (1, 2, 4, 8)  # a wrong answer, bad presentation, trailing output, an early end
_POINTS = 7


@dataclass(frozen=True)
class TestlibChecker:
    path: Path
    takes_answer: bool = True  # cph's checkers take only the input and the output

    @property
    def description(self) -> str:
        return f"by {self.path.name}"

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        command = build_judging_program([self.path], "checker", cleanup)
        process = CheckerProcess(command, self.path, cleanup)

        def check(case: Case, actual: Content) -> CheckResult:
            files = process.files(case, actual)
            execution = process.run(case, files if self.takes_answer else files[:2])
            status, message = execution.exit_status, message_in(execution.output)
            if status in ACCEPTING:
                return CheckResult()
            if status in REJECTING:
                return CheckResult(message or f"{self.path.name} rejects this output")
            raise failure("checker", self.path, case, unexpected_status(status, message))

        return check


def unexpected_status(status: int, message: str) -> str:
    if status == _POINTS:
        return "it gives points, and scoring problems are not supported"
    return f"it exited with status {status}" + (f": {message}" if message else "")
