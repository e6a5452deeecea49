"""Runs a solution against an interactor, and decides whose fault the ending is.

The order is that of the ICPC's own tools: a failure of the interactor; its rejection of a
solution that still ran; the solution's limits and crashes; and last the interactor's verdict.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from harness.checkers import testlib
from harness.checkers.program import (
    CHECKER_LIMITS,
    breakdown,
    build_judging_program,
    failure,
    message_in,
)
from harness.interfaces.stdio import runner
from harness.languages.command import Command
from harness.model.content import Content
from harness.model.formatting import duration, shorten
from harness.model.problem import Case, Limits
from harness.model.protocols import Runner
from harness.model.results import Ending, Execution, Reply

_SHOWN_LINES = 12
_DEADLOCK = (
    "deadlock: it and the interactor both wait to read. Is a flush missing after its output?"
)


@dataclass(frozen=True)
class Interactor:
    path: Path
    build: Callable[[ExitStack], Command]
    # These words stand for files: {input}, {answer}, {output}, and the folder {feedback}.
    arguments: Callable[[Case], Sequence[str]]
    accepting: Sequence[int]  # exit statuses
    rejecting: Sequence[int]
    limits: Limits = CHECKER_LIMITS


def testlib_interactor(path: Path) -> Interactor:
    return Interactor(
        path,
        build=lambda cleanup: build_judging_program([path], "interactor", cleanup),
        arguments=lambda case: ["{input}", "{output}", "{answer}"],
        accepting=testlib.ACCEPTING,
        rejecting=testlib.REJECTING,
    )


class InteractiveRunner:
    """Runs a built solution against an interactor."""

    def __init__(
        self, solution: Command, interactor: Interactor, limits: Limits, cleanup: ExitStack
    ) -> None:
        self._solution = solution
        self._interactor = interactor
        self._command = interactor.build(cleanup)
        self._seconds = limits.seconds
        # Its time grows with the solution's questions. Past this, those are taken to be too many.
        self._talking_seconds = 3 * limits.seconds + 5
        seconds = interactor.limits.seconds + self._talking_seconds
        self._interactor_limits = replace(interactor.limits, seconds=seconds)

    def runner(self, setup: Callable[[Case], runner.Setup]) -> Runner:
        def request(case: Case) -> bytes:
            return runner.encode_request(
                case,
                setup(case),
                answer=runner.source_of(case.answer or Content()),
                interactor_arguments=list(self._interactor.arguments(case)),
            )

        settings = {
            "command": list(self._command.words),
            "environment": dict(self._command.environment),
            "limits_own_memory": self._command.limits_own_memory,
            "talking_seconds": self._talking_seconds,
            "accepting": list(self._interactor.accepting),
            "seconds": self._interactor_limits.seconds,
            "memory_bytes": self._interactor_limits.memory_bytes,
        }
        launcher = "interactive_launcher:InteractiveLauncher"
        program = runner.program_of(self._solution, launcher, {"interactor": settings})
        return Runner(program, request, self._read_reply, self._solution.warnings)

    def _read_reply(self, case: Case, execution: Execution) -> Reply:
        facts = execution.payload
        reply = runner.reply_of(self._solution, execution)  # a CE comes before all else
        theirs = Execution(**facts["interactor"])
        message = message_in(facts["message"].decode(errors="replace") or theirs.output)
        is_rejected = self._is_rejected(case, theirs, message)
        details = [("conversation", _transcript(facts["turns"]))]
        reason = message or "the interactor rejects it"
        if is_rejected and facts["interactor_was_first"]:
            reply = replace(reply, ending=Ending.REJECTED, message=reason, trace="")
        elif facts["is_deadlocked"] or self._timed_out_waiting(execution):
            reply = replace(reply, ending=Ending.STUCK, message=_DEADLOCK)
        elif facts["is_endless"]:
            cause = f"still asking after {duration(self._talking_seconds)} of the interactor's time"
            reply = replace(reply, ending=Ending.STUCK, message=cause)
        elif is_rejected and reply.ending is Ending.ANSWERED:
            reply = replace(reply, ending=Ending.BAD_ANSWER, message=reason)
        elif message:
            details.append(("interactor", message))
        if reply.ending is Ending.ANSWERED and reply.answer is None:
            reply = replace(reply, answer=Content())
        return replace(reply, details=tuple(details))

    def _is_rejected(self, case: Case, execution: Execution, message: str) -> bool:
        """Reads the interactor's verdict. Raises InputError if it gave none."""
        interactor, status = self._interactor, execution.exit_status
        cause = breakdown(self._command, execution, self._interactor_limits)
        if not cause and status not in (*interactor.accepting, *interactor.rejecting):
            cause = testlib.unexpected_status(status, message)
        if cause:
            raise failure("interactor", interactor.path, case, cause)
        return status in interactor.rejecting

    def _timed_out_waiting(self, execution: Execution) -> bool:
        """Whether it looks like a deadlock that the server could not be sure of."""
        is_mostly_asleep = execution.asleep_seconds > execution.cpu_seconds
        is_late = execution.seconds > self._seconds
        return is_late and is_mostly_asleep and execution.payload["may_be_deadlocked"]


def _transcript(turns: Sequence[tuple[bool, bytes]]) -> str:
    """Shows the last lines of a conversation, each with its speaker."""
    lines = []
    for is_solution, chunks in groupby(turns, key=lambda turn: turn[0]):
        speaker = "solution:  " if is_solution else "interactor:"
        text = b"".join(chunk for _, chunk in chunks).decode(errors="replace")
        lines += [f"{speaker} {shorten(line, 50)}" for line in text.splitlines()]
    if len(lines) > _SHOWN_LINES:
        lines[:-_SHOWN_LINES] = ["..."]
    return "\n".join(lines) or "(nothing was said)"
