"""The whole `constraints` of problem.yaml: read, written, and checked against an input."""

from collections.abc import Mapping, Sequence

from harness.files.nodes import Node
from harness.files.yaml_writer import format_label
from harness.inputs.rules.bounds import Named
from harness.inputs.rules.counts import amount_of
from harness.inputs.rules.expressions import needs_of
from harness.inputs.rules.notation import Entry, pairs_of, refuse_cut_expression
from harness.inputs.rules.rule import Subject
from harness.inputs.rules.shapes import Shape, ShapeRule
from harness.inputs.rules.table import (
    RULES,
    Constraint,
    combined,
    format_rule,
    read_settings,
    rules_for,
)
from harness.inputs.values import levels_of
from harness.model.types import Parameter, Type, Value


def read_constraints(node: Node | None, parameters: Sequence[Parameter]) -> dict[str, Constraint]:
    """Raises InputError for rules that no value could meet."""
    if node is None:
        return {}
    types = {each.name: each.type for each in parameters}
    shapes = _read_shapes(node, types)
    fields = node.fields("constraints", list(types))
    rules = {
        name: _read_constraint(fields[name], name, types, shapes.get(name))
        for name in types
        if name in fields
    }
    for heads, tails in [(name, e.other_ends) for name, e in rules.items() if e.other_ends]:
        rules[tails] = _with_bounds_of(rules[heads], rules.get(tails, Constraint()), tails)
        rules[heads] = _with_bounds_of(rules[tails], rules[heads], heads)
    return rules


def format_constraints(constraints: Mapping[str, Constraint]) -> list[str]:
    """The lines of a `constraints` key."""
    lines = (f"  {format_label(name)}: {format_rule(rule)}" for name, rule in constraints.items())
    return ["constraints:", *lines]


def violation(constraints: Mapping[str, Constraint], values: Named) -> str | None:
    """Finds the first rule that an input breaks, and puts it in words."""
    values = dict(values)
    for name, rule in constraints.items():
        if shape := rule.any_shape:  # first, since any rule may name its parts
            if (split := shape.split(values[name])) is None:
                subject = Subject(values[name], rule.settings, values)
                return f"{name} {RULES[shape.key].violation(shape, subject)}"
            values |= split[1]
    for name, rule in constraints.items():
        if values[name] is not None and (fault := rule.violation(values[name], values)):
            return f"{name} {fault}"
    return None


def broken_total(
    constraints: Mapping[str, Constraint], names: Sequence[str], tests: Sequence[Sequence[Value]]
) -> str | None:
    """Says which value adds up to more than its `total` over the tests of one input, if any."""
    for place, name in enumerate(names):
        total = constraints[name].total if name in constraints else None
        if total and sum(amount_of(test[place]) for test in tests) > total:
            return f"{name} adds up to over {total} in all the tests"
    return None


def _read_shapes(node: Node, types: dict[str, Type]) -> dict[str, Shape]:
    """Reads the shapes, and adds their parts to `types`, since any rule may name those."""
    shapes = {}
    for name_node, settings in pairs_of(node):
        name = name_node.text or ""
        for key, setting in pairs_of(settings):
            rule = RULES.get(key.text or "")
            if isinstance(rule, ShapeRule) and name in types and rule.applies_to(types[name]):
                shapes[name] = rule.read(Entry(setting, rule.key, name, types))
                for part in shapes[name].parameters(types[name]):
                    if part.name in types:
                        cause = f"the name {part.name} is taken; give each part its own"
                        raise setting.error(cause)
                    types[part.name] = part.type
    return shapes


def _read_constraint(
    node: Node, name: str, types: Mapping[str, Type], shape: Shape | None
) -> Constraint:
    refuse_cut_expression(node)
    fields = node.fields(f"the constraint on {types[name]} {name}", rules_for(types[name]))
    keys = [key for key in fields if not isinstance(RULES[key], ShapeRule)]
    constraint = read_settings(Entry(fields[key], key, name, types) for key in keys)
    for key in constraint.settings:
        if conflict := RULES[key].conflict(constraint.settings, Parameter(name, types[name])):
            raise node.error(conflict)
    constraint = within_total(constraint, types[name])
    return constraint.replaced(**{shape.key: shape}) if shape else constraint


def within_total(rule: Constraint, type: Type) -> Constraint:
    """Adds that no one test may have more than all of them together."""
    bound = Constraint(length=(0, rule.total)) if levels_of(type) else Constraint(max=rule.total)
    return combined(rule, bound) if rule.total else rule


def _with_bounds_of(other_ends: Constraint, rule: Constraint, name: str) -> Constraint:
    """Both ends of an edge are nodes, so a bound on one holds for the other too."""
    bounds = {"min": other_ends.min, "max": other_ends.max}
    missing = {key: bound for key, bound in bounds.items() if not rule.has(key)}
    return rule.replaced(**{key: e for key, e in missing.items() if name not in needs_of(e)})
