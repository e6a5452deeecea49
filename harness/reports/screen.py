"""The terminal, or whatever stands in for it. Text given to it is never taken for markup.

rich is imported only for what needs laying out; see plain_writer.py.
"""

import codecs
import os
import re
from argparse import HelpFormatter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TextIO

from rich import box

from harness.model.formatting import shorten
from harness.reports.logs import inert
from harness.reports.plain_writer import PlainWriter, Span

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_SHORTEST_NAME = 20
_SHORTEST_LABEL = len("rerun")
_TO_COPY = r"(?<!\S)--?[a-z][a-z-]* ('[^']*'|\S+)|(?<=\.yaml: )\w+: .*|(?<=: )cpjudge .*"
_VERDICT_STYLES = {"AC": "bold green", "WA": "bold red", "RE": "bold magenta", "CE": "bold red"}
_VERDICT_STYLES |= {"ok": "bold green", "FAIL": "bold red", "Failed": "bold red"}
_VERDICT_STYLES |= dict.fromkeys(("TLE", "MLE", "OLE", "Interrupted"), "bold yellow")


def verdict_style(verdict: str | None) -> str:
    return _VERDICT_STYLES.get(verdict or "", "")


def help_formatter(prog: str) -> HelpFormatter:
    """Colours the text of --help."""
    from rich_argparse import RawDescriptionRichHelpFormatter  # which no run needs

    formatter = RawDescriptionRichHelpFormatter(prog, max_help_position=26)
    formatter.text_markup = formatter.help_markup = False  # type: ignore[misc]
    return formatter


