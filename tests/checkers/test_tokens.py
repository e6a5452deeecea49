import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.checkers import token_stream
from harness.checkers.tokens import TokenChecker
from harness.model.case import Case, Tolerance
from harness.model.content import Content

WITHIN = TokenChecker(Tolerance(1e-6, 1e-6))


def check(expected, actual, checker=TokenChecker()):  # noqa: B008
    case = Case("1", Content(), Content(expected.encode()))
    return checker.check(case, Content(actual.encode(), is_verbatim=True))


@pytest.mark.parametrize(
    ("expected", "actual", "says"),
    [
        ("1 2\n3\n", "1\t2 3", ""),
        ("", " \n", ""),
        ("1 2", "12", 'line 1, token 1: got "12", not "1"'),
        ("a\nb c\n", "a b\n\nd", 'line 3, token 1: got "d", not "c"'),
        ("1 2", "1", 'ends too soon: "2" should come next'),
        ("1", "", "the output is empty"),
        ("1", "1 2", 'token 2: the output goes on too long, with "2"'),
        ("1", "\ufeff1", "got"),
        ("1", "01", "got"),
    ],
)
def test_white_space_does_not_matter_and_all_else_does(expected, actual, says):
    reason = check(expected, actual).reason
    assert (says in reason, bool(reason)) == (True, bool(says))


@pytest.mark.parametrize(
    ("expected", "actual", "matches"),
    [
        ("0.5", "0.500001", True),
        ("0.5", "0.5000011", False),
        ("3", "3.0000001", True),
        ("2000000.0", "2.000001e6", True),
        ("-0.0", "0", True),
        ("1.5", "-1.5", False),
        ("1000000007", "1000000008", False),
        ("1000000000000000000", "1000000000000000001", False),
        ("1.0", "nan", False),
        ("inf", "1e308", False),
        ("1e999", "2e999", False),
        ("10.0", "1_0", False),
        ("16.0", "0x10", False),
        ("Case #1: 0.1", "Case #1: 0.10000001", True),
    ],
)
def test_a_tolerance_covers_real_numbers_alone(expected, actual, matches):
    assert (check(expected, actual, WITHIN).reason == "") is matches


def test_the_worst_error_is_the_smaller_kind():
    assert check("1000.0 0.5", "1000.0005 0.5000001", WITHIN).error == pytest.approx(5e-7)


def test_the_worst_error_is_found_in_any_chunk_of_a_long_output():
    expected = ["-2000.0"] * 50_000
    actual = ["-2000.0001"] * 40_000 + ["-2000.001"] + ["-2000.0001"] * 9_999
    assert check(" ".join(expected), " ".join(actual), WITHIN).error == pytest.approx(5e-7)


def test_no_hint_is_given_where_the_setting_would_not_be_enough():
    assert "allow" not in check("YES 1", "yes 2").reason
    assert "allow" not in check("0.1 1000000007", "0.1000001 1000000008").reason


def test_a_difference_deep_in_a_long_line_is_found_and_shown_in_place():
    numbers = [str(number) for number in range(100_000)]
    wrong = [*numbers[:77_777], "x", *numbers[77_778:]]
    found = check("\n" + " ".join(numbers), " ".join(wrong))
    assert found.reason == 'line 1, token 77778: got "x", not "77777"'
    expected, actual = found.parting
    assert (actual.head[-6:], actual.marked, actual.tail[:6]) == ("77776 ", "x", " 77778")
    assert (expected.line, expected.head[:3]) == (2, "...")


def test_a_token_longer_than_a_chunk_is_compared_whole():
    long = "7" * token_stream._LONGEST_PIECE
    assert check(f"{long}{long}1", f" {long}{long}1\n").reason == ""
    assert check(f"{long}1", f"{long} 1").reason
    assert check(f"a {long}{long}1", f"a {long}{long}2").reason.startswith("line 1, token 2:")


@given(st.lists(st.text("ab \n", min_size=1).map(str.encode)))
def test_tokens_do_not_depend_on_where_chunks_end(chunks):
    tokens = [token for each in token_stream.token_lists(chunks) for token in each]
    assert tokens == b"".join(chunks).split()
    lines = b"".join(chunks).split(b"\n")
    places = [(n, k + 1) for n, line in enumerate(lines, 1) for k in range(len(line.split()))]
    found = [token_stream.place_of(chunks, index) for index in range(len(tokens))]
    assert [(place.excerpt.line, place.token) for place in found] == places


@given(st.text("a \n\t", max_size=6), st.text("a \n\t", max_size=6))
def test_with_spacing_only_the_same_text_matches(expected, actual):
    strict = TokenChecker(ignores_spacing=False)
    assert (check(expected, actual, strict).reason == "") is (expected == actual)
