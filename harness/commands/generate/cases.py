"""Makes seeded cases, with the reference's answers."""

from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from pathlib import Path

from harness.errors import InputError
from harness.inputs.generation.dice import FULL_SIZE
from harness.inputs.generation.generator import InputTally, inputs
from harness.inputs.space import InputSpace
from harness.judge import Listener, Options
from harness.model.case import Case
from harness.problem import Problem
from harness.workflows.input_sources import Generator, grouped
from harness.workflows.reference import reference_judge

_GROUPED_TESTS = 3  # about how many tests go in one input, where several may


def seeded_cases(space: InputSpace, count: int, seed: int) -> list[Case]:
    """Cases without answers; fewer than `count` if the problem has no more inputs."""
    planned = count * (_GROUPED_TESTS if len(space.codec.test_counts) > 1 else 1)
    # Sizes grow evenly, and the last tenth or so have the full size.
    stream = inputs(space, seed, lambda made, _: min(FULL_SIZE, 1 + made * 110 // planned))
    groups = islice(grouped(space, stream, seed), count)
    return [Case(str(index), space.codec.input_of(tests)) for index, tests in enumerate(groups)]


def printed_cases(generator: Path, space: InputSpace, count: int, seed: int) -> list[Case]:
    """Cases without answers, whose inputs a user's generator prints."""
    with ExitStack() as cleanup:
        printed = islice(Generator(generator, cleanup).inputs(space, seed, InputTally()), count)
        return [Case(str(index), each.input) for index, each in enumerate(printed)]


def answered(
    problem: Problem, cases: list[Case], source: Path, options: Options, listener: Listener
) -> list[Case]:
    """Gives each case the answer of `source`. Raises InputError if that fails on any."""
    complete = []
    with reference_judge(source, problem, options) as judge:
        for result in judge.in_order(cases):
            if not result.passed:
                fields = problem.values.input_fields(result.case, 200)
                input = ", ".join(f"{label} {text}" for label, text in fields)
                raise InputError(f"{result.verdict} on {input}: {result.reason}", source)
            complete.append(replace(result.case, answer=result.reply.answer))
            listener(result)
    return complete
