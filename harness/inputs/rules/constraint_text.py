"""Writes constraints as problem.yaml spells them."""

import math
import re
import string
from collections.abc import Mapping

from harness.files.yaml_writer import format_label, format_value
from harness.inputs.rules.constraints import ASCENDING, Constraint
from harness.inputs.rules.expressions import Expression
from harness.model.types import Value

_KEYS = (
    *("length", "length_step", "same_length_as", "element_length", "rectangular", "symmetric"),
    *("distinct", "distinct_except", "distinct_with", "sorted", "permutation"),
    *("tree", "graph", "connected", "balanced"),
    *("min", "max", "step", "alphabet", "alphabet_size", "one_of", "among"),
    *("differs_from", "avoids", "diagonal"),
    *("sum", "occurs", "some_of", "first", "last", "each", "shape"),
)


def format_constraints(constraints: Mapping[str, Constraint]) -> list[str]:
    """The lines of a `constraints` key."""
    lines = (f"  {format_label(name)}: {format_rule(rule)}" for name, rule in constraints.items())
    return ["constraints:", *lines]


def format_rule(rule: Constraint) -> str:
    settings = []
    for key in filter(rule.has, _KEYS):
        value = getattr(rule, key)
        label = value.key if key == "shape" else key
        settings.append(f"{label}: {_setting(key, value)}")
    return "{" + ", ".join(settings) + "}"


def _setting(key: str, value: Value) -> str:
    match key:
        case "same_length_as" | "graph" | "among":
            return format_label(value)
        case "tree":
            return str(value)
        case "sorted":
            return "true" if value == ASCENDING else str(value)
        case "distinct_with":
            return _one_or_list([format_label(name) for name in value])
        case "alphabet":
            return format_value(_with_ranges(value))
        case "differs_from":
            return _one_or_list(list(map(_bound, value)))
        case "some_of" | "first" | "last":
            is_text = isinstance(value[0], str)
            return format_value(_with_ranges("".join(value)) if is_text else list(value))
        case "one_of":
            return format_value(list(value))
        case "length" | "element_length" | "sum":
            return _range(*value)
        case "occurs":
            counts = (f"{format_value(each)}: {_range(*ends)}" for each, *ends in value)
            return "{" + ", ".join(counts) + "}"
        case "avoids":
            points = (", ".join(f"{format_label(n)}: {_bound(b)}" for n, b in e) for e in value)
            return _one_or_list(["{" + point + "}" for point in points])
        case "each":
            return format_rule(value)
        case "shape" if value.is_table:
            return f"[{', '.join(part.name for part in value.parts)}]"
        case "shape":
            return _one_or_list([format_value(text) for text in value.texts()])
    return _bound(value)


def _range(low: Value, high: Value) -> str:
    return _bound(low) if low == high else f"[{_bound(low)}, {_bound(high)}]"


def _bound(bound: Value) -> str:
    if isinstance(bound, Expression):
        text = str(bound)
        return format_value(text) if re.search(r"[],[]", text) else text
    return "inf" if bound == math.inf else format_value(bound)


def _one_or_list(texts: list[str]) -> str:
    return texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"


def _with_ranges(alphabet: str) -> str:
    """Such as a-z0-9. A hyphen goes last, where it stands for itself."""
    parts = []
    for kind in (string.ascii_lowercase, string.ascii_uppercase, string.digits):
        present = "".join(each if each in alphabet else " " for each in kind)
        parts += [f"{run[0]}-{run[-1]}" if len(run) > 3 else run for run in present.split()]
    others = re.sub("[-a-zA-Z0-9]", "", alphabet)
    return "".join(parts) + others + "-" * ("-" in alphabet)
