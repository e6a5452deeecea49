"""What a report says of one file, when many are judged or checked."""

from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from harness.model.results import Run


class Status(Enum):
    """In the order in which a table lists them."""

    FAILED = auto()
    ERROR = auto()  # it could not be judged, for a fault of its problem or a missing compiler
    INTERRUPTED = auto()
    PASSED = auto()
    SKIPPED = auto()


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


def exit_status(statuses: Iterable[Status]) -> int:
    """An interruption outranks an error, and an error outranks a failure."""
    codes = {Status.INTERRUPTED: 130, Status.ERROR: 2, Status.FAILED: 1}
    return max((codes.get(status, 0) for status in statuses), default=0)


def _first_error(messages: str) -> str:
    """A compiler may open with lines that only say where it is."""
    lines = messages.split("\n")
    return next((line for line in lines if "error" in line.lower()), lines[0])
