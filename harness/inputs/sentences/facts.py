"""Gives a sentence's claims their meaning for one problem's parameters."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from harness.errors import InputError
from harness.inputs.rules.bounds import End
from harness.inputs.rules.expressions import INDEX, Expression, length_of, needs_of, parse_bound
from harness.inputs.rules.shapes import table_of
from harness.inputs.sentences.chains import Fact
from harness.inputs.sentences.claims import Claim
from harness.inputs.sentences.numerals import NUMBER, number_of
from harness.model.types import INTEGER_BITS, Parameter, Type, integer_range

Number = int | float
_LONGEST = 2**31 - 1
_LETTER_AND_OFFSET = re.compile(r"\(?(\w+|\|\w+\|) ?(?:([-+]) ?([0-9]{1,9}))?\)?")


class ClaimReader:
    def __init__(self, names: "Names") -> None:
        self._names = names

    def bounds_letter(self, claim: Claim) -> bool:
        """Whether it only gives the range of a length that other sentences call by a letter."""
        return (
            (claim.level, claim.kind) == ("whole", "value")
            and all(
                text is not None
                and is_literal(text)
                and self._names.furthest(text, End.LOW) is not None
                for text in (claim.low, claim.high)
            )
            and all(map(self._names.is_letter, claim.names))
        )

    def read(self, claim: Claim) -> Iterator[Fact | None]:
        """Yields the rules that are certain, and None for any part that no rule can hold."""
        if self.bounds_letter(claim):
            return  # the rule goes where the letter is defined
        parameters = [e for name in claim.names if (e := self._names.parameter(name))]
        if len(parameters) < len(claim.names) or _is_ambiguous(claim):
            yield None
        for parameter in parameters:
            yield from list(self._facts(claim, parameter, parameters)) or [None]

    def _facts(
        self, claim: Claim, parameter: Parameter, together: list[Parameter]
    ) -> Iterator[Fact | None]:
        name, base = parameter.name, parameter.type.base
        if claim.level == "number":
            if base in ("char", "String"):
                return
            claim = replace(claim, level="element")
        # Of the thing spoken of; -1 for a character of a string.
        depth = parameter.type.depth - {"element": 1, "cell": 2}.get(claim.level, 0)
        if claim.kind in ("alphabet", "one_of"):
            is_single = claim.level == "character" or (base, depth) in (("char", 0), ("String", -1))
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
        elif claim.kind == "columns":
            if {self._names.columns.get(each) for each in claim.text.split(", ")} == {name}:
                yield Fact(name, "columns", table_of(claim.text.split(", ")))
        elif claim.kind == "words":
            if (base, depth) == ("String", 0):
                yield Fact(name, "one_of", tuple(dict.fromkeys(claim.text.split('"'))))
        elif claim.kind == "choice":
            if depth == 0 and base in INTEGER_BITS:
                yield Fact(name, "one_of", tuple(map(int, claim.text.split())))
        elif claim.kind == "value":
            if depth == 0 and base in ("int", "long", "double"):
                yield from self._value_facts(claim, name, base)
                if base == "double" and claim.text:
                    yield None  # no rule keeps a double whole
        elif claim.level != "cell" and _has_length(parameter, claim):
            yield from self._length_facts(claim, name, together)

    def _value_facts(self, claim: Claim, name: str, base: str) -> Iterator[Fact | None]:
        for end, key, text in ((End.LOW, "min", claim.low), (End.HIGH, "max", claim.high)):
            if expression := self._names.expression(text):
                yield Fact(name, key, expression)
            elif text is not None:
                bound = self._names.furthest(text, end)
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
        first, last = self._names.furthest(claim.low, End.LOW), claim.high
        if first not in (0, 1) or not is_literal(claim.low):
            return
        yield from (Fact(name, "permutation", True), Fact(name, "min", first))
        count = self._names.expression(last if first else (last or "").removesuffix("-1"))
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
        low, high = map(self._names.expression, (claim.low, claim.high))
        twins = [
            each for each in self._names.types if low == high == length_of(each) and each != name
        ]
        if self._names.defines_letter(claim, name):
            yield from filter(None, self._plain_length_facts(claim, name, key))
        elif twins and not is_of_rows:
            yield Fact(name, "same_length_as", twins[0])
            if self._names.is_letter(claim.low or ""):
                yield from filter(None, self._plain_length_facts(claim, name, key))
        elif low or high:
            least = low or (0 if claim.low is None else self._whole_literal(claim.low))
            most = high or (math.inf if claim.high is None else self._whole_literal(claim.high))
            yield None if least is None or most is None else Fact(name, key, (least, most))
        else:
            yield from self._plain_length_facts(claim, name, key)
            if not (is_literal(claim.low) and is_literal(claim.high)):
                yield None

    def _plain_length_facts(self, claim: Claim, name: str, key: str) -> Iterator[Fact | None]:
        """The numbers that the length lies between, whatever else bounds it."""
        low = 0 if claim.low is None else self._names.furthest(claim.low, End.LOW)
        high = math.inf if claim.high is None else self._names.furthest(claim.high, End.HIGH)
        if (high == math.inf or (isinstance(high, int) and high <= _LONGEST)) and not isinstance(
            low, float
        ):
            yield Fact(name, key, (max(low or 0, 0), high))
        else:
            yield None
        if low is None:
            yield None

    def _whole_literal(self, text: str) -> int | None:
        number = self._names.furthest(text, End.LOW) if is_literal(text) else None
        return number if isinstance(number, int) and 0 <= number <= _LONGEST else None


def _is_ambiguous(claim: Claim) -> bool:
    """Whether it might hold within each of its subjects, or else across them all."""
    if claim.kind == "equal_lengths" and claim.level == "whole":
        return False
    return claim.kind in ("distinct", "equal_lengths") and len(claim.names) > 1


def is_literal(text: str | None) -> bool:
    return text is None or bool(re.fullmatch(NUMBER, text, re.IGNORECASE))


class Names:
    """Resolves the names in a bound: parameters, and letters such as N in "x has N elements"."""

    def __init__(self, parameters: Sequence[Parameter], claims: list[Claim]) -> None:
        self._parameters = {each.name: each for each in parameters}
        self.types = {each.name: each.type for each in parameters}
        self.columns: dict[str, str] = {}  # the table that each lies in: edges for u in [u, v]
        for claim in (each for each in claims if each.kind == "columns"):
            table, columns = claim.names[0], claim.text.split(", ")
            is_table = self.types.get(table) in (Type("int", 2), Type("long", 2))
            if is_table and len({*columns} - {*self.types}) == len(columns):
                self.types |= dict.fromkeys(columns, self.types[table].element)
                self.columns |= dict.fromkeys(columns, table)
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
        return is_first and any(claim == each for _, each in self._letters.values())

    def furthest(self, text: str | None, end: End) -> Number | None:
        """A number, or the furthest that N, N-1 or N+1 can lie towards that end."""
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
        try:
            bound = parse_bound(self.resolved(text), self.types)
        except InputError:
            return None
        has_index = INDEX in needs_of(bound) and INDEX not in self.types
        return bound if isinstance(bound, Expression) and not has_index else None

    def resolved(self, text: str) -> str:
        """Writes each letter as the length that it stands for."""
        return re.sub(r"[A-Za-z_]\w*", self._meaning, text)

    def _meaning(self, word: re.Match[str]) -> str:
        if word[0] in self.columns:
            return f"{word[0]}[{INDEX}]"
        if word[0] in self._letters:
            return f"({self._letters[word[0]][0]})"
        return parameter.name if (parameter := self.parameter(word[0])) else word[0]

    def _note_range(self, claim: Claim) -> None:
        bounds = self.furthest(claim.low, End.LOW), self.furthest(claim.high, End.HIGH)
        for name in claim.names:
            key = name if claim.kind == "value" else f"|{name}|"
            known = self._ranges.get(key, (None, None))
            low, high = (new if old is None else old for old, new in zip(known, bounds))
            self._ranges[key] = low, high

    def _definitions(
        self, claims: list[Claim]
    ) -> Iterator[tuple[tuple[bool, bool], str, str, Claim]]:
        """Yields a rank, a letter, what it means, and the claim that says so."""
        for claim in claims:
            parts = _LETTER_AND_OFFSET.fullmatch(claim.low or "")
            if claim.kind != "length" or claim.low != claim.high or not parts:
                continue
            letter, owner = parts[1], self.parameter(claim.names[0])
            is_taken = letter.lower() in map(str.lower, self._parameters)
            if not owner or is_taken or not letter.isidentifier() or is_literal(letter):
                continue
            if _has_length(owner, claim) and claim.level in ("whole", "element"):
                is_row = claim.level == "element"
                offset = {"+": "-", "-": "+"}[parts[2]] + parts[3] if parts[2] else ""
                meaning = f"len({owner.name}{'[0]' if is_row else ''}){offset}"
                yield (is_row, bool(offset)), letter, meaning, claim


def _has_length(parameter: Parameter, claim: Claim) -> bool:
    """The characters of a String[], or the integers in a String, are not its length."""
    base, depth = parameter.type.base, parameter.type.depth - (claim.level == "element")
    unit = claim.text.lower().removesuffix("s")
    if unit in ("", "element"):
        return depth > 0 or (base, depth) == ("String", 0)
    if unit == "character":
        return (base, depth) in (("String", 0), ("char", 1))
    return depth == 1 and base in (("String",) if unit == "string" else ("int", "long", "double"))
