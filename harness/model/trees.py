"""Binary trees, which values hold in level order with None for a gap."""

from typing import NamedTuple

from harness.model.formatting import show

Slots = list[int | None]

_MOST_DRAWN_COLUMNS = 60
_MOST_DRAWN_LEVELS = 6


class Node(NamedTuple):
    value: int
    depth: int
    children: list[int | None]  # the indexes of the left and the right one


def nodes_of(slots: Slots) -> list[Node]:
    """The nodes in level order."""
    nodes: list[Node] = []
    for index, value in enumerate(slots):
        if value is not None:
            parent = nodes[(index - 1) // 2] if index else Node(0, -1, [None, None])
            parent.children[(index - 1) % 2] = len(nodes)
            nodes.append(Node(value, parent.depth + 1, [None, None]))
    return nodes


def in_order(nodes: list[Node]) -> list[int]:
    """The nodes' indexes from left to right."""
    order: list[int] = []
    above: list[int] = []
    current = 0 if nodes else None
    while above or current is not None:
        if current is not None:
            above.append(current)
            current = nodes[current].children[0]
        else:
            order.append(above.pop())
            current = nodes[order[-1]].children[1]
    return order


def shown_tree(slots: Slots, width: int) -> str:
    """The tree's values, and below them a drawing if it is small."""
    text = show(slots, width)
    if not 1 < len(slots) <= _MOST_DRAWN_COLUMNS:
        return text
    nodes = nodes_of(slots)
    starts, columns = {}, 0
    for index in in_order(nodes):
        starts[index] = columns
        columns += len(str(nodes[index].value)) + 1
    if columns > _MOST_DRAWN_COLUMNS or nodes[-1].depth >= _MOST_DRAWN_LEVELS:
        return text
    rows = [[" "] * columns for _ in range(nodes[-1].depth + 1)]
    for index, (value, depth, (left, right)) in enumerate(nodes):
        start, label = starts[index], str(value)
        if left is not None:
            label, start = "┌".ljust(start - starts[left], "─") + label, starts[left]
        if right is not None:
            label = label.ljust(starts[right] - start, "─") + "┐"
        rows[depth][start : start + len(label)] = label
    return "\n".join([text, *("".join(row).rstrip() for row in rows)])


def first_difference(expected: Slots, actual: Slots) -> str:
    """Names the first place, in level order, where two unequal trees differ."""
    size = max(len(expected), len(actual))
    wanted, given = (slots + [None] * (size - len(slots)) for slots in (expected, actual))
    index = next(index for index in range(size) if wanted[index] != given[index])
    place = "the root"
    if index:
        parent = nodes_of(expected)[(index - 1) // 2]
        place = f"the {'left' if index % 2 else 'right'} child of {parent.value}"
    return f"{place} is {show(given[index])}, not {show(wanted[index])}"
