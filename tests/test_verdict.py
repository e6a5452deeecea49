import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.checkers.values import ValueChecker, difference
from harness.model.case import Case, Limits, Tolerance
from harness.model.formatting import MB
from harness.model.results import Ending, Execution, Reply
from harness.verdict import decide

NAN, INF = math.nan, math.inf


@pytest.mark.parametrize(
    ("expected", "actual", "matches"),
    [
        (0.7000000000000001, 0.7, True),
        (7.637495090348122e7, 76374950.9050914, True),
        (0.0, 1e-9, True),
        (0.0, 1.1e-9, False),
        (1e12, 1e12 + 999, True),
        (1e12, 1e12 + 1001, False),
        (-1.5, 1.5, False),
        (1.0, NAN, False),
        (NAN, 1.0, False),
        (NAN, NAN, True),
        (INF, 1e308, False),
        (INF, -INF, False),
        (INF, INF, True),
        (1e308, -1e308, False),
        (10**9 + 7, 10**9 + 8, False),
        (2**62, 2**62 + 1, False),
        ("a", "a ", False),
        ([1.0, NAN], [1.0 + 1e-12, NAN], True),
        ([1], [1, 1], False),
        ([[]], [], False),
    ],
)
def test_answers_match_as_the_contract_says(expected, actual, matches):
    assert (difference(expected, actual, Tolerance()) == "") is matches


def test_each_kind_of_error_can_be_allowed_alone():
    assert difference(1000.0, 1000.5, Tolerance(0.001, 0)) and not difference(
        0.0, 0.001, Tolerance(0.001, 0)
    )
    assert difference(0.0, 1e-12, Tolerance(0, 0.001)) and not difference(
        1000.0, 1000.5, Tolerance(0, 0.001)
    )


@given(st.lists(st.lists(st.floats())))
def test_every_answer_matches_itself(value):
    assert difference(value, [list(row) for row in value], Tolerance(0, 0)) == ""


def test_the_reason_names_the_first_differing_element():
    assert difference([[1], [2, 3, 4]], [[1], [2, 5, 6]], Tolerance()) == "at [1][1]: got 5, not 3"


def test_verdicts_have_their_order_of_precedence():
    check = ValueChecker(Tolerance()).check
    facts = {"cpu_seconds": 9, "memory_bytes": 999 * MB, "output_bytes": 999 * MB, "exit_status": 1}
    seen = []
    for mended in [None, *facts]:
        facts |= {mended: 0} if mended else {}
        reply = Reply(Ending.NO_REPLY if facts["exit_status"] else Ending.ANSWERED, 2)
        seen.append(decide(Case("0", (), 1), Execution(**facts), reply, Limits(), check).verdict)
    assert seen == ["TLE", "MLE", "OLE", "RE", "WA"]
