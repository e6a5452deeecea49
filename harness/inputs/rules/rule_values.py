"""Reads the values of those constraints that name no other variable."""

import math

from harness.files.nodes import Node
from harness.files.typed_values import read_value
from harness.inputs.rules.constraints import ASCENDING, DESCENDING, Count
from harness.model.types import Type, Value

_ORDERS = dict.fromkeys(("true", ASCENDING, "increasing"), ASCENDING)
_ORDERS |= dict.fromkeys((DESCENDING, "decreasing"), DESCENDING)


def entries(node: Node) -> list[tuple[Node, Node]]:
    return list(zip(node.items[::2], node.items[1::2])) if node.is_mapping else []


def read_order(node: Node, what: str) -> str | None:
    word = node.as_text(what).lower()
    if word != "false" and word not in _ORDERS:
        raise node.error(f"{what} must be true, {ASCENDING} or {DESCENDING}")
    return _ORDERS.get(word)


def read_choices(node: Node, type: Type, what: str) -> tuple[Value, ...]:
    items = [node] if node.text is not None else node.as_list()
    if not items:
        raise node.error(f"{what} must be a list of one value or more")
    return tuple(dict.fromkeys(read_value(item, type, what) for item in items))


def read_occurrences(node: Node, type: Type, what: str) -> tuple[Count, ...]:
    if not node.is_mapping:
        raise node.error(f"{what} must be a mapping, such as {{S: 1, T: [1, inf]}}")
    rules = []
    for key, counts in entries(node):
        ends = [read_value(each, Type("double"), what) for each in counts.as_list() or [counts] * 2]
        if len(ends) != 2 or not 0 <= ends[0] <= ends[1] or ends[0] % 1 != 0:
            raise counts.error(f"{what} must be one number or [least, most], from 0 up")
        most = ends[1] if math.isinf(ends[1]) else int(ends[1])
        rules.append((read_value(key, type, what), int(ends[0]), most))
    return tuple(rules)


def read_alphabet(node: Node, what: str) -> str:
    """Characters and ranges, as in a-z0-9. A hyphen anywhere else stands for itself."""
    if node.text is None:
        letters = read_value(node, Type("char", 1), what)
    else:
        text, letters = read_value(node, Type("String"), what), []
        index = 0
        while index < len(text):
            span = text[index : index + 3]
            if len(span) == 3 and span[1] == "-" and _is_range(span[0], span[2]):
                letters += map(chr, range(ord(span[0]), ord(span[2]) + 1))
                index += 3
            else:
                letters.append(span[0])
                index += 1
    if not letters:
        raise node.error(f"{what} is empty")
    return "".join(dict.fromkeys(letters))


def _is_range(first: str, last: str) -> bool:
    return any(low <= first < last <= high for low, high in ("az", "AZ", "09"))
