"""Failures as GitHub Actions workflow commands, which show beside the solution's code."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness.model.formatting import printable
from harness.model.results import Run
from harness.reports import cards, summary

_MOST = 10  # GitHub shows no more errors than this for one step


def annotations(runs: Sequence[Run]) -> Iterator[str]:
    failing = [run for run in runs if run.failures or run.compile_error is not None]
    for run in failing:
        if run.compile_error is not None:
            lines = _lines_in(run.compile_error, run.solution)
            yield annotation(run.solution, "CE", run.compile_error, next(iter(lines), None))
        for result in summary.smallest_failures(run, max(1, _MOST // len(failing))):
            lines = _lines_in(result.reply.trace, run.solution)
            title = f"{result.verdict} on {result.case.id}"
            yield annotation(
                run.solution,
                title,
                cards.details_text(run.problem, result),
                lines.pop() if lines else None,
            )


def annotation(path: Path, title: str, message: str, line: str | None = None) -> str:
    file = os.path.relpath(path, os.environ.get("GITHUB_WORKSPACE") or ".")
    properties = {"file": file, "line": line, "title": title}
    listed = ",".join(
        f"{name}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value is not None
    )
    return f"::error {listed}::{_escaped(message)}"


def _lines_in(text: str, path: Path) -> list[str]:
    return re.findall(rf"^{re.escape(str(path))}:(\d+)", text, re.MULTILINE)


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")
