"""Makes legal inputs from a seed: by problem.py's generate, or else from the constraints."""

import hashlib
from collections.abc import Callable, Iterator
from random import Random

from harness.errors import InputError
from harness.inputs.domains import DEFAULT_LENGTH, Domain, domains_of, nearest_to_zero
from harness.inputs.space import InputSpace
from harness.inputs.type_check import checked_arguments
from harness.model.types import INTEGER_BITS, Type, Value

FULL_SIZE = 100  # sizes run from 1, the smallest inputs, to this, which reaches every bound
_PATIENCE = 5000  # fruitless tries in a row, after which there are taken to be no more inputs

Args = tuple[Value, ...]


def inputs(
    space: InputSpace, seed: int, size_of_next: Callable[[int, Random], int]
) -> Iterator[Args]:
    """Legal inputs, each once, until none is left. `size_of_next` is told how many came before."""
    rng = Random(seed)
    seen: set[bytes] = set()
    fruitless, fault = 0, None
    while fruitless < _PATIENCE:
        size = size_of_next(len(seen), rng)
        # The small sizes may be used up, or have no legal input.
        args = _draw(space, rng, rng.randint(size, min(FULL_SIZE, size + fruitless // 3)))
        digest = hashlib.blake2b(ascii(args).encode(), digest_size=12).digest()
        if digest in seen or (fault := space.violation(args)):
            fruitless += 1
        else:
            seen.add(digest)
            fruitless = 0
            yield args
    if not seen:
        cause = f"found no legal input in {_PATIENCE:,} tries (the last: {fault})"
        raise InputError(f"{cause}; write generate(rng, size) in problem.py", space.folder)


def _draw(space: InputSpace, rng: Random, size: int) -> Args:
    if space.hooks.generate is None:
        return _Drawer(space, rng, size).arguments()
    made = space.hooks.generate(rng, size)
    try:
        return checked_arguments(made, space.parameters)
    except InputError as error:
        cause = f"generate() must return a list of the arguments: {error}"
        raise InputError(cause, space.folder / "problem.py") from None


class _Drawer:
    """One input. Bugs live at bounds, zeros and repeats, so those come up often."""

    def __init__(self, space: InputSpace, rng: Random, size: int) -> None:
        self._space = space
        self._rng = rng
        self._size = size
        self._domains = dict(zip(space.names, domains_of(space)))

    def arguments(self) -> Args:
        lengths: dict[str, int] = {}
        args = []
        for each in self._space.parameters:
            if each.name not in lengths:
                group = self._same_length(each.name)
                lengths |= dict.fromkeys(group, self._shared_length(group))
            args.append(self._argument(each.type, self._domains[each.name], lengths[each.name]))
        return tuple(args)

    def _same_length(self, name: str) -> set[str]:
        links = [{key, each.rule.same_length_as or key} for key, each in self._domains.items()]
        group = {name}
        for _ in links:
            group = group.union(*(link for link in links if link & group))
        return group

    def _shared_length(self, group: set[str]) -> int:
        stated = [rule for name in group if (rule := self._domains[name].rule.length)]
        lows, highs = zip(*(stated or [DEFAULT_LENGTH]))
        return self._integer(max(lows), max(*lows, min(highs)))

    def _argument(self, type: Type, domain: Domain, length: int) -> Value:
        if not type.depth and type.base != "String":
            return self._scalar(domain)
        rule = domain.rule
        inner = rule.element_length or DEFAULT_LENGTH
        width = self._integer(*inner)

        def element() -> Value:
            if not type.depth or (type.depth == 1 and type.base != "String"):
                return self._scalar(domain)
            own_width = width if rule.rectangular else self._integer(*inner)
            return self._sequence(type.element, domain, own_width)

        if rule.distinct and type.depth == 1 and type.base in INTEGER_BITS:
            return self._distinct_integers(domain, length)
        elements = (
            self._distinct(element, length) if rule.distinct else self._several(element, length)
        )
        return elements if type.depth else "".join(elements)

    def _sequence(self, type: Type, domain: Domain, length: int) -> Value:
        """An array or string inside an argument. No rule reaches deeper, so those stay short."""
        if type.depth + (type.base == "String") > 1:
            return [
                self._sequence(type.element, domain, self._integer(0, 3)) for _ in range(length)
            ]
        scalars = self._several(lambda: self._scalar(domain), length)
        return scalars if type.depth else "".join(scalars)

    def _several(self, draw: Callable[[], Value], length: int) -> list[Value]:
        rng = self._rng
        if rng.random() < 0.3:
            few = [draw() for _ in range(rng.randint(1, 3))]
            values = [rng.choice(few) for _ in range(length)]
        else:
            values = [draw() for _ in range(length)]
        return sorted(values, reverse=rng.random() < 0.5) if rng.random() < 0.15 else values

    def _distinct(self, draw: Callable[[], Value], length: int) -> list[Value]:
        found: dict[str, Value] = {}
        size = self._size
        for tries in range(50 * length):
            if len(found) == length:
                break
            if tries > 2 * length:
                self._size = FULL_SIZE  # the small values have run out
            found.setdefault(repr(value := draw()), value)
        self._size = size
        return list(found.values())

    def _distinct_integers(self, domain: Domain, length: int) -> list[int]:
        low, high = self._window(domain.low, domain.high, at_least=length)
        length = min(length, high - low + 1)
        if high - low < 4 * length:
            return self._rng.sample(range(low, high + 1), length)
        return self._distinct(lambda: self._integer(domain.low, domain.high), length)

    def _scalar(self, domain: Domain) -> Value:
        rng = self._rng
        if domain.base == "boolean":
            return rng.random() < 0.5
        if domain.base in ("char", "String"):
            return domain.alphabet[self._integer(0, len(domain.alphabet) - 1)]
        if domain.base != "double":
            return self._integer(domain.low, domain.high)
        low, high = self._window(domain.low, domain.high)
        if rng.random() < 0.2:
            return float(rng.choice((low, high, domain.simplest)))
        share = rng.random()
        number = round(low * (1 - share) + high * share, rng.choice((0, 1, 3, 17)))
        return float(min(max(number, low), high))

    def _integer(self, low: int, high: int) -> int:
        rng = self._rng
        if rng.random() > 0.15 * self._size / FULL_SIZE:  # now and then, the real bounds
            low, high = self._window(low, high)
            if rng.random() > 0.2:
                return rng.randint(low, high)
        nearest = nearest_to_zero(low, high)
        return rng.choice((low, high, high, nearest, min(low + 1, high), max(high - 1, low)))

    def _window(self, low: Value, high: Value, at_least: int = 0) -> tuple[Value, Value]:
        """The part of a range that this size allows. It widens by a steady factor."""
        nearest = nearest_to_zero(low, high)
        if self._size == FULL_SIZE:
            return low, high
        span = max(high - nearest, nearest - low)
        reach = max(int(span ** (self._size / FULL_SIZE)) + 1, at_least)
        return max(low, nearest - reach), min(high, nearest + reach)
