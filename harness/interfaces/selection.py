"""Picks the cases that a command asks for."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from harness.errors import InputError
from harness.model.formatting import show
from harness.model.problem import Case, Problem


def load_cases(
    problem: Problem, paths: Sequence[Path] = (), pattern: str | None = None
) -> list[Case]:
    """Reads the cases at these paths, or else the problem's own, that match the pattern."""
    cases = problem.interface.load_cases(paths)
    if not pattern:
        return cases
    # An exact id picks that case alone, so that archived/3 does not bring archived/30.
    chosen = [case for case in cases if case.id == pattern] or [
        case
        for case in cases
        if pattern in case.id or fnmatchcase(case.id, pattern) or fnmatchcase(case.name, pattern)
    ]
    if not chosen:
        raise InputError(f"no case matches {show(pattern)}; ids look like {cases[0].id}")
    return chosen
