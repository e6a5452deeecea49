"""The words for how solutions scale, for the terminal and the picture alike."""

import math

from harness.commands.compare.growth import is_flat
from harness.commands.compare.scaling import Curve

SHORTEST_DRAWN = 1e-5  # seconds; a logarithmic axis has no zero
_SHOWN_MARGIN = 0.15  # of an exponent; a narrower one goes without saying
_FARTHEST_GUESS = 1000  # times the largest size that was measured


def growth_law(curve: Curve, plus_minus: str = "\xb1") -> str:
    """Spells the growth, such as n^2.1 or 1.9^n, or else says why there is none."""
    if growth := curve.growth:
        if growth.is_exponential:
            return f"{math.exp(growth.slope):.3g}^n"
        margin = f" {plus_minus}{growth.margin:.1f}" if growth.margin >= _SHOWN_MARGIN else ""
        return f"n^{growth.slope:.1f}{margin}"
    if len(curve.timings) < 2:
        return "-"
    return "flat" if is_flat(curve.seconds_by_size) else "no clear fit"


def limit_size(curve: Curve) -> str:
    """The size at which the solution passes the time limit."""
    growth, reached = curve.growth, max(curve.timings, default=0)
    if growth is None:
        return "-" if curve.timed_out_at is None else f"n <= {curve.timed_out_at:,}"
    size = max(growth.size_at(curve.limit_seconds), reached + 1)
    if curve.timed_out_at is not None:
        size = min(size, curve.timed_out_at)
    elif size > _FARTHEST_GUESS * reached:
        return f"n > {compact(_FARTHEST_GUESS * reached)}"
    return f"n ~ {compact(math.ceil(size))}"


def compact(size: float) -> str:
    """Spells a size to two significant digits, as a fit is no better than that."""
    rounded = float(f"{size:.2g}")
    if rounded < 1e7:
        return f"{rounded:,.0f}"
    return f"{rounded:g}".replace("e+0", "e").replace("+", "")


def round_ticks(low: float, high: float, most: int) -> list[float]:
    """Round numbers within a range, to mark on a logarithmic axis."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for digits in ((1, 2, 3, 4, 5, 6, 8), (1, 2, 5), (1,)):
        ticks = [d * 10.0**power for power in powers for d in digits]
        ticks = [tick for tick in ticks if low <= tick <= high]
        if len(ticks) <= most:
            return ticks or [low]
    return ticks[:: math.ceil(len(ticks) / most)]


def time_tick(seconds: float) -> str:
    return f"{seconds:g} s" if seconds >= 1 else f"{seconds * 1000:g} ms"
