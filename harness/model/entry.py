"""What became of one file, when many are judged or checked, and of the whole command."""

from collections.abc import Iterable
from enum import Enum, IntEnum, auto
from pathlib import Path
from typing import NamedTuple

from harness.model.results import Run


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


def entry_of(run: Run) -> Entry:
    """Makes the entry of a solution that has to pass."""
    status, detail = Status.PASSED, ""
    if run.problem_error:
        status, detail = Status.ERROR, str(run.problem_error)
    elif run.compile_error is not None:
        status, detail = Status.FAILED, _first_error(run.compile_error)
    elif failures := run.failures:
        status, detail = Status.FAILED, f"{failures[0].case.id}: {failures[0].reason}"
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
