"""Runs one filed solution on as many cases as it takes to settle its check."""

from collections.abc import Sequence
from dataclasses import replace

from harness.errors import CompileError, MissingToolchain
from harness.judge import Judge, Options, without_prints
from harness.model.entry import Entry, Status
from harness.model.filing import FiledSolution
from harness.model.formatting import duration
from harness.model.problem import Case, Problem
from harness.model.results import CaseResult, Run, Verdict
from harness.workflows.verify.tally import Tally

# A brute force still meets every case, but after this many time-outs with a share of the time.
_FULL_TIMEOUTS = 4
_HURRIED_SHARE = 0.1


class Trial:
    def __init__(self, solution: FiledSolution, problem: Problem, options: Options) -> None:
        self.solution = solution
        self.tally = Tally(solution)
        self.remarks: list[str] = []
        self._problem = problem
        self._options = options
        self._skip_reason = solution.skip_reason
        self._compile_error: str | None = None

    def run(self, cases: Sequence[Case], seconds: float) -> None:
        """Judges those of the cases, given smallest first, that it has not met yet."""
        if self._skip_reason or self._compile_error is not None:
            return
        try:
            self._run_until_settled(cases, seconds, self.solution.may_be_hurried)
        except CompileError as error:
            self._compile_error = str(error)
        except MissingToolchain as error:
            if not self.solution.is_optional:
                raise
            self._skip_reason = error.cause

    def times_out_again(self, results: Sequence[CaseResult], seconds: float) -> bool:
        """Whether one of these time-outs remains one, given this much time."""
        cases = [result.case for result in results if result.verdict is Verdict.TLE]
        with self._judge(seconds) as judge:
            return any(result.verdict is Verdict.TLE for _, result in judge.start(cases))

    def entry(self, seconds: float) -> Entry:
        """Reports the check as it stands, under this time limit."""
        path, name, problem = self.solution.path, self.solution.name, self._problem.name
        if self._skip_reason:
            return Entry(path, Status.SKIPPED, self._skip_reason, problem, check=name)
        if self._compile_error is None:
            passed = self.tally.passed
            detail = "; ".join([self.tally.describe(), *self.remarks, self._slowest()])
        else:
            passed = any(Verdict.CE in each.required for each in self.solution.requirements)
            detail = "CE" if passed else f"CE: {self._compile_error}"
        judge, results = self._judge(seconds), tuple(self.tally.results)
        run = Run(
            judge.problem, path, judge.language.name, results, len(results), self._compile_error
        )
        return Entry(path, Status.PASSED if passed else Status.FAILED, detail, problem, run, name)

    def _slowest(self) -> str:
        slowest = max(self.tally.results, key=lambda result: result.execution.seconds)
        verb = "stopped at " if slowest.verdict is Verdict.TLE else ""
        return f"slowest {verb}{duration(slowest.execution.seconds)}"

    def _judge(self, seconds: float) -> Judge:
        return Judge(self.solution.path, self._problem, replace(self._options, seconds=seconds))

    def _run_until_settled(self, cases: Sequence[Case], seconds: float, may_hurry: bool) -> None:
        if self.tally.is_settled or not (waiting := self._waiting(cases)):
            return
        timeouts = 0
        with self._judge(seconds) as judge:
            for result in judge.in_order(waiting):
                self.tally.add(without_prints(result))
                timeouts += result.verdict is Verdict.TLE
                if self.tally.is_settled or (may_hurry and timeouts == _FULL_TIMEOUTS):
                    break
        if not self.tally.is_settled and (rest := self._waiting(cases)):
            seconds *= _HURRIED_SHARE
            self.remarks.append(f"the largest {len(rest):,} had {duration(seconds)} each")
            self._run_until_settled(rest, seconds, may_hurry=False)

    def _waiting(self, cases: Sequence[Case]) -> list[Case]:
        """Lists the cases that are left, with the largest first if a time-out is wanted."""
        met = {result.case.id for result in self.tally.results}
        waiting = [case for case in cases if case.id not in met]
        wants_timeout = any(each.required == {Verdict.TLE} for each in self.solution.requirements)
        return waiting[::-1] if wants_timeout else waiting
