"""Failures as GitHub Actions workflow commands, which show beside the solution's code."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from harness.model.formatting import printable
from harness.reports import cards, summary
from harness.runs import Entry, Run, Status

_MOST_SHOWN = 10  # GitHub shows no more errors than this for one step, and no more warnings


class Annotations:
    """Gives each failing file an annotation, or several while there are few such files."""

    def __init__(self) -> None:
        self._errors: dict[int, list[str]] = {}
        self._warnings: dict[str, Path] = {}

    def add(self, position: int, entry: Entry) -> None:
        for warning in entry.warnings:
            self._warnings.setdefault(warning, entry.path)
        if entry.status in (Status.FAILED, Status.ERROR):
            share = _share(len(self._errors) + 1)
            self._errors[position] = list(islice(_errors(entry), share))

    def warn(self, warning: str) -> None:
        self._warnings.setdefault(warning, Path())

    def pieces(self) -> Iterator[str]:
        for _, errors in sorted(self._errors.items()):
            yield from errors[: _share(len(self._errors))]
        for warning, path in sorted(self._warnings.items())[:_MOST_SHOWN]:
            yield annotation(path, "Warning", warning, level="warning")


def _share(failing_files: int) -> int:
    return max(1, _MOST_SHOWN // failing_files)


def _errors(entry: Entry) -> Iterator[str]:
    if entry.check or entry.status is Status.ERROR:
        line = _line_of_fault(entry.detail, entry.path)
        yield annotation(entry.path, entry.check or "Not judged", entry.detail, line)
    if entry.run and not entry.check:
        yield from _errors_of_run(entry.run)


def _errors_of_run(run: Run) -> Iterator[str]:
    if run.compile_error is not None:
        line = _line_of_fault(run.compile_error, run.solution)
        yield annotation(run.solution, "CE", run.compile_error, line)
    for result in summary.smallest_failures(run, _MOST_SHOWN):
        title = f"{result.verdict} on {result.case.id}"
        frames = _lines_named(result.reply.trace, run.solution)
        innermost = frames[-1] if frames else _line_of_fault(result.execution.output, run.solution)
        yield annotation(run.solution, title, cards.details_text(run.problem, result), innermost)


def annotation(
    path: Path, title: str, message: str, line: str | None = None, level: str = "error"
) -> str:
    file = os.path.relpath(path, os.environ.get("GITHUB_WORKSPACE") or ".")
    properties = {"file": file, "line": line, "title": title}
    listed = ",".join(
        f"{name}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value is not None
    )
    return f"::{level} {listed}::{_escaped(message)}"


def _line_of_fault(message: str, path: Path) -> str | None:
    return next(iter(_lines_named(message, path)), None)


def _lines_named(text: str, path: Path) -> list[str]:
    spellings = "|".join(map(re.escape, (str(path), os.path.abspath(path))))
    return re.findall(rf"(?:^|[\s(])(?:{spellings}):(\d+)", text)


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")
