"""Gives a sentence's claims their meaning for one signature."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from harness.importers.topcoder.constraints.quantities import Quantities, has_length, is_literal
from harness.importers.topcoder.constraints.sentences import Claim
from harness.inputs.expressions import length_of
from harness.interfaces.call.signature import Signature
from harness.model.types import INTEGER_BITS, Parameter, Value, integer_range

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


class ClaimReader:
    def __init__(self, signature: Signature, claims: list[Claim]) -> None:
        self._names = signature.names
        self._quantities = Quantities(signature, claims)

    def bounds_letter(self, claim: Claim) -> bool:
        """Whether it only gives the range of a length that other sentences call by a letter."""
        return (
            (claim.level, claim.kind) == ("whole", "value")
            and all(
                text is not None
                and is_literal(text)
                and self._quantities.furthest(text, 0) is not None
                for text in (claim.low, claim.high)
            )
            and all(map(self._quantities.is_letter, claim.names))
        )

    def read(self, claims: list[Claim]) -> Reading:
        reading = Reading(is_whole=bool(claims))
        for claim in claims:
            if self.bounds_letter(claim):
                continue  # the rule goes where the letter is defined
            parameters = [e for name in claim.names if (e := self._quantities.parameter(name))]
            if len(parameters) < len(claim.names) or _is_ambiguous(claim):
                reading.is_whole = False
            for parameter in parameters:
                facts = list(self._facts(claim, parameter, parameters))
                reading.facts += [fact for fact in facts if fact]
                reading.is_whole &= bool(facts) and all(facts)
        return reading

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
        elif claim.kind == "sorted":
            if parameter.type.depth == 1 and base != "String":
                yield Fact(name, "sorted", claim.text)
        elif claim.kind == "permutation":
            yield from self._permutation_facts(claim, name)
        elif claim.kind == "choice":
            if depth == 0 and base in INTEGER_BITS:
                yield Fact(name, "one_of", tuple(map(int, claim.text.split())))
        elif claim.kind == "value":
            if depth == 0 and base in ("int", "long", "double"):
                yield from self._value_facts(claim, name, base)
                if base == "double" and claim.text:
                    yield None  # no rule keeps a double whole
        elif has_length(parameter, claim):
            yield from self._length_facts(claim, name, together)

    def _value_facts(self, claim: Claim, name: str, base: str) -> Iterator[Fact | None]:
        for end, (key, text) in enumerate((("min", claim.low), ("max", claim.high))):
            if expression := self._quantities.expression(text):
                yield Fact(name, key, expression)
            elif text is not None:
                bound = self._quantities.furthest(text, end)
                fits = base not in INTEGER_BITS or (
                    isinstance(bound, int) and bound in integer_range(base)
                )
                # No long is needed for 250, but copying makes that out of a superscript in 2^50.
                is_sure = bound is not None and not (base == "long" and 231 <= abs(bound) <= 263)
                yield Fact(name, key, bound) if is_sure and fits else None
                if not is_literal(text):
                    yield None

    def _permutation_facts(self, claim: Claim, name: str) -> Iterator[Fact | None]:
        """The range of its numbers also gives its length."""
        first, last = self._quantities.furthest(claim.low, 0), claim.high
        if first not in (0, 1) or not is_literal(claim.low):
            return
        yield from (Fact(name, "permutation", True), Fact(name, "min", first))
        count = self._quantities.expression(last if first else (last or "").removesuffix("-1"))
        if count is None or (not first and not (last or "").endswith("-1")):
            yield None
        elif count != length_of(name):
            yield Fact(name, "length", (count, count))

    def _length_facts(
        self, claim: Claim, name: str, together: list[Parameter]
    ) -> Iterator[Fact | None]:
        is_of_rows = claim.level == "element"
        key = "element_length" if is_of_rows else "length"
        if claim.kind == "equal_lengths":
            if is_of_rows:
                yield Fact(name, "rectangular", True)
            elif len(together) > 1:
                yield Fact(name, "same_length_as", together[0].name)
            return
        if is_of_rows and claim.low == claim.high and not is_literal(claim.low):
            yield Fact(name, "rectangular", True)
        low, high = map(self._quantities.expression, (claim.low, claim.high))
        twins = [each for each in self._names if low == high == length_of(each) and each != name]
        if self._quantities.defines_letter(claim, name):
            yield from filter(None, self._plain_length_facts(claim, name, key))
        elif twins and not is_of_rows:
            yield Fact(name, "same_length_as", twins[0])
            if self._quantities.is_letter(claim.low or ""):
                yield from filter(None, self._plain_length_facts(claim, name, key))
        elif low or high:
            least = low or (0 if claim.low is None else self._whole_literal(claim.low))
            most = high or (LONGEST if claim.high is None else self._whole_literal(claim.high))
            yield None if least is None or most is None else Fact(name, key, (least, most))
        else:
            yield from self._plain_length_facts(claim, name, key)
            if not (is_literal(claim.low) and is_literal(claim.high)):
                yield None

    def _plain_length_facts(self, claim: Claim, name: str, key: str) -> Iterator[Fact | None]:
        """The numbers that the length lies between, whatever else bounds it."""
        low = 0 if claim.low is None else self._quantities.furthest(claim.low, 0)
        high = LONGEST if claim.high is None else self._quantities.furthest(claim.high, 1)
        if isinstance(high, int) and high <= LONGEST and not isinstance(low, float):
            yield Fact(name, key, (max(low or 0, 0), high))
        else:
            yield None
        if low is None:
            yield None

    def _whole_literal(self, text: str) -> int | None:
        number = self._quantities.furthest(text, 0) if is_literal(text) else None
        return number if isinstance(number, int) and 0 <= number <= LONGEST else None


def _is_ambiguous(claim: Claim) -> bool:
    """Whether it might hold within each of its subjects, or else across them all."""
    if claim.kind == "equal_lengths" and claim.level == "whole":
        return False
    return claim.kind in ("distinct", "equal_lengths") and len(claim.names) > 1
