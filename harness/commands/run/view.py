"""One run in the terminal: the failures in full, then the table, which stays in sight."""

from collections.abc import Callable, Mapping

from harness.model.formatting import duration, shorten, some_of
from harness.model.results import CaseResult, Field, Verdict
from harness.reports import cards, summary
from harness.reports.screen import Screen, verdict_style
from harness.runs import Run

# By their labels, functions that give a command line for the case with an id.
Hints = Mapping[str, Callable[[str], str]]

_LINES_AROUND_A_CARD = 11  # headings and commands, which may each wrap, and the closing lines
_MOST_ROWS = 14  # so that a passing run fits in 24 lines
_TABLE_WIDTH = 80


def print_run(screen: Screen, run: Run, verbose: bool, hints: Hints, compact: bool) -> None:
    """Prints the run. If it is to be `compact`, a failure is cut to fit the terminal's height."""
    problem = run.problem
    screen.heading(problem.title, str(run.solution), summary.limits(problem))
    if compact and screen.is_live and (run.failures or run.compile_error is not None):
        _print_first_failure(screen, run, hints)
        return
    if run.compile_error is not None:
        screen.block(run.compile_error)
    is_alone = run.planned == 1
    shown = run.results if verbose and is_alone else summary.smallest_failures(run)
    for result in shown:
        screen.line()
        fields = cards.details(problem, result, 20_000 if is_alone else 400)
        is_last = result is shown[-1]  # the other hints are given only once
        _print_card(screen, result, fields, hints if is_last else {"rerun": hints["rerun"]})
    if run.failures and run.warnings:
        screen.block(run.warnings)
    elif run.failures:
        screen.line()
    has_rows = summary.has_a_row_for_each_case(run)
    if verbose and not has_rows:
        _print_every_case(screen, run)
    if run.results:
        screen.table(*_table(run, verbose))
        if run.note:
            screen.paragraph(run.note, "dim")
    for warning in problem.warnings:
        screen.warning(warning)
    if not has_rows and not summary.has_a_row_for_each_subtask(run):
        _print_failing_ids(screen, run)
    screen.verdict_line(summary.closing_line(run))


def _print_card(screen: Screen, result: CaseResult, fields: list[Field], hints: Hints) -> None:
    screen.verdict_line(f"{result.verdict} {result.case.id}")
    commands = {}
    if not result.passed:
        commands = {label: hint(result.case.id) for label, hint in hints.items()}
    screen.fields(fields, commands)


def _print_first_failure(screen: Screen, run: Run, hints: Hints) -> None:
    width, height = screen.console.size
    if run.compile_error is not None:
        screen.line(cards.clipped(run.compile_error, height - _LINES_AROUND_A_CARD, width))
    for result in summary.smallest_failures(run, 1):
        fields = cards.details(run.problem, result)
        _print_card(
            screen, result, cards.fitted(fields, height - _LINES_AROUND_A_CARD, width), hints
        )
    if warnings := run.problem.warnings:
        screen.warning(cards.clipped("; ".join(warnings), 1, width - len("warning: ")))
    screen.verdict_line(summary.closing_line(run))


def _table(run: Run, verbose: bool) -> tuple[summary.Row, list[summary.Row]]:
    groups = list(summary.by_file(run).items())
    if len(groups) > _MOST_ROWS and run.passed and not verbose:
        rest = groups[_MOST_ROWS - 1 :]
        results = [result for _, group in rest for result in group]
        groups[_MOST_ROWS - 1 :] = [(f"{len(rest)} more files", results)]
    columns, rows = summary.table(run, dict(groups))
    widths = [max(map(len, column)) + len(" | ") for column in zip(columns, *rows)]
    room = _TABLE_WIDTH - sum(widths[1:]) - len("|  |")
    return columns, [[shorten(name, room), *rest] for name, *rest in rows]


def _print_every_case(screen: Screen, run: Run) -> None:
    """Plain lines, which can be searched with grep and cost little by the thousand."""
    width = min(max((len(result.case.id) for result in run.results), default=0), 48)
    has_errors = any(result.error is not None for result in run.results)
    for result in run.results:
        line = (
            f"{result.verdict:4}{result.case.id:{width}} {duration(result.execution.seconds):>8} "
            f"{summary.peak_memory([result]):>8}"
        )
        if has_errors:
            line += f" {summary.worst_error([result]):>8}"
        screen.line(line, "" if result.passed else verdict_style(result.verdict))


def _print_failing_ids(screen: Screen, run: Run) -> None:
    by_verdict: dict[Verdict, list[CaseResult]] = {}
    for result in run.failures:
        by_verdict.setdefault(result.verdict, []).append(result)
    for verdict, results in by_verdict.items():
        ids = some_of([result.case.id for result in results])
        screen.paragraph(ids, label=f"{verdict} on ", label_style=verdict_style(verdict))
