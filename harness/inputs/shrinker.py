"""Makes a failing input smaller for as long as it stays legal and goes on failing."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from harness.errors import InputError
from harness.inputs.domains import domains_of
from harness.inputs.edits import Edit, Edits, edited, weight
from harness.inputs.generator import Args
from harness.inputs.space import InputSpace
from harness.inputs.type_check import checked_arguments

# Gives the position of the first input that fails, if any does.
Probe = Callable[[list[Args]], int | None]
Move = Callable[[Edits], Iterator[Edit]]

_CHEAP_MOVES = (
    Edits.cuts,
    Edits.merges,
    Edits.equal_values,
    Edits.all_at_once,
    Edits.single_values,
)
_COSTLY_MOVES = (Edits.transfers, Edits.two_at_once)


class Shrinker:
    def __init__(self, space: InputSpace, args: Args, probe: Probe, batch: int) -> None:
        """`best` is always a failing input, even if the probe raises to stop the work."""
        self.best = args
        self._space = space
        self._domains = domains_of(space)
        self._probe = probe
        self._batch = batch
        self._tried: set[int] = set()

    def shrink(self) -> None:
        before = None
        while self.best is not before:
            before = self.best
            for move in _CHEAP_MOVES:
                self._exhaust(move)
            for move in _COSTLY_MOVES:
                if self.best is before:  # one success, and the cheap moves may work again
                    self.consider(self._candidates(move))

    def consider(self, candidates: Iterable[Args]) -> int | None:
        """Takes the first that is smaller and fails, and returns its position."""
        to_beat = weight(self.best, self._domains)
        worth_trying = (
            (position, args)
            for position, args in enumerate(candidates)
            if hash(repr(args)) not in self._tried
            and weight(args, self._domains) < to_beat
            and self._is_legal(args)
        )
        while batch := list(islice(worth_trying, self._batch)):
            found = self._probe([args for _, args in batch])
            self._tried.update(hash(repr(args)) for _, args in batch[:found])
            if found is not None:
                position, self.best = batch[found]
                return position
        return None

    def _is_legal(self, args: Args) -> bool:
        try:
            checked_arguments(args, self._space.parameters)  # an edit may empty a char
        except InputError:
            return False
        return self._space.violation(args) is None

    def _exhaust(self, move: Move) -> None:
        """After a success it goes on from the same spot, since the edits before it just failed."""
        start = 0
        while (found := self.consider(self._candidates(move, start))) is not None:
            start += found

    def _candidates(self, move: Move, start: int = 0) -> Iterator[Args]:
        edits = move(Edits(self.best, self._domains))
        return (edited(self.best, edit) for edit in islice(edits, start, None))
