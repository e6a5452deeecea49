"""What `verify` found out about a problem."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from harness.model.results import Run


class Status(StrEnum):
    PASSED = "ok"
    FAILED = "FAIL"
    SKIPPED = "skip"


@dataclass(frozen=True)
class Finding:
    """One check. A solution passes by getting what it is filed under, which may be WA."""

    subject: str  # such as constraints, or wrong_answer/greedy.py
    path: Path  # the file to point at
    status: Status
    detail: str
    run: Run | None = None  # of a solution: the cases that it took to settle the check

    @property
    def slowest_seconds(self) -> float | None:
        results = self.run.results if self.run else ()
        return max((result.execution.seconds for result in results), default=None)


@dataclass(frozen=True)
class Verification:
    problem: str
    folder: Path
    findings: tuple[Finding, ...] = ()
    error: str | None = None  # why the problem could not be verified to the end
    time_limit: float | None = None  # in seconds, as stated or inferred
