"""The JSON report. Keys may be added, but those of format 1 keep their meaning.

It has one line to a case, which suits both diff and grep.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from harness.files.strict_json import strict_json
from harness.model.results import CaseResult
from harness.reports.spool import Spool
from harness.runs import Entry, Run, Status

if TYPE_CHECKING:
    from harness.scoring.groups import Grade

FORMAT = 1


class JsonReport:
    def __init__(self, cleanup: ExitStack) -> None:
        self._lists = {key: Spool(cleanup) for key in ("runs", "skipped", "errors", "checks")}
        self._warnings: list[str] = []

    def warn(self, warning: str) -> None:
        self._warnings.append(warning)

    def add(self, position: int, entry: Entry) -> None:
        if entry.run:
            self._lists["runs"].add(position, _run(entry.run))
        if entry.check:
            self._lists["checks"].add(position, strict_json(_check(entry)))
        omission = strict_json({"solution": str(entry.path), "reason": entry.detail})
        if entry.status is Status.SKIPPED:
            self._lists["skipped"].add(position, omission)
        elif entry.status in (Status.ERROR, Status.INTERRUPTED):
            self._lists["errors"].add(position, omission)

    def pieces(self) -> Iterator[str]:
        yield f'{{"format": {FORMAT}'
        for key, items in self._lists.items():
            yield f', "{key}": '
            yield from _array(items)
        yield f', "warnings": {strict_json(self._warnings)}}}\n'


def _array(items: Iterable[str]) -> Iterator[str]:
    yield "["
    separator = ""
    for item in items:
        yield f"{separator}\n {item}"
        separator = ","
    yield "\n]" if separator else "]"


def _check(entry: Entry) -> dict[str, Any]:
    return {
        "problem": entry.problem,
        "check": entry.check,
        "path": str(entry.path),
        "status": entry.status.name.lower(),
        "detail": entry.detail,
        "warnings": list(entry.warnings),
    }


def _run(run: Run) -> str:
    fields: dict[str, Any] = {
        "problem": run.problem.name,
        "interface": run.problem.interface.name,
        "solution": str(run.solution),
        "language": run.language,
        "verdict": run.verdict,
        "compile_error": run.compile_error,
        "planned": run.planned,
        "interrupted": run.interrupted,
        "time_limit_seconds": run.problem.limits.seconds,
        "memory_limit_bytes": run.problem.limits.memory_bytes,
        "warnings": list(run.problem.warnings),
    }
    if card := run.scorecard:
        fields |= _points(card.total)
        fields["groups"] = [
            {"id": each.group.id, "verdict": each.verdict, **_points(each)}
            for each in card.subtasks
        ]
    cases = ",".join(f"\n  {strict_json(_case(run, result))}" for result in run.results)
    return f'{strict_json(fields)[:-1]}, "cases": [{cases}]}}'


def _points(grade: "Grade") -> dict[str, float | None]:
    most = grade.group.max_score
    return {"score": grade.score, "max_score": most if math.isfinite(most) else None}


def _case(run: Run, result: CaseResult) -> dict[str, Any]:
    execution = result.execution
    fields = {
        "id": result.case.id,
        "verdict": result.verdict,
        **run.problem.values.json_fields(result.case, result.reply.answer),
        "cpu_seconds": round(execution.cpu_seconds, 6),
        "wall_seconds": round(execution.wall_seconds, 6),
        "own_seconds": round(result.own_seconds, 6),
        "memory_bytes": execution.memory_bytes,
    }
    if result.timings:
        fields["round_seconds"] = [round(seconds, 6) for seconds in result.timings]
    if not result.passed:
        fields |= {
            "reason": result.reason,
            "trace": result.reply.trace,
            "output": execution.output,
        }
    return fields
