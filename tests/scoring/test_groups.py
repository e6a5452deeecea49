"""Grading a tree of groups, with no process run."""

import math

import pytest

from harness.model.case import Case
from harness.model.results import CaseResult, Ending, Execution, Reply, Verdict
from harness.scoring.graders import AllOrNothing, DefaultGrader
from harness.scoring.groups import Group, Mark, Scoring, due_cases


def group(id, members, grader, **rules):
    members = [Case(each, each) if isinstance(each, str) else each for each in members]
    return Group(id, members, grader, lambda result: float(result.passed), math.inf, **rules)


def results(**verdicts):
    reply = Reply(Ending.ANSWERED)
    return {
        id: CaseResult(Case(id, id), Execution(), reply, Verdict(verdict))
        for id, verdict in verdicts.items()
    }


def scores(root, found):
    card = Scoring(root, [], id, id, math.inf).grade(found.values())
    return {name: each.score for name, each in card.grades.items()}


@pytest.mark.parametrize(
    ("flags", "verdict", "score"),
    [
        ("", "RE", 9),
        ("first_error", "WA", 9),
        ("first_error no_errors unknown", "RE", 9),
        ("always_accept avg", "AC", 3),
        ("accept_if_any_accepted max", "AC", 6),
        ("max min", "RE", 1),
        ("ignore_sample", "RE", 2),
    ],
)
def test_the_default_grader_follows_its_flags(flags, verdict, score):
    marks = [Mark(Verdict.AC, 6), Mark(Verdict.WA, 1), Mark(Verdict.RE, 2)]
    assert DefaultGrader(flags.split())(marks) == (verdict, score)


def test_results_past_a_stop_change_nothing():
    root = group("", ["a", "b", "c"], DefaultGrader([]), stops=True)
    found = results(a="AC", b="WA", c="AC")
    assert [case.id for case in due_cases(root, found)] == ["a", "b"]
    assert scores(root, found) == scores(root, results(a="AC", b="WA")) == {"": 1}


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ({"a": "AC"}, {"small": 30, "large": 70, "": 100}),
        ({"a": "TLE"}, {"small": 0, "large": 0, "": 0}),
        ({}, {"small": None, "large": None, "": None}),
    ],
)
@pytest.mark.parametrize("by_stopping", [False, True])
def test_a_group_scores_only_if_it_is_known_to_be_reached(first, expected, by_stopping):
    small = group("small", ["a"], AllOrNothing(30))
    large = group("large", ["b"], AllOrNothing(70), requires=[] if by_stopping else ["small"])
    root = group("", [small, large], DefaultGrader([]), stops=by_stopping)
    assert scores(root, results(**first, b="AC")) == expected
