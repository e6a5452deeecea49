"""Runs new inputs through a solution: against an opponent's answers, or alone."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from textwrap import indent
from typing import Any, NamedTuple

from harness.commands.stress.findings import Findings
from harness.errors import CompileError, InputError
from harness.judge import Judge
from harness.model.case import Case
from harness.model.results import CaseResult, Verdict
from harness.workflows.reference import must_compile

_CASE_NAME = "new-input"
_HAVE_SANITIZERS = ("c", "cpp", "rust")
_SANITIZED_SECONDS = 1.5  # for one input; a time-out there is no verdict
_SANITIZED_SLOWDOWN = 5  # at the least
_SANITIZED_MARGIN = 0.7  # of the ordinary time of an input that was too slow for the sanitizers


class Attempt(NamedTuple):
    """What became of one input."""

    result: CaseResult | None  # the solution's; None if it could not be judged
    answer: CaseResult | None = None  # the opponent's, if it was asked
    is_sanitized: bool = False  # the result is a failure that only the sanitizers see

    @property
    def is_compared(self) -> bool:
        return bool(self.answer and self.answer.passed)


class Bench:
    def __init__(
        self, solution: Judge, opponent: Judge | None, findings: Findings, cleanup: ExitStack
    ) -> None:
        self._solution = solution
        self._opponent = opponent
        self._findings = findings
        self._cleanup = cleanup
        self._slowest_to_sanitize = _SANITIZED_SECONDS / _SANITIZED_SLOWDOWN  # in ordinary seconds

    def answers(
        self, inputs: Sequence[Any], stop: Callable[[CaseResult], bool]
    ) -> list[CaseResult]:
        """The opponent's results, up to the first for which `stop` holds."""
        assert self._opponent
        answers = []
        with must_compile("opponent"):
            for answer in self._opponent.in_order(_cases(inputs)):
                answers.append(answer)
                if stop(answer):
                    self._opponent.stop()
                    break
        return answers

    def compared(self, answers: Sequence[CaseResult]) -> Iterator[Attempt]:
        """Judges the solution on each input that the opponent has answered."""
        cases = [each.case._replace(answer=each.reply.answer) for each in answers if each.passed]
        results = self._judged(self._solution, cases)
        return (Attempt(next(results) if each.passed else None, each) for each in answers)

    def alone(self, inputs: Sequence[Any]) -> Iterator[Attempt]:
        """Looks for the failures that need no answer. Only the ordinary build is timed."""
        cases = _cases(inputs)
        reports = self._judged(self._sanitized, cases) if self._sanitized else iter(())
        for result in self._judged(self._unchecked, cases):
            is_slow = result is None or result.execution.seconds > self._slowest_to_sanitize
            if len(cases) == 1 and (is_slow or not (result and result.passed)):
                yield Attempt(result)
                return
            report = next(reports, None)
            if not (result and result.passed and report):
                yield Attempt(result)
                continue
            if report.verdict is Verdict.TLE:
                too_slow = _SANITIZED_MARGIN * result.execution.seconds
                self._slowest_to_sanitize = min(self._slowest_to_sanitize, too_slow)
            # Their frames are larger, so a recursion may overflow the stack only there.
            is_fault = report.verdict is Verdict.RE and "stack-overflow" not in report.reason
            yield Attempt(report, is_sanitized=True) if is_fault else Attempt(result)

    def prepare_sanitizers(self) -> None:
        """Builds them in, and notes what they say of the stored cases that passed."""
        findings = self._findings
        inputs, findings.passed_inputs = findings.passed_inputs, []
        if self._sanitized and inputs:
            reports = (each.result for each in self.alone(inputs) if each.is_sanitized)
            findings.stored_reports = list(filter(None, reports))

    @cached_property
    def _sanitized(self) -> Judge | None:
        """The solution under the sanitizers, which is built when it is first needed."""
        options = self._solution.options
        if self._solution.language.name not in _HAVE_SANITIZERS or options.build.debug:
            return None
        build = options.build._replace(debug=True, defines_local=False)
        try:
            judge = self._rebuilt(_SANITIZED_SECONDS, build=build, checks_answers=False, overtime=0)
        except CompileError as error:
            first_line = str(error).strip().partition("\n")[0]
            self._findings.warnings.append(f"it cannot be built with the sanitizers: {first_line}")
            return None
        self._findings.used_sanitizers = True
        return judge

    @cached_property
    def _unchecked(self) -> Judge:
        if self._findings.needs_no_answers:
            return self._solution
        return self._rebuilt(self._solution.problem.limits.seconds, checks_answers=False)

    def _rebuilt(self, seconds: float, **changes: Any) -> Judge:
        solution = self._solution
        judge = Judge(solution.solution, solution.problem, solution.options._replace(**changes))
        self._cleanup.enter_context(judge).set_time_limit(seconds)
        return judge

    def _judged(self, judge: Judge, cases: list[Case]) -> Iterator[CaseResult | None]:
        """The solution's results. If the checker fails, it goes one by one to learn on which."""
        waiting = deque(cases)
        with suppress(InputError):
            for result in judge.in_order(cases):
                waiting.popleft()
                yield result
        for case in waiting:
            try:
                (result,) = judge.in_order([case])
            except InputError as error:
                if not self._findings.failure:
                    raise self._with_input(error, case) from None
                yield None  # a smaller input that cannot be checked must not cost the find
            else:
                yield result

    def _with_input(self, error: InputError, case: Case) -> InputError:
        fields = self._solution.problem.values.input_fields(case, 2000)
        lines = [f"{label}:\n{indent(text, '  ')}" for label, text in fields]
        doubt = ", and may be illegal" if self._findings.doubts else ""
        lines.insert(0, f"It was made with --seed {self._findings.seed}{doubt}.")
        return InputError("\n".join([error.cause, *lines]), error.path, error.line)


def _cases(inputs: Sequence[Any]) -> list[Case]:
    return [Case(_CASE_NAME, input) for input in inputs]
