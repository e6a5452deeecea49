"""Several solutions side by side in the terminal."""

from collections.abc import Sequence

from harness.model.formatting import plural
from harness.model.results import Run
from harness.reports import compare_summary, summary
from harness.reports.screen import Screen


def print_comparison(screen: Screen, runs: Sequence[Run], verbose: bool) -> None:
    problem = runs[0].problem
    screen.heading(problem.interface.title, plural(len(runs), "solution"), summary.limits(problem))
    screen.plain_table(compare_summary.COLUMNS, compare_summary.rows(runs, screen.plus_minus))
    for remark in compare_summary.remarks(runs):
        screen.paragraph(remark, "dim")
    if problem.note:
        screen.paragraph(problem.note, "dim")
    for run in runs:
        if run.compile_error is not None:
            screen.line()
            screen.verdict_line(f"CE {run.solution}")
            screen.line(run.compile_error)

    differences = compare_summary.differences(runs)
    shown = differences if verbose else differences[: compare_summary.SHOWN_DIFFERENCES]
    if differences:
        which = (
            "" if shown == differences else f"; here are the {len(shown)} smallest (-v shows all)"
        )
        screen.line()
        screen.paragraph(f"They differ on {plural(len(differences), 'case')}{which}.")
    for result, fields in shown:
        screen.line(result.case.id, "bold")
        screen.fields(fields)
    if not differences and (failures := [each for run in runs for each in run.failures]):
        ids = list(dict.fromkeys(each.case.id for each in failures))
        screen.paragraph(f"They fail alike on {summary.some_of(ids)}.")
    screen.verdict_line(compare_summary.closing_line(runs))
