"""Gives text its meaning from the declared type, never from YAML's guess."""

import math
import re
from collections.abc import Callable

from harness.errors import InputError
from harness.files.nodes import Node
from harness.files.text import UNDECODABLE
from harness.files.yaml_reader import parse
from harness.model.formatting import shorten
from harness.model.types import INTEGER_BITS, NODE_LINKS, Type, Value, integer_range

_ORDINARY_INTEGER = re.compile("0|-?[1-9][0-9]{0,18}")
_GROUPED = r"[-+]?[1-9]\d{0,2}([,_\u202f']\d{3})+(\.\d+)?"
_POWER = r"(?:([-+]?[\d.]+) ?[*x\xd7] ?|([-+]?))10\^([-+]?\d+)"
_DECIMAL = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d{1,4})?", re.ASCII)
_NON_FINITE = re.compile(r"([-+]?)\.?(inf|infinity|nan)", re.IGNORECASE)
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_RANGES = {base: integer_range(base) for base in INTEGER_BITS}


class _Misfit(Exception):
    def __init__(self, node: Node, cause: str) -> None:
        super().__init__(cause)
        self.node = node
        self.index = ""  # such as [2][0], filled in on the way out of the arrays


def read_value(node: Node, type: Type, what: str) -> Value:
    """Reads a node as a value of this type. `what` names it in errors."""
    try:
        return _read(node, type.base, type.depth)
    except _Misfit as misfit:
        raise misfit.node.error(f"{what}{misfit.index} {misfit}") from None


