"""The reports that can be written to a file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from enum import Enum, auto
from typing import Protocol

from harness.model.entry import Entry
from harness.model.results import Run

FORMATS = ("json", "junit", "markdown")


class Layout(Enum):
    """What a report for people is about. Reports for programs have one shape for all."""

    ONE = auto()  # one solution
    MANY = auto()  # any number, of any problems
    CHECKS = auto()  # those of verify


# In place of a layout, a command may bring a function that makes the Markdown for its runs.
Page = Callable[[Sequence[Run]], Iterable[str]]


class Report(Protocol):
    """Takes entries as they come, and keeps only what it will say of them."""

    def add(self, position: int, entry: Entry) -> None:
        """Entries may come in any order, and are listed by position."""

    def pieces(self) -> Iterator[str]:
        """Yields the text, piece by piece."""


def new_report(format: str, layout: Layout | Page, scope: str, cleanup: ExitStack) -> Report:
    """Imports the format's module late, so that a run pays only for those that it writes."""
    if format == "json":
        from harness.reports.json_report import JsonReport

        return JsonReport(cleanup)
    if format == "junit":
        from harness.reports.junit_report import JunitReport

        return JunitReport(cleanup)
    from harness.reports.markdown_report import ManyMarkdownReport, MarkdownReport, page_of_one

    if layout is Layout.ONE:
        return MarkdownReport(page_of_one)
    if isinstance(layout, Layout):
        return ManyMarkdownReport(layout, scope)
    return MarkdownReport(layout)
