"""Finds what the stated rules leave out."""

import math

from harness.inputs.rules.bounds import is_capped
from harness.inputs.space import InputSpace
from harness.inputs.variables import Variables


def incomplete_parameters(space: InputSpace) -> list[str]:
    """The parameters that lack a bound, a length or an alphabet."""
    variables = Variables(space)
    owners = {
        part.name: name
        for name, rule in space.constraints.items()
        for part in (rule.any_shape.parts if rule.any_shape else ())
    }
    lacking = {owners.get(e, e) for e in variables.domains if not _is_complete(variables, e)}
    return [name for name in space.names if name in lacking - space.settled]


def sized_levels(variables: Variables, name: str) -> int:
    """How many lengths the variable has. A string that is chosen whole has none of its own."""
    domain = variables.domains[name]
    source = variables.domains.get(domain.rule.among or "")
    is_chosen = domain.rule.one_of or (source and source.type.depth)
    return domain.type.depth if is_chosen else domain.levels


def _is_complete(variables: Variables, name: str) -> bool:
    domain = variables.domains[name]
    rule, levels = domain.rule, sized_levels(variables, name)
    if levels >= 1 and not is_capped(variables.length_ranges(name)):
        return False
    if levels >= 2 and not (is_capped([rule.element_length]) or rule.is_square):
        return False
    if domain.base == "boolean" or rule.one_of or rule.among or rule.permutation:
        return True
    if rule.tree and not rule.symmetric:
        return True
    if domain.is_text:
        return rule.alphabet is not None
    heads = variables.domains[variables.edge_lists.get(name, (name, name))[1]].rule
    return bool(heads.tree) or any(None not in (each.min, each.max) for each in (rule, heads))


def states_no_bounds(space: InputSpace) -> bool:
    """Whether the problem gives no upper bound at all."""
    rules = space.constraints.values()
    bounds = [end for e in rules for end in (e.max, *(e.length or ())[1:])]
    return not any(isinstance(e, int | float) and math.isfinite(e) for e in bounds)
