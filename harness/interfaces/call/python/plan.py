"""Follows a plan in Python, with the names that LeetCode supplies. It keeps to Python 3.9."""

from __future__ import annotations

import builtins
from operator import attrgetter
from time import process_time

from harness.interfaces.call.python.answers import WrongType, plain_answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import ModuleType
    from typing import Any

# The site imports these by name, and all that is in them. We import only as far as a solution
# needs, so the quick ones come first. Where two share a name, the earlier wins, as on the site.
_MODULES = ["itertools", "math", "operator", "bisect", "heapq", "collections", "functools", "sys"]
_MODULES += ["io", "copy", "re", "string", "typing", "random", "sortedcontainers", "json"]
_MODULES += ["datetime", "statistics"]
_LINKS = {"ListNode": ("next",), "TreeNode": ("left", "right")}
_MOST_NODES = 300_001  # see nodes.py


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val = val
        self.next = next

    def __repr__(self) -> str:
        return f"ListNode({self.val!r})"


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val = val
        self.left = left
        self.right = right

    def __repr__(self) -> str:
        return f"TreeNode({self.val!r})"


def supplied(names: Iterable[str]) -> dict[str, Any]:
    """What these global names mean on the site."""
    missing = {name for name in names if not hasattr(builtins, name)}
    found: dict[str, Any] = {"ListNode": ListNode, "TreeNode": TreeNode} if missing else {}
    for module_name in _MODULES:
        wanted = missing - found.keys()
        if module_name in wanted or wanted - set(_MODULES):
            try:
                module = __import__(module_name)
            except ImportError:  # another interpreter may lack sortedcontainers
                continue
            public = getattr(module, "__all__", None) or dir(module)
            for name in wanted.intersection(public).difference(_MODULES):
                found[name] = getattr(module, name)
            found[module_name] = module
    return {name: found[name] for name in missing if name in found}


def follow(module: ModuleType, plan: Any, calls: Any) -> tuple[list[Any], float]:
    """Makes the calls. Returns their results, and the seconds that they took."""
    place_of_answer, methods = plan
    nodes = _Nodes(module)
    calls = [(number, list(map(nodes.made_of, args, methods[number][2]))) for number, args in calls]
    results = []
    started = stopped = process_time()
    instance = getattr(module, methods[0][0])(*calls[0][1])
    for index, (number, args) in enumerate(calls[1:], 1):
        name, returns, types = methods[number]
        value = getattr(instance, name)(*args)
        if index == len(calls) - 1:
            stopped = process_time()
        try:
            if returns[0] != "void":
                results.append(nodes.plain(value, *returns))
            if place_of_answer >= 0:
                base, depth = types[place_of_answer]
                is_node = base in _LINKS and not depth
                changed = next(iter(nodes.made), None) if is_node else args[place_of_answer]
                if results and isinstance(changed, list):  # what lies past the length is free
                    changed = changed[: max(results[0], 0)]
                results.append(nodes.plain(changed, base, depth))
        except WrongType as wrong:
            wrong.call = f"call {index}, {name}(), " if len(calls) > 2 else ""
            raise
    return results, stopped - started


class _Nodes:
    """Converts between nodes and the arrays of words that nodes.py describes."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module
        self.made: list[Any] = []

    def made_of(self, words: Any, type: tuple[str, int]) -> Any:
        base, depth = type
        if base not in _LINKS:
            return words
        if depth:
            return [self.made_of(each, (base, depth - 1)) for each in words]
        kind, width = getattr(self._module, base, globals()[base]), len(_LINKS[base]) + 1
        new = [kind(value) for value in words[1::width]]
        self.made += new
        for offset, link in enumerate(_LINKS[base], 2):
            for node, number in zip(new, words[offset::width]):
                setattr(node, link, self.made[number] if number >= 0 else None)
        return self.made[words[0]] if words[0] >= 0 else None

    def plain(self, value: Any, base: str, depth: int) -> Any:
        if base not in _LINKS:
            return plain_answer(_loosened(value, base, depth), base, depth)
        if depth and not isinstance(value, (list, tuple)):
            raise WrongType(value, f"where {base}{'[]' * depth} was expected")
        if depth:
            return [self.plain(each, base, depth - 1) for each in value]
        if value is None or value == []:
            return []
        words = [next((n for n, node in enumerate(self.made) if node is value), -1)]
        order, numbers = [value], {id(None): -1, id(value): 0}
        fields_of = attrgetter("val", *_LINKS[base])
        for node in order:
            try:
                val, *others = fields_of(node)
            except AttributeError:
                raise WrongType(node, f"where {base} was expected") from None
            words.append(plain_answer(val, "long", 0))
            for other in others:
                if id(other) not in numbers and len(order) < _MOST_NODES:
                    numbers[id(other)] = len(order)
                    order.append(other)
                words.append(numbers.get(id(other), -1))
        return words


def _loosened(value: Any, base: str, depth: int) -> Any:
    """Copies a result, and takes what the site takes: any iterable for a list, 1 for True."""
    if not depth:
        return (
            bool(value) if base == "boolean" and type(value) is int and value in (0, 1) else value
        )
    is_row = depth == 1 and base in ("char", "String")  # which a string can be
    if isinstance(value, dict if is_row else (str, dict)) or not hasattr(value, "__iter__"):
        return value
    if depth == 1 and base != "boolean":
        return list(value)
    return [_loosened(each, base, depth - 1) for each in value]
