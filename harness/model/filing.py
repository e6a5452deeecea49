"""A problem's own solutions, filed by the verdicts that they must get."""

import re
from dataclasses import dataclass
from pathlib import Path

from harness.model.problem import Case
from harness.model.results import Verdict

CASE_VERDICTS = frozenset(Verdict) - {Verdict.CE}


@dataclass(frozen=True)
class Requirement:
    """What a solution must get on the cases that this covers."""

    permitted: frozenset[Verdict] = CASE_VERDICTS  # every case gets one of these
    required: frozenset[Verdict] = frozenset()  # some case gets one of these, if there are any
    message: str = ""  # the checker says this about some case
    cases: re.Pattern[str] = re.compile("")  # matches the ids that it covers
    scope: str = ""  # those cases, as their author named them; empty for all
    bounds_time_limit: bool = True

    def covers(self, case: Case) -> bool:
        return bool(self.cases.match(case.id))

    @property
    def must_be_in_time(self) -> bool:
        return self.bounds_time_limit and Verdict.TLE not in self.permitted

    @property
    def must_be_too_slow(self) -> bool:
        return self.bounds_time_limit and self.required == {Verdict.TLE}


@dataclass(frozen=True)
class FiledSolution:
    name: str  # such as wrong_answer/greedy.py
    path: Path  # its source, or the main one of several
    requirements: tuple[Requirement, ...] = ()
    skip_reason: str = ""  # why it cannot be judged, if that is plain without trying
    is_optional: bool = False  # it is skipped where its language is not installed
    may_be_hurried: bool = False  # it gets less time once it has timed out a few times


@dataclass(frozen=True)
class TimingRules:
    """How a time limit follows from the filed solutions, and how far they must keep from it."""

    is_stated: bool  # if not, the problem's limit is only an assumption
    multiplier: float  # the limit is at least this many times a time that must be within it
    margin: float  # a solution that must be too slow should need this many times the limit
    resolution: float  # an inferred limit is a multiple of this many seconds
    insists_on_margin: bool  # no limit can be inferred unless the margin is kept


@dataclass(frozen=True)
class Filing:
    solutions: tuple[FiledSolution, ...]
    timing: TimingRules | None = None
    remarks: tuple[str, ...] = ()  # such as a part of the problem that nothing checks
    fixes_case_order: bool = False  # the first failure in that order is a solution's verdict
