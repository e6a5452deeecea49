"""The live bar. It appears only in a terminal, and leaves nothing behind."""

from threading import Timer
from typing import TYPE_CHECKING, Self

from harness.model.results import CaseResult
from harness.reports.screen import Screen, verdict_style
from harness.runs import Entry, Status

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.live import Live


class Progress:
    """With a `delay`, the bar appears only after those seconds, and the block may print nothing."""

    def __init__(
        self, screen: Screen, total: float | None, label: str = "Judging", delay: float = 0
    ) -> None:
        self.total = total
        self.label = label
        self.done = 0.0
        self.status = ""  # beside the bar; the count, unless something else is put here
        self._screen = screen
        self._failures = 0
        self._first_failure: tuple[str, str] | None = None  # its verdict, and what failed
        self._live: Live | None = None
        self._timer = Timer(delay, self._appear) if delay and screen.is_live else None

    def __enter__(self) -> Self:
        if self._timer:
            self._timer.start()
        elif self._screen.is_live:
            self._appear()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        if self._live:
            self._live.stop()

    def _appear(self) -> None:
        from rich.live import Live

        self._live = Live(
            console=self._screen.console,
            get_renderable=self._render,
            refresh_per_second=10,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._live.start(refresh=True)

    def describe(self, status: str) -> None:
        self.status = status

    def step(self) -> None:
        self.done += 1

    def count(self, result: CaseResult) -> None:
        self.done += 1
        if not result.passed:
            self._count_failure(result.verdict, f"{result.case.id}: {result.reason}")

    def count_solution(self, entry: Entry) -> None:
        self.done += 1
        if entry.status is Status.FAILED and entry.run and entry.run.verdict:
            self._count_failure(entry.run.verdict, str(entry.path))

    def _count_failure(self, verdict: str, what: str) -> None:
        self._failures += 1
        self._first_failure = self._first_failure or (verdict, what)

    def _render(self) -> "RenderableType":
        from rich.console import Group
        from rich.progress_bar import ProgressBar
        from rich.table import Table

        text = self._screen.text
        status = self.status or (f"{self.done:,.0f}/{self.total:,.0f}" if self.total else "")
        bar = Table.grid(padding=(0, 1))
        bar.add_row(
            text(self.label),
            ProgressBar(self.total, self.done, width=24),
            text(status + (f", {self._failures:,} failed" if self._failures else "")),
        )
        if self._first_failure is None:
            return bar
        verdict, what = self._first_failure
        return Group(bar, text(f"{verdict} {what}"[:300], verdict_style(verdict)))
