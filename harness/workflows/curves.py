"""What timing solutions on inputs of growing size has found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median_low

from harness.inputs.scaling import Scale
from harness.model.problem import Problem
from harness.model.results import Verdict
from harness.workflows.growth import Growth, fit_growth


@dataclass(frozen=True)
class Failure:
    verdict: Verdict
    reason: str
    size: int | None = None  # None for a CE, and on one of the problem's cases


@dataclass
class Curve:
    """One solution's times."""

    solution: Path
    limit_seconds: float
    timings: dict[int, list[float]] = field(default_factory=dict)  # by size
    cases_passed: int = 0
    timed_out_at: int | None = None
    failure: Failure | None = None  # anything but a time-out

    @property
    def seconds_by_size(self) -> dict[int, float]:
        return {size: _steadiest(self.timings[size]) for size in sorted(self.timings)}

    @property
    def growth(self) -> Growth | None:
        return fit_growth(self.seconds_by_size)


def _steadiest(timings: Sequence[float]) -> float:
    """The shortest time, as a busy machine only adds to one, but not that of an easy input."""
    typical = median_low(timings)
    return min(seconds for seconds in timings if seconds >= typical / 2)


@dataclass(frozen=True)
class Scaling:
    problem: Problem
    scale: Scale
    curves: Sequence[Curve]
    largest_size: int  # that an input was made for; less than the bound if time ran out
    case_count: int
    disagreement: str  # the first input on which two answers conflict, in words
    interrupted: bool

    @property
    def passed(self) -> bool:
        """Timing out is what the curves are there to show, so that alone is no failure."""
        are_sound = all(curve.timings and not curve.failure for curve in self.curves)
        return are_sound and not self.disagreement
