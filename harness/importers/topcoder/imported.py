"""The problem and the cases that one source holds."""

from dataclasses import dataclass

from harness.model.case import Case
from harness.sources.classes.problem_file import CallProblem


@dataclass(frozen=True)
class Imported:
    problem: CallProblem | None  # None for tests that come without a signature
    cases: tuple[Case, ...]
    warnings: tuple[str, ...] = ()
    statement: str = ""  # in Markdown
