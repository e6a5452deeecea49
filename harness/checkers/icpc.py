"""The output validators of ICPC packages: the default one, and a package's own programs."""

import math
import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from harness.checkers.numbers import number_in
from harness.checkers.tokens import TokenChecker
from harness.errors import InputError
from harness.model.case import Case, Tolerance
from harness.model.checking import Check
from harness.model.content import Content
from harness.model.formatting import did_you_mean, show
from harness.model.program import BuildOptions
from harness.model.results import CheckResult, Credit
from harness.programs.judging import CheckerProcess, JudgingProgram, VerdictStatuses, message_in

VALIDATOR_STATUSES = VerdictStatuses(
    accepting=(42,),
    rejecting=(43,),
    describe_other=lambda status: f"it exited with status {status}, not 42 or 43",
)
MESSAGE_FILES = ("judgemessage.txt", "teammessage.txt", "judgeerror.txt")  # the best first
SCORE_FILES = ("score.txt", "score_multiplier.txt")

Flags = Callable[[Case], Sequence[str]]

_SWITCHES = ("case_sensitive", "space_change_sensitive")
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}
_READ_MESSAGE_BYTES = 1 << 16


def default_validator(flags: Sequence[str], may_repeat: bool = False) -> TokenChecker:
    """Reads the default validator's flags. If a tolerance may be repeated, the last holds."""
    allowed: dict[str, float] = {}
    words = iter(flags)
    for flag in words:
        if flag in _SWITCHES:
            continue
        if flag not in _TOLERANCES:
            hint = did_you_mean(flag, (*_SWITCHES, *_TOLERANCES))
            raise InputError(f"the default validator has no flag {show(flag, 40)}{hint}")
        error = number_in(next(words, "").encode())
        if error is None or error < 0:
            raise InputError(f"{flag} must be followed by a number from 0 up")
        if not may_repeat and allowed.keys() & _TOLERANCES[flag]:
            raise InputError(f"{flag} sets a tolerance that is set already")
        allowed |= dict.fromkeys(_TOLERANCES[flag], error)
    tolerance = Tolerance(allowed.get("absolute", 0), allowed.get("relative", 0))
    return TokenChecker(
        tolerance=tolerance if allowed else None,
        ignores_case="case_sensitive" not in flags,
        ignores_spacing="space_change_sensitive" not in flags,
        tolerates_integers=True,
        case_setting="dropping the validator flag case_sensitive",
        tolerance_setting="the validator flag float_tolerance {0}",
    )


@dataclass(frozen=True)
class DefaultValidator:
    """Compares tokens, under flags that may differ from case to case."""

    checker_for: Callable[[Case], TokenChecker]
    description: str

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        return lambda case, actual: self.checker_for(case).check(case, actual)


@dataclass(frozen=True)
class CustomValidators:
    """Programs that are called as `validator INPUT ANSWER FEEDBACK/ FLAGS... < OUTPUT`.

    All those that a case uses must accept an output.
    """

    paths: Sequence[Path]
    build: Callable[[Path, ExitStack], JudgingProgram]
    flags: Flags
    is_used: Callable[[Case, Path], bool]
    description: str = "by its validator"

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        processes = [CheckerProcess(self.build(path, cleanup), cleanup) for path in self.paths]

        def check(case: Case, actual: Content) -> CheckResult:
            used = (each for each in processes if self.is_used(case, each.program.path))
            results = [self._ask(process, case, actual) for process in used]
            return max(results, key=lambda result: (bool(result.reason), bool(result.credit)))

        return check

    def _ask(self, process: CheckerProcess, case: Case, actual: Content) -> CheckResult:
        input, output, answer = process.files(case, actual)
        feedback = process.scratch / "feedback"
        shutil.rmtree(feedback, ignore_errors=True)
        feedback.mkdir()
        execution = process.run([input, answer, f"{feedback}/", *self.flags(case)], output)
        message = message_in(read_feedback(feedback) or execution.output)
        written = filter(Path.is_file, (feedback / name for name in SCORE_FILES))
        credit = credit_in({path.name: Content(path=path).read(1000) for path in written})
        if reason := process.program.rejection(case, execution, message):
            return CheckResult(reason, credit=credit)
        return CheckResult(details=(("validator", message),) if message else (), credit=credit)


def credit_in(files: Mapping[str, bytes]) -> Credit | None:
    """Reads those of the SCORE_FILES that a validator wrote. What is no number becomes nan."""
    numbers = {name: number_in(text.strip()) for name, text in files.items()}
    numbers = {name: math.nan if number is None else number for name, number in numbers.items()}
    return Credit(*map(numbers.get, SCORE_FILES)) if files else None


def read_feedback(folder: Path) -> str:
    """Reads the message that a validator left in its feedback folder, if any."""
    paths = filter(Path.is_file, (folder / name for name in MESSAGE_FILES))
    texts = (Content(path=path).text(_READ_MESSAGE_BYTES) for path in paths)
    return next(filter(None, texts), "")