class Screen:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._encoding = stream.encoding or "ascii"
        is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
        self.is_live = stream.isatty() and not is_dumb
        self.is_unicode = codecs.lookup(self._encoding).name == "utf-8"
        self.plus_minus = "\xb1" if self.is_unicode else "+-"
        self._plain = PlainWriter.of(stream, self.is_live)

    @cached_property
    def console(self) -> "Console":
        from harness.reports.console import TextConsole

        self._plain = None  # all goes through the console now, which may capture it or show a bar
        return TextConsole(self._stream)

    @property
    def width(self) -> int:
        return self._plain.width if self._plain and self._plain.width else self.console.width

    def safe(self, content: str) -> str:
        """Makes text safe to show. This comes before layout, so that columns still line up."""
        safe = inert(content).encode(self._encoding, "backslashreplace").decode(self._encoding)
        return safe.expandtabs(4)

    def text(self, content: str, style: str = "") -> "Text":
        return _assembled((self.safe(content), style))

    def line(self, content: str = "", style: str = "") -> None:
        """Prints a line without wrapping it, so that it can be copied whole."""
        self._print((self.safe(content), style))

    def paragraph(
        self, content: str, style: str = "", label: str = "", label_style: str = ""
    ) -> None:
        """Prints text wrapped to the width, and indented under its label if it has one."""
        lead, body = self.safe(label), self.safe(content).rstrip()
        if self._plain and body and self._plain.fits(lead + body):
            self._plain.write([(lead, label_style), (body, style)])
            return
        label_text = self.text(label, label_style)
        width = max(self.console.width - label_text.cell_len, 20)
        self._print_rows(label_text, self.text(content, style).wrap(self.console, width))

    def _print(self, *spans: Span) -> None:
        if self._plain:
            self._plain.write(spans)
        else:
            self.console.print(_assembled(*spans), soft_wrap=True)

    def _print_rows(self, lead: "Text", rows: "Iterable[Text]") -> None:
        for row in rows:
            row = _assembled(lead, row)
            row.rstrip()
            self.console.print(row, soft_wrap=True)
            lead = self.text(" " * lead.cell_len)

    def warning(self, content: str) -> None:
        """Prints a warning, in which no path, flag or setting to copy is broken over lines."""
        from textwrap import wrap

        lead = "warning: ", "bold yellow"
        indent = " " * len(lead[0])
        text = re.sub(_TO_COPY, lambda match: match[0].replace(" ", "\0"), self.safe(content))
        width = max(self.width - len(indent), 20)
        for line in text.split("\n"):
            for row in wrap(line, width, break_long_words=False, break_on_hyphens=False):
                self._print(lead, (row.replace("\0", " ").rstrip(), ""))
                lead = indent, ""

    def heading(self, *parts: str) -> None:
        """Prints the parts on one line if they fit, and else breaks between them."""
        line = parts[0]
        for part in parts[1:]:
            if len(f"{line} | {part}") > self.width:
                self.paragraph(line, "bold")
                line = part
            else:
                line += f" | {part}"
        self.paragraph(line, "bold")

    def rendered(self, print_it: Callable[[], None]) -> str:
        """Returns what the function prints to this screen, in place of showing it."""
        with self.console.capture() as capture:
            print_it()
        return capture.get()

    def clear(self) -> None:
        if self.is_live:
            self.console.clear()

    def verdict_line(self, content: str) -> None:
        """Prints a line in the colour of the verdict that it begins with."""
        verdict = re.split("[: ]", content, maxsplit=1)[0]
        self.paragraph(content, verdict_style(verdict))

    def block(self, content: str) -> None:
        """Prints a compiler's messages, or like text, unwrapped and between blank lines."""
        self.line(f"\n{content}\n")

    def fields(
        self, fields: Sequence[tuple[str, str]], commands: Mapping[str, str] | None = None
    ) -> None:
        """Prints a card: labelled texts, which wrap, and then labelled commands, which do not."""
        from harness.reports import side_by_side

        width = max([_SHORTEST_LABEL, *(len(label) for label, _ in fields)]) + 2
        for label, content in fields:
            lead = "  " + label.ljust(width)
            if isinstance(content, side_by_side.SideBySide):
                room = self.console.width - len(lead)
                rows = side_by_side.rows(content.parting, room, self.safe)
                self._print_rows(self.text(lead, "dim"), rows)
            else:
                self.paragraph(content, label=lead, label_style="dim")
        for label, command in (commands or {}).items():
            self.line(f"  {label.ljust(width)}{command}")

    def table(self, columns: Sequence[str], rows: Iterable[Sequence[str]], left: int = 2) -> None:
        """Prints a framed table. The first `left` columns hold words, and the rest figures."""
        frame = box.ROUNDED if self.is_live and self.is_unicode else box.ASCII2
        cells = [self._cells(columns, row) for row in rows]
        titles = [(self.safe(title), "") for title in columns]
        if self._plain and self._plain.try_table(frame, [titles, *cells], left):
            return
        from rich.table import Table

        table = Table(box=frame, border_style="dim")
        for index, title in enumerate(columns):
            table.add_column(
                self.text(title),
                justify="left" if index < left else "right",
                overflow="fold",
                no_wrap=(index >= left or title == "Verdict") and self.console.width >= 70,
            )
        for row in cells:
            table.add_row(*map(_assembled, row))
        self.console.print(table)

    def plain_table(self, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        """Prints a table without a frame: a column of names, and then figures.

        A name that does not fit loses its middle, or wraps if it would then look like another.
        """
        from rich.cells import cell_len
        from rich.table import Table

        cells = [list(map(_assembled, self._cells(columns, row))) for row in rows]
        widths = [max(cell_len(str(cell)) for cell in column) for column in zip(columns, *cells)]
        gap = 2 if sum(widths) + 2 * (len(widths) - 1) <= self.console.width else 1
        room = max(self.console.width - sum(width + gap for width in widths[1:]), _SHORTEST_NAME)
        names = [shorten(row[0].plain, room) for row in cells]
        for row, name in zip(cells, names):
            if names.count(name) == 1:
                row[0] = _assembled(name)
        table = Table(box=None, padding=(0, 0, 0, gap), pad_edge=False)
        table.add_column(self.text(columns[0]), overflow="fold")
        for title in columns[1:]:
            table.add_column(
                self.text(title), justify="right", overflow="fold", no_wrap=self.console.width >= 70
            )
        for row in cells:
            table.add_row(*row)
        self.console.print(table)

    def long_table(self, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        """Prints thousands of rows quickly, each on one line however wide, to search or sort."""
        lines = [columns, *rows]
        name_width, *widths = (max(map(len, column)) for column in zip(*lines))
        texts = [
            "  ".join([name.ljust(name_width), *map(str.rjust, figures, widths)])
            for name, *figures in lines
        ]
        self.line(texts[0], "bold")
        self.line("\n".join(texts[1:]) + "\n")

    def _cells(self, columns: Sequence[str], row: Sequence[str]) -> list[Span]:
        return [
            (self.safe(cell), verdict_style(cell) if title == "Verdict" else "")
            for title, cell in zip(columns, row)
        ]


def _assembled(*parts: "str | Span | Text") -> "Text":
    from rich.text import Text

    return Text.assemble(*parts)
