"""Draws times as an SVG chart, on a logarithmic axis. Its text stays text, to be searched."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from harness.commands.compare.scale_summary import SHORTEST_DRAWN, round_ticks, time_tick
from harness.model.formatting import duration, printable

Point = tuple[float, float]  # its place from 0 at the left to 1 at the right, and its seconds

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 720, 75, 700, 40, 330
_LINE_HEIGHT, _CHARACTER_WIDTH = 20, 7
_GREY, _PALE = "#666666", "#e6e6e6"
# Told apart by colour-blind eyes too, and by their shapes in print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#882255")
_SHAPES = (
    "m-3,0 a3,3 0 1,0 6,0 a3,3 0 1,0 -6,0",  # a disc
    "m-3,-3 h6 v6 h-6 z",  # a square
    "m0,-4 l4,7 h-8 z",  # a triangle
    "m0,-4 l4,4 l-4,4 l-4,-4 z",  # a diamond
    "m0,4 l4,-7 h-8 z",  # a triangle on its tip
)
_CROSS = "m-3,-3 l6,6 m0,-6 l-6,6"


class Series(NamedTuple):
    label: str
    points: Sequence[Point]
    failures: Sequence[Point] = ()  # drawn as crosses


class Chart(NamedTuple):
    title: str
    series: Sequence[Series]
    axis_label: str
    ticks: Sequence[tuple[float, str]]  # their places and texts
    limit_seconds: float | None
    is_joined: bool  # the points lie on curves; if not, the ticks are names, and are slanted
    failure_label: str


def svg_of(chart: Chart) -> bytes:
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", style="font: 13px sans-serif")
    _add(svg, "rect", width="100%", height="100%", fill="white")
    _write(svg, chart.title, _LEFT, _TOP - 15, font_weight="bold", font_size=16)
    y_of = _draw_time_axis(svg, chart)
    below_axis = _draw_lower_axis(svg, chart)

    legend = []
    for index, series in enumerate(chart.series):
        colour, shape = _COLOURS[index % len(_COLOURS)], _SHAPES[index % len(_SHAPES)]
        points = [f"{_x_of(place)},{y_of(seconds)}" for place, seconds in series.points]
        failures = [f"{_x_of(place)},{y_of(seconds)}" for place, seconds in series.failures]
        if chart.is_joined:
            _draw_line(svg, points, colour, stroke_width=1.5)
            _draw_line(svg, [*points[-1:], *failures], colour, stroke_dasharray="2 3")
        _draw_marks(svg, points, shape, colour)
        _draw_marks(svg, failures, _CROSS, colour)
        legend.append((series.label, shape, colour))
    if any(series.failures for series in chart.series):
        legend.append((chart.failure_label, _CROSS, _GREY))

    for number, (label, shape, colour) in enumerate(legend, 1):
        y = below_axis + number * _LINE_HEIGHT
        _draw_marks(svg, [f"{_LEFT},{y - 4}"], shape, colour)
        _write(svg, label, _LEFT + 12, y)
    height = below_axis + (len(legend) + 1) * _LINE_HEIGHT
    svg.attrib |= {"width": f"{_WIDTH}", "height": f"{height}", "viewBox": f"0 0 {_WIDTH} {height}"}
    indent(svg)
    return tostring(svg, encoding="unicode").encode() + b"\n"


def _draw_time_axis(svg: Element, chart: Chart) -> Callable[[float], float]:
    """Draws the upright axis and the time limit, and returns what gives a time its height."""
    times = [seconds for each in chart.series for _, seconds in (*each.points, *each.failures)]
    times = [max(each, SHORTEST_DRAWN) for each in (*times, *filter(None, [chart.limit_seconds]))]
    low, high = min(times, default=1) / 1.5, max(times, default=1) * 2

    def y_of(seconds: float) -> float:
        share = math.log(max(seconds, SHORTEST_DRAWN) / low, high / low)
        return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)

    for tick in round_ticks(max(low, SHORTEST_DRAWN), high, 8):
        _draw_line(svg, [f"{_LEFT},{y_of(tick)}", f"{_RIGHT},{y_of(tick)}"], _PALE)
        _write(svg, time_tick(tick), _LEFT - 6, y_of(tick) + 4, text_anchor="end")
    if limit := chart.limit_seconds:
        y = y_of(limit)
        _draw_line(svg, [f"{_LEFT},{y}", f"{_RIGHT},{y}"], _GREY, stroke_dasharray="5 3")
        _write(svg, f"time limit, {duration(limit)}", _LEFT + 6, y - 5, fill=_GREY)
    return y_of


def _draw_lower_axis(svg: Element, chart: Chart) -> int:
    """Draws the lower axis, and returns how far down its texts reach."""
    y = bottom = _BOTTOM + _LINE_HEIGHT
    for place, text in chart.ticks:
        x = _x_of(place)
        _draw_line(svg, [f"{x},{_TOP}", f"{x},{_BOTTOM}"], _PALE)
        if chart.is_joined:
            _write(svg, text, x, y, text_anchor="middle")
        else:
            _write(svg, text, x, y - 8, text_anchor="end", transform=f"rotate(-70 {x} {y - 8})")
            bottom = max(bottom, y + len(text) * _CHARACTER_WIDTH)
    _draw_line(svg, [f"{_LEFT},{_TOP}", f"{_LEFT},{_BOTTOM}", f"{_RIGHT},{_BOTTOM}"], "black")
    _write(svg, chart.axis_label, _x_of(0.5), bottom + _LINE_HEIGHT, text_anchor="middle")
    return bottom + _LINE_HEIGHT


def _x_of(place: float) -> float:
    margin = 20
    return round(_LEFT + margin + place * (_RIGHT - _LEFT - 2 * margin), 1)


def _draw_line(svg: Element, points: Sequence[str], colour: str, **look: object) -> None:
    if len(points) > 1:
        _add(svg, "polyline", points=" ".join(points), fill="none", stroke=colour, **look)


def _draw_marks(svg: Element, points: Sequence[str], shape: str, colour: str) -> None:
    if points:
        path = " ".join(f"M{point} {shape}" for point in points)
        _add(svg, "path", d=path, fill=colour, stroke=colour, opacity=0.85)


def _write(svg: Element, text: str, x: float, y: float, **look: object) -> None:
    _add(svg, "text", x=f"{x:g}", y=f"{y:g}", **look).text = printable(text)


def _add(svg: Element, tag: str, **attributes: object) -> Element:
    spelt = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    return SubElement(svg, tag, spelt)
