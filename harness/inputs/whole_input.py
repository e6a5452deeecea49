"""Shrinks a whole input, which may hold several tests."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from harness.inputs.dice import FULL_SIZE
from harness.inputs.generator import inputs
from harness.inputs.shrinker import Shrinker
from harness.inputs.space import Args, InputSpace

Tests = list[Args]
# Gives the position of the first input that fails, if any does.
InputProbe = Callable[[list[Tests]], int | None]
_FRESH_STARTS = 300


def shrink_input(
    space: InputSpace,
    tests: Tests,
    probe: InputProbe,
    batch: int,
    seed: int,
    check_time: Callable[[], None],
) -> None:
    """The last input on which `probe` finds a failure is the smallest."""
    is_done = False
    while not is_done:
        before = _fewest_tests(space, tests, probe)
        tests = list(before)
        for index in range(len(tests)):
            in_place = partial(_probe_in_place, probe, tests, index)
            shrinker = Shrinker(space, tests[index], in_place, batch, check_time)
            shrinker.shrink()
            if len(tests) == 1:
                _try_fresh_starts(shrinker, space, seed)
            tests[index] = shrinker.best
        is_done = len(tests) == 1 or tests == before  # one smaller test may let another shrink


def _probe_in_place(
    probe: InputProbe, tests: Tests, index: int, candidates: list[Args]
) -> int | None:
    return probe([[*tests[:index], each, *tests[index + 1 :]] for each in candidates])


def _try_fresh_starts(shrinker: Shrinker, space: InputSpace, seed: int) -> None:
    """Where no small edit helps, a quite different input may be smaller still."""
    fresh = inputs(space, seed, lambda _, rng: rng.randint(1, FULL_SIZE // 3))
    candidates = islice(fresh, _FRESH_STARTS)
    while shrinker.consider(candidates):
        shrinker.shrink()


def _fewest_tests(space: InputSpace, tests: Tests, probe: InputProbe) -> Tests:
    """Drops runs of tests, the longest runs first."""
    width = len(tests) // 2
    while width:
        rests = [tests[:start] + tests[start + width :] for start in range(0, len(tests), width)]
        rests = [each for each in rests if len(each) >= space.codec.test_counts[0]]
        if rests and (found := probe(rests)) is not None:
            tests = rests[found]
            width = min(width, len(tests) // 2)
        else:
            width //= 2
    return tests
