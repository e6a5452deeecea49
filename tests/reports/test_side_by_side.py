"""Two outputs side by side, with their first difference marked."""

import io

import pytest
from rich.cells import cell_len

from harness.checkers.tokens import TokenChecker
from harness.model.case import Case
from harness.model.content import Content
from harness.reports.screen import Screen
from harness.reports.side_by_side import SideBySide, rows


def parting(expected, actual):
    case = Case("1", Content(), Content(expected.encode()))
    return TokenChecker().check(case, Content(actual.encode(), is_verbatim=True)).parting


def above_the_carets(text):
    lines = text.split("\n")
    row = next(index for index, line in enumerate(lines) if "^" in line)
    marked = lines[row - 1]
    kept = (
        c if lines[row][cell_len(marked[:i]) :][:1] == "^" else " " for i, c in enumerate(marked)
    )
    return "".join(kept).split()


@pytest.mark.parametrize(
    ("expected", "actual", "marked"),
    [
        ("1\n2 30 4\n5\n", "1\n2 31 4\n5\n", ["30", "31"]),
        ("7 " * 500 + "a" + " 7" * 500, "7 " * 500 + "b" + " 7" * 500, ["a", "b"]),
        ("." * 300 + "#" + "." * 300, "." * 300 + "o" + "." * 300, ["#", "o"]),
        ("\u554f" * 50 + "\u984c", "\u554f" * 50 + "\u984d", ["\u984c", "\u984d"]),
        ("a\tb", "a\t\x1b[2J", ["b", "\\x1b[2J"]),
        ("[red] 1", "[red] [/x]", ["1", "[/x]"]),
        ("1\n2\n", "1\n", ["2", "(end)"]),
        ("1 2\n", "1 2 3\n", ["(end)", "3"]),
        ("1\n", "", ["1", "(end)"]),
    ],
    ids=range(9),
)
def test_carets_stand_under_the_difference_within_the_width(expected, actual, marked):
    text = SideBySide(parting(expected, actual))
    assert above_the_carets(text) == marked
    assert max(map(cell_len, text.split("\n"))) <= 68
    assert len({cell_len(line.partition(" |")[0]) for line in text.split("\n")}) == 1


def test_the_difference_is_coloured():
    row = rows(parting("1 20", "1 21"))[1]
    coloured = {span.style: row.plain[span.start : span.end] for span in row.spans}
    assert (coloured["bold green"], coloured["bold red"]) == ("20", "21")


def test_columns_line_up_where_characters_have_to_be_spelled_out():
    stream = io.TextIOWrapper(io.BytesIO(), "ascii")
    Screen(stream).fields([("outputs", SideBySide(parting("\u554f 1", "\u554f 2")))])
    stream.seek(0)
    assert above_the_carets(stream.read()) == ["1", "2"]
