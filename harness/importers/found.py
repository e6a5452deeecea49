"""What a source was found to hold."""

from dataclasses import dataclass

from harness.interfaces.call.problem_file import CallProblem
from harness.model.problem import Case


@dataclass(frozen=True)
class Found:
    problem: CallProblem | None  # None for tests that come without a signature
    cases: tuple[Case, ...]
    warnings: tuple[str, ...] = ()
