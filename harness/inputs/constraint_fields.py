"""Reads the `constraints` of problem.yaml, and refuses rules that no value could meet."""

import math
from collections.abc import Sequence
from typing import Any

from harness.files.nodes import Node
from harness.files.typed_values import read_value
from harness.inputs.constraints import Constraint
from harness.model.types import Parameter, Type


def read_constraints(node: Node | None, parameters: Sequence[Parameter]) -> dict[str, Constraint]:
    fields = node.fields("constraints", [each.name for each in parameters]) if node else {}
    return {
        parameter.name: _constraint(fields[parameter.name], parameter, parameters)
        for parameter in parameters
        if parameter.name in fields
    }


def rules_for(type: Type) -> list[str]:
    """The keys that make sense for a type."""
    rules = {"boolean": [], "char": ["alphabet"], "String": ["alphabet"]}.get(
        type.base, ["min", "max"]
    )
    levels = type.depth + (type.base == "String")
    if levels >= 1:
        rules += ["length", "same_length_as", "distinct"]
    if levels >= 2:
        rules += ["element_length", "rectangular"]
    return rules


def _constraint(node: Node, parameter: Parameter, parameters: Sequence[Parameter]) -> Constraint:
    name, type = parameter.name, parameter.type
    rules: dict[str, Any] = {}
    for key, value in node.fields(f"the constraint on {type} {name}", rules_for(type)).items():
        what = f"the {key} of {name}"
        if key in ("min", "max"):
            rules[key] = read_value(value, Type(type.base), what)
            if not math.isfinite(rules[key]):
                raise value.error(f"{what} must be finite")
        elif key in ("length", "element_length"):
            rules[key] = _length(value, what)
        elif key in ("distinct", "rectangular"):
            rules[key] = read_value(value, Type("boolean"), what)
        elif key == "alphabet":
            rules[key] = _alphabet(value, what)
        else:
            rules[key] = value.as_text(what)
            others = [each for each in parameters if each is not parameter]
            if not any(e.name == rules[key] and "length" in rules_for(e.type) for e in others):
                raise value.error("same_length_as must name another array or String of the input")
    if rules.get("min", -math.inf) > rules.get("max", math.inf):
        raise node.error(f"the min of {name} is above its max")
    return Constraint(**rules)


def _length(node: Node, what: str) -> tuple[int, int]:
    items = node.as_list()
    bounds = [read_value(item, Type("int"), what) for item in items or [node, node]]
    if len(bounds) != 2 or not 0 <= bounds[0] <= bounds[1]:
        raise node.error(f"{what} must be one number or [least, most], from 0 up")
    return bounds[0], bounds[1]


def _alphabet(node: Node, what: str) -> str:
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
