"""What became of one solution, of one file among many, and of the whole command."""

from collections.abc import Iterable
from enum import Enum, IntEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from harness.errors import InputError
from harness.model.results import CaseResult, Verdict
from harness.problem import Problem

if TYPE_CHECKING:
    from harness.scoring.groups import Scorecard


class Run(NamedTuple):
    """One solution on one problem."""

    problem: Problem
    solution: Path
    language: str
    results: tuple[CaseResult, ...]  # in case order
    planned: int  # more than were judged, if the run stopped early
    compile_error: str | None = None
    interrupted: bool = False
    warnings: str = ""  # of the compiler
    problem_error: InputError | None = None  # a fault of the problem, which ended the run
    scorecard: "Scorecard | None" = None  # if the problem has scores

    @property
    def note(self) -> str:
        """The problem's note, if the cases that it is about were judged."""
        judged = {result.case.id for result in self.results}
        return self.problem.note if self.problem.note_is_about <= judged else ""

    @property
    def failures(self) -> list[CaseResult]:
        return [result for result in self.results if not result.passed]

    @property
    def verdict(self) -> Verdict | None:
        """That of the first failing case. None if the run stopped before it was settled."""
        if self.compile_error is not None:
            return Verdict.CE
        if failures := self.failures:
            return failures[0].verdict
        if self.scorecard and self.scorecard.total.verdict not in (None, Verdict.AC):
            return self.scorecard.total.verdict  # a grader may reject right answers
        return Verdict.AC if 0 < len(self.results) == self.planned else None

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.AC

    def graded(self) -> "Run":
        """Adds the scorecard, if the problem has scores. A fault in grading is the problem's."""
        if not (scoring := self.problem.scoring):
            return self
        if self.compile_error is not None:
            return self._replace(scorecard=scoring.grade_uncompiled())
        try:
            return self._replace(scorecard=scoring.grade(self.results))
        except InputError as error:
            fault = self.problem_error or error
            return self._replace(scorecard=scoring.grade(()), problem_error=fault)


class Status(Enum):
    """What became of a file. The members are in the order in which a table lists them."""

    FAILED = auto()
    ERROR = auto()  # it could not be judged, for a fault of its problem or a missing compiler
    INTERRUPTED = auto()
    PASSED = auto()
    SKIPPED = auto()


class Outcome(IntEnum):
    """How a command ended. Where several apply, the greatest counts."""

    SUCCESS = auto()
    FAILURE = auto()  # of a solution or a check
    BAD_INPUT = auto()  # the call or a file is wrong, or a compiler is missing
    JUDGE_FAILURE = auto()
    INTERRUPTED = auto()

    @staticmethod
    def of(passed: bool, interrupted: bool = False) -> "Outcome":
        if interrupted:
            return Outcome.INTERRUPTED
        return Outcome.SUCCESS if passed else Outcome.FAILURE


class Entry(NamedTuple):
    """A solution that was judged or passed over, or one of the checks of `verify`."""

    path: Path  # the solution, or else the file or folder that was checked
    status: Status
    detail: str = ""  # why it has that status
    problem: str = ""  # its name, where it is known
    run: Run | None = None
    check: str = ""  # the subject of a check, which may pass on a run that fails as it should
    warnings: tuple[str, ...] = ()  # of the problem
    culprit: str = ""  # the id of the failed case that a check rests on


def entry_of(run: Run) -> Entry:
    """Makes the entry of a solution that has to pass."""
    status, detail = Status.PASSED, ""
    if run.problem_error:
        status, detail = Status.ERROR, str(run.problem_error)
    elif run.compile_error is not None:
        status, detail = Status.FAILED, _first_error(run.compile_error)
    elif failures := run.failures:
        status, detail = Status.FAILED, f"{failures[0].case.id}: {failures[0].reason}"
    elif run.verdict and not run.passed:
        status, detail = Status.FAILED, f"the problem's grader gives {run.verdict}"
    elif not run.passed:
        status, detail = Status.INTERRUPTED, "interrupted"
    problem = run.problem
    return Entry(run.solution, status, detail, problem.name, run, warnings=problem.warnings)


def outcome_of(statuses: Iterable[Status]) -> Outcome:
    """The outcome of a command whose entries have these statuses."""
    outcomes = {
        Status.FAILED: Outcome.FAILURE,
        Status.ERROR: Outcome.BAD_INPUT,
        Status.INTERRUPTED: Outcome.INTERRUPTED,
    }
    return max((outcomes[each] for each in statuses if each in outcomes), default=Outcome.SUCCESS)


def _first_error(messages: str) -> str:
    """Picks the first line that states an error, as those before it may only give a place."""
    lines = messages.split("\n")
    return next((line for line in lines if "error" in line.lower()), lines[0])
