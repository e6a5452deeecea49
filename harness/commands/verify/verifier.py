"""Carries out a problem's checks in turn."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from harness.commands.verify import timing
from harness.commands.verify.inputs import check_inputs
from harness.commands.verify.trial import Trial
from harness.execution.pool import available_cores
from harness.files.problem_keys import PROBLEM_FILE
from harness.judge import Options
from harness.model.case import Case
from harness.model.filing import FiledSolution, Requirement, TimingRules
from harness.model.formatting import duration
from harness.model.results import Ending, Verdict
from harness.problem import Problem
from harness.runs import Entry, Status
from harness.workflows.reference import with_reference_limits


class Verifier:
    def __init__(self, problem: Problem, options: Options) -> None:
        self.filing = problem.filing()
        if self.filing.fault:
            raise self.filing.fault
        self.time_limit = options.seconds or problem.limits.seconds
        rules = self.filing.timing
        self.infers_time_limit = bool(rules and not rules.is_stated and not options.seconds)
        if (scoring := problem.scoring) and not scoring.stops_are_rules:
            # What a solution is filed to get covers the cases that its score does not need.
            problem = problem._replace(scoring=replace(scoring, root=scoring.root.without_stops()))
        self._problem = problem
        self._options = options
        self._jobs = options.jobs or available_cores()
        self._cases = problem.chosen_cases()

    def checks(self, begin: Callable[[str], None]) -> Iterator[Entry]:
        """Yields each check as it ends. `begin` is told what is about to take time.

        If a checker fails on one solution, the others are judged before that error is raised.
        """
        begin("inputs")
        invalid = self.filing.invalid_inputs
        for finding in check_inputs(self._problem, self._cases, invalid, self._jobs):
            yield self._about_problem(*finding)
        if reference := self.filing.reference:
            begin(reference.name)
            yield self._check_reference(reference)

        trials = [Trial(each, self._problem, self._options) for each in self.filing.solutions]
        begin("building")
        self._build_all(trials)
        rules = self.filing.timing
        if rules and self.infers_time_limit:
            for trial in trials:
                begin(trial.solution.name)
                timing.measure(trial, self._cases)
            yield self._infer_time_limit(trials, rules)
        for trial in trials:
            begin(trial.solution.name)
            cases = self._order_for(trial.solution)
            if rules and not self._problem.scoring:  # whose groups fix the order of the cases
                timing.try_margin(trial, cases[: self._jobs], rules, self.time_limit)
            trial.run(cases, self.time_limit)
            yield self._check_timing(trial, rules) if rules else trial.entry(self.time_limit)
        if not trials and not reference:
            yield self._about_problem("solutions", Status.SKIPPED, "none was found or judged")
        for trial in trials:
            if trial.problem_error:
                raise trial.problem_error

    @cached_property
    def _smallest_first(self) -> list[Case]:
        input_size = self._problem.values.input_size
        return sorted(self._cases, key=lambda case: sum(input_size(case)))

    def _order_for(self, solution: FiledSolution) -> list[Case]:
        """Puts first the cases that will settle its check soonest, unless the order matters."""
        if any(each.required == {Verdict.TLE} for each in solution.requirements):
            return self._smallest_first[::-1]
        return self._cases if self.filing.fixes_case_order else self._smallest_first

    def _build_all(self, trials: list[Trial]) -> None:
        """Builds the solutions side by side, as they then run one at a time."""
        builders = ThreadPoolExecutor(self._jobs)
        try:
            list(builders.map(Trial.build, trials))
        finally:
            builders.shutdown(wait=False, cancel_futures=True)  # Ctrl-C waits for no compiler

    def _about_problem(self, subject: str, status: Status, detail: str) -> Entry:
        problem = self._problem
        return Entry(problem.folder / PROBLEM_FILE, status, detail, problem.name, check=subject)

    def _check_reference(self, path: Path) -> Entry:
        always_right = Requirement(frozenset({Verdict.AC}))
        options = with_reference_limits(self._problem, self._options)
        seconds = options.seconds or self.time_limit
        trial = Trial(FiledSolution(path.name, path, (always_right,)), self._problem, options)
        trial.run(self._smallest_first, seconds)
        if trial.problem_error:
            raise trial.problem_error
        return trial.entry(seconds)

    def _infer_time_limit(self, trials: list[Trial], rules: TimingRules) -> Entry:
        if not (inferred := timing.infer_limit(trials, rules)):
            detail = f"{duration(self.time_limit)}, assumed: no solution gave a time to go by"
            return self._about_problem("time limit", Status.SKIPPED, detail)
        self.time_limit, basis = inferred
        detail = f"{duration(self.time_limit)}, inferred from {basis}"
        return self._about_problem("time limit", Status.PASSED, detail)

    def _check_timing(self, trial: Trial, rules: TimingRules) -> Entry:
        """Reports a solution's check, and whether its time is too near the limit."""
        limit, tally, lacks_margin = self.time_limit, trial.tally, False
        if tally.passed and tally.results:
            cases = self._order_for(trial.solution)
            if lacks_margin := timing.is_barely_too_slow(trial, cases, rules, limit):
                trial.remarks.append(f"it finishes within {rules.margin:g} times the limit")
            if timing.is_barely_in_time(trial, rules, limit):
                trial.remarks.append(f"the limit is under {rules.multiplier:g} times its time")
        elif self._might_need_pypy(trial):
            trial.remarks.append("if it was written for PyPy, add --python pypy3")
        elif tally.passes_at_first_failure(self._cases):
            trial.remarks.append("only a judge that stops at the first failure would pass it")
        if lacks_margin and rules.insists_on_margin and self.infers_time_limit:
            trial.remarks.append("so the rules allow no time limit")
            return trial.entry(limit)._replace(status=Status.FAILED)
        return trial.entry(limit)

    def _might_need_pypy(self, trial: Trial) -> bool:
        forbidden = trial.tally.forbidden
        if forbidden is None or forbidden.reply.ending is Ending.STUCK:
            return False
        is_python = trial.solution.path.suffix == ".py"
        return forbidden.verdict is Verdict.TLE and is_python and not self._options.build.python
