"""Several solutions side by side in the terminal."""

from collections.abc import Sequence

from harness.commands.compare import summary
from harness.commands.compare.ranking import typical_seconds, widest_gaps
from harness.model.formatting import duration, plural, some_of
from harness.model.results import CaseResult
from harness.reports.screen import Screen
from harness.reports.summary import UNSETTLED, limits, without_empty_columns
from harness.runs import Run

_SHOWN_GAPS = 3
_SCREEN_LINES = 24
_OTHER_LINES = 3  # the heading, the closing line and the next prompt
_FIRST_TO_GO = ("Error", "Slowest", "Memory")  # columns that make way for long names


def print_comparison(screen: Screen, runs: Sequence[Run], verbose: bool) -> None:
    problem = runs[0].problem
    screen.heading(problem.title, plural(len(runs), "solution"), limits(problem))
    for warning in problem.warnings:
        screen.warning(warning)
    standings = screen.rendered(lambda: _print_standings(screen, runs))
    details = screen.rendered(lambda: _print_details(screen, runs, verbose))
    # The table must stay in sight, so details that would scroll it away go above it.
    fits = (standings + details).count("\n") + _OTHER_LINES <= _SCREEN_LINES
    screen.console.file.write(standings + details if fits else details + standings)
    screen.verdict_line(summary.closing_line(runs))


def _print_standings(screen: Screen, runs: Sequence[Run]) -> None:
    _print_table(screen, runs)
    if subtasks := summary.subtask_table(runs):
        screen.line()
        _print_points(screen, *subtasks)
    screen.paragraph(" ".join(summary.remarks(runs)), "dim")
    _print_widest_gaps(screen, runs)


def _print_points(screen: Screen, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Parts the subtasks among as many tables as the screen's width calls for."""
    name_width, *widths = (max(map(len, column)) for column in zip(columns, *rows))
    count = max((screen.console.width - name_width) // (max(widths) + len("  ")), 1)
    for start in range(1, len(columns), count):
        titles, *figures = ([row[0], *row[start : start + count]] for row in (columns, *rows))
        screen.long_table(titles, figures)


def _print_details(screen: Screen, runs: Sequence[Run], verbose: bool) -> None:
    for run in runs:
        if run.compile_error is not None:
            screen.verdict_line(f"CE {run.solution}")
            screen.line(f"{run.compile_error}\n")
    _print_differences(screen, runs, verbose)
    if verbose:
        _print_every_case(screen, runs)


def _print_differences(screen: Screen, runs: Sequence[Run], verbose: bool) -> None:
    differences = summary.differences(runs)
    shown = differences if verbose else differences[: summary.SHOWN_DIFFERENCES]
    if differences:
        which = f"; here are the {len(shown)} smallest (-v shows all)"
        count = plural(len(differences), "case")
        screen.paragraph(f"They differ on {count}{which if len(shown) < len(differences) else ''}.")
        for result, fields in shown:
            screen.line(result.case.id, "bold")
            screen.fields(fields)
        screen.line()
    elif failures := [result for run in runs for result in run.failures]:
        ids = list(dict.fromkeys(result.case.id for result in failures))
        judged = [run.solution for run in runs if run.results]
        subject = "They fail alike" if len(judged) > 1 else f"{judged[0]} fails"
        screen.paragraph(f"{subject} on {some_of(ids)}.")


def _print_every_case(screen: Screen, runs: Sequence[Run]) -> None:
    names = summary.labels(run.solution for run in runs)
    rows: dict[str, list[str]] = {}
    for column, run in enumerate(runs):
        for result in run.results:
            rows.setdefault(result.case.id, [UNSETTLED] * len(runs))[column] = _time(result)
    columns = ["Case", *(names[run.solution] for run in runs)]
    screen.long_table(columns, [[id, *times] for id, times in rows.items()])


def _time(result: CaseResult) -> str:
    time = duration(typical_seconds(result))
    return time if result.passed else f"{result.verdict} {time}"


def _print_table(screen: Screen, runs: Sequence[Run]) -> None:
    titles, rows = without_empty_columns(summary.COLUMNS, summary.rows(runs, screen.plus_minus))
    columns = {title: cells for title, *cells in zip(titles, *rows)}
    for title in _FIRST_TO_GO:
        width = sum(max(map(len, [name, *cells])) + 1 for name, cells in columns.items()) - 1
        if width > screen.console.width:
            columns.pop(title, None)
    screen.plain_table(list(columns), zip(*columns.values()))


def _print_widest_gaps(screen: Screen, runs: Sequence[Run]) -> None:
    names = summary.labels(run.solution for run in runs)
    if gaps := widest_gaps(runs)[:_SHOWN_GAPS]:
        screen.line("Their times differ most on:")
    for gap in gaps:
        sides = [f"{names[run.solution]} {_time(result)}" for run, result in gap]
        screen.paragraph(", ".join(sides), label=f"  {gap[0][1].case.id}: ", label_style="bold")
