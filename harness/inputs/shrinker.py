"""Makes a failing input smaller for as long as it stays legal and goes on failing."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from harness.errors import InputError
from harness.inputs.edits import Edit, Edits, edited, weight
from harness.inputs.node_edits import without_one_node, without_unused_nodes
from harness.inputs.repair import filled, repaired
from harness.inputs.space import Args, InputSpace
from harness.inputs.type_check import checked_arguments
from harness.inputs.variables import Values, Variables
from harness.model.types import size_of

# Gives the position of the first input that fails, if any does.
Probe = Callable[[list[Args]], int | None]
_LARGE = 200  # numbers and characters
# Gives smaller versions of an input, the boldest first.
Strategy = Callable[[Variables, Values], Iterator[Values]]


def _applying(edits: Callable[[Edits], Iterator[Edit]]) -> Strategy:
    def smaller(variables: Variables, values: Values) -> Iterator[Values]:
        row = tuple(values.values())
        return (dict(zip(values, edited(row, edit))) for edit in edits(Edits(row, variables)))

    return smaller


_CHEAP = (
    without_unused_nodes,
    *map(_applying, (Edits.crosses, Edits.cuts, Edits.choices, Edits.merges)),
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
        while batch := list(islice(worth_trying, self._batch)):
            found = self._probe([args for _, args in batch])
            self._tried.update(hash(repr(args)) for _, args in batch[:found])
            if found is not None:
                position, self.best = batch[found]
                return position
        return None

    def _worth_trying(self, candidates: Iterable[Values]) -> Iterator[tuple[int, Args]]:
        """Yields those that are new, smaller and legal, or can be repaired to be."""
        best = self._values_of(self.best)
        to_beat, offered = self._weight(best), set()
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
                if self._weight(self._values_of(args)) < to_beat:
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
        return islice(strategy(self._variables, self._values_of(self.best)), start, None)

    def _values_of(self, args: Args) -> Values:
        values = self._variables.split(args)
        assert values is not None, "only legal inputs come here, and those have their shapes"
        return filled(self._variables, values)

    def _weight(self, values: Values) -> tuple[int, float, list[float]]:
        return weight(tuple(values.values()), list(self._variables.domains.values()))
