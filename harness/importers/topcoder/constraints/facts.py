"""Gives a sentence's claims their meaning for one signature."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from harness.importers.topcoder.constraints.numerals import NUMBER, number_of
from harness.importers.topcoder.constraints.sentences import Claim
from harness.interfaces.call.signature import Signature
from harness.model.types import INTEGER_BITS, Parameter, Value, integer_range

Number = int | float
LONGEST = 2**31 - 1  # stands for a length with no upper bound


@dataclass(frozen=True)
class Fact:
    name: str
    key: str  # a field of Constraint
    value: Value


@dataclass
class Reading:
    """What is certain from a sentence. Unless it is whole, the sentence says more than that."""

    facts: list[Fact] = field(default_factory=list)
    is_whole: bool = True


class Interpreter:
    """Knows the quantities that sentences share, such as M in "a will have exactly M elements"."""

    def __init__(self, signature: Signature, claims: list[Claim]) -> None:
        self._parameters = {each.name: each for each in signature.parameters}
        self._ranges: dict[str, tuple[Number | None, Number | None]] = {}
        for claim in [*claims, *claims]:  # twice, for a bound that a later sentence defines
            if claim.level == "whole" and claim.kind in ("value", "length"):
                bounds = self._bound(claim.low, 0), self._bound(claim.high, 1)
                for name in (
                    each if claim.kind == "value" else f"|{each}|" for each in claim.names
                ):
                    known = self._ranges.get(name, (None, None))
                    low, high = (new if old is None else old for old, new in zip(known, bounds))
                    self._ranges[name] = low, high
        sizes = [each for each in claims if each.kind == "length" and each.low == each.high]
        self._sizes = [each for each in sizes if not _is_literal(each.low)]
        self._uses = Counter(each.low for each in self._sizes for _ in each.names)

    def defines_quantity(self, claim: Claim) -> bool:
        """Whether it only gives the range of lengths that other sentences call by a name."""
        return (
            (claim.level, claim.kind) == ("whole", "value")
            and _is_literal(claim.low)
            and _is_literal(claim.high)
            and all(name in self._uses and not self._parameter(name) for name in claim.names)
        )

    def read(self, claims: list[Claim]) -> Reading:
        reading = Reading(is_whole=bool(claims))
        for claim in claims:
            parameters = [each for name in claim.names if (each := self._parameter(name))]
            reading.is_whole &= len(parameters) == len(claim.names) and self._is_exact(claim)
            for parameter in parameters:
                facts = list(self._facts(claim, parameter, parameters))
                reading.facts += [fact for fact in facts if fact]
                reading.is_whole &= bool(facts) and all(facts)
        return reading

    def _parameter(self, name: str) -> Parameter | None:
        """Writers capitalise names, but N beside a number n may be another quantity."""
        if name in self._parameters:
            return self._parameters[name]
        alike = [each for each in self._parameters.values() if each.name.lower() == name.lower()]
        return alike[0] if len(alike) == 1 and (len(name) > 1 or alike[0].type.depth) else None

    def _measured(self, claim: Claim) -> Parameter | None:
        """The parameter x, for a length that is exactly |x|."""
        found = re.fullmatch(r"\|(\w+)\|", claim.low or "")
        return self._parameter(found[1]) if found and claim.low == claim.high else None

    def _is_exact(self, claim: Claim) -> bool:
        if claim.kind in ("distinct", "equal_lengths"):  # within each, or across them all?
            return len(claim.names) == 1 or (claim.kind, claim.level) == ("equal_lengths", "whole")
        if claim not in self._sizes:
            return _is_literal(claim.low) and _is_literal(claim.high)
        if self._measured(claim):
            return claim.level == "whole"
        # Rules can tie arrays' lengths together, or the rows of one grid, and nothing else.
        levels = {each.level for each in self._sizes if each.low == claim.low}
        is_free = claim.low in self._ranges and not self._parameter(claim.low or "")
        return is_free and (levels == {"whole"} or self._uses[claim.low] == 1)

    def _facts(
        self, claim: Claim, parameter: Parameter, together: list[Parameter]
    ) -> Iterator[Fact | None]:
        """Yields None for a part that no rule can hold."""
        name, base = parameter.name, parameter.type.base
        if claim.level == "number":
            if base in ("char", "String"):
                return
            claim = replace(claim, level="element")
        depth = parameter.type.depth - (claim.level == "element")  # of the thing spoken of
        if claim.kind in ("alphabet", "one_of"):
            is_single = claim.level == "character" or (base, depth) == ("char", 0)
            if base in ("char", "String") and (is_single or claim.kind == "alphabet"):
                yield Fact(name, "alphabet", claim.text)
        elif claim.kind == "distinct":
            is_text = (claim.level, base, depth) == ("character", "String", 0)
            if is_text or (claim.level == "element" and depth >= 0):
                yield Fact(name, "distinct", True)
        elif claim.level == "character":
            return
        elif claim.kind == "value":
            if depth == 0 and base in ("int", "long", "double"):
                yield from self._value_facts(claim, name, base)
                if base == "double" and claim.text:
                    yield None  # no rule keeps a double whole
        elif _has_length(base, depth, unit=claim.text):
            yield from self._length_facts(claim, name, together)

    def _value_facts(self, claim: Claim, name: str, base: str) -> Iterator[Fact | None]:
        for end, (key, text) in enumerate((("min", claim.low), ("max", claim.high))):
            if text is not None:
                bound = self._bound(text, end)
                fits = base not in INTEGER_BITS or (
                    isinstance(bound, int) and bound in integer_range(base)
                )
                # No long is needed for 250, but copying makes that out of a superscript in 2^50.
                is_sure = bound is not None and not (base == "long" and 231 <= abs(bound) <= 263)
                yield Fact(name, key, bound) if is_sure and fits else None

    def _length_facts(
        self, claim: Claim, name: str, together: list[Parameter]
    ) -> Iterator[Fact | None]:
        is_of_rows = claim.level == "element"
        if claim.kind == "equal_lengths":
            if is_of_rows:
                yield Fact(name, "rectangular", True)
            elif len(together) > 1:
                yield Fact(name, "same_length_as", together[0].name)
            return
        if not is_of_rows and (other := self._measured(claim)):
            yield Fact(name, "same_length_as", other.name)
            return
        low = 0 if claim.low is None else self._bound(claim.low, 0)
        high = LONGEST if claim.high is None else self._bound(claim.high, 1)
        if isinstance(high, int) and high <= LONGEST and not isinstance(low, float):
            key = "element_length" if is_of_rows else "length"
            yield Fact(name, key, (max(low or 0, 0), high))
        else:
            yield None
        if low is None:
            yield None
        if claim in self._sizes and is_of_rows:
            yield Fact(name, "rectangular", True)
        elif claim in self._sizes:
            alike = (each for each in self._sizes if (each.level, each.low) == ("whole", claim.low))
            if first := self._parameter(next(alike, claim).names[0]):
                yield Fact(name, "same_length_as", first.name)

    def _bound(self, text: str | None, end: int) -> Number | None:
        """A number, or the furthest that N, N-1 or N+1 can lie towards that end: 0 low, 1 high."""
        if text is None:
            return None
        if _is_literal(text):
            return number_of(text)
        parts = re.fullmatch(r"\(?(\w+|\|\w+\|) ?(?:([-+]) ?([0-9]{1,9}))?\)?", text)
        if parts is None or parts[1] not in self._ranges:
            return None
        bound = self._ranges[parts[1]][end]
        return None if bound is None else bound + int(parts[2] + parts[3] if parts[2] else 0)


def _is_literal(text: str | None) -> bool:
    return text is None or bool(re.fullmatch(NUMBER, text, re.IGNORECASE))


def _has_length(base: str, depth: int, unit: str) -> bool:
    """The characters of a String[], or the integers in a String, are not its length."""
    unit = unit.lower().removesuffix("s")
    if unit in ("", "element"):
        return depth > 0 or (base, depth) == ("String", 0)
    if unit == "character":
        return (base, depth) in (("String", 0), ("char", 1))
    return depth == 1 and base in (("String",) if unit == "string" else ("int", "long", "double"))
