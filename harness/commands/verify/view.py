"""What `verify` prints: a line for each check, and a last line that counts them."""

from collections import Counter

from harness.model.formatting import plural
from harness.reports.screen import Screen, verdict_style
from harness.runs import Entry, Status

_MARKS = {Status.PASSED: "ok", Status.FAILED: "FAIL", Status.SKIPPED: "skip"}
_INDENT = " " * 8


def print_check(screen: Screen, entry: Entry) -> None:
    mark = _MARKS[entry.status]
    text = f"{entry.check}: {entry.detail}"
    screen.paragraph(text, label=f"  {mark}".ljust(len(_INDENT)), label_style=verdict_style(mark))


def print_rerun(screen: Screen, command: str) -> None:
    screen.line(_INDENT + command, "dim")


def print_remark(screen: Screen, remark: str) -> None:
    screen.paragraph(remark, "dim", label="  note".ljust(len(_INDENT)), label_style="dim")


def print_total(screen: Screen, counts: Counter[Status], has_judged: bool) -> None:
    passed, failed = counts[Status.PASSED], counts[Status.FAILED]
    parts = []
    if broken := counts[Status.ERROR]:
        parts.append(f"{plural(broken, 'problem')} could not be verified")
    if passed or failed:
        parts.append(f"{passed:,} of {plural(passed + failed, 'check')} passed")
    if skipped := counts[Status.SKIPPED]:
        parts.append(f"{skipped:,} skipped")
    if not has_judged:
        parts.append("no solution was judged")
    opening = "ok" if passed and not (failed or broken) else "Failed"
    if counts[Status.INTERRUPTED]:
        opening = "Interrupted"
    screen.verdict_line(f"{opening}: {', '.join(parts)}")
