"""The JSON report. Keys may be added, but those of format 1 keep their meaning."""

from collections.abc import Sequence
from typing import Any

from harness.files.strict_json import strict_json
from harness.model.results import CaseResult, Run

FORMAT = 1


def render(runs: Sequence[Run]) -> str:
    """One line to a case, which suits both diff and grep."""
    return f'{{"format": {FORMAT}, "runs": [\n' + ",\n".join(map(_run, runs)) + "\n]}\n"


def _run(run: Run) -> str:
    fields = {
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
    }
    cases = ",".join(f"\n  {strict_json(_case(run, result))}" for result in run.results)
    return f' {strict_json(fields)[:-1]}, "cases": [{cases}]}}'


def _case(run: Run, result: CaseResult) -> dict[str, Any]:
    execution = result.execution
    fields = {
        "id": result.case.id,
        "verdict": result.verdict,
        **run.problem.interface.json_fields(result.case, result.reply.answer),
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
