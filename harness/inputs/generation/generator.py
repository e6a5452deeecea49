"""Makes legal inputs from a seed: by problem.py's generate, or from the rules and examples."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from harness.errors import InputError
from harness.inputs.arguments import checked_arguments
from harness.inputs.generation.dice import FULL_SIZE, Dice
from harness.inputs.generation.drawing import Drawer, TooLarge
from harness.inputs.generation.mutation import mutated, rearranged
from harness.inputs.repair import filled
from harness.inputs.space import Args, InputSpace
from harness.inputs.variables import Values, Variables, with_room
from harness.model.types import size_of

_PATIENCE = 5000  # fruitless tries in a row, after which there are taken to be no more inputs
_MOST_PARENTS = 200
_LARGEST_PARENT = 3000  # numbers and characters; changing a larger input is slow, and shows little


@dataclass
class InputTally:
    """What became of the inputs that were made."""

    legal: int = 0
    dropped: int = 0
    last_fault: str = ""

    def drop(self, fault: str) -> None:
        self.dropped += 1
        self.last_fault = fault

    @property
    def dropped_share(self) -> float:
        return self.dropped / max(self.legal + self.dropped, 1)


def inputs(
    space: InputSpace,
    seed: int,
    size_of_next: Callable[[int, Random], int],
    tally: InputTally | None = None,
) -> Iterator[Args]:
    """Legal inputs, each once, until none is left. `size_of_next` is told how many came before."""
    if space.obstacle:
        raise InputError(space.obstacle, space.folder)
    rng, tally = Random(seed), tally or InputTally()
    maker = _Maker(space, rng)
    seen: set[bytes] = set()
    made = fruitless = 0
    while fruitless < _PATIENCE:
        size = size_of_next(made, rng)
        # The small sizes may be used up, or have no legal input.
        try:
            args = maker.make(rng.randint(size, min(FULL_SIZE, size + fruitless // 3)))
        except TooLarge as error:
            fruitless += 10
            tally.drop(error.cause)
            continue
        digest = hashlib.blake2b(ascii(args).encode(), digest_size=12).digest()
        if digest in seen:
            fruitless += 1 + size_of(args) // _LARGEST_PARENT
        elif fault := space.violation(args):
            fruitless += 1 + size_of(args) // _LARGEST_PARENT
            seen.add(digest)
            tally.drop(fault)
            maker.note_dropped()
        else:
            seen.add(digest)
            made, fruitless = made + 1, 0
            tally.legal += 1
            maker.remember(args)
            yield args
    if not made:
        cause = f"no legal input could be made (the last: {tally.last_fault})"
        advice = "check the constraints, or write generate(rng, size) in problem.py"
        raise InputError(f"{cause}; {advice}", space.folder)


class _Maker:
    """Chooses between drawing an input and changing one that is known to be legal."""

    def __init__(self, space: InputSpace, rng: Random) -> None:
        self._space = space
        self._rng = rng
        self._variables = Variables(with_room(space))
        small = (args for args in space.examples if size_of(args) <= _LARGEST_PARENT)
        self._examples = [values for args in small if (values := self._values_of(args))]
        self._parents: list[Values] = []
        self._draws = self._dropped_draws = 0
        self._last_was_drawn = False
        self._held = [name for name in self._variables.domains if name in space.held]
        self._free = [name for name in self._variables.domains if name not in space.held]

    def make(self, size: int) -> Args:
        if self._space.hooks.generate:
            return self._from_hook(size)
        rng, dice = self._rng, Dice(self._rng, size)
        self._last_was_drawn = False
        if self._held and self._examples:
            example = rearranged(self._variables, rng.choice(self._examples), rng)
            # Free values that the held ones depend on may have to stay as well.
            kept = [*self._held, *(name for name in self._free if rng.random() < 0.2)]
            values = Drawer(self._variables, dice, {name: example[name] for name in kept}).values()
            return self._variables.join(values)
        if parent := self._choose_parent():
            args = self._variables.join(mutated(self._variables, parent, dice, self._free))
            if not self._space.broken_rule(args):  # few changes leave a tree a tree
                return args
        self._last_was_drawn = True
        self._draws += 1
        return self._variables.join(Drawer(self._variables, dice).values())

    def _choose_parent(self) -> Values | None:
        """An input to change, or None to draw a new one."""
        rng = self._rng
        if self._examples and self._free and rng.random() < 0.2:
            return rng.choice(self._examples)
        if self._parents and self._free and rng.random() < self._share_to_change():
            return max(rng.choices(self._parents, k=2), key=lambda e: size_of([*e.values()]))
        return None

    def note_dropped(self) -> None:
        if self._last_was_drawn:
            self._dropped_draws += 1

    def remember(self, args: Args) -> None:
        """Keeps a legal input, to be changed later."""
        if self._space.hooks.generate or size_of(args) > _LARGEST_PARENT:
            return
        if values := self._values_of(args):
            self._parents.append(values)
        if len(self._parents) > _MOST_PARENTS:
            del self._parents[self._rng.randrange(_MOST_PARENTS)]

    def _share_to_change(self) -> float:
        """Where most draws are dropped only tiny ones pass, so larger ones must grow from those."""
        return min(max(self._dropped_draws / max(self._draws, 1), 0.1), 0.8)

    def _values_of(self, args: Args) -> Values | None:
        values = self._variables.split(args)
        return values and filled(self._variables, values)

    def _from_hook(self, size: int) -> Args:
        assert self._space.hooks.generate
        made = self._space.hooks.generate(self._rng, size)
        try:
            return checked_arguments(made, self._space.parameters)
        except InputError as error:
            cause = f"generate() must return a list of the arguments: {error}"
            raise InputError(cause, self._space.folder / "problem.py") from None
