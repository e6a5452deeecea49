"""The Markdown report, which is also the job summary under GitHub Actions."""

from collections.abc import Iterable, Iterator, Sequence

from harness.model.entry import Entry, Status
from harness.model.formatting import plural, shorten
from harness.model.results import Run
from harness.reports import cards, overview, summary
from harness.reports.formats import Layout
from harness.reports.markdown import code_block, heading, paragraph, table
from harness.reports.overview import Digest, with_status

_MOST_CARDS = 50


class MarkdownReport:
    """Of one solution, or of a comparison."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._runs: dict[int, Run] = {}

    def add(self, position: int, entry: Entry) -> None:
        if entry.run:
            self._runs[position] = entry.run

    def pieces(self) -> Iterator[str]:
        runs = [self._runs[position] for position in sorted(self._runs)]
        return _page(_comparison(runs) if self._layout is Layout.COMPARISON else _one(runs[0]))


class ManyMarkdownReport:
    """Of solutions to any problems, or of checks. What matters most comes first."""

    def __init__(self, layout: Layout, scope: str) -> None:
        self._is_of_checks = layout is Layout.CHECKS
        self._scope = scope
        self._digests: dict[int, Digest] = {}
        self._cards: dict[int, str] = {}

    def add(self, position: int, entry: Entry) -> None:
        self._digests[position] = overview.digest_of(entry)
        is_whole_in_table = entry.check and entry.detail == _in_brief(entry.detail)
        if entry.status in (Status.FAILED, Status.ERROR) and not is_whole_in_table:
            self._cards[position] = _card(entry)
            if len(self._cards) > _MOST_CARDS:
                del self._cards[max(self._cards)]

    def pieces(self) -> Iterator[str]:
        return _page(self._parts())

    def _parts(self) -> Iterator[str]:
        digests = overview.in_table_order(self._digests)
        yield heading(3, "cpjudge verify" if self._is_of_checks else "cpjudge")
        noun = "check" if self._is_of_checks else "solution"
        yield paragraph(self._scope, lead=overview.closing_line(digests, noun))
        if skipped := with_status(digests, Status.SKIPPED):
            yield "" if self._is_of_checks else paragraph(overview.skipped_line(skipped))
        if failures := with_status(digests, Status.FAILED, Status.ERROR):
            yield from self._table(failures)
            yield from (self._cards[position] for position in sorted(self._cards))
        yield from _warnings(overview.warnings(digests))
        sections = {"Passed": with_status(digests, Status.PASSED)}
        sections["Not judged"] = with_status(digests, Status.INTERRUPTED)
        sections["Skipped"] = skipped if self._is_of_checks else []
        for title, section in sections.items():
            if section:
                yield heading(4, title)
                yield from self._table(section)

    def _table(self, digests: Sequence[Digest]) -> Iterator[str]:
        if self._is_of_checks:
            return table(["Problem", "Check", "Result", "Detail"], map(_check_row, digests), 4)
        columns = ["Solution", "Problem", *overview.FIGURE_COLUMNS]
        return table(columns, map(_solution_row, digests), 3)


def _page(parts: Iterable[str]) -> Iterator[str]:
    """Drops the line break before the first part."""
    for index, part in enumerate(parts):
        yield part if index else part.lstrip("\n")


def _one(run: Run) -> Iterator[str]:
    problem = run.problem
    yield heading(3, f"{problem.interface.title}: {run.solution}")
    yield paragraph(f"({summary.limits(problem)})", lead=summary.closing_line(run))
    if run.problem_error:
        yield code_block(str(run.problem_error))
    if run.compile_error is not None:
        yield code_block(run.compile_error)
    if run.results:
        rows = [summary.summary_row(*group) for group in summary.by_file(run).items()]
        yield from table(summary.SUMMARY_COLUMNS, rows)
    yield paragraph(run.note)
    yield from _warnings(problem.warnings)
    if run.failures:
        yield paragraph(f"Failed: {summary.some_of([result.case.id for result in run.failures])}")
    for result in summary.smallest_failures(run):
        yield heading(4, f"{result.verdict} {result.case.id}")
        yield code_block(cards.details_text(problem, result))


def _comparison(runs: Sequence[Run]) -> Iterator[str]:
    from harness.reports import compare_summary  # it brings the statistics, which a run lacks

    problem = runs[0].problem
    yield heading(3, f"{problem.interface.title}: {plural(len(runs), 'solution')}")
    yield paragraph(f"({summary.limits(problem)})", lead=compare_summary.closing_line(runs))
    yield from table(compare_summary.COLUMNS, compare_summary.rows(runs))
    yield paragraph(" ".join([*compare_summary.remarks(runs), runs[0].note]))
    yield from _warnings(problem.warnings)
    for run in runs:
        if run.problem_error:
            yield heading(4, f"Not judged: {run.solution}") + code_block(str(run.problem_error))
        if run.compile_error is not None:
            yield heading(4, f"CE {run.solution}") + code_block(run.compile_error)
    if differences := compare_summary.differences(runs):
        ids = [result.case.id for result, _ in differences]
        yield paragraph(f"They differ on {summary.some_of(ids)}")
    for result, fields in differences[: compare_summary.SHOWN_DIFFERENCES]:
        yield heading(4, result.case.id) + code_block(cards.aligned(fields))


def _warnings(warnings: Iterable[str]) -> Iterator[str]:
    return (paragraph(warning, lead="Warning:") for warning in warnings)


def _card(entry: Entry) -> str:
    """Explains one failure among many, by its smallest failing case if it has one."""
    run = entry.run
    if entry.check:
        title, text = f"{entry.problem}: {entry.check}", entry.detail
    elif run is None or entry.status is Status.ERROR:
        title, text = f"Not judged: {entry.path}", entry.detail
    elif run.compile_error is not None:
        title, text = f"CE {entry.path}", run.compile_error
    else:
        (result,) = summary.smallest_failures(run, 1)
        title = f"{result.verdict} {entry.path} on {result.case.id}"
        text = cards.details_text(run.problem, result)
    return heading(4, title) + code_block(text)


def _solution_row(digest: Digest) -> list[str]:
    return [str(digest.entry.path), digest.entry.problem, *overview.figures(digest)]


def _check_row(digest: Digest) -> list[str]:
    entry = digest.entry
    return [entry.problem, entry.check, digest.verdict, _in_brief(entry.detail)]


def _in_brief(detail: str) -> str:
    return shorten(detail.partition("\n")[0], 200)
