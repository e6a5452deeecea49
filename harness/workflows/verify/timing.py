"""Infers a time limit from the filed solutions, and checks that they keep clear of it."""

import math
from collections.abc import Sequence

from harness.model.filing import TimingRules
from harness.model.formatting import duration
from harness.model.problem import Case
from harness.workflows.verify.trial import Trial

_MEASURING_SECONDS = 30  # the limit while none is known


def measure(trial: Trial, cases: Sequence[Case]) -> None:
    """Runs the cases on which the solution must be in time."""
    bounding = [each for each in trial.solution.requirements if each.must_be_in_time]
    covered = [case for case in cases if any(each.covers(case) for each in bounding)]
    trial.run(covered, _MEASURING_SECONDS)


def infer_limit(trials: Sequence[Trial], rules: TimingRules) -> tuple[float, str] | None:
    """Returns the limit and what it follows from, unless no solution could be measured."""
    measured = [trial for trial in trials if trial.tally.results and not trial.tally.forbidden]
    if not measured:
        return None
    slowest = max(measured, key=_slowest_in_time)
    seconds = _slowest_in_time(slowest)
    steps = max(math.ceil(seconds * rules.multiplier / rules.resolution), 1)
    basis = f"{rules.multiplier:g} times the {duration(seconds)} of {slowest.solution.name}"
    return round(steps * rules.resolution, 6), f"{basis}, rounded up"


def is_barely_in_time(trial: Trial, rules: TimingRules, limit: float) -> bool:
    return _slowest_in_time(trial) * rules.multiplier > limit


def try_margin(trial: Trial, cases: Sequence[Case], rules: TimingRules, limit: float) -> None:
    """Lets a solution that must be too slow run on to the margin, which may save a second run."""
    if any(each.must_be_too_slow for each in trial.solution.requirements):
        trial.run(cases, limit, overtime=limit * (rules.margin - 1))


def is_barely_too_slow(trial: Trial, rules: TimingRules, limit: float) -> bool:
    """Whether all the time-outs that it needs would finish within the margin."""
    seconds = limit * rules.margin
    for requirement in trial.solution.requirements:
        if requirement.must_be_too_slow:
            results = trial.tally.results_under(requirement)
            is_shown = any(result.execution.seconds >= seconds for result in results)
            if not is_shown and not trial.times_out_again(results, seconds):
                return True
    return False


def _slowest_in_time(trial: Trial) -> float:
    times = [
        result.execution.seconds
        for requirement in trial.solution.requirements
        if requirement.must_be_in_time
        for result in trial.tally.results_under(requirement)
    ]
    return max(times, default=0)
