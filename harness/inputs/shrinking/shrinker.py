"""Makes a failing input smaller for as long as it stays legal and goes on failing.

`shrink_input` takes a whole input, which may hold several tests. A `Shrinker` takes one test.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import islice

from harness.errors import InputError
from harness.inputs.arguments import checked_arguments
from harness.inputs.generation.dice import FULL_SIZE
from harness.inputs.generation.generator import inputs
from harness.inputs.repair import filled, repaired
from harness.inputs.shrinking.edits import (
    Edit,
    Edits,
    edited,
    weight,
    without_one_node,
    without_unused_nodes,
)
from harness.inputs.space import Args, InputSpace
from harness.inputs.variables import Values, Variables
from harness.model.types import size_of

Tests = list[Args]
# These give the position of the first input, or test, that fails, if any does.
InputProbe = Callable[[list[Tests]], int | None]
Probe = Callable[[list[Args]], int | None]
# Gives smaller versions of an input, the boldest first.
Strategy = Callable[[Variables, Values], Iterator[Values]]

_FRESH_STARTS = 300
_LARGE = 200  # numbers and characters
# Above this size an edit takes too long to try them all, so each kind gets only its boldest.
_TOO_LARGE_TO_EXHAUST, _BOLDEST = 1000, 150


def _applying(edits: Callable[[Edits], Iterator[Edit]]) -> Strategy:
    def smaller(variables: Variables, values: Values) -> Iterator[Values]:
        row = tuple(values.values())
        return (dict(zip(values, edited(row, edit))) for edit in edits(Edits(row, variables)))

    return smaller


_CHEAP = (
    without_unused_nodes,
    *map(_applying, (Edits.crosses, Edits.cuts, Edits.simplest_runs)),
    *map(_applying, (Edits.choices, Edits.merges)),
    *map(_applying, (Edits.equal_values, Edits.all_at_once, Edits.single_values)),
)
_COSTLY = (without_one_node, *map(_applying, (Edits.transfers, Edits.two_at_once)))


class Shrinker:
    def __init__(
        self,
        space: InputSpace,
        args: Args,
        probe: Probe,
        batch: int,
        check_time: Callable[[], None] = lambda: None,
    ) -> None:
        """`best` is always a failing input, even if `probe` or `check_time` raises to stop."""
        self.best = args
        self._space = space
        self._variables = Variables(space)
        self._probe = probe
        self._batch = batch
        self._check_time = check_time
        self._tried: set[int] = set()

    def shrink(self) -> None:
        before = None
        while self.best is not before:
            before = self.best
            for strategy in _CHEAP:
                if self._exhaust(strategy):
                    break
            for strategy in _COSTLY:
                if self.best is before:  # one success, and the cheap edits may work again
                    self._take_first(self._candidates(strategy))

    def consider(self, inputs: Iterable[Args]) -> bool:
        """Takes the first of these that is smaller and fails, and says whether there was one."""
        return self._take_first(map(self._values_of, inputs)) is not None

    def _take_first(self, candidates: Iterable[Values]) -> int | None:
        """Returns the position of the candidate that was taken."""
        worth_trying = self._worth_trying(candidates)
        is_large = size_of(self.best) > _TOO_LARGE_TO_EXHAUST  # so a spare candidate is costly
        while batch := list(islice(worth_trying, 1 if is_large else self._batch)):
            found = self._probe([args for _, args in batch])
            self._tried.update(hash(repr(args)) for _, args in batch[:found])
            if found is not None:
                position, self.best = batch[found]
                return position
        return None

    def _worth_trying(self, candidates: Iterable[Values]) -> Iterator[tuple[int, Args]]:
        """Yields those that are new, smaller and legal, or can be repaired to be."""
        best = self._values_of(self.best)
        size, offered = size_of([*best.values()]), set()
        to_beat = cache(lambda: self._weight(best))
        for position, values in enumerate(candidates):
            self._check_time()
            if any(values[name] != best[name] for name in self._space.held):
                continue
            if not self._is_typed(args := self._variables.join(values)):
                continue
            if hash(repr(args)) not in self._tried and self._space.violation(args):
                held = {name: best[name] for name in self._space.held}
                args = self._variables.join(repaired(self._variables, values, best) | held)
                if not self._is_typed(args) or self._space.violation(args):
                    continue
            key = hash(repr(args))
            if key not in self._tried and key not in offered:
                offered.add(key)
                values = self._values_of(args)
                if size_of([*values.values()]) < size or self._weight(values) < to_beat():
                    yield position, args

    def _is_typed(self, args: Args) -> bool:
        try:
            checked_arguments(args, self._space.parameters)  # an edit may empty a char
        except InputError:
            return False
        return True

    def _exhaust(self, strategy: Strategy) -> bool:
        """Applies it while it works. True if a large input shrank so much that all should retry."""
        start, size = 0, size_of(self.best)
        while (found := self._take_first(self._candidates(strategy, start))) is not None:
            if size > _LARGE and size_of(self.best) < 0.9 * size:
                return True
            start += found  # the edits before it have just failed
        return False

    def _candidates(self, strategy: Strategy, start: int = 0) -> Iterator[Values]:
        stop = _BOLDEST if size_of(self.best) > _TOO_LARGE_TO_EXHAUST else None
        return islice(strategy(self._variables, self._values_of(self.best)), start, stop)

    def _values_of(self, args: Args) -> Values:
        values = self._variables.split(args)
        assert values is not None, "only legal inputs come here, and those have their shapes"
        return filled(self._variables, values)

    def _weight(self, values: Values) -> tuple[int, float, list[float]]:
        return weight(tuple(values.values()), list(self._variables.domains.values()))


def shrink_input(
    space: InputSpace,
    tests: Tests,
    probe: InputProbe,
    batch: int,
    seed: int,
    check_time: Callable[[], None],
) -> bool:
    """The last input on which `probe` finds a failure is the smallest.

    Returns whether every edit was tried on it.
    """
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
    return max(map(size_of, tests)) <= _TOO_LARGE_TO_EXHAUST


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
