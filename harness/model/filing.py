"""A problem's own solutions: its reference, and those filed by the verdicts that they must get."""

import re
from pathlib import Path
from typing import NamedTuple

from harness.errors import InputError
from harness.model.case import Case
from harness.model.results import Verdict

CASE_VERDICTS = frozenset(Verdict) - {Verdict.CE}


class Requirement(NamedTuple):
    """What a solution must get on the cases that this covers."""

    permitted: frozenset[Verdict] = CASE_VERDICTS  # every case gets one of these
    required: frozenset[Verdict] = frozenset()  # some case gets one of these, if there are any
    message: str = ""  # the checker says this about some case
    cases: re.Pattern[str] = re.compile("")  # matches the ids that it covers
    scope: str = ""  # those cases, as their author named them; empty for all
    bounds_time_limit: bool = True
    score: tuple[float, float] | None = None  # the least and the most, of all or of those groups
    is_partial: bool = False  # the graders accept it, with less than the best score

    def covers(self, case: Case) -> bool:
        return bool(self.cases.match(case.id))

    @property
    def must_be_in_time(self) -> bool:
        return self.bounds_time_limit and Verdict.TLE not in self.permitted

    @property
    def must_be_too_slow(self) -> bool:
        return self.bounds_time_limit and self.required == {Verdict.TLE}


class FiledSolution(NamedTuple):
    name: str  # its folder and its file, such as wrong_answer/greedy.py
    path: Path  # its source, or the main one of several
    requirements: tuple[Requirement, ...] = ()
    skip_reason: str = ""  # why it cannot be judged, if that is plain without trying
    is_optional: bool = False  # it is skipped where its language is not installed
    may_be_hurried: bool = False  # it gets less time once it has timed out a few times

    @property
    def is_accepted(self) -> bool:
        return self.name.partition("/")[0] == "accepted"


class TimingRules(NamedTuple):
    """How a time limit follows from the filed solutions, and how far they must keep from it."""

    is_stated: bool  # if not, the problem's limit is only an assumption
    multiplier: float  # the limit is at least this many times a time that must be within it
    margin: float  # a solution that must be too slow should need this many times the limit
    resolution: float  # an inferred limit is a multiple of this many seconds
    insists_on_margin: bool  # no limit can be inferred unless the margin is kept


class Filing(NamedTuple):
    solutions: tuple[FiledSolution, ...]
    reference: Path | None = None
    timing: TimingRules | None = None
    remarks: tuple[str, ...] = ()  # such as a part of the problem that nothing checks
    fixes_case_order: bool = False  # the first failure in that order is a solution's verdict
    fault: InputError | None = None  # a misfiled solution, which only verify minds
    invalid_inputs: tuple[Case, ...] = ()  # an input validator must reject each

    @property
    def accepted(self) -> list[Path]:
        """The accepted solutions that can be judged. A folder is given by its main file."""
        return [each.path for each in self.solutions if each.is_accepted and not each.skip_reason]
