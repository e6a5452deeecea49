"""The pictures that `compare --plot` saves, as SVG."""

import io
import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle
from statistics import geometric_mean
from typing import TYPE_CHECKING, Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from harness.commands.compare import scale_summary
from harness.commands.compare.ranking import typical_seconds
from harness.commands.compare.scale_summary import SHORTEST_DRAWN
from harness.commands.compare.summary import labels
from harness.model.formatting import duration, printable, shorten
from harness.model.results import CaseResult
from harness.runs import Run

if TYPE_CHECKING:
    from harness.commands.compare.scaling import Scaling

_STYLE = {
    "svg.fonttype": "none",  # text stays text, to be searched and read aloud
    "svg.hashsalt": "cpjudge",
    "text.parse_math": False,  # a name may hold dollar signs
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.grid": True,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
}
# Told apart by colour-blind eyes too, and by their shapes in print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#882255")
_SHAPES = "os^Dv<>Ph"
_GREY = "#666666"
_MOST_NAMED_CASES = 40
_LONGEST_NAME = 60

Legend = list[tuple[Line2D, str]]


def plot_scaling(scaling: "Scaling") -> bytes:
    def draw(axes: Axes) -> Legend:
        axes.set_xscale("log")
        names, legend = labels(curve.solution for curve in scaling.curves), []
        for curve, look in zip(scaling.curves, _looks()):
            sizes, times = list(curve.seconds_by_size), _drawn(curve.seconds_by_size.values())
            (line,) = axes.plot(sizes, times, markersize=4, **look)
            note = curve.failure.verdict if curve.failure else scale_summary.growth_law(curve)
            if (timed_out_at := curve.timed_out_at) is not None:
                last_leg = [*sizes[-1:], timed_out_at], [*times[-1:], curve.limit_seconds]
                axes.plot(*last_leg, ":", marker="x", markevery=[-1], color=look["color"])
                note += f", timed out at n = {timed_out_at:,}"
            legend.append((line, f"{shorten(names[curve.solution], _LONGEST_NAME)}: {note}"))
        _mark_limit(axes, scaling.curves[0].limit_seconds)
        ticks = [each for each in scale_summary.round_ticks(*axes.get_xlim(), 8) if each >= 1]
        axes.set_xticks(ticks, map(scale_summary.compact, ticks))
        axes.set_xlabel(printable(f"n = {scaling.scale.measure}".removesuffix(" = n")))
        return legend

    return _picture(f"{scaling.problem.title}: time against size", draw)


def plot_cases(runs: Sequence[Run]) -> bytes:
    def draw(axes: Axes) -> Legend:
        names, legend = labels(run.solution for run in runs), []
        places = {id: place for place, id in enumerate(_quickest_first(runs))}
        are_few = len(places) <= _MOST_NAMED_CASES

        def plot(results: Sequence[CaseResult], **look: Any) -> Line2D:
            xs = [places[result.case.id] for result in results]
            times = _drawn(map(typical_seconds, results))
            return axes.plot(xs, times, linestyle="", markersize=6 if are_few else 3.5, **look)[0]

        for run, look in zip(runs, _looks()):
            line = plot([result for result in run.results if result.passed], alpha=0.8, **look)
            plot(run.failures, marker="x", color=look["color"])
            verdict = "" if run.passed else f": {run.verdict or 'not finished'}"
            legend.append((line, shorten(names[run.solution], _LONGEST_NAME) + verdict))
        if any(run.failures for run in runs):
            legend.append((Line2D([], [], linestyle="", marker="x", color=_GREY), "a failed case"))
        limit = runs[0].problem.limits.seconds
        if axes.dataLim.ymax > limit / 10:  # farther away, it would only flatten the picture
            _mark_limit(axes, limit)
        if are_few:
            ids = [printable(shorten(id, 30)) for id in places]
            axes.set_xticks(range(len(ids)), ids, rotation=40, ha="right", rotation_mode="anchor")
        axes.set_xlabel("cases, from the quickest to the slowest")
        return legend

    return _picture(f"{runs[0].problem.title}: time on each case", draw)


def _picture(title: str, draw: Callable[[Axes], Legend]) -> bytes:
    svg = io.BytesIO()
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of glyphs that our font lacks; the viewer brings its own
        figure = Figure(figsize=(7.5, 4.3), layout="constrained")
        axes = figure.subplots()
        axes.set_yscale("log")
        legend = draw(axes)
        ticks = scale_summary.round_ticks(*axes.get_ylim(), 8)
        axes.set_yticks(ticks, map(scale_summary.time_tick, ticks))
        axes.minorticks_off()
        axes.set_title(printable(title))
        lines, texts = [line for line, _ in legend], [printable(text) for _, text in legend]
        columns = 2 if max(map(len, texts)) < 45 else 1
        figure.legend(lines, texts, loc="outside lower center", ncols=columns)
        figure.set_figheight(4.3 + 0.21 * math.ceil(len(texts) / columns))  # the axes keep theirs
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()


def _looks() -> Iterator[dict[str, Any]]:
    for colour, shape in zip(cycle(_COLOURS), cycle(_SHAPES)):
        yield {"color": colour, "marker": shape}


def _drawn(times: Iterable[float]) -> list[float]:
    return [max(seconds, SHORTEST_DRAWN) for seconds in times]


def _mark_limit(axes: Axes, seconds: float) -> None:
    axes.axhline(seconds, color=_GREY, linestyle="--", linewidth=1)
    axes.set_ylim(top=seconds * 3)
    place = axes.get_yaxis_transform()
    axes.text(
        0.01,
        seconds * 1.1,
        f"time limit, {duration(seconds)}",
        color=_GREY,
        transform=place,
        va="bottom",
    )


def _quickest_first(runs: Sequence[Run]) -> list[str]:
    times: dict[str, list[float]] = {}
    for run in runs:
        for result in run.results:
            times.setdefault(result.case.id, []).append(typical_seconds(result))
    return sorted(times, key=lambda id: geometric_mean(_drawn(times[id])))
