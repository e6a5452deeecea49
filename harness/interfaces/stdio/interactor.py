"""Runs a solution against an interactor, and decides whose fault the ending is.

The order is that of the ICPC's own tools: a failure of the interactor; its rejection of a
solution that still ran; the solution's limits and crashes; and last the interactor's verdict.
An interactor that breaks on the end of its input, once the solution has failed, is not to blame.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from textwrap import indent

from harness.checkers.icpc import MESSAGE_FILES, SCORE_FILES, credit_in
from harness.checkers.interaction import NOT_WRITTEN
from harness.checkers.testlib import build_testlib_program
from harness.errors import InputError
from harness.files.text import read_bytes
from harness.interfaces.stdio import runner
from harness.languages.command import Command
from harness.model.case import Case, Limits
from harness.model.content import Content
from harness.model.formatting import duration, shorten
from harness.model.program import Runner
from harness.model.results import Ending, Execution, Reply
from harness.programs.judging import JudgingProgram, message_in

_SHOWN_LINES = 12
_STANDSTILLS = {
    "reading": (
        "deadlock: it and the interactor both wait to read. Is a flush missing after its output?"
    ),
    "writing": "deadlock: it and the interactor both wait to write. It does not read the replies",
    "endless": "the conversation does not end: it was still asking after {}",
}


@dataclass(frozen=True)
class Interactor:
    build: Callable[[ExitStack], JudgingProgram]
    # These words stand for files: {input}, {answer}, {output}, and the folder {feedback}.
    arguments: Callable[[Case], Sequence[str]]
    may_write_output: bool = False
    limits_talk: bool = True  # what the solution says counts against its output limit

    def answer(self, output: Content | None) -> Content:
        """Returns what the checker gets, given the file {output} if there is one."""
        return output if output and self.may_write_output else NOT_WRITTEN


def testlib_interactor(path: Path) -> Interactor:
    # testlib.h creates the output file in any case, but only `tout` writes to it.
    source = read_bytes(path) if path.is_file() else b""
    ignores_output = b"registerInteraction" in source and not re.search(rb"\btout\b", source)
    return Interactor(
        build=lambda cleanup: build_testlib_program(path, "interactor", cleanup),
        arguments=lambda case: ["{input}", "{output}", "{answer}"],
        may_write_output=not ignores_output,
    )


class InteractiveRunner:
    """Runs a built solution against an interactor."""

    def __init__(
        self, solution: Command, interactor: Interactor, limits: Limits, cleanup: ExitStack
    ) -> None:
        self._solution = solution
        self._interactor = interactor
        self._seconds = limits.seconds
        # Its time grows with the solution's questions. Past this, those are taken to be too many.
        self._talking_seconds = 3 * limits.seconds + 5
        program = interactor.build(cleanup)
        seconds = program.limits.seconds + self._talking_seconds
        self._program = replace(program, limits=program.limits._replace(seconds=seconds))

    def runner(self, setup: Callable[[Case], runner.Setup]) -> Runner:
        def request(case: Case) -> bytes:
            return runner.encode_request(
                case,
                setup(case),
                answer=runner.source_of(case.answer or Content()),
                interactor_arguments=list(self._interactor.arguments(case)),
            )

        command, limits = self._program.command, self._program.limits
        settings = {
            "command": list(command.words),
            "environment": dict(command.environment),
            "limits_own_memory": command.limits_own_memory,
            "seconds": limits.seconds,
            "memory_bytes": limits.memory_bytes,
            "talking_seconds": self._talking_seconds,
            "limits_talk": self._interactor.limits_talk,
            "accepting": self._program.statuses.accepting,
            "message_files": MESSAGE_FILES,
            "score_files": SCORE_FILES,
        }
        launcher = "interactive_launcher:InteractiveLauncher"
        program = runner.program_of(self._solution, launcher, {"interactor": settings})
        return Runner(program, request, self._read_reply, self._solution.warnings)

    def _read_reply(self, case: Case, execution: Execution) -> Reply:
        facts = execution.payload
        reply = runner.reply_of(self._solution, execution)  # a CE comes before all else
        theirs = Execution(**facts["interactor"])
        message = message_in(facts["message"].decode(errors="replace") or theirs.output)
        transcript, standstill = _transcript(facts["turns"]), self._standstill(execution)
        details = [("conversation", transcript)]
        try:
            rejection = self._program.rejection(case, theirs, message)
        except InputError as error:
            met_early_end = standstill or facts["interactor_was_let_down"]
            if not met_early_end or theirs.seconds > self._program.limits.seconds:
                story = self._story(execution, reply, transcript)
                raise InputError(f"{error.cause}\n{story}", error.path) from None
            rejection = message = ""
        if rejection and facts["interactor_was_first"]:
            reply = reply._replace(ending=Ending.REJECTED, message=rejection, trace="")
        elif standstill:
            reply = reply._replace(ending=Ending.STUCK, message=standstill)
        elif rejection and reply.ending is Ending.ANSWERED:
            reply = reply._replace(ending=Ending.BAD_ANSWER, message=rejection)
        elif message:
            details.append(("interactor", message))
        if reply.ending is Ending.ANSWERED:
            reply = reply._replace(answer=self._interactor.answer(reply.answer))
        return reply._replace(details=tuple(details), credit=credit_in(facts["scores"]))

    def _story(self, execution: Execution, reply: Reply, transcript: str) -> str:
        """Tells what led up to a failure of the interactor."""
        story = f"The conversation ended:\n{indent(transcript, '  ')}"
        if execution.payload["interactor_was_first"]:
            return story
        is_late = execution.seconds > self._seconds
        ending = "over the time limit" if is_late else reply.message or "with status 0"
        return f"{story}\nThe solution had ended first ({ending}), which an interactor must expect."

    def _standstill(self, execution: Execution) -> str:
        """Says why the conversation would never have ended, if that is so."""
        facts = execution.payload
        if kind := facts["standstill"]:
            return _STANDSTILLS[kind].format(duration(execution.wall_seconds))
        # Where the server cannot see what each side waits for, a deadlock lasts to the limit.
        is_mostly_asleep = execution.asleep_seconds > execution.cpu_seconds
        if execution.seconds > self._seconds and is_mostly_asleep and facts["may_be_deadlocked"]:
            return _STANDSTILLS["reading"]
        return ""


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
