"""Gives the inputs that a problem allows, going by its rules and by its stored cases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any

from harness.errors import InputError
from harness.inputs.learning.learner import doubts_about, learned
from harness.inputs.space import Args, InputSpace
from harness.model.case import Case
from harness.problem import Problem

SAVED_NAME = "stress"  # of a find that is saved
_LEARNED_SIZE = 100_000  # of all the examples together, in values or bytes


def stated_space(problem: Problem) -> InputSpace:
    """The space with only the rules that the problem states, for inputs that others make."""
    return learned(problem.inputs.space(), [])


def learned_space(problem: Problem, more_inputs: Sequence[Any] = ()) -> InputSpace:
    """The space with the rules that the stored cases, and these other legal inputs, all obey."""
    space = problem.inputs.space()
    if not (doubts_about(space) or space.hooks.valid):
        return learned(space, [])  # the inputs then depend on the seed alone
    inputs = [*more_inputs, *(case.input for case in small_trusted_cases(problem))]
    if more_inputs and space.refitted:
        space = space.refitted(inputs)
    return learned(space, _tests_in(space, inputs))


def generating_space(problem: Problem) -> InputSpace:
    """The learned space, unless problem.py makes the inputs, none of which a guess may drop."""
    space = problem.inputs.space()
    return learned(space, []) if space.hooks.generate else learned_space(problem)


def generating_spaces(problem: Problem, statement: str = "") -> Iterator[InputSpace]:
    yield generating_space(problem)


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
