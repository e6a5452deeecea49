"""Linked lists and trees as the drivers see them: arrays of words that can describe any graph.

An argument is the number of the node to pass, and then the nodes to make: each a value, and the
numbers of those that it links to. Nodes are numbered from 0 throughout a request, and -1 is null.
A result is the number that its first node was made with, or -1, and then every node that can be
reached from there, numbered anew. Null is an empty array.
"""

from harness.model.types import NODE_LINKS, Value

# In an answer; the drivers stop at one more. The site's largest has 200,000, and Python must
# have walked them all well within the time limit.
MOST_NODES = 300_000
NULL = -1


class BadStructure(Exception):
    """What a solution returned cannot be written as a list or a tree."""


class Nodes:
    """Numbers the nodes of one request."""

    def __init__(self) -> None:
        self.values: list[int] = []  # of those that were made so far

    def new(self, base: str, slots: list[Value], tail_to: int = NULL) -> list[int]:
        """Describes a list, or a tree in level order. A list's tail may point to one of its own."""
        first, links = len(self.values), NODE_LINKS[base]
        words = [first if slots else NULL]
        free: list[int] = []  # the places of the links, in the order in which they are filled
        for index, value in enumerate(slots):
            if value is not None:
                if index:
                    words[free[index - 1]] = len(self.values)
                self.values.append(value)
                free += range(len(words) + 1, len(words) + 1 + links)
                words += [value, *[NULL] * links]
        if 0 <= tail_to < len(slots):
            words[-1] = first + tail_to
        return words

    def with_value(self, base: str, value: int) -> list[int]:
        """Names the first node that has this value, or else describes one apart from the rest."""
        return [self.values.index(value)] if value in self.values else self.new(base, [value])


def slots_of(base: str, words: list[int]) -> list[Value]:
    """Reads a result as a list's values, or a tree's in level order. A tree may share subtrees."""
    width = NODE_LINKS[base] + 1
    kind = "list" if base == "ListNode" else "tree"
    too_large = BadStructure(f"a {kind} of over {MOST_NODES:,} nodes")
    if len(words) > 1 + width * MOST_NODES:
        raise too_large
    nodes = [words[start : start + width] for start in range(1, len(words), width)]
    if (looped := _node_on_cycle(nodes)) is not None:
        raise BadStructure(f"a {kind} with a cycle, through a node with the value {looped}")
    order = [0] if nodes else []
    for number in order:
        if number != NULL:
            order += nodes[number][1:]
        if len(order) > 2 * MOST_NODES + 1:
            raise too_large
    while order and order[-1] == NULL:
        order.pop()
    return [None if number == NULL else nodes[number][0] for number in order]


def _node_on_cycle(nodes: list[list[int]]) -> int | None:
    """The value of a node that can be reached from itself, if there is one."""
    if all(link == NULL or link > number for number, node in enumerate(nodes) for link in node[1:]):
        return None
    from graphlib import CycleError, TopologicalSorter

    try:
        TopologicalSorter({number: node[1:] for number, node in enumerate(nodes)}).prepare()
    except CycleError as error:
        return int(nodes[error.args[1][0]][0])
    return None
