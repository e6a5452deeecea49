"""Checks a problem's inputs, by its constraints and by its input validators."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from harness.errors import InputError
from harness.model.case import Case
from harness.model.formatting import plural
from harness.problem import Problem
from harness.programs.validators import Validators
from harness.runs import Status

_LISTED_FAULTS = 5


class Finding(NamedTuple):
    subject: str
    status: Status
    detail: str


def check_inputs(
    problem: Problem, cases: Sequence[Case], invalid: Sequence[Case], jobs: int
) -> Iterator[Finding]:
    if problem.inputs.are_stated:
        violations = [problem.inputs.violation(case.input) or "" for case in cases]
        yield _finding("constraints", cases, violations, f"met by {plural(len(cases), 'case')}")
    try:
        with ExitStack() as cleanup:
            validators = Validators(problem.inputs.validators(), jobs, cleanup)
            yield from _validate(validators, cases, invalid)
    except InputError as error:  # the solutions can be judged all the same
        yield Finding("inputs", Status.FAILED, str(error))


def _validate(
    validators: Validators, cases: Sequence[Case], invalid: Sequence[Case]
) -> Iterator[Finding]:
    for warning in validators.warnings:
        yield Finding("inputs", Status.SKIPPED, warning)
    if validators:
        success = f"{len(cases):,} accepted by {validators.names}"
        yield _finding("inputs", cases, validators.rejections(cases), success)
    if invalid:
        fault = "no validator that ran rejects it"
        faults = ["" if rejection else fault for rejection in validators.rejections(invalid)]
        finding = _finding("invalid inputs", invalid, faults, f"{len(invalid):,} rejected")
        is_unsettled = any(faults) and validators.warnings  # a skipped one might reject them
        yield finding._replace(status=Status.SKIPPED) if is_unsettled else finding


def _finding(subject: str, cases: Sequence[Case], faults: Sequence[str], success: str) -> Finding:
    """Sums up a fault for each case, which is empty where there is none."""
    lines = [f"{case.id}: {fault}" for case, fault in zip(cases, faults) if fault]
    if len(lines) > _LISTED_FAULTS:
        lines[_LISTED_FAULTS:] = [f"and {len(lines) - _LISTED_FAULTS:,} more"]
    return Finding(subject, Status.FAILED if lines else Status.PASSED, "\n".join(lines) or success)
