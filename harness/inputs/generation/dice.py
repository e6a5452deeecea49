"""Random numbers and lists of a given size. Bugs live at bounds, zeros and repeats."""

from collections.abc import Callable
from random import Random

from harness.inputs.variables import nearest_to_zero
from harness.model.types import Value

FULL_SIZE = 100  # sizes run from 1, the smallest inputs, to this, which reaches every bound
_CHEAP_LENGTH = 100


class Dice:
    def __init__(self, rng: Random, size: int) -> None:
        self.rng = rng
        self.size = size
        self._earlier: list[int] = []

    def integer(self, low: int, high: int) -> int:
        rng = self.rng
        if low >= high:
            return low
        if self._earlier and rng.random() < 0.1:  # such as a limit that an element just meets
            number = rng.choice(self._earlier) + rng.choice((-1, 0, 0, 1))
            if low <= number <= high:
                return number
        number = self._fresh_integer(low, high, may_leap=True)
        if len(self._earlier) < 50:
            self._earlier.append(number)
        return number

    def length(self, low: int, high: int) -> int:
        """A length, or a number that one depends on."""
        return low if low >= high else self._fresh_integer(low, high, high <= _CHEAP_LENGTH)

    def real(self, low: float, high: float) -> float:
        rng = self.rng
        low, high = self._window(low, high)
        if rng.random() < 0.2:
            return float(rng.choice((low, high, nearest_to_zero(low, high))))
        share = rng.random()
        number = round(low * (1 - share) + high * share, rng.choice((0, 1, 3, 17)))
        return float(min(max(number, low), high))

    def choice(self, values: Value) -> Value:
        """Small sizes keep to the first few values."""
        return values[self._fresh_integer(0, len(values) - 1, may_leap=True)]

    def several(self, draw: Callable[[], Value], length: int) -> list[Value]:
        rng, style = self.rng, self.rng.random()
        if style < 0.25:
            few = [draw() for _ in range(rng.randint(1, 3))]
            values = rng.choices(few, k=length)
        elif style < 0.4:
            common, share = draw(), rng.choice((0.6, 0.8, 0.95))
            values = [common if rng.random() < share else draw() for _ in range(length)]
        else:
            values = [draw() for _ in range(length)]
        return sorted(values, reverse=rng.random() < 0.5) if rng.random() < 0.12 else values

    def until(self, draw: Callable[[], Value], accept: Callable[[Value], bool]) -> Value:
        """Draws until a value is accepted, and gives None if none is."""
        size = self.size
        try:
            for _ in range(25):
                if accept(value := draw()):
                    return value
                self.size = min(self.size + 6, FULL_SIZE)  # the small values may have run out
            return None
        finally:
            self.size = size

    def different(self, draw: Callable[[], Value], length: int) -> list[Value]:
        """Fewer than `length`, if no more are found."""
        found: dict[Value, None] = {}
        while len(found) < length:
            if (value := self.until(draw, lambda each: each not in found)) is None:
                break
            found[value] = None
        return list(found)

    def distinct_integers(self, low: int, high: int, length: int) -> list[int]:
        """Fewer than `length`, if the range has no more."""
        near_low, near_high = self._window(low, high, at_least=length)
        if near_high - near_low < 4 * length:
            numbers = range(near_low, near_high + 1)
            return self.rng.sample(numbers, min(length, len(numbers)))
        found: dict[int, None] = {}
        while len(found) < length:
            number = self.integer(low, high)
            found[self.rng.randint(near_low, near_high) if number in found else number] = None
        return list(found)

    def _fresh_integer(self, low: int, high: int, may_leap: bool) -> int:
        rng = self.rng
        if not may_leap or rng.random() > 0.15 * self.size / FULL_SIZE:  # else, the real bounds
            low, high = self._window(low, high)
            if rng.random() > 0.2:
                return rng.randint(low, high)
        nearest = nearest_to_zero(low, high)
        return rng.choice((low, high, high, nearest, min(low + 1, high), max(high - 1, low)))

    def _window(self, low: Value, high: Value, at_least: int = 0) -> tuple[Value, Value]:
        """The part of a range that this size allows. It widens by a steady factor."""
        if self.size == FULL_SIZE or low >= high:
            return low, high
        nearest = nearest_to_zero(low, high)
        span = max(high - nearest, nearest - low)
        reach = max(int(span ** (self.size / FULL_SIZE)) + 1, at_least)
        return max(low, nearest - reach), min(high, nearest + reach)
