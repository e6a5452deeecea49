"""The rows and lines that sum up a run, in every kind of report."""

from collections.abc import Mapping, Sequence

from harness.model.formatting import duration, megabytes, plural, scientific
from harness.model.results import CaseResult, Verdict
from harness.problem import Problem
from harness.runs import Run

Row = list[str]

SUMMARY_COLUMNS = ["Cases", "Verdict", "Passed", "Slowest", "Peak memory", "Worst error"]
_CASE_COLUMNS = ["Case", "Verdict", "Time", "Memory", "Error"]
_MOST_CASE_ROWS = 12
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


def has_a_row_for_each_subtask(run: Run) -> bool:
    """It has, unless only cases from elsewhere were judged."""
    own = set(run.scorecard.scoring.root.cases()) if run.scorecard else set()
    return bool(own) and any(result.case in own for result in run.results)


def has_a_row_for_each_case(run: Run) -> bool:
    """A method's cases come in files, but each of a program's few tests is a file of its own."""
    if has_a_row_for_each_subtask(run):
        return False
    return run.problem.interface.name == "stdio" and run.planned <= _MOST_CASE_ROWS


def table(run: Run, groups: Mapping[str, Sequence[CaseResult]]) -> tuple[Row, list[Row]]:
    """Makes the columns and the rows of a run's table, with a row for each case or each group."""
    if run.scorecard and has_a_row_for_each_subtask(run):
        from harness.reports import subtasks

        rows = list(subtasks.rows(run.results, run.scorecard))
        return without_empty_columns(subtasks.COLUMNS, rows)
    if has_a_row_for_each_case(run):
        rows = [summary_row(result.case.id, [result]) for result in run.results]
        return without_empty_columns(_CASE_COLUMNS, [[*row[:2], *row[3:]] for row in rows])
    rows = [summary_row(*group) for group in groups.items()]
    if run.note and run.problem.note_is_about:  # it speaks of the table as it is always drawn
        return SUMMARY_COLUMNS, rows
    return without_empty_columns(SUMMARY_COLUMNS, rows)


def without_empty_columns(columns: Row, rows: Sequence[Row]) -> tuple[Row, list[Row]]:
    kept = [i for i in range(len(columns)) if i < 2 or any(row[i] != UNSETTLED for row in rows)]
    return [columns[i] for i in kept], [[row[i] for i in kept] for row in rows]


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
    if run.scorecard:
        text += f"; {run.scorecard.describe()}"
    return f"{'Interrupted' if run.interrupted else run.verdict or 'Stopped'}: {text}"


def smallest_failures(run: Run, count: int = SHOWN_FAILURES) -> list[CaseResult]:
    input_size = run.problem.values.input_size
    distinct: dict[object, CaseResult] = {}  # one card will do for a case that subtasks share
    for result in run.failures:
        distinct.setdefault((id(result.execution), result.reason), result)
    return sorted(distinct.values(), key=lambda result: input_size(result.case))[:count]


def has_timed_out_too_often(run: Run) -> bool:
    """Whether the run left cases unjudged because it had reached MOST_TIMEOUTS."""
    timeouts = sum(result.verdict is Verdict.TLE for result in run.results)
    is_cut_short = len(run.results) < run.planned and not (run.interrupted or run.problem_error)
    return is_cut_short and timeouts >= MOST_TIMEOUTS and not run.scorecard
