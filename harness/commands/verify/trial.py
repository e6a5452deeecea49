"""Runs one filed solution on as many cases as it takes to settle its check."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing, suppress

from harness.commands.verify import scores
from harness.commands.verify.tally import Tally
from harness.errors import CompileError, InputError, MissingToolchain
from harness.judge import Judge, Options, without_prints
from harness.model.case import Case
from harness.model.filing import FiledSolution
from harness.model.formatting import duration
from harness.model.results import CaseResult, Verdict
from harness.problem import Problem
from harness.runs import Entry, Run, Status

# A brute force still meets every case, but after this many time-outs with a share of the time.
_FULL_TIMEOUTS = 4
_HURRIED_SHARE = 0.1


class Trial:
    def __init__(self, solution: FiledSolution, problem: Problem, options: Options) -> None:
        self.solution = solution
        self.tally = Tally(solution, has_score=problem.scoring is not None)
        self.remarks: list[str] = []
        self.problem_error: InputError | None = None  # such as a checker that crashed on it
        self._problem = problem
        self._options = options
        self._skip_reason = solution.skip_reason
        self._compile_error: str | None = None

    def build(self) -> None:
        """Fills the build cache. A failure is left for the run to meet and report."""
        problem = self._problem
        with suppress(CompileError, InputError), ExitStack() as cleanup:
            if not self._skip_reason:
                problem.interface.build(
                    self.solution.path, problem.limits, self._options.build, cleanup
                )

    def run(self, cases: Sequence[Case], seconds: float, overtime: float = 0) -> None:
        """Judges those of the cases that it has not met yet, in this order."""
        if self._skip_reason or self._compile_error is not None or self.tally.is_settled:
            return
        try:
            self._run_until_settled(cases, seconds, overtime, self.solution.may_be_hurried)
            gave_up = self.solution.may_be_hurried and not self.tally.is_settled
            if gave_up and not self._skip_reason and (rest := self._waiting(cases)):
                seconds *= _HURRIED_SHARE
                self.remarks.append(f"the largest {len(rest):,} had {duration(seconds)} each")
                self._run_until_settled(rest, seconds, overtime, may_give_up=False)
        except CompileError as error:
            self._compile_error = str(error)
        except MissingToolchain as error:
            if not self.solution.is_optional:
                raise
            self._skip_reason = error.cause

    def times_out(self, cases: Sequence[Case], seconds: float) -> bool:
        """Whether it times out on one of these cases under this limit. The tally is not told."""
        with closing(self._results(cases, seconds, by_groups=False)) as results:
            return any(result.verdict is Verdict.TLE for result in results)

    def entry(self, seconds: float) -> Entry:
        """Reports the check as it stands, under this time limit."""
        path, name, problem = self.solution.path, self.solution.name, self._problem.name
        if self._skip_reason:
            return Entry(path, Status.SKIPPED, self._skip_reason, problem, check=name)
        judge, results = self._judge(seconds), tuple(self.tally.results)
        run = Run(
            judge.problem, path, judge.language.name, results, len(results), self._compile_error
        ).graded()
        if run.problem_error:
            raise run.problem_error
        if self._compile_error is None:
            faults = list(scores.faults(self.solution, run.scorecard))
            passed = self.tally.passed and not faults
            outcome = [
                *scores.describe(self.solution, run.scorecard),
                *faults,
                self.tally.describe(),
            ]
            detail = "; ".join([*outcome, *self.remarks, self._slowest()])
        else:
            passed = any(Verdict.CE in each.required for each in self.solution.requirements)
            detail = "CE" if passed else f"CE: {self._compile_error}"
        status = Status.PASSED if passed else Status.FAILED
        failure = self.tally.forbidden or next(iter(run.failures), None)
        culprit = failure.case.id if failure else ""
        return Entry(path, status, detail, problem, run, name, culprit=culprit)

    def _slowest(self) -> str:
        slowest = max(self.tally.results, key=lambda result: result.execution.seconds)
        was_stopped = slowest.verdict is Verdict.TLE and slowest.execution.exit_status != 0
        more = " or more" if was_stopped else ""
        return f"slowest {duration(slowest.execution.seconds)}{more}"

    def _judge(self, seconds: float, overtime: float = 0) -> Judge:
        options = self._options._replace(seconds=seconds, overtime=overtime)
        return Judge(self.solution.path, self._problem, options)

    def _results(
        self, cases: Sequence[Case], seconds: float, overtime: float = 0, by_groups: bool = True
    ) -> Generator[CaseResult, None, None]:
        """Ends early if the problem fails on one of this solution's answers."""
        if not cases:
            return
        with self._judge(seconds, overtime) as judge:
            try:
                earlier = self.tally.results
                yield from judge.by_groups(cases, earlier) if by_groups else judge.in_order(cases)
            except InputError as error:
                self.problem_error = error
                self._skip_reason = error.cause.partition("\n")[0]

    def _run_until_settled(
        self, cases: Sequence[Case], seconds: float, overtime: float, may_give_up: bool
    ) -> None:
        timeouts = 0
        with closing(self._results(self._waiting(cases), seconds, overtime)) as results:
            for result in results:
                self.tally.add(without_prints(result))
                timeouts += result.verdict is Verdict.TLE
                if self.tally.is_settled or (may_give_up and timeouts == _FULL_TIMEOUTS):
                    break

    def _waiting(self, cases: Sequence[Case]) -> list[Case]:
        met = {result.case.id for result in self.tally.results}
        return [case for case in cases if case.id not in met]
