"""Decides how imported cases join those that a file already has."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.checkers.values import difference
from harness.errors import InputError
from harness.model.formatting import show
from harness.model.problem import Case, Tolerance


@dataclass(frozen=True)
class Merge:
    additions: list[Case]
    new_names: dict[str, str]  # by old name


def plan_merge(existing: Sequence[Case], incoming: Sequence[Case], tolerance: Tolerance) -> Merge:
    """Picks the cases to add or rename. Raises InputError where the two lists disagree.

    The judge may list an example under another number than the statement does. So cases are
    matched by their arguments, and the longer list gives the numbers.
    """
    twins = _twins(existing, incoming)
    for case in incoming:
        twin = twins.get(case.name)
        if twin and difference(twin.expected, case.expected, tolerance):
            raise InputError(
                f"conflict: case {twin.name} expects {show(twin.expected, 40)} here, "
                f"but {show(case.expected, 40)} in the source",
                line=twin.line,
            )
    new_names = {}
    if len(incoming) > sum(case.name.isdigit() for case in existing):
        moved = ((twin.name, name) for name, twin in twins.items() if twin.name != name)
        new_names = {old: new for old, new in moved if old.isdigit()}

    additions = [case for case in incoming if case.name not in twins]
    wanted = {case.name for case in additions} | set(new_names.values())
    for case in existing:
        if case.name in wanted and case.name not in new_names:
            raise InputError(
                f"conflict: case {case.name} has other arguments here than in the source; "
                "to keep both, give this one another name",
                line=case.line,
            )
    return Merge(additions, new_names)


def _twins(existing: Sequence[Case], incoming: Sequence[Case]) -> dict[str, Case]:
    """Maps each incoming name to an existing case with its arguments, of that name if possible."""
    unmatched: dict[str, dict[str, Case]] = {}
    for case in existing:
        unmatched.setdefault(repr(case.args), {})[case.name] = case
    twins = {}
    for case in incoming:
        if twin := unmatched.get(repr(case.args), {}).pop(case.name, None):
            twins[case.name] = twin
    for case in incoming:
        if case.name not in twins and (others := unmatched.get(repr(case.args))):
            twins[case.name] = others.pop(next(iter(others)))
    return twins
