"""Writes lines, and tables that fit, exactly as rich's console would.

Importing that console takes a quarter of a short run, and most passing runs need none of its
wrapping or folding.
"""

import os
from collections.abc import Sequence
from typing import NamedTuple, Self, TextIO

from rich.box import Box

Span = tuple[str, str]  # a text that is safe to show, and its style as rich spells it

WIDTH_OF_A_FILE = 80
_SETTINGS_OF_RICH = ("COLUMNS", "FORCE_COLOR", "TTY_COMPATIBLE")
_CODES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "magenta": "35"}


class PlainWriter(NamedTuple):
    stream: TextIO
    width: int
    has_colour: bool

    @classmethod
    def of(cls, stream: TextIO, is_live: bool) -> Self | None:
        """Returns None where only rich knows the width, or whether to use colour."""
        if any(name in os.environ for name in _SETTINGS_OF_RICH) or is_live != stream.isatty():
            return None
        width = os.get_terminal_size(stream.fileno()).columns if is_live else WIDTH_OF_A_FILE
        return cls(stream, width, is_live and not os.environ.get("NO_COLOR"))

    def fits(self, line: str) -> bool:
        return line.isascii() and "\n" not in line and len(line) <= self.width

    def write(self, *lines: Sequence[Span]) -> None:
        for spans in lines:
            self.stream.write("".join(self._styled(*span) for span in spans) + "\n")
        self.stream.flush()

    def try_table(self, frame: Box, rows: Sequence[Sequence[Span]], left: int) -> bool:
        """Writes a table whose first row holds the titles, and says whether it did fit."""
        widths = [max(len(text) for text, _ in column) + 2 for column in zip(*rows)]
        top = frame.get_top(widths)
        if len(top) > self.width or not all(self.fits(text) for row in rows for text, _ in row):
            return False

        def framed(row: Sequence[Span]) -> list[Span]:
            spans = [(frame.mid_left, "dim")]
            for index, (text, style) in enumerate(row):
                align = str.ljust if index < left else str.rjust
                spans += [(align(f" {text} ", widths[index]), style), (frame.mid_vertical, "dim")]
            return spans

        self.write(
            [(top, "dim")],
            framed([(title, "bold") for title, _ in rows[0]]),
            [(frame.get_row(widths, "head"), "dim")],
            *map(framed, rows[1:]),
            [(frame.get_bottom(widths), "dim")],
        )
        return True

    def _styled(self, text: str, style: str) -> str:
        if not (self.has_colour and style):
            return text
        codes = ";".join(_CODES[word] for word in style.split())
        return "\n".join(line and f"\x1b[{codes}m{line}\x1b[0m" for line in text.split("\n"))
