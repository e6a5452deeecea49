"""The rows and lines that sum up many solutions, for the terminal and Markdown alike."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from shlex import quote

from harness.model.formatting import duration, megabytes, plural, shorten, some_of
from harness.reports.summary import UNSETTLED, has_timed_out_too_often
from harness.runs import Entry, Run, Status

FIGURE_COLUMNS = ["Verdict", "Passed", "Slowest", "Memory"]
_MOST_DETAIL = 4000  # characters


@dataclass(frozen=True)
class Digest:
    """What a table needs of an entry. It lets go of the run, which may be large."""

    entry: Entry
    verdict: str
    passed_cases: int = 0
    planned_cases: int = 0
    slowest_seconds: float = 0.0
    memory_bytes: int = 0
    failing_case: str | None = None
    has_timed_out_too_often: bool = False
    needed_tolerance: float | None = None  # under which all its failures would pass
    compares_exactly: bool = False  # its problem has no tolerance or checker
    score: str = ""  # in words, if its problem has scores

    @property
    def label(self) -> str:
        return f"{self.entry.path} ({self.score})" if self.score else str(self.entry.path)


def digest_of(entry: Entry) -> Digest:
    run = entry.run
    digest = Digest(
        entry._replace(run=None, detail=shorten(entry.detail, _MOST_DETAIL)), _verdict(entry)
    )
    if run is None:
        return digest
    failures = run.failures
    return replace(
        digest,
        passed_cases=len(run.results) - len(failures),
        planned_cases=run.planned,
        slowest_seconds=max((result.execution.seconds for result in run.results), default=0.0),
        memory_bytes=max((result.execution.memory_bytes for result in run.results), default=0),
        failing_case=failures[0].case.id if failures else None,
        has_timed_out_too_often=has_timed_out_too_often(run),
        needed_tolerance=_needed_tolerance(run),
        compares_exactly=not run.problem.checker.description,
        score=run.scorecard.describe() if run.scorecard else "",
    )


def _needed_tolerance(run: Run) -> float | None:
    needed = [result.needed_tolerance for result in run.failures]
    return max(filter(None, needed)) if needed and all(needed) else None


def _verdict(entry: Entry) -> str:
    if entry.status is Status.ERROR:
        return "error"
    if entry.check:
        return {Status.PASSED: "ok", Status.FAILED: "FAIL"}.get(entry.status, UNSETTLED)
    return (entry.run and entry.run.verdict) or UNSETTLED


def in_table_order(digests: Mapping[int, Digest]) -> list[Digest]:
    """Takes digests by their position, and puts the failures first."""
    ordered = [digests[position] for position in sorted(digests)]
    return sorted(ordered, key=lambda digest: digest.entry.status.value)


def with_status(digests: Iterable[Digest], *statuses: Status) -> list[Digest]:
    return [digest for digest in digests if digest.entry.status in statuses]


def figures(*digests: Digest) -> list[str]:
    """Fills the FIGURE_COLUMNS for one solution, or for several with the same verdict."""
    passed = sum(digest.passed_cases for digest in digests)
    planned = sum(digest.planned_cases for digest in digests)
    seconds = max(digest.slowest_seconds for digest in digests)
    memory = max(digest.memory_bytes for digest in digests)
    return [
        digests[0].verdict,
        f"{passed}/{planned}" if planned else UNSETTLED,
        duration(seconds) if seconds else UNSETTLED,
        megabytes(memory) if memory else UNSETTLED,
    ]


def warnings(digests: Iterable[Digest]) -> list[str]:
    """Lists each warning once, with the solutions or the checked problems that it is about."""
    entries = [digest.entry for digest in digests]
    return _with_names((each, warning) for each in entries for warning in each.warnings)


def errors(digests: Iterable[Digest]) -> list[str]:
    """Lists each error once, with the solutions that it kept from being judged."""
    entries = [digest.entry for digest in with_status(digests, Status.ERROR)]
    return _with_names((each, each.detail) for each in entries)


def _with_names(messages: Iterable[tuple[Entry, str]]) -> list[str]:
    """Puts before each different message the names of its entries, unless it begins with them."""
    names: dict[str, dict[str, None]] = {}
    firsts: dict[str, str] = {}  # of the messages that differ only in whom their command judges
    for entry, message in messages:
        general = message.replace(f"cpjudge {quote(str(entry.path))} ", "")
        message = firsts.setdefault(general, message)
        names.setdefault(message, {})[entry.problem if entry.check else str(entry.path)] = None
    leads = {message: some_of(list(each)) + ":" for message, each in names.items()}
    return [text if text.startswith(lead) else f"{lead} {text}" for text, lead in leads.items()]


def skipped_line(skipped: Sequence[Digest]) -> str:
    reasons = Counter(digest.entry.detail for digest in skipped)
    counts = ", ".join(f"{reason} ({count:,})" for reason, count in reasons.most_common())
    return f"Passed over {plural(len(skipped), 'file')}: {counts}"


def closing_line(digests: Iterable[Digest], noun: str = "solution") -> str:
    counts = Counter(digest.entry.status for digest in digests)
    total = counts.total() - counts[Status.SKIPPED]
    if not total:
        return "Nothing was judged"
    text = f"{counts[Status.PASSED]:,} of {plural(total, noun)} passed"
    others = {
        Status.FAILED: "failed",
        Status.ERROR: "could not be judged",
        Status.INTERRUPTED: "not judged",
    }
    for status, words in others.items():
        if counts[status]:
            text += f", {counts[status]:,} {words}"
    if counts[Status.INTERRUPTED]:
        return f"Interrupted: {text}"
    if counts[Status.PASSED] < total:
        return f"Failed: {text}"
    return f"{'AC' if noun == 'solution' else 'ok'}: {text}"
