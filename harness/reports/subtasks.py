"""The table of a scoring problem's run: a row for each subtask."""

from collections.abc import Iterator, Sequence

from harness.model.formatting import duration, shorten
from harness.model.results import CaseResult, Verdict
from harness.scoring.groups import Grade, Scorecard

COLUMNS = ["Subtask", "Verdict", "Points", "Passed", "Slowest", "First failure"]
_ROOM = 80 - len("| " + " | " * 5 + " |")  # for the cells of one row, on a plain terminal


def rows(results: Sequence[CaseResult], card: Scorecard) -> list[list[str]]:
    """Shortens the first failures to the room that is left, as their cards name them in full."""
    whole = list(_whole_rows(results, card))
    *widths, _ = (max(map(len, column)) for column in zip(COLUMNS, *whole))
    room = max(_ROOM - sum(widths), len(COLUMNS[-1]))
    return [[*cells, shorten(failure, room)] for *cells, failure in whole]


def _whole_rows(results: Sequence[CaseResult], card: Scorecard) -> Iterator[list[str]]:
    """Leaves out a subtask of which nothing is known. Cases that are in none come last."""
    by_case = {result.case: result for result in results}
    for grade in card.subtasks:
        cases = list(grade.group.cases())
        if (judged := [by_case[case] for case in cases if case in by_case]) or grade.blocker:
            yield _row(grade.group.id, grade, judged, len(cases))
    grouped = set(card.scoring.root.cases())
    if others := [result for result in results if result.case not in grouped]:
        yield _row("other cases", None, others, len(others))


def _row(id: str, grade: Grade | None, results: Sequence[CaseResult], total: int) -> list[str]:
    failures = [result for result in results if not result.passed]
    verdict: str = Verdict.AC if len(results) == total else "-"
    first = ""
    if failures:
        verdict, first = failures[0].verdict, failures[0].case.id.removeprefix(f"{id}/")
    if grade and grade.blocker:
        verdict, first = "skipped", "after " + grade.blocker.removeprefix("secret/")
    elif grade and grade.verdict and not failures:
        verdict = grade.verdict
    return [
        id.removeprefix("secret/"),
        verdict,
        grade.describe() if grade else "-",
        f"{len(results) - len(failures)}/{total}",
        duration(max(result.execution.seconds for result in results)) if results else "-",
        first or "-",
    ]
