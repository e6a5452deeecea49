"""The two sources of new inputs: the problem's rules, and a user's own generator."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from harness.errors import InputError
from harness.execution.exit_status import describe_exit
from harness.execution.tools import Tools
from harness.inputs.generation.dice import FULL_SIZE
from harness.inputs.generation.generator import InputTally, inputs
from harness.inputs.space import Args, InputSpace
from harness.model.case import Limits
from harness.model.formatting import MB
from harness.model.types import size_of
from harness.programs.judging import breakdown, build_judging_program, message_in

_SIZE_BUDGET = 300  # numbers and characters for each input, on average
_FEW_TESTS = 5  # in one input; a few show what a solution fails to reset
_FIRST_FULL = 16  # the first input to hold as many tests as it may
_GENERATOR_LIMITS = Limits(seconds=20, memory_bytes=2048 * MB)
_GENERATOR_PATIENCE = 200  # repeats in a row
# Keeps standard error out of the input, and that within 64 MB or so: shells differ in the unit.
_REDIRECT = 'ulimit -f 131072; exec "$@" > "$0"'


@dataclass(frozen=True)
class Candidate:
    input: Any
    tests: list[Args] | None  # None if it fits no format
    seed: int | None = None  # that a user's generator was given
    origin: str = ""  # its shape in words, if it is one of the extremes


def drawn_inputs(space: InputSpace, seed: int, tally: InputTally) -> Iterator[Candidate]:
    """Draws inputs by the rules. Small ones come first and stay common, as they find most bugs."""
    spent = 0

    def growing_size(made: int, rng: Random) -> int:
        largest = min(FULL_SIZE, 1 + made // 3)
        if spent > _SIZE_BUDGET * made and not space.hooks.generate:
            largest = 1 + largest // 3
        return largest if rng.random() < 0.1 else rng.randint(1, rng.randint(1, largest))

    for tests in grouped(space, inputs(space, seed, growing_size, tally), seed):
        spent += size_of(tests[:_FEW_TESTS])
        yield Candidate(space.codec.input_of(tests), tests)


def grouped(space: InputSpace, tests: Iterator[Args], seed: int) -> Iterator[list[Args]]:
    """Puts several tests in each input, where it may hold them.

    A large test comes alone, so that a limit on the sum of their sizes holds. Now and then the
    smallest test fills an input, to show what a solution spends on each test whatever its size.
    """
    rng, counts = Random(seed), space.codec.test_counts
    group: list[Args] = []
    smallest: Args | None = None
    wanted, made = rng.choice(counts[:_FEW_TESTS]), 0
    for test in tests:
        if counts == range(1, 2) or size_of(test) >= _SIZE_BUDGET:
            yield [test] + [smallest or test] * (counts[0] - 1)
            continue
        smallest = min(smallest or test, test, key=size_of)
        group.append(test)
        if len(group) == min(wanted, _FEW_TESTS):
            made += 1
            is_power_of_two = made.bit_count() == 1
            is_full = made >= _FIRST_FULL and is_power_of_two  # so ever more rarely
            group += [smallest] * ((counts[-1] if is_full else wanted) - len(group))
            while len(group) > counts[0] and space.broken_total(group):
                del group[max(len(group) // 2, counts[0]) :]
            yield group
            group, wanted = [], rng.choice(counts[:_FEW_TESTS])
    if group:
        yield group + group[:1] * (counts[0] - len(group))


class Generator:
    """A user's program, which gets a seed as its argument and prints an input."""

    def __init__(self, path: Path, cleanup: ExitStack) -> None:
        self.path = path
        self._command = build_judging_program([path], "generator", cleanup)
        self._tools = Tools(cleanup, self._command.environment, _GENERATOR_LIMITS)

    def inputs(self, space: InputSpace, seed: int, tally: InputTally) -> Iterator[Candidate]:
        """Yields each new input, unless it breaks a stated rule. Seeds count up from `seed`."""
        seen: set[bytes] = set()
        fruitless = 0
        for own_seed in count(seed):
            if fruitless == _GENERATOR_PATIENCE:
                break
            fruitless += 1
            data = self._output(own_seed)
            if (digest := hashlib.blake2b(data, digest_size=12).digest()) in seen:
                continue
            seen.add(digest)
            candidate = self._candidate(space, data, own_seed)
            tests = [] if space.inferred_format else candidate.tests or []
            if fault := next(filter(None, map(space.violation, tests)), None):
                tally.drop(fault)
            else:
                tally.legal += 1
                fruitless = 0
                yield candidate
        if not tally.legal:
            raise InputError(f"it made no legal input (the last: {tally.last_fault})", self.path)

    def _output(self, seed: int) -> bytes:
        path = self._tools.scratch / "input"
        command = ["/bin/sh", "-c", _REDIRECT, str(path), *self._command.words, str(seed)]
        execution = self._tools.run(command, self._tools.scratch)
        cause = breakdown(self._command, execution, _GENERATOR_LIMITS)
        if not cause and execution.exit_status:
            cause = f"{describe_exit(execution.exit_status)}\n{message_in(execution.output)}"
        if not cause and not (data := path.read_bytes()).strip():
            cause = "it printed nothing"
        if cause:
            raise InputError(f"the generator failed on seed {seed}: {cause.strip()}", self.path)
        return data

    def _candidate(self, space: InputSpace, data: bytes, seed: int) -> Candidate:
        try:
            input = space.codec.printed_input(data, space.parameters)
        except InputError as error:
            raise InputError(f"what it printed for seed {seed}: {error.cause}", self.path) from None
        try:
            return Candidate(input, space.codec.tests_of(input), seed)
        except InputError:
            return Candidate(input, None, seed)
