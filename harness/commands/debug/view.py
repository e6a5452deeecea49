"""What `cpjudge debug` shows once the solution has ended."""

from collections.abc import Sequence

from harness.commands.debug.launching import Debugged
from harness.model.formatting import duration
from harness.model.launch import FunctionTime
from harness.problem import Problem
from harness.reports import cards
from harness.reports.screen import Screen

_SHOWN_FUNCTIONS = 10
_PROFILE_COLUMNS = ["Function", "Calls", "Own time", "Share", "With callees"]


def print_debugged(screen: Screen, problem: Problem, debugged: Debugged) -> None:
    result = debugged.result
    screen.line()
    if debugged.warnings and not result.passed:
        screen.line(f"{debugged.warnings}\n")
    verdict = str(result.verdict)
    if debugged.interrupted:
        verdict = "Interrupted"
    elif debugged.was_left and not result.passed:
        verdict = "Stopped"
    screen.verdict_line(f"{verdict} {result.case.id}, without limits")
    screen.fields(cards.details(problem, result, 2000))
    if debugged.profile:
        screen.line()
        _print_profile(screen, debugged.profile)


def _print_profile(screen: Screen, functions: Sequence[FunctionTime]) -> None:
    hottest = sorted(functions, key=lambda each: -each.own_seconds)[:_SHOWN_FUNCTIONS]
    all_seconds = sum(each.own_seconds for each in functions) or 1
    rows = [
        [
            f"{each.name} ({each.place})",
            f"{each.calls:,}",
            duration(each.own_seconds),
            f"{each.own_seconds / all_seconds:.0%}",
            duration(each.total_seconds),
        ]
        for each in hottest
    ]
    screen.plain_table(_PROFILE_COLUMNS, rows)
    screen.paragraph("Own time counts library calls. The profiler slows short calls most.", "dim")
