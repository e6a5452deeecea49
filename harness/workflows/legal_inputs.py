"""Gives the inputs that a problem allows, going by its rules and by its stored cases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any

from harness.errors import InputError
from harness.inputs.learning.learner import doubts_about, learned
from harness.inputs.space import Args, InputSpace
from harness.inputs.statements.space import readings, with_limits
from harness.model.case import Case
from harness.problem import Problem
from harness.sources.statements import statement_text

SAVED_NAME = "stress"  # of a find that is saved
_LEARNED_SIZE = 100_000  # of all the examples together, in values or bytes


def stated_space(problem: Problem, statement: str | None = None) -> InputSpace:
    """The space for inputs that others make: the problem's own rules and a statement's limits."""
    statement = statement_text(problem.folder) if statement is None else statement
    return with_limits(learned(problem.inputs.space(), []), statement)


def learned_spaces(
    problem: Problem, statement: str | None = None, more_inputs: Sequence[Any] = ()
) -> Iterator[InputSpace]:
    """Each way to read the inputs, the likeliest first. By default the statement is the problem's.

    A space has the statement's rules, and those that the stored cases and `more_inputs` all obey.
    """
    space = problem.inputs.space()
    if not (doubts_about(space) or space.hooks.valid or space.obstacle):
        yield stated_space(problem, statement)  # the inputs then depend on the seed alone
        return
    inputs = [*more_inputs, *(case.input for case in small_trusted_cases(problem))]
    statement = statement_text(problem.folder) if statement is None else statement
    for each in readings(space, inputs, statement):
        yield learned(each, _tests_in(each, inputs))


def learned_space(problem: Problem) -> InputSpace:
    return next(learned_spaces(problem))


def generating_spaces(problem: Problem, statement: str | None = None) -> Iterator[InputSpace]:
    """The learned spaces, unless problem.py makes the inputs, none of which a guess may drop."""
    space = problem.inputs.space()
    return (
        iter([learned(space, [])]) if space.hooks.generate else learned_spaces(problem, statement)
    )


def generating_space(problem: Problem) -> InputSpace:
    return next(generating_spaces(problem))


def trusted_cases(problem: Problem) -> list[Case]:
    """The stored cases from the smallest up, less those that we made, which may be illegal."""
    try:
        cases = problem.cases.load(())
    except InputError:  # inputs can be made without any, and `run` tells what is wrong
        return []
    generated = problem.cases.generated().groups()
    return [
        case
        for case in sorted(cases, key=problem.values.input_size)
        if case.group not in generated and not re.fullmatch(rf"{SAVED_NAME}-\d+", case.name)
    ]


def small_trusted_cases(problem: Problem) -> list[Case]:
    """As many of the smallest trusted cases as are quick to learn from."""
    cases = trusted_cases(problem)
    totals = accumulate(problem.values.input_size(case)[0] for case in cases)
    return [case for case, total in zip(cases, totals) if total <= _LEARNED_SIZE]


def _tests_in(space: InputSpace, inputs: Iterable[Any]) -> list[Args]:
    tests = []
    for input in inputs:
        with suppress(InputError):  # what does not fit the format teaches nothing
            tests += space.codec.tests_of(input)
    return tests
