"""Works out which solution is faster beyond doubt, and where times and answers differ."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, stdev

from harness.model.results import CaseResult, Ending, Verdict
from harness.runs import Run

Attempt = tuple[Run, CaseResult]  # one solution on one case

# One timing is taken to be off by this share of itself plus this much, at the least. These
# errors are independent, so they fade over many cases and rounds.
_RANDOM_SHARE = 0.25
_RANDOM_SECONDS = 0.0002
# These do not fade: two processes of one program differ in memory layout for all their lives.
_STEADY_SHARE = 0.1
_STEADY_SECONDS = 0.00002  # for each case
# Any one timing may be held up for this long. Over several rounds, the spread shows that.
_HICCUP_SECONDS = 0.025


@dataclass(frozen=True)
class Standing:
    run: Run
    total: float  # each case's median time in the solution's own code, added up
    slowest: float
    spread: float | None  # the standard deviation of the rounds' totals
    ratio: float | None  # to the fastest correct solution; None if this one is not correct
    is_tied: bool  # with the fastest; for the fastest itself, with any other


def standings(runs: Sequence[Run]) -> list[Standing]:
    correct = [run for run in runs if run.passed]
    fastest = min(correct, key=_total, default=None)
    table = []
    for run in runs:
        ratio, is_tied = None, False
        if fastest and run.passed:
            ratio = _total(run) / max(_total(fastest), 1e-9)
            rivals = correct if run is fastest else [fastest]
            is_tied = any(_within_noise(run, rival) for rival in rivals if rival is not run)
        slowest = max(map(typical_seconds, run.results), default=0.0)
        table.append(Standing(run, _total(run), slowest, _spread(run), ratio, is_tied))
    return table


def disagreements(runs: Sequence[Run]) -> list[list[Attempt]]:
    """Lists the attempts at each case on which the solutions' answers differ."""
    return [
        attempts
        for attempts in _attempts_by_case(runs)
        if any(_differ(run, attempts[0][1], result) for run, result in attempts[1:])
    ]


def widest_gaps(runs: Sequence[Run]) -> list[tuple[Attempt, Attempt]]:
    """Lists the slowest and the fastest attempt at each case, the widest gap first.

    Gaps within the noise are left out. So are failed solutions, if two others are correct.
    """
    correct = [run for run in runs if run.passed]
    gaps = []
    for attempts in _attempts_by_case(correct if len(correct) > 1 else runs):
        timed = [each for each in attempts if each[1].verdict in (Verdict.AC, Verdict.TLE)]
        timed.sort(key=lambda each: typical_seconds(each[1]))
        if len(timed) > 1:
            fast, slow = typical_seconds(timed[0][1]), typical_seconds(timed[-1][1])
            if slow - fast > 2 * (_RANDOM_SHARE * fast + _RANDOM_SECONDS):
                gaps.append((slow - fast, timed[-1], timed[0]))
    gaps.sort(key=lambda gap: -gap[0])
    return [(slowest, fastest) for _, slowest, fastest in gaps]


def typical_seconds(result: CaseResult) -> float:
    return median(result.timings)


def _attempts_by_case(runs: Sequence[Run]) -> list[list[Attempt]]:
    by_case: dict[str, list[Attempt]] = {}
    for run in runs:
        for result in run.results:
            by_case.setdefault(result.case.id, []).append((run, result))
    return list(by_case.values())


def _differ(run: Run, first: CaseResult, second: CaseResult) -> bool:
    if first.verdict is not second.verdict:
        return True
    returned = [each.reply.ending is Ending.ANSWERED for each in (first, second)]
    if first.passed or not all(returned):
        return returned[0] != returned[1]
    return not run.problem.values.same_answers(first.reply.answer, second.reply.answer)


def _total(run: Run) -> float:
    return sum(map(typical_seconds, run.results))


def _spread(run: Run) -> float | None:
    rounds = [sum(timings) for timings in zip(*(each.timings for each in run.results))]
    return stdev(rounds) if len(rounds) > 1 else None


def _within_noise(first: Run, second: Run) -> bool:
    """Whether noise may explain the gap between two runs of the same cases."""
    variance = 0.0
    gaps = []
    for one, other in zip(first.results, second.results):
        gaps.append(typical_seconds(one) - typical_seconds(other))
        assumed = (
            _RANDOM_SHARE * min(typical_seconds(one), typical_seconds(other)) + _RANDOM_SECONDS
        )
        for timings in (one.timings, other.timings):
            measured = stdev(timings) if len(timings) > 1 else 0.0
            variance += max(assumed, measured) ** 2 / len(timings)
    steady = _STEADY_SHARE * min(_total(first), _total(second)) + _STEADY_SECONDS * len(gaps)
    hiccup = min(max(map(abs, gaps)), _HICCUP_SECONDS) if len(first.results[0].timings) == 1 else 0
    return abs(sum(gaps)) <= steady + hiccup + 2 * math.sqrt(variance)
