"""Where a command's reports go."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from harness.cli.streams import print_error
from harness.errors import InputError
from harness.files.text import check_writable, write_file
from harness.languages.table import is_source
from harness.reports import formats
from harness.reports.formats import Report
from harness.reports.logs import under_github_actions
from harness.reports.markdown import Layout, Page
from harness.runs import Entry

if TYPE_CHECKING:
    from harness.reports.screen import Screen

_MOST_SUMMARY_BYTES = 1_000_000  # GitHub drops a step's whole summary if it is over 1 MiB


class Reports:
    """Hands each entry to every report that is being made."""

    def __init__(self, reports: Sequence[Report]) -> None:
        self._reports = reports
        self._count = 0

    def add(self, entry: Entry, position: int | None = None) -> None:
        """Entries are listed in the order in which they come, unless they have positions."""
        for report in self._reports:
            report.add(self._count if position is None else position, entry)
        self._count += 1

    def warn(self, warning: str) -> None:
        for report in self._reports:
            report.warn(warning)


class Outputs:
    """The screen and the reports' files.

    It checks every file first, so that a long run is not lost to a mistyped path.
    """

    def __init__(self, args: Namespace) -> None:
        given = {name: getattr(args, name, None) for name in formats.FORMATS}
        self._targets: dict[str, str] = {
            name: "-" if target == "/dev/stdout" else target
            for name, target in given.items()
            if target is not None
        }
        # What is for people makes way for a report on standard output.
        self._stream = sys.stderr if "-" in self._targets.values() else sys.stdout
        paths = [Path(target) for target in self._targets.values()]
        for path in paths:
            if sum(path.resolve() == other.resolve() for other in paths) > 1:
                raise InputError("two reports cannot go to the same place", path)
            if _is_input(path):  # as in: cpjudge --json solution.py
                raise InputError("a report cannot take the name of a solution or a case file", path)
            if str(path) != "-":
                check_writable(path)

    @property
    def is_terminal_only(self) -> bool:
        """Whether the results are only for someone who is watching."""
        return not self._targets and self._stream.isatty() and not under_github_actions()

    @cached_property
    def screen(self) -> "Screen":
        from harness.reports.screen import Screen  # slow, so imported while the cases run

        return Screen(self._stream)

    @contextmanager
    def reports(self, layout: Layout | Page, scope: str = "") -> Iterator[Reports]:
        """Collects entries, and writes the reports if the block ends without an exception.

        `scope` says which solutions were chosen, where that is not all of them.
        """
        summary_path = os.environ.get("GITHUB_STEP_SUMMARY") if under_github_actions() else None
        names = {*self._targets, "markdown"} if summary_path else self._targets
        with ExitStack() as cleanup:
            reports = {name: formats.new_report(name, layout, scope, cleanup) for name in names}
            if under_github_actions():
                from harness.reports.annotations import Annotations

                reports["annotations"] = Annotations()
            yield Reports(list(reports.values()))

            for name, target in self._targets.items():
                _write_report(reports[name], target)
            if under_github_actions():
                for line in reports["annotations"].pieces():
                    print(line, file=self._stream)
            if summary_path:
                _add_to_job_summary(reports["markdown"], summary_path)


def _is_input(path: Path) -> bool:
    from harness.sources.folders.test_files import is_test_file

    if path.is_file() and is_test_file(path):
        return True
    return is_source(path) or path.suffix.lower() in (".yaml", ".yml", ".h", ".hpp", ".in", ".ans")


def _write_report(report: Report, target: str) -> None:
    chunks = (piece.encode() for piece in report.pieces())
    if target == "-":
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    else:
        write_file(Path(target), chunks)


def _add_to_job_summary(report: Report, path: str) -> None:
    from harness.reports.markdown import cut_to

    try:
        with open(path, "ab") as file:
            # The limit is for a whole step, whose earlier commands may have written there too.
            parts = cut_to(chain(report.pieces(), "\n"), _MOST_SUMMARY_BYTES - file.tell())
            file.write("".join(parts).encode())
    except OSError as error:  # no reason to lose the verdict
        print_error(f"cannot write the job summary: {error.strerror}")
