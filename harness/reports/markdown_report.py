"""The Markdown report, which is also the job summary under GitHub Actions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from harness.model.formatting import shorten, some_of
from harness.reports import cards, overview, summary
from harness.reports.markdown import Layout, Page, code_block, heading, paragraph, table, warnings
from harness.reports.overview import Digest, with_status
from harness.runs import Entry, Run, Status

_MOST_CARDS = 50


class MarkdownReport:
    """The report of a few runs, which it keeps whole until their page is made."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._runs: dict[int, Run] = {}
        self._warnings: list[str] = []

    def add(self, position: int, entry: Entry) -> None:
        if entry.run:
            self._runs[position] = entry.run

    def warn(self, warning: str) -> None:
        self._warnings.append(warning)

    def pieces(self) -> Iterator[str]:
        runs = [self._runs[position] for position in sorted(self._runs)]
        return _trimmed(chain(self._page(runs), warnings(self._warnings)))


class ManyMarkdownReport:
    """The report of solutions to any problems, or of checks. Failures come first."""

    def __init__(self, layout: Layout, scope: str) -> None:
        self._is_of_checks = layout is Layout.CHECKS
        self._scope = scope
        self._digests: dict[int, Digest] = {}
        self._cards: dict[int, str] = {}
        self._warnings: list[str] = []

    def warn(self, warning: str) -> None:
        self._warnings.append(warning)

    def add(self, position: int, entry: Entry) -> None:
        self._digests[position] = overview.digest_of(entry)
        is_whole_in_table = entry.check and entry.detail == _in_brief(entry.detail)
        if entry.status in (Status.FAILED, Status.ERROR) and not is_whole_in_table:
            self._cards[position] = _card(entry)
            if len(self._cards) > _MOST_CARDS:
                del self._cards[max(self._cards)]

    def pieces(self) -> Iterator[str]:
        return _trimmed(self._parts())

    def _parts(self) -> Iterator[str]:
        digests = overview.in_table_order(self._digests)
        yield heading(3, "cpjudge verify" if self._is_of_checks else "cpjudge")
        noun = "check" if self._is_of_checks else "solution"
        yield paragraph(self._scope, lead=overview.closing_line(digests, noun))
        skipped = with_status(digests, Status.SKIPPED)
        if skipped and not self._is_of_checks:
            yield paragraph(overview.skipped_line(skipped))
        if failures := with_status(digests, Status.FAILED, Status.ERROR):
            yield from self._table(failures)
            yield from (self._cards[position] for position in sorted(self._cards))
        yield from warnings([*self._warnings, *overview.warnings(digests)])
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


def _trimmed(parts: Iterable[str]) -> Iterator[str]:
    """Drops the line break before the first part."""
    for index, part in enumerate(parts):
        yield part if index else part.lstrip("\n")


def page_of_one(runs: Sequence[Run]) -> Iterator[str]:
    (run,) = runs
    problem = run.problem
    yield heading(3, f"{problem.title}: {run.solution}")
    yield paragraph(f"({summary.limits(problem)})", lead=summary.closing_line(run))
    if run.problem_error:
        yield code_block(str(run.problem_error))
    if run.compile_error is not None:
        yield code_block(run.compile_error)
    if run.results:
        yield from table(*summary.table(run, summary.by_file(run)))
    yield paragraph(run.note)
    yield from warnings(problem.warnings)
    if run.failures:
        yield paragraph(f"Failed: {some_of([result.case.id for result in run.failures])}")
    for result in summary.smallest_failures(run):
        yield heading(4, f"{result.verdict} {result.case.id}")
        yield code_block(cards.details_text(problem, result))


def _card(entry: Entry) -> str:
    """Explains one failure among many, by its smallest failing case if it has one."""
    run = entry.run
    if entry.check:
        title, text = f"{entry.problem}: {entry.check}", entry.detail
    elif run is None or entry.status is Status.ERROR:
        title, text = f"Not judged: {entry.path}", entry.detail
    elif run.compile_error is not None:
        title, text = f"CE {entry.path}", run.compile_error
    elif not run.failures:
        title, text = f"{run.verdict} {entry.path}", entry.detail
    else:
        (result,) = summary.smallest_failures(run, 1)
        title = f"{result.verdict} {entry.path} on {result.case.id}"
        text = cards.details_text(run.problem, result)
    return heading(4, title) + code_block(text)


def _solution_row(digest: Digest) -> list[str]:
    return [digest.label, digest.entry.problem, *overview.figures(digest)]


def _check_row(digest: Digest) -> list[str]:
    entry = digest.entry
    return [entry.problem, entry.check, digest.verdict, _in_brief(entry.detail)]


def _in_brief(detail: str) -> str:
    return shorten(detail.partition("\n")[0], 200)
