"""The rows and lines that sum up many solutions, for the terminal and Markdown alike."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from harness.model.entry import Entry, Status
from harness.model.formatting import duration, megabytes, plural, shorten
from harness.reports.summary import UNSETTLED
from harness.reports.timeouts import has_timed_out_too_often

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
    )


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
    """Lists each warning once, however many solutions its problem has."""
    return list(dict.fromkeys(warning for each in digests for warning in each.entry.warnings))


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
