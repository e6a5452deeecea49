"""Asks a legacy package's own grader: lines of `VERDICT SCORE` in, and one such line out."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from harness.checkers.numbers import number_in
from harness.errors import InputError
from harness.execution.exit_status import describe_exit
from harness.execution.tools import Tools
from harness.model.content import Content
from harness.model.formatting import show
from harness.model.results import Verdict
from harness.programs.judging import breakdown, message_in
from harness.scoring.groups import Grader, Mark
from harness.sources.icpc import programs
from harness.sources.icpc.settings import PackageSettings

# A grader is told of four verdicts only.
_CODES = {Verdict.RE: "RTE", Verdict.MLE: "RTE", Verdict.OLE: "WA"}
_VERDICTS = {"RTE": Verdict.RE} | {
    code: Verdict(code) for code in ("AC", "WA", "TLE", "MLE", "OLE")
}
_PARTED_STREAMS = ("/bin/sh", "-c", 'exec "$@" >grade', "sh")  # standard error is for debugging


def custom_grader(settings: PackageSettings, flags: Sequence[str], group: str) -> Grader:
    """Makes a group's grader. The program is built and run only once it is asked."""
    found = programs.programs_in(settings.folder / "graders")
    if len(found) != 1:
        raise InputError(f"grading: custom needs one program in graders/, not {len(found)}")

    @cache
    def ask(lines: str) -> Mark:
        try:
            return _mark_in(_output_of(found[0], settings, flags, lines))
        except ValueError as error:
            raise InputError(f"the grader failed on {group or 'data'}: {error}", found[0]) from None

    return lambda marks: ask(
        "".join(f"{_CODES.get(verdict, verdict)} {score}\n" for verdict, score in marks)
    )


def _output_of(path: Path, settings: PackageSettings, flags: Sequence[str], lines: str) -> str:
    """Raises ValueError if the grader fails."""
    with ExitStack() as cleanup:
        command = programs.build_own_program(path, "grader", settings, cleanup)
        tools = Tools(cleanup, command.environment, settings.validator_limits)
        (marks := tools.scratch / "marks").write_text(lines)
        execution = tools.run([*_PARTED_STREAMS, *command.words, *flags], tools.scratch, marks)
        if cause := breakdown(command, execution, settings.validator_limits):
            raise ValueError(cause)
        if status := execution.exit_status:
            raise ValueError(f"{describe_exit(status)}\n{message_in(execution.output)}".strip())
        return Content(path=tools.scratch / "grade").text(1000)


def _mark_in(output: str) -> Mark:
    words = output.split()
    score = number_in(words[1].encode()) if len(words) == 2 and words[0] in _VERDICTS else None
    if score is None or not math.isfinite(score):
        raise ValueError(f"it printed {show(output.strip(), 60)}, and not a verdict and a score")
    return Mark(_VERDICTS[words[0]], score)
