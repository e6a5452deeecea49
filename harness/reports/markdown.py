"""The parts of a Markdown page, in which users' text stays text.

Each part begins with the line break that sets it off, so a page may be cut after any of them.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto

from harness.model.formatting import printable
from harness.runs import Run


class Layout(Enum):
    """What a report for people is about. Reports for programs have one shape for all."""

    ONE = auto()  # one solution
    MANY = auto()  # any number, of any problems
    CHECKS = auto()  # those of verify


# In place of a layout, a command may bring a function that makes the Markdown for its runs.
Page = Callable[[Sequence[Run]], Iterable[str]]


def heading(level: int, text: str) -> str:
    return f"\n{'#' * level} {escaped(text)}\n"


def paragraph(text: str, lead: str = "") -> str:
    """Makes a paragraph, which opens with `lead` in bold."""
    line = f"**{escaped(lead)}** {escaped(text)}" if lead else escaped(text)
    return f"\n{line.rstrip()}\n" if line else ""


def warnings(texts: Iterable[str]) -> Iterator[str]:
    return (paragraph(text, lead="Warning:") for text in texts)


def table(columns: Sequence[str], rows: Iterable[Sequence[str]], left: int = 2) -> Iterator[str]:
    """The first `left` columns hold words, and the others figures."""
    rule = ["---"] * left + ["--:"] * (len(columns) - left)
    yield f"\n{_table_row(columns)}{_table_row(rule)}"
    for row in rows:
        yield _table_row([*map(escaped, row[:left]), *row[left:]])


def code_block(text: str) -> str:
    """Fences the text with more backticks than it has in a row."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"\n{fence}text\n{printable(text)}\n{fence}\n"


def escaped(text: str) -> str:
    """Makes one line, in which nothing is markup. An underscore inside a word never is."""
    line = " ".join(printable(text).split())
    line = line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    line = re.sub(r"[\\`*\[\]|~#$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", line)
    return re.sub(r"^(\d*)([-+.)])(?= |$|-)", r"\1\\\2", line)  # or it would begin a list


def cut_to(parts: Iterable[str], most_bytes: int) -> Iterator[str]:
    """Yields the parts that fit, and says so if there are more."""
    notice = paragraph("The rest is left out for lack of room; --markdown FILE writes it all.")
    room = most_bytes - len(notice)
    if room < 0:
        return
    for part in parts:
        room -= len(part.encode())
        if room < 0:
            yield notice
            return
        yield part


def _table_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |\n"
