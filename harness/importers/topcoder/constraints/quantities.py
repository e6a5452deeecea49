"""Resolves the names in a bound: parameters, and letters such as the N of "x has N elements"."""

import re
from collections.abc import Iterator

from harness.errors import InputError
from harness.importers.topcoder.constraints.numerals import NUMBER, number_of
from harness.importers.topcoder.constraints.sentences import Claim
from harness.inputs.expressions import INDEX, Expression, needs_of, parse_bound
from harness.interfaces.call.signature import Signature
from harness.model.types import Parameter

Number = int | float
_LETTER_AND_OFFSET = re.compile(r"\(?(\w+|\|\w+\|) ?(?:([-+]) ?([0-9]{1,9}))?\)?")


def is_literal(text: str | None) -> bool:
    return text is None or bool(re.fullmatch(NUMBER, text, re.IGNORECASE))


class Quantities:
    def __init__(self, signature: Signature, claims: list[Claim]) -> None:
        self._parameters = {each.name: each for each in signature.parameters}
        self._ranges: dict[str, tuple[Number | None, Number | None]] = {}
        for claim in [*claims, *claims]:  # twice, for a bound that a later sentence defines
            if claim.level == "whole" and claim.kind in ("value", "length"):
                self._note_range(claim)
        # A letter stands for the first length that it is said to be: best, that of a whole array.
        self._letters: dict[str, tuple[str, Claim]] = {}
        for _, letter, meaning, claim in sorted(self._definitions(claims), key=lambda e: e[0]):
            self._letters.setdefault(letter, (meaning, claim))

    def parameter(self, name: str) -> Parameter | None:
        """Writers capitalise names, but N beside a number n may be another quantity."""
        if name in self._parameters:
            return self._parameters[name]
        alike = [each for each in self._parameters.values() if each.name.lower() == name.lower()]
        return alike[0] if len(alike) == 1 and (len(name) > 1 or alike[0].type.depth) else None

    def is_letter(self, name: str) -> bool:
        return name in self._letters

    def defines_letter(self, claim: Claim, name: str) -> bool:
        """Whether a letter stands for this parameter's length, by this claim."""
        is_first = self.parameter(claim.names[0]) == self._parameters[name]
        return is_first and any(claim is each for _, each in self._letters.values())

    def furthest(self, text: str | None, end: int) -> Number | None:
        """A number, or the furthest that N, N-1 or N+1 can lie towards that end: 0 low, 1 high."""
        if text is None:
            return None
        if is_literal(text):
            return number_of(text)
        parts = _LETTER_AND_OFFSET.fullmatch(text)
        if parts is None or parts[1] not in self._ranges:
            return None
        bound = self._ranges[parts[1]][end]
        return None if bound is None else bound + int(parts[2] + parts[3] if parts[2] else 0)

    def expression(self, text: str | None) -> Expression | None:
        """Reads a bound that names parameters or letters, unless any of it is in doubt."""
        numerals = re.findall(r"(?<![\w.])\d[\d,]*", text or "")
        if text is None or is_literal(text) or None in map(number_of, numerals):
            return None
        if "/" in text and not re.fullmatch(r"(\w+) ?\* ?\(\1 ?[-+] ?1\) ?/ ?2", text):
            return None  # it may or may not round
        text = re.sub(r"(?<=[0-9])(?=[A-Za-z])", "*", text)
        types = {name: each.type for name, each in self._parameters.items()}
        try:
            bound = parse_bound(re.sub(r"[A-Za-z_]\w*", self._meaning, text), types)
        except InputError:
            return None
        has_index = INDEX in needs_of(bound) and INDEX not in types
        return bound if isinstance(bound, Expression) and not has_index else None

    def _meaning(self, word: re.Match[str]) -> str:
        if word[0] in self._letters:
            return f"({self._letters[word[0]][0]})"
        return parameter.name if (parameter := self.parameter(word[0])) else word[0]

    def _note_range(self, claim: Claim) -> None:
        bounds = self.furthest(claim.low, 0), self.furthest(claim.high, 1)
        for name in claim.names:
            key = name if claim.kind == "value" else f"|{name}|"
            known = self._ranges.get(key, (None, None))
            low, high = (new if old is None else old for old, new in zip(known, bounds))
            self._ranges[key] = low, high

    def _definitions(self, claims: list[Claim]) -> Iterator[tuple[int, str, str, Claim]]:
        """Yields a rank, a letter, what it means, and the claim that says so."""
        for claim in claims:
            parts = _LETTER_AND_OFFSET.fullmatch(claim.low or "")
            if claim.kind != "length" or claim.low != claim.high or not parts:
                continue
            letter, owner = parts[1], self.parameter(claim.names[0])
            is_taken = letter.lower() in map(str.lower, self._parameters)
            if not owner or is_taken or not letter.isidentifier() or is_literal(letter):
                continue
            if has_length(owner, claim) and claim.level in ("whole", "element"):
                is_row = claim.level == "element"
                offset = {"+": "-", "-": "+"}[parts[2]] + parts[3] if parts[2] else ""
                meaning = f"len({owner.name}{'[0]' if is_row else ''}){offset}"
                yield 2 * is_row + bool(offset), letter, meaning, claim


def has_length(parameter: Parameter, claim: Claim) -> bool:
    """The characters of a String[], or the integers in a String, are not its length."""
    base, depth = parameter.type.base, parameter.type.depth - (claim.level == "element")
    unit = claim.text.lower().removesuffix("s")
    if unit in ("", "element"):
        return depth > 0 or (base, depth) == ("String", 0)
    if unit == "character":
        return (base, depth) in (("String", 0), ("char", 1))
    return depth == 1 and base in (("String",) if unit == "string" else ("int", "long", "double"))
