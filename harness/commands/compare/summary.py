"""A comparison's rows and differences, which the terminal shows too, and its Markdown page."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from harness.commands.compare.ranking import Standing, disagreements, standings
from harness.model.formatting import duration, plural, points, some_of
from harness.model.results import CaseResult, Verdict
from harness.reports import cards, summary
from harness.reports.markdown import code_block, heading, paragraph, table, warnings
from harness.reports.side_by_side import SideBySide
from harness.reports.summary import MOST_TIMEOUTS, has_timed_out_too_often
from harness.runs import Run

if TYPE_CHECKING:
    from harness.scoring.groups import Grade

COLUMNS = ["Solution", "Verdict", "Score", "Passed", "Total", "Slowest", "Memory", "Error", "Speed"]
SHOWN_DIFFERENCES = 5


def labels(solutions: Iterable[Path]) -> dict[Path, str]:
    """Names each file, with as many folders as it takes to tell them apart."""
    paths = set(solutions)

    def label(path: Path) -> str:
        for count in range(1, len(path.parts)):
            tail = path.parts[-count:]
            if sum(other.parts[-count:] == tail for other in paths) == 1:
                return "/".join(tail)
        return str(path)

    return {path: label(path) for path in paths}


def rows(runs: Sequence[Run], plus_minus: str = "\xb1") -> list[summary.Row]:
    """Makes the table: the best scores first, and then the correct solutions, fastest first."""
    names = labels(run.solution for run in runs)
    ordered = sorted(standings(runs), key=_rank)
    return [[names[each.run.solution], *_figures(each, plus_minus)] for each in ordered]


def _rank(standing: Standing) -> tuple[float, bool, float]:
    card, shortfall = standing.run.scorecard, math.inf
    if card and card.total.score is not None:
        if not card.scoring.is_lower_better:
            shortfall = -card.total.score
        elif card.total.verdict is Verdict.AC:
            shortfall = card.total.score
    return shortfall, standing.ratio is None, standing.ratio or 0


def subtask_table(runs: Sequence[Run]) -> tuple[summary.Row, list[summary.Row]] | None:
    """Sets the solutions' points side by side, under each subtask's name."""
    names = labels(run.solution for run in runs)
    ordered = [each.run for each in sorted(standings(runs), key=_rank)]
    scored = [(names[run.solution], run.scorecard) for run in ordered if run.scorecard]
    if not scored:
        return None
    ids = [id.removeprefix("secret/") for id in scored[0][1].scoring.subtasks]
    return ["Points", *ids], [[name, *map(_points, card.subtasks)] for name, card in scored]


def _points(grade: "Grade") -> str:
    return summary.UNSETTLED if grade.score is None else points(grade.score)


def _figures(standing: Standing, plus_minus: str) -> summary.Row:
    run = standing.run
    verdict = run.verdict or summary.UNSETTLED
    score = run.scorecard.total.describe() if run.scorecard else summary.UNSETTLED
    passed = f"{len(run.results) - len(run.failures)}/{run.planned}"
    if not run.results:
        return [verdict, score, passed, *[summary.UNSETTLED] * 5]
    total = duration(standing.total)
    if standing.spread is not None and standing.total:
        total += f" {plus_minus}{standing.spread / standing.total:.0%}"
    memory, error = summary.peak_memory(run.results), summary.worst_error(run.results)
    slowest = duration(standing.slowest)
    return [verdict, score, passed, total, slowest, memory, error, _speed(standing)]


def _speed(standing: Standing) -> str:
    if standing.ratio is None:
        return summary.UNSETTLED
    if standing.is_tied:
        return "tie"
    if standing.ratio <= 1:
        return "fastest"
    return f"{standing.ratio:.1f}x" if standing.ratio < 100 else f"{standing.ratio:,.0f}x"


def remarks(runs: Sequence[Run]) -> list[str]:
    lines = ["Times are of each solution's own code."]
    if any(standing.is_tied for standing in standings(runs)):
        lines.append("--repeat may settle a tie.")
    names = labels(run.solution for run in runs)
    stopped: dict[str, list[str]] = {}
    for run in runs:
        if run.scorecard:  # the points show where it stopped
            continue
        if 0 < len(run.results) < run.planned and not (run.interrupted or run.problem_error):
            why = f"{MOST_TIMEOUTS} time-outs" if has_timed_out_too_often(run) else "one failure"
            left = plural(run.planned - len(run.results), "case")
            stopped.setdefault(why, []).append(f"{names[run.solution]} ({left} not judged)")
    return lines + [f"Stopped after {why}: {', '.join(who)}." for why, who in stopped.items()]


def differences(runs: Sequence[Run]) -> list[tuple[CaseResult, list[tuple[str, str]]]]:
    """Lists the cases on which they differ, smallest first, with the input and each answer."""
    names, found = labels(run.solution for run in runs), []
    for attempts in disagreements(runs):
        run, first = attempts[0]
        fields = cards.question(run.problem, first.case, 200)
        failures = [result for _, result in attempts if not result.passed]
        is_side_by_side = bool(failures) and all(result.parting for result in failures)
        if is_side_by_side:  # which shows the right answer too
            fields = run.problem.values.input_fields(first.case, 200)
        for run, result in attempts:
            name = names[run.solution]
            if result.parting:
                fields += [(name, result.verdict), ("", SideBySide(result.parting))]
            elif is_side_by_side:
                fields.append((name, result.verdict))
            else:
                fields.append((name, f"{result.verdict} {cards.answer(run.problem, result, 200)}"))
        found.append((first, fields))
    input_size = runs[0].problem.values.input_size
    return sorted(found, key=lambda each: input_size(each[0].case))


def closing_line(runs: Sequence[Run]) -> str:
    passed = sum(run.passed for run in runs)
    cases = "the one case" if runs[0].planned == 1 else f"all {runs[0].planned:,} cases"
    text = f"{passed} of {plural(len(runs), 'solution')} passed {cases}"
    if any(run.interrupted for run in runs):
        return f"Interrupted: {text}"
    if any(run.problem_error for run in runs):
        return f"Stopped: {text}"
    return f"{'AC' if passed == len(runs) else 'Failed'}: {text}"


def markdown_page(runs: Sequence[Run]) -> Iterator[str]:
    problem = runs[0].problem
    yield heading(3, f"{problem.title}: {plural(len(runs), 'solution')}")
    yield paragraph(f"({summary.limits(problem)})", lead=closing_line(runs))
    yield from table(*summary.without_empty_columns(COLUMNS, rows(runs)))
    if subtasks := subtask_table(runs):
        yield from table(*subtasks, 1)
    yield paragraph(" ".join(remarks(runs)))
    yield from warnings(problem.warnings)
    for run in runs:
        if run.problem_error:
            yield heading(4, f"Not judged: {run.solution}") + code_block(str(run.problem_error))
        if run.compile_error is not None:
            yield heading(4, f"CE {run.solution}") + code_block(run.compile_error)
    if found := differences(runs):
        ids = [result.case.id for result, _ in found]
        yield paragraph(f"They differ on {some_of(ids)}")
    for result, fields in found[:SHOWN_DIFFERENCES]:
        yield heading(4, result.case.id) + code_block(cards.aligned(fields))
