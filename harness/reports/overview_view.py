"""Many solutions in the terminal: a line for each, the failures first with their rerun commands."""

from collections.abc import Callable, Sequence
from pathlib import Path

from harness.model.entry import Status
from harness.model.formatting import plural, shorten
from harness.reports import overview
from harness.reports.overview import Digest, with_status
from harness.reports.screen import Screen, verdict_style

# Takes a solution and perhaps the id of a case, and gives the command that judges it alone.
Rerun = Callable[[Path, str | None], str]

_MOST_LINES = 12  # of failures and passes; with all the rest, a passing run then fits in 24
_LINES_OF_FAILURE = 3
_MOST_WARNINGS = 2
_INDENT = " " * 4


def print_overview(screen: Screen, digests: Sequence[Digest], verbose: bool, rerun: Rerun) -> None:
    """Takes the digests in table order."""
    failures = with_status(digests, Status.FAILED, Status.ERROR)
    unfinished = [each for each in with_status(digests, Status.INTERRUPTED) if each.planned_cases]
    passes = with_status(digests, Status.PASSED)
    if failures or unfinished or passes:
        screen.line(_row(overview.FIGURE_COLUMNS, "Solution"), "bold")
    for digest in failures:
        _print_failure(screen, digest, rerun)
    for digest in unfinished:
        screen.line(_row(overview.figures(digest), digest.entry.path))
    room = max(_MOST_LINES - _LINES_OF_FAILURE * len(failures), 1)
    _print_passes(screen, passes, len(passes) if verbose else room)
    _print_skipped(screen, with_status(digests, Status.SKIPPED), verbose)
    _print_warnings(screen, overview.warnings(digests), verbose)


def _print_failure(screen: Screen, digest: Digest, rerun: Rerun) -> None:
    entry = digest.entry
    style = verdict_style(digest.verdict if entry.status is Status.FAILED else "Failed")
    screen.line(_row(overview.figures(digest), entry.path), style)
    if entry.status is Status.FAILED:  # an error goes to standard error, and whole
        reason = entry.detail.partition("\n")[0]
        screen.line(_INDENT + shorten(reason, max(screen.console.width - len(_INDENT), 40)))
    screen.line(f"{_INDENT}rerun  {rerun(entry.path, digest.failing_case)}", "dim")


def _print_passes(screen: Screen, passes: list[Digest], most_lines: int) -> None:
    """Where there are too many to list, it names the slowest and sums up the rest."""
    rest: list[Digest] = []
    if len(passes) > most_lines:
        passes = sorted(passes, key=lambda digest: digest.slowest_seconds, reverse=True)
        named = min(most_lines - 1, 5)
        passes, rest = passes[:named], passes[named:]
    for digest in passes:
        screen.line(_row(overview.figures(digest), digest.entry.path))
    if rest:
        label = plural(len(rest), "faster solution" if passes else "solution")
        screen.line(_row(overview.figures(*rest), f"{label} (-v lists them)"))


def _print_skipped(screen: Screen, skipped: list[Digest], verbose: bool) -> None:
    if verbose:
        for digest in skipped:
            screen.line(f"passed over {digest.entry.path}: {digest.entry.detail}", "dim")
    if skipped:
        hint = "" if verbose else "; -v lists them"
        screen.paragraph(overview.skipped_line(skipped) + hint, "dim")


def _print_warnings(screen: Screen, warnings: list[str], verbose: bool) -> None:
    shown = warnings if verbose else warnings[:_MOST_WARNINGS]
    for warning in shown:
        screen.paragraph(warning, label="warning: ", label_style="bold yellow")
    if hidden := len(warnings) - len(shown):
        screen.line(f"and {plural(hidden, 'more warning')}; -v lists them", "yellow")


def _row(figures: Sequence[str], name: Path | str) -> str:
    """The name comes last, so that it is never cut and the figures stay in line."""
    verdict, passed, slowest, memory = figures
    return f"{verdict:7} {passed:>9} {slowest:>8} {memory:>7}  {name}"
