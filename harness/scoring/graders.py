"""The usual ways in which the marks of a group's members become its own."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from harness.model.results import Verdict
from harness.scoring.groups import Mark

_WORST_FIRST = (Verdict.RE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA, Verdict.AC)


def first_error(verdicts: Sequence[Verdict]) -> Verdict:
    return next((each for each in verdicts if each is not Verdict.AC), Verdict.AC)


def _worst_error(verdicts: Sequence[Verdict]) -> Verdict:
    return min(verdicts, key=_WORST_FIRST.index)


_VERDICT_MODES: dict[str, Callable[[Sequence[Verdict]], Verdict]] = {
    "worst_error": _worst_error,
    "no_errors": _worst_error,  # an older name
    "first_error": first_error,
    "always_accept": lambda verdicts: Verdict.AC,
}
_SCORE_MODES: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": math.fsum,
    "avg": fmean,
    "min": min,
    "max": max,
}


@dataclass(frozen=True)
class DefaultGrader:
    """The default grader of the package format. Of two flags that conflict, the last holds."""

    flags: Sequence[str]

    def __call__(self, marks: Sequence[Mark]) -> Mark:
        if "ignore_sample" in self.flags:
            marks = marks[-1:]
        verdicts = [mark.verdict for mark in marks]
        verdict_modes = ["worst_error", *filter(_VERDICT_MODES.__contains__, self.flags)]
        score_modes = ["sum", *filter(_SCORE_MODES.__contains__, self.flags)]
        verdict = _VERDICT_MODES[verdict_modes[-1]](verdicts)
        if "accept_if_any_accepted" in self.flags and Verdict.AC in verdicts:
            verdict = Verdict.AC
        return Mark(verdict, _SCORE_MODES[score_modes[-1]]([mark.score for mark in marks]))


@dataclass(frozen=True)
class AllOrNothing:
    points: float

    def __call__(self, marks: Sequence[Mark]) -> Mark:
        verdict = first_error([mark.verdict for mark in marks])
        return Mark(verdict, self.points if verdict is Verdict.AC else 0)
