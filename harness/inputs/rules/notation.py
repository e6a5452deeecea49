"""Reads and writes what several rules' settings are made of: bounds, ranges, names, alphabets."""

import math
import re
import string
from collections.abc import Callable, Mapping

from harness.errors import InputError
from harness.files.nodes import Node
from harness.files.typed_values import read_value
from harness.files.yaml_writer import format_value
from harness.inputs.rules.bounds import Range, are_reversed
from harness.inputs.rules.expressions import Bound, Expression, parse_bound
from harness.model.types import Type, Value

LETTER_CLASSES = (string.ascii_lowercase, string.ascii_uppercase, string.digits)


class Entry:
    """The setting of one rule on one variable, as it stands in problem.yaml."""

    def __init__(self, node: Node, key: str, name: str, types: Mapping[str, Type]) -> None:
        self.node = node
        self.key = key
        self.name = name
        self.types = types  # of every variable that a rule may name
        self.type = types[name]
        self.what = f"the {key} of {name}"

    @property
    def scalar_type(self) -> Type:
        """The type of the variable's numbers or characters."""
        return Type("char" if self.type.base == "String" else self.type.base)

    def at(self, node: Node) -> "Entry":
        """A part of the setting."""
        return Entry(node, self.key, self.name, self.types)

    def items(self) -> "list[Entry]":
        """The items of a list. A single one needs no brackets."""
        return [self.at(node) for node in self.node.as_list() or [self.node]]

    def must(self, demand: str) -> InputError:
        return self.node.error(f"{self.what} must {demand}")

    def text(self) -> str:
        return self.node.as_text(self.what)

    def value(self, type: Type) -> Value:
        return read_value(self.node, type, self.what)

    def choices(self, type: Type) -> tuple[Value, ...]:
        nodes = [self.node] if self.node.text is not None else self.node.as_list()
        if not nodes:
            raise self.must("be a list of one value or more")
        return tuple(dict.fromkeys(self.at(node).value(type) for node in nodes))

    def step(self) -> int:
        step: int = self.value(Type("long"))
        if step < 1:
            raise self.must("be 1 or more")
        return step

    def other_name(
        self, fits: Callable[[Type], bool], wanted: str = "array or String of the input"
    ) -> str:
        """Reads the name of another variable, whose type must fit."""
        name = self.text()
        if name == self.name or name not in self.types or not fits(self.types[name]):
            raise self.node.error(f"{self.key} must name another {wanted}")
        return name

    def bound(self, base: str) -> Bound:
        try:
            bound: Bound = self.value(Type(base))
        except InputError:
            if not self.node.text:
                raise
            bound = self.expression()
            if isinstance(bound, int | float):  # which must then fit the type, as any number must
                bound = self.at(Node(self.node.line, repr(bound))).value(Type(base))
        if isinstance(bound, float) and not math.isfinite(bound):
            raise self.must("be finite")
        return bound

    def expression(self, may_be_array: bool = False) -> Bound:
        try:
            return parse_bound(self.text(), self.types, may_be_array)
        except InputError as error:
            raise self.node.error(f"{self.what}: {error.cause}") from None

    def range(self, base: str, least: float = -math.inf) -> Range:
        """Reads [least, most], where the most may be inf, or one bound for both."""
        refuse_cut_expression(self.node)
        nodes = self.node.as_list() or [self.node, self.node]
        bounds = [self.at(node).bound(base) for node in nodes[:-1]]
        is_endless = nodes[-1].text == "inf" and nodes[0] is not nodes[-1]
        bounds.append(math.inf if is_endless else self.at(nodes[-1]).bound(base))
        if len(bounds) != 2 or are_reversed(least, bounds[0]) or are_reversed(*bounds):
            raise self.must("be one number or [least, most]" + ("" if least else ", from 0 up"))
        return bounds[0], bounds[1]

    def alphabet(self) -> str:
        """Reads characters and ranges, as in a-z0-9. A hyphen anywhere else stands for itself."""
        if self.node.text is None:
            letters = self.value(Type("char", 1))
        else:
            letters = _expanded_ranges(self.value(Type("String")))
        if not letters:
            raise self.node.error(f"{self.what} is empty")
        return "".join(dict.fromkeys(letters))


def pairs_of(node: Node) -> list[tuple[Node, Node]]:
    """The keys and values of a mapping; none for any other node."""
    return list(zip(node.items[::2], node.items[1::2])) if node.is_mapping else []


def refuse_cut_expression(node: Node) -> None:
    for item in node.items:
        if item.text and not item.quoted and item.text.count("(") > item.text.count(")"):
            cause = f"YAML ends {item.text} at the comma; put the whole expression in quotes"
            raise item.error(cause)


def _expanded_ranges(text: str) -> list[str]:
    letters: list[str] = []
    index = 0
    while index < len(text):
        span = text[index : index + 3]
        if len(span) == 3 and span[1] == "-" and _is_range(span[0], span[2]):
            letters += map(chr, range(ord(span[0]), ord(span[2]) + 1))
            index += 3
        else:
            letters.append(span[0])
            index += 1
    return letters


def _is_range(first: str, last: str) -> bool:
    return any(low <= first < last <= high for low, high in ("az", "AZ", "09"))


def spell_bound(bound: Value) -> str:
    if isinstance(bound, Expression):
        text = str(bound)
        return format_value(text) if re.search(r"[],[]", text) else text
    return "inf" if bound == math.inf else format_value(bound)


def spell_range(low: Value, high: Value) -> str:
    return spell_bound(low) if low == high else f"[{spell_bound(low)}, {spell_bound(high)}]"


def spell_items(texts: list[str]) -> str:
    return texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"


def spell_alphabet(alphabet: str) -> str:
    """Writes runs as ranges, such as a-z0-9. A hyphen goes last, where it stands for itself."""
    parts = []
    for kind in LETTER_CLASSES:
        present = "".join(each if each in alphabet else " " for each in kind)
        parts += [f"{run[0]}-{run[-1]}" if len(run) > 3 else run for run in present.split()]
    parts.append(re.sub("[-a-zA-Z0-9]", "", alphabet))
    if "-" in alphabet:
        parts.append("-")
    return format_value("".join(parts))
