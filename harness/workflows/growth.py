"""Fits a law of growth to a solution's times, or declines to where they do not show one."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, linear_regression

_LEAST_WORK_SECONDS = 0.0003  # below this, caches and timers outweigh the algorithm
_FEWEST_POINTS = 4
_PREFERRED_POINTS = 6
_FITTED_SPAN = 4  # only the largest sizes are fitted, as lesser terms bend the rest
_MOST_DOUBT = 0.1  # the standard error of the slope, as a share of it
_LEAST_EXPONENT = 0.25
_STEEPEST_POWER = 5  # beyond this exponent, an exponential law is tried as well


@dataclass(frozen=True)
class Growth:
    """A line through the logarithms of the work, which is the time beyond start-up.

    It runs against the logarithm of the size for a power, and the size itself otherwise.
    """

    start_up: float
    slope: float
    intercept: float
    slope_error: float
    is_exponential: bool

    def size_at(self, seconds: float) -> float:
        """The size at which the time reaches these seconds."""
        work = max(seconds - self.start_up, _LEAST_WORK_SECONDS)
        place = (math.log(work) - self.intercept) / self.slope
        return place if self.is_exponential else math.exp(place)


def fit_growth(seconds_by_size: Mapping[int, float]) -> Growth | None:
    start_up = _start_up(seconds_by_size)
    points = _telling_points(seconds_by_size, start_up)
    if len(points) < _FEWEST_POINTS:
        return None
    growth = _fit(points, start_up, is_exponential=False)
    if growth.slope < _LEAST_EXPONENT:
        return None
    if growth.slope > _STEEPEST_POWER:
        exponential = _fit(points, start_up, is_exponential=True)
        if _doubt(exponential) < 0.7 * _doubt(growth):
            growth = exponential
    return growth if _doubt(growth) <= _MOST_DOUBT else None


def is_flat(seconds_by_size: Mapping[int, float]) -> bool:
    """Whether the time at the largest size does not stand out from start-up."""
    return not _telling_points(seconds_by_size, _start_up(seconds_by_size))


def _start_up(times: Mapping[int, float]) -> float:
    """The second shortest time, as a coarse clock may have rounded one down to nothing."""
    return max(sorted(times.values())[:2], default=0.0)


def _telling_points(times: Mapping[int, float], start_up: float) -> list[tuple[int, float]]:
    """The largest sizes with their work, for as far down as that outweighs start-up."""
    points: list[tuple[int, float]] = []
    for size in sorted(times, reverse=True):
        work = times[size] - start_up
        has_enough = len(points) >= _PREFERRED_POINTS and size * _FITTED_SPAN < points[0][0]
        if has_enough or work < max(start_up, _LEAST_WORK_SECONDS):
            break
        points.append((size, work))
    return points


def _fit(points: Sequence[tuple[int, float]], start_up: float, is_exponential: bool) -> Growth:
    xs = [size if is_exponential else math.log(size) for size, _ in points]
    ys = [math.log(work) for _, work in points]
    slope, intercept = linear_regression(xs, ys)
    residuals = sum((y - slope * x - intercept) ** 2 for x, y in zip(xs, ys))
    spread = sum((x - fmean(xs)) ** 2 for x in xs)
    slope_error = math.sqrt(residuals / (len(points) - 2) / spread)
    return Growth(start_up, slope, intercept, slope_error, is_exponential)


def _doubt(growth: Growth) -> float:
    return growth.slope_error / growth.slope if growth.slope > 0 else math.inf
