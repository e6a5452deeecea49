"""Grades a tree of groups from the results of its cases. Nothing here runs a solution."""

import math
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from harness.model.case import Case
from harness.model.formatting import points
from harness.model.results import CaseResult, Verdict

SCORE_DIGITS = 6  # after the point; so three thirds of 100 are 100

Results = Mapping[str, CaseResult]  # by the ids of their cases


class Mark(NamedTuple):
    """What a case or a group adds to the group that holds it."""

    verdict: Verdict
    score: float


Grader = Callable[[Sequence[Mark]], Mark]


@dataclass(frozen=True)
class Group:
    """Its two functions raise InputError for a score that the problem does not allow."""

    id: str
    members: "Sequence[Group | Case]"  # in the order in which they are judged
    grader: Grader
    score_of: Callable[[CaseResult], float]  # for a case that is one of its members
    max_score: float  # infinite if there is no bound
    stops: bool = False  # at the first member that fails
    requires: Sequence[str] = ()  # the earlier groups that must pass, or it is not judged

    def cases(self) -> Iterator[Case]:
        for member in self.members:
            yield from member.cases() if isinstance(member, Group) else [member]

    def groups(self) -> "Iterator[Group]":
        """Yields the group itself, and all those inside it."""
        yield self
        for member in self.members:
            if isinstance(member, Group):
                yield from member.groups()

    def without_stops(self) -> "Group":
        members = [m.without_stops() if isinstance(m, Group) else m for m in self.members]
        return replace(self, members=members, stops=False)


class Grade(NamedTuple):
    """A group's outcome. Where a result that it rests on is missing, it has no score."""

    group: Group
    verdict: Verdict | None = None
    score: float | None = None
    blocker: str = ""  # the id of what failed before it, so that it is not judged and scores 0

    def describe(self) -> str:
        """Spells the score and its bound, as in 40/100."""
        score = "-" if self.score is None else points(self.score)
        most = self.group.max_score
        return f"{score}/{points(most)}" if math.isfinite(most) else score


@dataclass(frozen=True)
class Scoring:
    """How a problem is scored."""

    root: Group
    subtasks: Sequence[str]  # the ids of the groups that reports show
    run_key: Callable[[Case], Hashable]  # equal for cases that one run of a solution serves
    check_key: Callable[[Case], Hashable]  # equal for those of them that one check serves
    best_score: float  # which a partial solution must not reach
    is_lower_better: bool = False
    stops_are_rules: bool = True  # if not, a group stops only because its score is settled

    def grade(self, results: Iterable[CaseResult]) -> "Scorecard":
        """Grades every group. A result past the point where its group stops changes nothing."""
        own = set(self.root.cases())  # one from --cases may have the id of another
        by_id = {result.case.id: result for result in results if result.case in own}
        grades: dict[str, Grade] = {}
        for _ in _walk(self.root, by_id, grades):
            pass
        return Scorecard(self, grades)

    def grade_uncompiled(self) -> "Scorecard":
        """Gives every group 0, unless that would be a good score."""
        score = None if self.is_lower_better else 0
        return Scorecard(self, {each.id: Grade(each, None, score) for each in self.root.groups()})


class Scorecard(NamedTuple):
    scoring: Scoring
    grades: Mapping[str, Grade]  # of every group, by its id

    @property
    def total(self) -> Grade:
        return self.grades[self.scoring.root.id]

    @property
    def subtasks(self) -> list[Grade]:
        return [self.grades[id] for id in self.scoring.subtasks]

    def describe(self) -> str:
        if self.total.score is None:
            return "no score"
        if self.scoring.is_lower_better:
            return f"score {points(self.total.score)}, lower is better"
        return f"score {self.total.describe()}"


def due_cases(root: Group, results: Results) -> Iterator[Case]:
    """Yields the cases that the rules ask for. Add each one's result before taking the next."""
    return _walk(root, results, {})


def _walk(
    group: Group, results: Results, grades: dict[str, Grade], is_reached: bool = True
) -> Generator[Case, None, Mark | None]:
    """Yields the group's due cases, fills in its grades, and returns its mark if it has one.

    It is not known to be reached if something that could have blocked it has no result.
    """
    for required in (grades[id] for id in group.requires):
        if required.score is None:
            is_reached = False
        elif required.verdict is not Verdict.AC:
            _block(group, required.group.id, grades)
            return Mark(Verdict.WA, 0)
    marks: list[Mark | None] = []
    for place, member in enumerate(group.members):
        if isinstance(member, Group):
            may_have_stopped = group.stops and None in marks
            mark = yield from _walk(member, results, grades, is_reached and not may_have_stopped)
        else:
            yield member
            result = results.get(member.id)
            mark = Mark(result.verdict, group.score_of(result)) if result else None
        marks.append(mark)
        if group.stops and mark and mark.verdict is not Verdict.AC:
            for later in group.members[place + 1 :]:
                if isinstance(later, Group):
                    _block(later, member.id, grades)
            break
    if None in marks or not is_reached:
        grades[group.id] = Grade(group)
        return None
    mark = group.grader(tuple(filter(None, marks)))
    grades[group.id] = Grade(group, mark.verdict, round(mark.score, SCORE_DIGITS))
    return mark


def _block(group: Group, blocker: str, grades: dict[str, Grade]) -> None:
    grades |= {each.id: Grade(each, None, 0, blocker) for each in group.groups()}
