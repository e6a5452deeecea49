"""The reports that can be written to a file."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Protocol

from harness.reports.markdown import Layout, Page
from harness.runs import Entry

FORMATS = ("json", "junit", "markdown")


class Report(Protocol):
    """Takes entries as they come, and keeps only what it will say of them."""

    def add(self, position: int, entry: Entry) -> None:
        """Entries may come in any order, and are listed by position."""

    def warn(self, warning: str) -> None:
        """Takes a warning that is about no one entry."""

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
