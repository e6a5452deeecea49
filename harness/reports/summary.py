"""The rows and lines that sum up a run, in every kind of report."""

from collections.abc import Sequence

from harness.model.formatting import duration, megabytes, plural, scientific
from harness.model.results import CaseResult, Verdict
from harness.problem import Problem
from harness.runs import Run

Row = list[str]

SUMMARY_COLUMNS = ["Cases", "Verdict", "Passed", "Slowest", "Peak memory", "Worst error"]
SHOWN_FAILURES = 3
UNSETTLED = "-"

MOST_TIMEOUTS = 10  # of one solution; stopping then spares someone at a terminal a long wait
TIMEOUTS_NOTICE = f"Stopped after {MOST_TIMEOUTS} time-outs. To judge every case, add --keep-going."


def limits(problem: Problem) -> str:
    limits = problem.limits
    parts = duration(limits.seconds), megabytes(limits.memory_bytes), problem.checker.description
    return ", ".join(filter(None, parts))


def by_file(run: Run) -> dict[str, list[CaseResult]]:
    groups: dict[str, list[CaseResult]] = {}
    for result in run.results:
        groups.setdefault(result.case.group or "tests", []).append(result)
    return groups


def summary_row(label: str, results: Sequence[CaseResult]) -> Row:
    verdict = next((result.verdict for result in results if not result.passed), Verdict.AC)
    return [
        label,
        verdict,
        f"{sum(result.passed for result in results)}/{len(results)}",
        duration(max(result.execution.seconds for result in results)),
        peak_memory(results),
        worst_error(results),
    ]


def peak_memory(results: Sequence[CaseResult]) -> str:
    peak = max(result.execution.memory_bytes for result in results)
    return megabytes(peak) if peak else UNSETTLED


def worst_error(results: Sequence[CaseResult]) -> str:
    errors = [result.error for result in results if result.error is not None]
    return scientific(max(errors)) if errors else UNSETTLED


def closing_line(run: Run) -> str:
    if run.compile_error is not None:
        return "CE: the solution cannot be run, so no case was judged"
    judged = len(run.results)
    text = f"{judged - len(run.failures):,} of {plural(judged, 'case')} passed"
    if judged < run.planned:
        text += f", {run.planned - judged:,} not judged"
    return f"{'Interrupted' if run.interrupted else run.verdict or 'Stopped'}: {text}"


def smallest_failures(run: Run, count: int = SHOWN_FAILURES) -> list[CaseResult]:
    input_size = run.problem.values.input_size
    return sorted(run.failures, key=lambda result: input_size(result.case))[:count]


def has_timed_out_too_often(run: Run) -> bool:
    """Whether the run left cases unjudged because it had reached MOST_TIMEOUTS."""
    timeouts = sum(result.verdict is Verdict.TLE for result in run.results)
    is_cut_short = len(run.results) < run.planned and not (run.interrupted or run.problem_error)
    return is_cut_short and timeouts >= MOST_TIMEOUTS
