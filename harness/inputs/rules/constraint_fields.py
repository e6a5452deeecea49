"""Reads the `constraints` of problem.yaml, and refuses rules that no value could meet."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from harness.errors import InputError
from harness.files.nodes import Node
from harness.files.typed_values import read_value
from harness.inputs.rules.constraints import (
    ANY_ORDER,
    EACH_KEYS,
    PARENTS_FIRST,
    Constraint,
    Point,
    Range,
)
from harness.inputs.rules.rule_values import (
    entries,
    read_alphabet,
    read_choices,
    read_occurrences,
    read_order,
)
from harness.model.types import INTEGER_BITS, Parameter, Type

if TYPE_CHECKING:
    from harness.inputs.rules.expressions import Bound
    from harness.inputs.rules.shapes import Shape

_FLAGS = ("distinct", "rectangular", "permutation", "symmetric", "connected", "balanced")
_SHAPE_KEYS = ("shape", "joined_shape", "columns")


def read_constraints(node: Node | None, parameters: Sequence[Parameter]) -> dict[str, Constraint]:
    if node is None:
        return {}
    types = {each.name: each.type for each in parameters}
    shapes = _read_shapes(node, types)
    fields = node.fields("constraints", list(types))
    rules = {
        name: _RuleReader(name, types).constraint(fields[name], shapes.get(name))
        for name in types
        if name in fields
    }
    for heads, tails in [(name, e.other_ends) for name, e in rules.items() if e.other_ends]:
        rules[tails] = _with_bounds_of(rules[heads], rules.get(tails, Constraint()), tails)
        rules[heads] = _with_bounds_of(rules[tails], rules[heads], heads)
    return rules


def _with_bounds_of(other_ends: Constraint, rule: Constraint, name: str) -> Constraint:
    """Both ends of an edge are nodes, so a bound on one holds for the other too."""
    from harness.inputs.rules.expressions import needs_of

    bounds = {"min": other_ends.min, "max": other_ends.max}
    missing = {key: bound for key, bound in bounds.items() if getattr(rule, key) is None}
    shared: dict[str, Any] = {key: e for key, e in missing.items() if name not in needs_of(e)}
    return replace(rule, **shared)


def rules_for(type: Type) -> list[str]:
    """The keys that make sense for a type."""
    if type.base == "boolean":
        rules = []
    elif type.base in ("char", "String"):
        rules = ["alphabet", "alphabet_size", "one_of", "among", "differs_from"]
    else:
        rules = ["min", "max", "one_of", "among", "differs_from"]
    is_integer = type.base in INTEGER_BITS
    levels = type.depth + (type.base == "String")
    if is_integer:
        rules += ["step"]
    if type.base == "String" and type.depth < 2:
        rules += ["shape", "joined_shape"] if type.depth else ["shape", "balanced"]
    if is_integer and levels < 2:
        rules += ["avoids"]
    if is_integer and levels == 2:
        rules += ["columns"]
    if type.depth == 1:
        rules += ["distinct_except"]
    if levels >= 1:
        rules += ["length", "length_step", "same_length_as", "distinct", "distinct_with", "sorted"]
    if 1 <= levels <= 2:
        rules += ["occurs", "some_of", "first", "last"]
    if is_integer and levels == 1:
        rules += ["sum", "permutation", "tree", "graph", "connected"]
    if levels >= 2:
        rules += ["element_length", "rectangular", "each"]
    if levels == 2:
        rules += ["symmetric", "diagonal", "tree", "connected"]
    return rules


def _read_shapes(node: Node, types: dict[str, Type]) -> "dict[str, Shape]":
    """Reads the shapes, and adds their parts to `types`, since any rule may name those."""
    shapes = {}
    for name_node, rules in entries(node):
        name = name_node.text or ""
        for key, value in entries(rules):
            if name in types and key.text in _SHAPE_KEYS and key.text in rules_for(types[name]):
                shapes[name] = _shape(key.text, value)
                if shapes[name].separator and types[name].depth and key.text == "shape":
                    raise value.error("a list of records needs a String, or a joined_shape")
                for part in shapes[name].parameters(types[name]):
                    if part.name in types:
                        raise value.error(f"the name {part.name} is taken; give each part its own")
                    types[part.name] = part.type
    return shapes


def _shape(key: str, node: Node) -> "Shape":
    from harness.inputs.rules.shapes import parse_shape, table_of

    items = [node] if node.is_mapping else node.as_list() or [node]
    texts = [item.as_text(f"the {key}") for item in items]
    try:
        return table_of(texts) if key == "columns" else parse_shape(texts, key == "joined_shape")
    except InputError as error:
        raise node.error(error.cause) from None


class _RuleReader:
    def __init__(self, name: str, types: Mapping[str, Type]) -> None:
        self._name = name
        self._type = types[name]
        self._types = types

    def constraint(self, node: Node, shape: "Shape | None") -> Constraint:
        _refuse_cut_expression(node)
        fields = node.fields(f"the constraint on {self._type} {self._name}", rules_for(self._type))
        rules = {key: self._rule(key, fields[key]) for key in fields if key not in _SHAPE_KEYS}
        rule = Constraint(shape=shape, **rules)
        if _are_reversed(rule.min, rule.max):
            raise node.error(f"the min of {self._name} is above its max")
        if rule.alphabet_size is not None and rule.alphabet is None:
            raise node.error("alphabet_size needs an alphabet")
        if rule.balanced and len(rule.alphabet or "") != 2:
            raise node.error('balanced needs an alphabet of two characters, such as "()"')
        if "symmetric" in rules_for(self._type) and (rule.tree or rule.connected):
            if rule.other_ends or not rule.symmetric or rule.diagonal is None:
                raise node.error("a grid is a graph only if it is symmetric and has a diagonal")
        elif rule.connected and not rule.graph:
            raise node.error("connected needs graph, which names the edges' other ends")
        return rule

    def _rule(self, key: str, node: Node) -> Any:
        what, base = f"the {key} of {self._name}", self._type.base
        scalar = Type("char" if base == "String" else base)
        if key in _FLAGS:
            return read_value(node, Type("boolean"), what)
        match key:
            case "min" | "max":
                return self._bound(node, base, what)
            case "differs_from":
                items = node.as_list() or [node]
                return tuple(self._expression(each, what, may_be_array=True) for each in items)
            case "avoids":
                points = [node] if node.is_mapping else node.as_list() or [node]
                return tuple(self._point(each, what) for each in points)
            case "among":
                return self._source(node, what)
            case "each":
                keys = [each for each in EACH_KEYS if each in rules_for(self._type)]
                fields = node.fields(f"each element of {self._name}", keys)
                return Constraint(**{key: self._rule(key, fields[key]) for key in fields})
            case "distinct_except":
                return read_value(node, Type(base), what)
            case "alphabet_size":
                return self._bound(node, "int", what)
            case "length" | "element_length":
                return self._range(node, "int", what, least=0)
            case "sum":
                return self._range(node, "long", what)
            case "step" | "length_step":
                if (step := read_value(node, Type("long"), what)) < 1:
                    raise node.error(f"{what} must be 1 or more")
                return step
            case "alphabet":
                return read_alphabet(node, what)
            case "one_of":
                return read_choices(node, Type(base), what)
            case "some_of" | "first" | "last":
                is_text = scalar.base == "char"
                return (
                    tuple(read_alphabet(node, what))
                    if is_text
                    else read_choices(node, scalar, what)
                )
            case "diagonal":
                return read_value(node, scalar, what)
            case "occurs":
                return read_occurrences(node, scalar, what)
            case "sorted":
                return read_order(node, what)
            case "distinct_with":
                return tuple(self._other(each, key) for each in node.as_list() or [node])
            case "tree" if (node.text or "").lower() in (PARENTS_FIRST, ANY_ORDER, "false"):
                return None if node.as_text(what).lower() == "false" else node.as_text(what).lower()
        return self._other(node, key)

    def _point(self, node: Node, what: str) -> Point:
        names = [name for name, type in self._types.items() if "avoids" in rules_for(type)]
        fields = node.fields(what, names) if node.is_mapping else {}
        if self._name not in fields:
            raise node.error(f"{what} must give its value and others', as in {{x: 0, y: 0}}")
        own_first = sorted(fields, key=lambda name: name != self._name)
        return tuple((e, self._expression(fields[e], what, may_be_array=True)) for e in own_first)

    def _source(self, node: Node, what: str) -> str:
        """Reads the name of an array or String that could hold this variable's values."""
        name = node.as_text(what)
        type = self._types.get(name) if name != self._name else None
        if not type or "length" not in rules_for(type) or _kind(type) != _kind(self._type):
            raise node.error(f"{what} must name another array or String, of such values")
        return name

    def _other(self, node: Node, key: str) -> str:
        """Reads the name of another value, to which the same rule could apply."""
        name = node.as_text(f"the {key} of {self._name}")
        if name == self._name or name not in self._types or key not in rules_for(self._types[name]):
            kind = "array of integers" if key in ("tree", "graph") else "array or String"
            others = f", or be true or {ANY_ORDER}" if key == "tree" else ""
            raise node.error(f"{key} must name another {kind} of the input{others}")
        return name

    def _bound(self, node: Node, base: str, what: str) -> "Bound":
        try:
            bound: Bound = read_value(node, Type(base), what)
        except InputError:
            if not node.text:
                raise
            bound = self._expression(node, what)
            if isinstance(bound, int | float):  # which must then fit the type, as any number must
                bound = read_value(Node(node.line, repr(bound)), Type(base), what)
        if isinstance(bound, float) and not math.isfinite(bound):
            raise node.error(f"{what} must be finite")
        return bound

    def _expression(self, node: Node, what: str, may_be_array: bool = False) -> "Bound":
        from harness.inputs.rules.expressions import parse_bound

        try:
            return parse_bound(node.as_text(what), self._types, may_be_array)
        except InputError as error:
            raise node.error(f"{what}: {error.cause}") from None

    def _range(self, node: Node, base: str, what: str, least: float = -math.inf) -> Range:
        _refuse_cut_expression(node)
        items = node.as_list() or [node, node]
        bounds = [self._bound(item, base, what) for item in items[:-1]]
        is_open = items[-1].text == "inf" and items[0] is not items[-1]
        bounds.append(math.inf if is_open else self._bound(items[-1], base, what))
        if len(bounds) != 2 or _are_reversed(least, bounds[0]) or _are_reversed(*bounds):
            start = "" if least else ", from 0 up"
            raise node.error(f"{what} must be one number or [least, most]{start}")
        return bounds[0], bounds[1]


def _kind(type: Type) -> str:
    return {"char": "String", "int": "long"}.get(type.base, type.base)


def _are_reversed(low: object, high: object) -> bool:
    return isinstance(low, int | float) and isinstance(high, int | float) and low > high


def _refuse_cut_expression(node: Node) -> None:
    for item in node.items:
        if item.text and not item.quoted and item.text.count("(") > item.text.count(")"):
            cause = f"YAML ends {item.text} at the comma; put the whole expression in quotes"
            raise item.error(cause)
