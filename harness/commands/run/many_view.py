"""Many solutions in the terminal: a line for each, the failures first with their rerun commands."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path

from rich.text import Text

from harness.model.formatting import plural, shorten
from harness.reports import overview
from harness.reports.overview import Digest, with_status
from harness.reports.screen import Screen, verdict_style
from harness.runs import Status

# Takes a solution and perhaps the id of a case, and gives the command that judges it alone.
Rerun = Callable[[Path, str | None], str]

_MOST_LINES = 12  # of failures and passes; with all the rest, a passing run then fits in 24
_LINES_OF_FAILURE = 3
_MOST_ERRORS = 10
_MOST_WARNINGS = 2
_LINES_OF_THE_REST = 11  # the heading, the closing lines and the like
_LONGEST_REASON = 220
_INDENT = " " * 4


def print_overview(
    screen: Screen, digests: Sequence[Digest], verbose: bool, rerun: Rerun, must_fit: bool = False
) -> None:
    """Takes the digests in table order. With `must_fit`, the first failure stays on screen."""
    failures = with_status(digests, Status.FAILED, Status.ERROR)
    unfinished = [each for each in with_status(digests, Status.INTERRUPTED) if each.planned_cases]
    passes = with_status(digests, Status.PASSED)
    if failures or unfinished or passes:
        screen.line(_row(overview.FIGURE_COLUMNS, "Solution"), "bold")
    shown = failures if verbose else _first_failures(screen, failures, rerun, must_fit)
    for digest in shown:
        _print_failure(screen, digest, rerun)
    if hidden := len(failures) - len(shown):
        screen.line(f"and {hidden:,} more that did not pass; -v lists them", "bold")
    for digest in unfinished:
        screen.line(_row(overview.figures(digest), digest.label))
    room = max(_MOST_LINES - _LINES_OF_FAILURE * len(failures), 1)
    _print_passes(screen, passes, len(passes) if verbose else room)
    _print_skipped(screen, with_status(digests, Status.SKIPPED), verbose)
    _print_warnings(screen, overview.warnings(digests), verbose)


def _first_failures(
    screen: Screen, failures: list[Digest], rerun: Rerun, must_fit: bool
) -> list[Digest]:
    """Keeps every solution that failed, and some of those that could not be judged."""
    most = len(with_status(failures, Status.FAILED)) + _MOST_ERRORS
    if must_fit and screen.is_live:
        room = screen.console.height - _LINES_OF_THE_REST
        ends = accumulate(_height_of(screen, digest, rerun) for digest in failures[:room])
        most = max(1, sum(end <= room for end in ends))
    return failures[:most]


def _height_of(screen: Screen, digest: Digest, rerun: Rerun) -> int:
    text = Text.from_ansi(screen.rendered(lambda: _print_failure(screen, digest, rerun)))
    return sum(1 + line.cell_len // screen.console.width for line in text.split())


def _print_failure(screen: Screen, digest: Digest, rerun: Rerun) -> None:
    entry = digest.entry
    style = verdict_style(digest.verdict if entry.status is Status.FAILED else "Failed")
    screen.line(_row(overview.figures(digest), digest.label), style)
    if entry.status is Status.FAILED:  # an error goes to standard error, and whole
        screen.paragraph(shorten(entry.detail.partition("\n")[0], _LONGEST_REASON), label=_INDENT)
    screen.line(f"{_INDENT}rerun  {rerun(entry.path, digest.failing_case)}", "dim")


def _print_passes(screen: Screen, passes: list[Digest], most_lines: int) -> None:
    """Lists the solutions that passed, or of too many the slowest and a row for the rest."""
    rest: list[Digest] = []
    if len(passes) > most_lines:
        passes = sorted(passes, key=lambda digest: digest.slowest_seconds, reverse=True)
        named = min(most_lines - 1, 5)
        passes, rest = passes[:named], passes[named:]
    for digest in passes:
        screen.line(_row(overview.figures(digest), digest.label))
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
        screen.warning(warning)
    if hidden := len(warnings) - len(shown):
        screen.line(f"and {plural(hidden, 'more warning')}; -v lists them", "yellow")


def _row(figures: Sequence[str], name: str) -> str:
    """Makes a row with the name last, so that it is never cut and the figures stay in line."""
    verdict, passed, slowest, memory = figures
    return f"{verdict:7} {passed:>9} {slowest:>8} {memory:>7}  {name}"
