"""Fits a law of growth to a solution's times, or declines to where they do not show one."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, linear_regression, median

Point = tuple[int, float]  # a size, and the time there

_LEAST_WORK_SECONDS = 0.0003  # below this, caches and timers outweigh the algorithm
_SMALLEST_SHARE = 0.25  # of the sizes, which show the time that start-up takes
_FEWEST_POINTS = 4
_USUAL_POINTS = 6
_USUAL_SPAN = 3  # from the least size that is fitted to the greatest
_MOST_DOUBT = 0.1
_WIDEST_MARGIN = 0.5  # as a share of the slope
_LEAST_EXPONENT = 0.25
# While caches and a JIT warm up, linear work looks like less. So an exponent below this one counts
# only for a run this long, and this many times its start-up.
_NEARLY_LINEAR, _WARM_SECONDS, _WARM_START_UPS = 0.8, 0.05, 10
_USUAL_EXPONENT = 5  # beyond this, an exponential law is taken if it fits all but exactly
_EXACT_DOUBT = 0.015
_STEEPEST_EXPONENT = 8  # beyond this, it is always taken: few sizes cannot tell the two apart


@dataclass(frozen=True)
class Growth:
    """A line through the logarithms of the work, which is the time beyond start-up.

    It runs against the logarithm of the size for a power, and the size itself otherwise.
    """

    start_up: float
    slope: float
    intercept: float
    slope_error: float  # its standard error
    bend: float  # how far the slope at the upper two thirds of the sizes is from it
    is_exponential: bool

    @property
    def doubt(self) -> float:
        """The slope's error as a share of it."""
        return self.slope_error / self.slope if self.slope > 0 else math.inf

    @property
    def margin(self) -> float:
        """How far off the slope may well be."""
        return 2 * max(self.slope_error, self.bend)

    def work_at(self, size: float) -> float:
        place = size if self.is_exponential else math.log(size)
        return math.exp(self.intercept + self.slope * place)

    def size_at(self, seconds: float) -> float:
        """The size at which the time reaches these seconds."""
        work = max(seconds - self.start_up, _LEAST_WORK_SECONDS)
        place = (math.log(work) - self.intercept) / self.slope
        return place if self.is_exponential else math.exp(place)


def fit_growth(seconds_by_size: Mapping[int, float]) -> Growth | None:
    points = _points_above_noise(seconds_by_size)
    if len(points) < _FEWEST_POINTS:
        return None
    growth = _fit(points, _start_up(seconds_by_size, points))
    _, longest = points[0]
    is_warm = longest > max(_WARM_SECONDS, _WARM_START_UPS * growth.start_up)
    if growth.slope < (_LEAST_EXPONENT if is_warm else _NEARLY_LINEAR):
        return None
    if growth.slope > _USUAL_EXPONENT:
        exponential = _fit(points, growth.start_up, is_exponential=True)
        is_exact = exponential.doubt < min(_EXACT_DOUBT, growth.doubt / 2)
        if is_exact or growth.slope > _STEEPEST_EXPONENT:
            growth = exponential
    is_clear = growth.doubt <= _MOST_DOUBT and growth.margin <= _WIDEST_MARGIN * growth.slope
    return growth if is_clear else None


def is_flat(seconds_by_size: Mapping[int, float]) -> bool:
    """Whether the time at the largest size does not stand out from that at the smallest."""
    return not _points_above_noise(seconds_by_size)


def _smallest(times: Mapping[int, float]) -> list[Point]:
    return sorted(times.items())[: math.ceil(len(times) * _SMALLEST_SHARE)]


def _points_above_noise(times: Mapping[int, float]) -> list[Point]:
    """Lists the points from the largest size down, for as long as they stand out."""
    if not times:
        return []
    floor = median(seconds for _, seconds in _smallest(times))
    points = []
    for size, seconds in sorted(times.items(), reverse=True):
        if seconds - floor < max(floor, _LEAST_WORK_SECONDS):
            break
        points.append((size, seconds))
    return points


def _start_up(times: Mapping[int, float], points: Sequence[Point]) -> float:
    """The time at the smallest sizes, less the work that even they take."""
    start_up = 0.0
    for _ in range(5):  # each estimate gives a better fit, and so a better estimate
        power = _fit(points, start_up)
        rests = (seconds - power.work_at(size) for size, seconds in _smallest(times))
        start_up = max(median(rests), 0.0)
    return start_up


def _fit(points: Sequence[Point], start_up: float, is_exponential: bool = False) -> Growth:
    """Fits the largest sizes alone, as lesser terms bend the rest."""
    within_span = sum(size * _USUAL_SPAN >= points[0][0] for size, _ in points)
    points = points[: max(within_span, _USUAL_POINTS)]
    xs = [size if is_exponential else math.log(size) for size, _ in points]
    ys = [math.log(seconds - start_up) for _, seconds in points]
    slope, intercept = linear_regression(xs, ys)
    residuals = sum((y - slope * x - intercept) ** 2 for x, y in zip(xs, ys))
    spread = sum((x - fmean(xs)) ** 2 for x in xs)
    slope_error = math.sqrt(residuals / (len(points) - 2) / spread)
    upper = max(len(points) * 2 // 3, _FEWEST_POINTS)
    bend = abs(linear_regression(xs[:upper], ys[:upper]).slope - slope)
    return Growth(start_up, slope, intercept, slope_error, bend, is_exponential)
