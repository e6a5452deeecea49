"""What the charts of `compare --plot` show."""

import math
from collections.abc import Sequence
from statistics import geometric_mean
from typing import TYPE_CHECKING

from harness.commands.compare import scale_summary
from harness.commands.compare.chart import Chart, Point, Series, svg_of
from harness.commands.compare.ranking import typical_seconds
from harness.commands.compare.summary import labels
from harness.model.formatting import shorten
from harness.model.results import CaseResult
from harness.runs import Run

if TYPE_CHECKING:
    from harness.commands.compare.scaling import Scaling

_MOST_NAMED_CASES = 40
_LONGEST_NAME = 50


def plot_scaling(scaling: "Scaling") -> bytes:
    curves, names = scaling.curves, labels(curve.solution for curve in scaling.curves)
    sizes = [size for each in curves for size in (*each.seconds_by_size, each.timed_out_at) if size]
    low = min(sizes, default=1)
    high = max([*sizes, 2 * low])

    def place(size: float) -> float:
        return math.log(max(size, low) / low, high / low)

    series = []
    for curve in curves:
        note = curve.failure.verdict if curve.failure else scale_summary.growth_law(curve)
        time_outs = []
        if curve.timed_out_at is not None:
            note += f", timed out at n = {curve.timed_out_at:,}"
            time_outs.append((place(curve.timed_out_at), curve.limit_seconds))
        points = [(place(size), seconds) for size, seconds in curve.seconds_by_size.items()]
        label = f"{shorten(names[curve.solution], _LONGEST_NAME)}: {note}"
        series.append(Series(label, points, time_outs))
    ticks = scale_summary.round_ticks(low, high, 8)
    chart = Chart(
        title=f"{scaling.problem.title}: time against size",
        series=series,
        axis_label=f"n = {scaling.scale.measure}".removesuffix(" = n"),
        ticks=[(place(tick), scale_summary.compact(tick)) for tick in ticks],
        limit_seconds=curves[0].limit_seconds,
        is_joined=True,
        failure_label="a time-out",
    )
    return svg_of(chart)


def plot_cases(runs: Sequence[Run]) -> bytes:
    names, ids = labels(run.solution for run in runs), _quickest_first(runs)
    places = {id: (index + 0.5) / len(ids) for index, id in enumerate(ids)}

    def point(result: CaseResult) -> Point:
        return places[result.case.id], typical_seconds(result)

    series = []
    for run in runs:
        verdict = "" if run.passed else f": {run.verdict or 'not finished'}"
        label = shorten(names[run.solution], _LONGEST_NAME) + verdict
        passes = [point(result) for result in run.results if result.passed]
        series.append(Series(label, passes, list(map(point, run.failures))))
    limit = runs[0].problem.limits.seconds
    slowest = max((typical_seconds(each) for run in runs for each in run.results), default=0)
    chart = Chart(
        title=f"{runs[0].problem.title}: time on each case",
        series=series,
        axis_label="cases, from the quickest to the slowest",
        ticks=[(places[id], shorten(id, 30)) for id in ids if len(ids) <= _MOST_NAMED_CASES],
        limit_seconds=limit if slowest > limit / 10 else None,  # or it would flatten the picture
        is_joined=False,
        failure_label="a failed case",
    )
    return svg_of(chart)


def _quickest_first(runs: Sequence[Run]) -> list[str]:
    times: dict[str, list[float]] = {}
    for run in runs:
        for result in run.results:
            seconds = max(typical_seconds(result), scale_summary.SHORTEST_DRAWN)
            times.setdefault(result.case.id, []).append(seconds)
    return sorted(times, key=lambda id: geometric_mean(times[id]))
