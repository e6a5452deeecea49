"""Runs the programs that say whether an input is legal."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from harness.errors import CompileError, InputError, MissingToolchain
from harness.execution.exit_status import describe_exit
from harness.execution.pool import Pools
from harness.model.case import Case, Limits
from harness.model.formatting import duration, megabytes, shorten
from harness.model.program import Runner
from harness.model.results import Execution, Reply
from harness.programs.judging import CHECKER_LIMITS

_MESSAGE_LENGTH = 300


class InputValidator(NamedTuple):
    """A program that reads an input on standard input."""

    path: Path
    build: Callable[[ExitStack], Runner]  # raises MissingToolchain for a kind that cannot run here
    accepting: tuple[int, ...] = (0, 42)  # its exit statuses for a legal input
    limits: Limits = CHECKER_LIMITS


class Validators:
    """A problem's input validators, built and kept warm until `cleanup` closes.

    It is false if none of them can be run. One that does not compile raises InputError.
    """

    def __init__(self, validators: Sequence[InputValidator], jobs: int, cleanup: ExitStack) -> None:
        self.warnings: list[str] = []  # each names a validator that is left out, and says why
        self._built: list[_Built] = []
        self._is_whole = True
        for validator in validators:
            try:
                self._built.append(_Built(validator, jobs, cleanup))
            except MissingToolchain as error:
                self._leave_out(validator, error.cause)
            except CompileError as error:
                raise _does_not_compile(validator, error) from None

    def __bool__(self) -> bool:
        return bool(self._built)

    @property
    def names(self) -> str:
        return ", ".join(each.validator.path.name for each in self._built)

    @property
    def are_conclusive(self) -> bool:
        """Whether an input that they accept is legal: there are some, and none is left out."""
        return bool(self._built) and self._is_whole

    def rejections(self, cases: Sequence[Case]) -> list[str]:
        """For each case, the first validator to reject its input and why; empty if none does."""
        found = [""] * len(cases)
        for each in self._built:
            places = [place for place, rejection in enumerate(found) if not rejection]
            for place, why in zip(places, each.rejections([cases[place] for place in places])):
                found[place] = why and f"{each.validator.path.name} {why}"
        return found

    def try_on(self, samples: Sequence[Case]) -> None:
        """Warns of a validator that rejects a legal case, and drops it if it rejects them all."""
        for each in list(self._built):
            rejected = [(case, why) for case, why in zip(samples, each.rejections(samples)) if why]
            if not rejected:
                continue
            case, why = rejected[0]
            if len(rejected) == len(samples):
                self._built.remove(each)
                self._leave_out(each.validator, f"on the stored case {case.id} it {why}")
            else:
                self.warnings.append(f"on {case.id}, {each.validator.path.name} {why}")

    def _leave_out(self, validator: InputValidator, why: str) -> None:
        self._is_whole = False
        self.warnings.append(f"the validator {validator.path.name} is skipped: {why}")


class _Built:
    def __init__(self, validator: InputValidator, jobs: int, cleanup: ExitStack) -> None:
        self.validator = validator
        self._runner = validator.build(cleanup)
        pools = cleanup.enter_context(Pools())
        self._pool = pools.load(self._runner.program, validator.limits, jobs)

    def rejections(self, cases: Sequence[Case]) -> list[str]:
        found = [""] * len(cases)
        for place, execution in self._pool.execute(map(self._runner.request, cases), len(cases)):
            try:
                reply = self._runner.reply(cases[place], execution)
            except CompileError as error:  # a script is compiled only when it is run
                raise _does_not_compile(self.validator, error) from None
            found[place] = self._rejection(execution, reply)
            if reply.answer and reply.answer.path:
                reply.answer.path.unlink(missing_ok=True)
        return found

    def _rejection(self, execution: Execution, reply: Reply) -> str:
        """Many validators reject by a failed assertion, so a crash is a rejection too."""
        status, limits = execution.exit_status, self.validator.limits
        if execution.seconds > limits.seconds:
            return f"takes over {duration(limits.seconds)}"
        if execution.memory_bytes > limits.memory_bytes:
            return f"uses over {megabytes(limits.memory_bytes)}"
        if failure := reply.survived or (reply if reply.trace else None):
            verb = "rejects it" if "assert" in failure.message.lower() else "crashes"
            return f"{verb}: {_one_line(failure.message + ' ' + failure.trace)}"
        if status in self.validator.accepting:
            return ""
        said = _one_line(execution.output or (reply.answer.text(2000) if reply.answer else ""))
        if status == 0:
            return f"exits with 0, where only {self.validator.accepting[0]} accepts an input"
        verb = "crashes" if status < 0 and "assert" not in said.lower() else "rejects it"
        return f"{verb}: {said or describe_exit(status)}"


def _one_line(text: str) -> str:
    return shorten(" ".join(text.split()), _MESSAGE_LENGTH)


def _does_not_compile(validator: InputValidator, error: CompileError) -> InputError:
    return InputError(f"the validator does not compile:\n{error}", validator.path)
