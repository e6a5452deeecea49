"""The terminal, or whatever stands in for it. Text given to it is never taken for markup."""

import codecs
import os
import re
from argparse import HelpFormatter
from collections.abc import Callable, Iterable, Mapping, Sequence
from textwrap import wrap
from typing import TextIO

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from harness.model.formatting import shorten
from harness.reports.logs import inert
from harness.reports.side_by_side import SideBySide
from harness.reports.side_by_side import rows as side_by_side_rows

_SHORTEST_NAME = 20
_SHORTEST_LABEL = len("rerun")
_TO_COPY = re.compile(
    r"(?<!\S)--?[a-z][a-z-]* ('[^']*'|\S+)|(?<=\.yaml: )\w+: .*|(?<=: )cpjudge .*"
)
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


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1, which means that a solution failed


class Screen:
    def __init__(self, stream: TextIO) -> None:
        self._encoding = stream.encoding or "ascii"
        is_terminal = stream.isatty()
        self.console = _Console(
            file=stream,
            markup=False,
            emoji=False,
            highlight=False,
            color_system=None if os.environ.get("NO_COLOR") else "auto",
            width=None if is_terminal or "COLUMNS" in os.environ else 80,
        )
        self.is_live = is_terminal and not self.console.is_dumb_terminal
        self.is_unicode = codecs.lookup(self._encoding).name == "utf-8"
        self.plus_minus = "\xb1" if self.is_unicode else "+-"

    def text(self, content: str, style: str = "") -> Text:
        """Makes text safe to show. This comes before layout, so that columns still line up."""
        safe = inert(content).encode(self._encoding, "backslashreplace").decode(self._encoding)
        return Text(safe.expandtabs(4), style)

    def line(self, content: str = "", style: str = "") -> None:
        """Prints a line without wrapping it, so that it can be copied whole."""
        self.console.print(self.text(content, style), soft_wrap=True)

    def paragraph(
        self, content: str, style: str = "", label: str = "", label_style: str = ""
    ) -> None:
        """Prints text wrapped to the width, and indented under its label if it has one."""
        lead = self.text(label, label_style)
        width = max(self.console.width - lead.cell_len, 20)
        self._print_rows(lead, self.text(content, style).wrap(self.console, width))

    def _print_rows(self, lead: Text, rows: Iterable[Text]) -> None:
        for row in rows:
            row = Text.assemble(lead, row)
            row.rstrip()
            self.console.print(row, soft_wrap=True)
            lead = Text(" " * lead.cell_len)

    def warning(self, content: str) -> None:
        """Prints a warning, in which no path, flag or setting to copy is broken over lines."""
        lead = self.text("warning: ", "bold yellow")
        text = _TO_COPY.sub(lambda match: match[0].replace(" ", "\0"), self.text(content).plain)
        width = max(self.console.width - lead.cell_len, 20)
        rows = (
            Text(row.replace("\0", " "))
            for line in text.split("\n")
            for row in wrap(line, width, break_long_words=False, break_on_hyphens=False)
        )
        self._print_rows(lead, rows)

    def heading(self, *parts: str) -> None:
        """Prints the parts on one line if they fit, and else breaks between them."""
        line = parts[0]
        for part in parts[1:]:
            if len(f"{line} | {part}") > self.console.width:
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
        width = max([_SHORTEST_LABEL, *(len(label) for label, _ in fields)]) + 2
        for label, content in fields:
            lead = "  " + label.ljust(width)
            if isinstance(content, SideBySide):
                room = self.console.width - len(lead)
                rows = side_by_side_rows(content.parting, room, lambda text: self.text(text).plain)
                self._print_rows(self.text(lead, "dim"), rows)
            else:
                self.paragraph(content, label=lead, label_style="dim")
        for label, command in (commands or {}).items():
            self.line(f"  {label.ljust(width)}{command}")

    def table(self, columns: Sequence[str], rows: Iterable[Sequence[str]], left: int = 2) -> None:
        """Prints a framed table. The first `left` columns hold words, and the rest figures."""
        table = Table(box=box.ROUNDED if self.is_live else box.ASCII2, border_style="dim")
        for index, title in enumerate(columns):
            table.add_column(
                self.text(title),
                justify="left" if index < left else "right",
                overflow="fold",
                no_wrap=(index >= left or title == "Verdict") and self.console.width >= 70,
            )
        for row in rows:
            table.add_row(*self._cells(columns, row))
        self.console.print(table)

    def plain_table(self, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        """Prints a table without a frame: a column of names, and then figures.

        A name that does not fit loses its middle, or wraps if it would then look like another.
        """
        cells = [self._cells(columns, row) for row in rows]
        widths = [max(cell_len(str(cell)) for cell in column) for column in zip(columns, *cells)]
        gap = 2 if sum(widths) + 2 * (len(widths) - 1) <= self.console.width else 1
        room = max(self.console.width - sum(width + gap for width in widths[1:]), _SHORTEST_NAME)
        names = [shorten(row[0].plain, room) for row in cells]
        for row, name in zip(cells, names):
            if names.count(name) == 1:
                row[0] = Text(name)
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

    def _cells(self, columns: Sequence[str], row: Sequence[str]) -> list[Text]:
        return [
            self.text(cell, verdict_style(cell) if title == "Verdict" else "")
            for title, cell in zip(columns, row)
        ]
