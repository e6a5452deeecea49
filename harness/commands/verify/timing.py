"""Infers a time limit from the filed solutions, and checks that they keep clear of it."""

import math
from collections.abc import Sequence

from harness.commands.verify.trial import Trial
from harness.model.case import Case
from harness.model.filing import TimingRules
from harness.model.formatting import duration
from harness.model.results import CaseResult, Ending, Verdict

_MEASURING_SECONDS = 30  # the limit while none is known


def measure(trial: Trial, cases: Sequence[Case]) -> None:
    """Runs the cases on which the solution must be in time."""
    bounding = [each for each in trial.solution.requirements if each.must_be_in_time]
    covered = [case for case in cases if any(each.covers(case) for each in bounding)]
    trial.run(covered, _MEASURING_SECONDS)


def infer_limit(trials: Sequence[Trial], rules: TimingRules) -> tuple[float, str] | None:
    """Returns the limit and what it follows from, unless no solution could be measured."""
    measured = [
        (_least_limit(result, rules), result.execution.seconds, trial.solution.name)
        for trial in trials
        if not trial.tally.forbidden
        for result in _results_in_time(trial)
    ]
    if not measured:
        return None
    least, seconds, name = max(measured)
    steps = max(math.ceil(least / rules.resolution), 1)
    basis = f"{name} ({duration(seconds)}, multiplier {rules.multiplier:g})"
    return round(steps * rules.resolution, 6), basis


def is_barely_in_time(trial: Trial, rules: TimingRules, limit: float) -> bool:
    return any(_least_limit(result, rules) > limit for result in _results_in_time(trial))


def try_margin(trial: Trial, cases: Sequence[Case], rules: TimingRules, limit: float) -> None:
    """Lets a solution that must be too slow run on to the margin, which may save a second run."""
    if any(each.must_be_too_slow for each in trial.solution.requirements):
        trial.run(cases, limit, overtime=limit * (rules.margin - 1))


def is_barely_too_slow(
    trial: Trial, cases: Sequence[Case], rules: TimingRules, limit: float
) -> bool:
    """Whether all the time-outs that it needs would finish within the margin."""
    seconds = limit * rules.margin
    for requirement in trial.solution.requirements:
        results = trial.tally.results_under(requirement)
        if requirement.must_be_too_slow and not any(_needs(each, seconds) for each in results):
            in_time = {each.case.id for each in results if each.verdict is not Verdict.TLE}
            others = [each for each in cases if requirement.covers(each) and each.id not in in_time]
            if not trial.times_out(others, seconds):
                return True
    return False


def _needs(result: CaseResult, seconds: float) -> bool:
    """Whether it needs at least this long. No time is enough for a conversation that is stuck."""
    return result.execution.seconds >= seconds or result.reply.ending is Ending.STUCK


def _results_in_time(trial: Trial) -> list[CaseResult]:
    """Lists the results on the cases where the solution may not time out."""
    bounding = [each for each in trial.solution.requirements if each.must_be_in_time]
    return [result for each in bounding for result in trial.tally.results_under(each)]


def _least_limit(result: CaseResult, rules: TimingRules) -> float:
    """A run that sleeps before it fails needs that long on any machine, and no multiple of it."""
    execution = result.execution
    if result.passed:
        return execution.seconds * rules.multiplier
    return execution.cpu_seconds * rules.multiplier + execution.asleep_seconds