def read_typed_text(text: str, type: Type, what: str) -> Value:
    """Reads a value typed on the command line, where a string needs no quotes of its own."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(f"{what} is not valid UTF-8") from None
    in_quotes = len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
    if not type.depth and type.base in _SCALARS and not in_quotes:
        return read_value(Node(1, text, quoted=True), type, what)
    return read_value(parse(text), type, what)


def _read(node: Node, base: str, depth: int) -> Value:
    if node.is_empty:
        hint = '; write "" for an empty string, and quote one that begins with #'
        raise _Misfit(node, "has no value" + (hint if base == "String" and not depth else ""))
    if not depth:
        if base in NODE_LINKS:
            return _nodes(node, base)
        if base == "any":
            return _any(node)
        if node.text is None:
            raise _wrong_type(node, base)
        return _SCALARS[base](node, node.text, base)
    items = node.elements()
    if items is None:
        raise _wrong_type(node, str(Type(base, depth)), "; write an array in [ ] or { }")
    if depth == 1 and base in _RANGES and (integers := _ordinary_integers(node, base)):
        return integers
    values: list[Value] = []
    try:
        for item in items:
            if item.text == "000" and base in ("int", "long", "double") and values and values[-1]:
                raise _Misfit(item, "is 000; in an array a comma ends a number, so write 1000 or 0")
            values.append(_read(item, base, depth - 1))
    except _Misfit as misfit:
        misfit.index = f"[{len(values)}]{misfit.index}"
        raise
    return values


def _is_null(node: Node) -> bool:
    return node.text in ("null", "None") and not node.quoted


def _nodes(node: Node, base: str) -> list[int | None]:
    """Reads a linked list's values, or a tree's in level order with null for a gap."""
    if _is_null(node):
        return []
    if base == "ListNode" or node.elements() is None:
        return list(_read(node, "int", 1))
    slots = [None if _is_null(item) else _read(item, "int", 0) for item in node.elements() or ()]
    while slots and slots[-1] is None:
        slots.pop()
    places = 1
    for index, slot in enumerate(slots):
        if index == places:
            raise _Misfit(node, f"has no node for [{index}] to hang from; a null has no children")
        places += 0 if slot is None else 2
    return slots


def _any(node: Node) -> Value:
    """Reads a value as JSON does, where quotes make a string. Its type is checked later."""
    if node.text is None:
        return _read(node, "any", 1)
    if _is_null(node):
        return None
    if not node.quoted and node.text.lower() in ("true", "false"):
        return _boolean(node, node.text, "boolean")
    if node.quoted or _plain_number(node.text) is None:
        return _string(node, node.text, "String")
    if "." in node.text:
        return _double(node, node.text, "double")
    return _integer(node, node.text, "long")


def _ordinary_integers(node: Node, base: str) -> list[int]:
    """Reads an array in one quick pass. Returns none if any element needs a closer look."""
    texts = node.plain_texts()
    if not texts or not all(map(_ORDINARY_INTEGER.fullmatch, texts)):
        return []
    integers = list(map(int, texts))
    return integers if min(integers) in _RANGES[base] and max(integers) in _RANGES[base] else []


def _wrong_type(node: Node, type: str, hint: str = "") -> _Misfit:
    article = "an" if type.startswith("int") else "a"
    return _Misfit(node, f"must be {article} {type}, not {node.describe()}{hint}")


def _integer(node: Node, text: str, base: str) -> int:
    if len(text) < 22 and text.isascii() and text.removeprefix("-").isdigit():
        number = int(text)
    elif re.fullmatch(r"[-+]?0[xX][0-9a-fA-F]{1,20}", text):
        number = int(text, 16)
    else:
        from decimal import Decimal  # exact where a float is not, as for 1e18 or 2.0

        plain = _plain_number(text.rstrip("lL"))
        if plain is None or (exact := Decimal(plain)) != exact.to_integral_value():
            raise _wrong_type(node, base)
        if re.fullmatch(r"[-+]?[1-9]\d{0,2}\.000", plain):
            raise _wrong_type(node, base, "; the point may mark thousands, so leave it out")
        number = int(max(min(exact, Decimal(1 << 64)), Decimal(-1 << 64)))
    if number not in _RANGES[base]:
        hint = "; declare it long" if number in _RANGES["long"] else ""
        bits = INTEGER_BITS[base]
        raise _Misfit(node, f"is {shorten(text, 40)}, past the {bits} bits of {base}{hint}")
    return number


def _double(node: Node, text: str, base: str) -> float:
    if special := _NON_FINITE.fullmatch(text):
        return float(special[1] + special[2])
    if text.count(",") == 1 and "." not in text:  # 1,500 may be 1.5 or 1500
        raise _wrong_type(node, base, "; use a decimal point, and no comma")
    plain = _plain_number(text)
    if plain is None:
        raise _wrong_type(node, base)
    if math.isinf(number := float(plain)):
        raise _Misfit(node, f"is {shorten(text, 40)}, too large for a double")
    return number


def _plain_number(text: str) -> str | None:
    """Spells 1,000,000, 10^9 and a typographic minus as float() reads them."""
    if _DECIMAL.fullmatch(text):
        return text
    text = text.strip().replace("\u2212", "-")
    if re.fullmatch(_GROUPED, text):
        text = re.sub(r"[^-+.\d]", "", text)
    elif power := re.fullmatch(_POWER, text):
        text = f"{power[1] or power[2] + '1'}e{power[3]}"
    return text if _DECIMAL.fullmatch(text) else None


def _boolean(node: Node, text: str, base: str) -> bool:
    if text.lower() not in _BOOLEANS:
        raise _wrong_type(node, base, "; write true or false")
    return _BOOLEANS[text.lower()]


def _string(node: Node, text: str, base: str) -> str:
    if UNDECODABLE in text:
        raise _Misfit(node, "holds bytes that are not UTF-8; save the file as UTF-8")
    if not node.quoted and text[0] in "\u201c\u2018\u201e" and len(text) > 1:
        raise _Misfit(node, "begins with a curly quote; use straight quotes around the text")
    if base == "char" and len(text) != 1:
        raise _wrong_type(node, base, f", which has {len(text)} characters")
    return text


_SCALARS: dict[str, Callable[[Node, str, str], Value]] = {
    "int": _integer,
    "long": _integer,
    "double": _double,
    "boolean": _boolean,
    "char": _string,
    "String": _string,
}
