"""Makes seeded cases, with the reference's answers."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from harness.errors import InputError
from harness.inputs.generation.dice import FULL_SIZE
from harness.inputs.generation.generator import inputs
from harness.inputs.space import InputSpace
from harness.judge import Listener, Options
from harness.model.case import Case
from harness.problem import Problem
from harness.workflows.input_sources import Candidate, grouped
from harness.workflows.reference import reference_judge
from harness.workflows.validation import Validation

_GROUPED_TESTS = 3  # about how many tests go in one input, where several may


def seeded_inputs(space: InputSpace, count: int, seed: int) -> Iterator[Candidate]:
    """Draws inputs whose sizes grow evenly, to the full size in the last tenth of `count`."""
    planned = count * (_GROUPED_TESTS if len(space.codec.test_counts) > 1 else 1)
    stream = inputs(space, seed, lambda made, _: min(FULL_SIZE, 1 + made * 110 // planned))
    return (Candidate(space.codec.input_of(tests), tests) for tests in grouped(space, stream, seed))


def legal_cases(candidates: Iterator[Candidate], count: int, validation: Validation) -> list[Case]:
    """Cases without answers; fewer than `count` if the problem has no more inputs."""
    legal = islice(validation.accepted(candidates), count)
    if not (cases := [Case(str(index), each.input) for index, each in enumerate(legal)]):
        raise InputError(f"no legal input was made (the last: {validation.tally.last_fault})")
    return cases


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
            complete.append(result.case._replace(answer=result.reply.answer))
            listener(result)
    return complete
