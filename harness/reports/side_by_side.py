"""Lays two outputs side by side around their first difference, and marks that."""

from collections.abc import Callable
from typing import Self

from rich.cells import cell_len
from rich.text import Text

from harness.model.formatting import printable
from harness.model.results import Excerpt, Parting

_USUAL_WIDTH = 68  # what a card's labels leave of 80 columns
_LEAST_COLUMN = 12
_LINES_OF_A_DIFFERENCE = 3  # the titles, its own line and the carets
_MORE = "..."
Escape = Callable[[str], str]


class SideBySide(str):
    """The layout as plain text, for any report. A screen draws it anew, to its own width."""

    parting: Parting

    def __new__(cls, parting: Parting) -> Self:
        text = super().__new__(cls, "\n".join(row.plain for row in rows(parting)))
        text.parting = parting
        return text

    def within(self, most_lines: int) -> "SideBySide":
        """Drops lines around the difference, which itself always stays in sight."""
        kept = max(most_lines - _LINES_OF_A_DIFFERENCE, 0) // 2
        sides = (
            side._replace(above=side.above[-kept:] if kept else (), below=side.below[:kept])
            for side in self.parting
        )
        return SideBySide(Parting(*sides))


def rows(parting: Parting, width: int = _USUAL_WIDTH, escape: Escape = printable) -> list[Text]:
    """`escape` spells out what cannot be shown. It comes first, so that the columns line up."""
    expected, actual = parting
    above = max(len(side.above) for side in parting)
    below = max(len(side.below) for side in parting)
    digits = len(str(max(expected.line, actual.line) + below))
    room = max((width - len(" | ")) // 2 - digits - 2, _LEAST_COLUMN)
    columns = []
    for side, title, style in ((expected, "expected", "green"), (actual, "actual", "red")):
        cells = [
            Text(" " * (digits + 2) + title, "dim"),
            *[Text()] * (above - len(side.above)),
            *_cells(side, digits, room, lambda text: escape(text.replace("\t", " ")), style),
            *[Text()] * (below - len(side.below)),
        ]
        columns.append(cells)
    left_width = max(cell.cell_len for cell in columns[0])
    lines = [
        Text.assemble(left, " " * (left_width - left.cell_len), (" | ", "dim"), right)
        for left, right in zip(*columns)
    ]
    for line in lines:
        line.rstrip()
    return lines


def _cells(side: Excerpt, digits: int, room: int, escape: Escape, style: str) -> list[Text]:
    """Makes one output's numbered lines, with a line of carets under the difference."""

    def numbered(number: int, *parts: str | tuple[str, str]) -> Text:
        return Text.assemble((f"{number:>{digits}}  ", "dim"), *parts)

    def context(lines: tuple[str, ...], first: int) -> list[Text]:
        return [numbered(n, _start(escape(line), room)) for n, line in enumerate(lines, first)]

    head, marked, tail = map(escape, (side.head, side.marked, side.tail))
    if cell_len(head + marked + tail) > room:
        head = _end(head, max(room // 3, room - cell_len(marked + tail)))
        marked = _start(marked, room - cell_len(head) - (len(_MORE) if tail else 0))
        tail = _start(tail, room - cell_len(head + marked))
    carets = " " * (digits + 2 + cell_len(head)) + "^" * max(cell_len(marked), 1)
    return [
        *context(side.above, side.line - len(side.above)),
        numbered(side.line, head, (marked, f"bold {style}"), tail),
        Text(carets, style),
        *context(side.below, side.line + 1),
    ]


def _start(text: str, room: int) -> str:
    """Keeps as much of a text's start as fits in this many cells."""
    if cell_len(text) <= room:
        return text
    while text and cell_len(text + _MORE) > room:
        text = text[:-1]
    return text + _MORE


def _end(text: str, room: int) -> str:
    return _start(text[::-1], room)[::-1]
