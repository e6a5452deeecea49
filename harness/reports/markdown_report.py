"""The Markdown report, which is also the job summary under GitHub Actions."""

import re
from collections.abc import Iterable, Iterator, Sequence

from harness.model.formatting import plural, printable
from harness.model.results import Run
from harness.reports import cards, compare_summary, summary


def render(runs: Sequence[Run]) -> str:
    return "\n\n".join(_one(runs[0]) if len(runs) == 1 else _several(runs)) + "\n"


def _one(run: Run) -> Iterator[str]:
    problem = run.problem
    yield f"### {_text(f'{problem.interface.title}: {run.solution}')}"
    yield f"**{summary.closing_line(run)}** ({summary.limits(problem)})"
    if run.compile_error is not None:
        yield _block(run.compile_error)
    if run.results:
        rows = [summary.summary_row(*group) for group in summary.by_file(run).items()]
        yield _table(summary.SUMMARY_COLUMNS, rows)
    if problem.note:
        yield _text(problem.note)
    if run.failures:
        yield _text(f"Failed: {summary.some_of([result.case.id for result in run.failures])}")
    for result in summary.smallest_failures(run):
        yield f"#### {result.verdict} {_text(result.case.id)}"
        yield _block(cards.details_text(problem, result))


def _several(runs: Sequence[Run]) -> Iterator[str]:
    problem = runs[0].problem
    yield f"### {_text(problem.interface.title)}: {plural(len(runs), 'solution')}"
    yield f"**{compare_summary.closing_line(runs)}** ({summary.limits(problem)})"
    yield _table(compare_summary.COLUMNS, compare_summary.rows(runs))
    yield _text(" ".join([*compare_summary.remarks(runs), problem.note]).strip())
    for run in runs:
        if run.compile_error is not None:
            yield f"#### CE {_text(str(run.solution))}"
            yield _block(run.compile_error)
    if differences := compare_summary.differences(runs):
        ids = [result.case.id for result, _ in differences]
        yield _text(f"They differ on {summary.some_of(ids)}")
    for result, fields in differences[: compare_summary.SHOWN_DIFFERENCES]:
        yield f"#### {_text(result.case.id)}"
        yield _block(cards.aligned(fields))


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---"] * 2 + ["--:"] * (len(columns) - 2)
    lines = [columns, rule, *([_text(row[0]), *row[1:]] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _text(text: str) -> str:
    """One line, in which nothing is markup. An underscore inside a word never is."""
    line = " ".join(printable(text).split())
    line = line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    line = re.sub(r"[\\`*\[\]|~#$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", line)
    return re.sub(r"^(\d*)([-+.)])(?= |$|-)", r"\1\\\2", line)  # or it would begin a list


def _block(text: str) -> str:
    """The fence is longer than any inside it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{printable(text)}\n{fence}"
