"""The problem and the cases that one source holds."""

from dataclasses import dataclass

from harness.interfaces.call.problem_file import CallProblem
from harness.model.problem import Case


@dataclass(frozen=True)
class Imported:
    problem: CallProblem | None  # None for tests that come without a signature
    cases: tuple[Case, ...]
    warnings: tuple[str, ...] = ()
    statement: str = ""  # in Markdown
