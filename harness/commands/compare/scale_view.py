"""How solutions scale, in the terminal: time against size, and each one's growth."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from pathlib import Path
from string import ascii_letters

import plotext  # type: ignore[import-untyped]
from rich.text import Text

from harness.commands.compare import scale_summary
from harness.commands.compare.scale_summary import SHORTEST_DRAWN
from harness.commands.compare.scaling import Curve, Scaling
from harness.commands.compare.summary import labels
from harness.model.formatting import duration, plural
from harness.reports import summary
from harness.reports.screen import Screen

_COLUMNS = ["Solution", "Up to n", "Time", "Growth", "Over limit"]
_COLOURS = ("blue+", "red+", "green+", "magenta+", "cyan+", "orange+", "blue", "red")
_MARKS = "*o+x#@%=" + ascii_letters
_LOWEST_CHART, _HIGHEST_CHART = 9, 16  # in lines
_OTHER_LINES = 2  # the heading and the next prompt
_MOST_NAMED = 4  # with more solutions, the remarks call each by its mark


def print_scaling(screen: Screen, scaling: Scaling, verbose: bool) -> None:
    problem, curves = scaling.problem, scaling.curves
    measure = f"time against n = {scaling.scale.measure}".removesuffix(" = n")
    screen.heading(problem.title, measure, f"limit {duration(curves[0].limit_seconds)}")
    if verbose:
        _print_every_size(screen, curves)
    findings = screen.rendered(lambda: _print_findings(screen, scaling))
    if any(curve.timings for curve in curves):
        spare_lines = screen.console.height - findings.count("\n") - _OTHER_LINES
        height = min(max(spare_lines, _LOWEST_CHART), _HIGHEST_CHART)
        screen.console.print(_chart(screen, curves, height), soft_wrap=True)
    screen.console.file.write(findings)


def _print_findings(screen: Screen, scaling: Scaling) -> None:
    curves = scaling.curves
    names = labels(curve.solution for curve in curves)
    rows = [
        [f"{mark} {names[curve.solution]}", *_figures(curve, screen)]
        for curve, mark in zip(curves, cycle(_MARKS))
    ]
    screen.plain_table(_COLUMNS, rows)
    marks = {curve.solution: mark for curve, mark in zip(curves, cycle(_MARKS))}
    are_few = len(curves) <= _MOST_NAMED
    screen.paragraph(" ".join(_remarks(scaling, names if are_few else marks)), "dim")
    for curve in curves:
        if failure := curve.failure:
            place = "" if failure.size is None else f" at n = {failure.size:,}"
            screen.verdict_line(
                f"{failure.verdict} {names[curve.solution]}{place}: {failure.reason}"
            )
        elif curve.timed_out_at is not None and not curve.timings:
            screen.verdict_line(f"TLE {names[curve.solution]}: even on the smallest input")
    if scaling.disagreement:
        screen.verdict_line(f"Failed: {scaling.disagreement}; cpjudge stress can find a small one")
    if scaling.interrupted:
        screen.verdict_line("Interrupted: these are the times so far")


def _figures(curve: Curve, screen: Screen) -> summary.Row:
    law, limit = scale_summary.growth_law(curve, screen.plus_minus), scale_summary.limit_size(curve)
    if not curve.timings:
        return [summary.UNSETTLED, summary.UNSETTLED, law, limit]
    size, seconds = max(curve.seconds_by_size.items())
    return [f"{size:,}", duration(seconds), law, limit]


def _remarks(scaling: Scaling, names: Mapping[Path, str]) -> list[str]:
    scale = scaling.scale
    bound = "The bound" if scale.is_stated else "No bound is stated; the one assumed"
    remarks = [f"{bound} is n = {scale.most:,}. Inputs are random, so worse ones may exist."]
    timed_out: list[str] = []
    for curve in scaling.curves:
        if curve.timed_out_at is not None:
            verb = "" if timed_out else " timed out"
            timed_out.append(f"{names[curve.solution]}{verb} at n = {curve.timed_out_at:,}")
    if timed_out:
        remarks.append(f"{', '.join(timed_out)}.")
    if not scaling.interrupted:
        remarks += _shortfall(scaling, names)
    if passed := [curve.cases_passed for curve in scaling.curves if not curve.failure]:
        cases = plural(scaling.case_count, "case")
        remarks.append(f"Answers were checked on {min(passed):,} of {cases}.")
    return remarks


def _shortfall(scaling: Scaling, names: Mapping[Path, str]) -> list[str]:
    """Says why solutions that neither failed nor timed out did not reach the bound, if so."""
    sound = [each for each in scaling.curves if not each.failure and each.timed_out_at is None]
    behind = [each for each in sound if max(each.timings, default=0) < scaling.largest_size]
    if behind:
        who = ", ".join(names[each.solution] for each in behind)
        return [f"Time ran out for {who}; --seconds gives more."]
    if sound and scaling.largest_size < scaling.scale.most:
        return ["Time or legal inputs ran out below the bound; --seconds gives more time."]
    return []


def _print_every_size(screen: Screen, curves: Sequence[Curve]) -> None:
    names = labels(curve.solution for curve in curves)
    times = [curve.seconds_by_size for curve in curves]
    rows = [
        [f"{size:,}", *(duration(t[size]) if size in t else summary.UNSETTLED for t in times)]
        for size in sorted({size for each in times for size in each})
    ]
    screen.long_table(["n", *(names[curve.solution] for curve in curves)], rows)


def _chart(screen: Screen, curves: Sequence[Curve], height: int) -> Text:
    """Draws both axes logarithmic, so that a power of the size is a straight line."""
    points = [
        {size: max(seconds, SHORTEST_DRAWN) for size, seconds in curve.seconds_by_size.items()}
        for curve in curves
    ]
    sizes = [size for each in points for size in each]
    times = [seconds for each in points for seconds in each.values()]
    width = min(screen.console.width - 1, 100)

    plotext.clear_figure()
    plotext.theme("clear")
    plotext.limit_size(False, False)
    plotext.plot_size(width, height)
    plotext.frame(screen.is_unicode)
    for each, mark, colour in zip(points, cycle(_MARKS), cycle(_COLOURS)):
        plotext.plot(_logarithms(each), _logarithms(each.values()), marker=mark, color=colour)
    x_ticks = scale_summary.round_ticks(min(sizes), max(sizes), width // 10)
    plotext.xticks(_logarithms(x_ticks), [scale_summary.compact(tick) for tick in x_ticks])
    y_ticks = scale_summary.round_ticks(min(times), max(times), height // 2)
    plotext.yticks(_logarithms(y_ticks), [scale_summary.time_tick(tick) for tick in y_ticks])
    return Text.from_ansi(plotext.build().rstrip("\n"))


def _logarithms(numbers: Iterable[float]) -> list[float]:
    return [math.log10(number) for number in numbers]
