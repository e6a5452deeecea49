"""Finds what the stated rules leave out, and which variables each unchecked sentence is about."""

import math
import re
from functools import cache

from harness.inputs.rules.bounds import is_capped
from harness.inputs.space import InputSpace
from harness.inputs.variables import Variables

_AFTER_A_NAME = r"(will|must|and|or|is|are|has|have|contains?|in|to|with|inclusive)\b"


def incomplete_parameters(space: InputSpace) -> list[str]:
    """The parameters that lack a bound, a length or an alphabet."""
    variables = Variables(space)
    owners = {
        part.name: name
        for name, rule in space.constraints.items()
        for part in (rule.any_shape.parts if rule.any_shape else ())
    }
    lacking = {owners.get(e, e) for e in variables.domains if not _is_complete(variables, e)}
    return [name for name in space.names if name in lacking]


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
    """Whether the problem gives no upper bound at all, so that its sentences are only notes."""
    rules = space.constraints.values()
    bounds = [end for e in rules for end in (e.max, *(e.length or ())[1:])]
    has_bound = any(isinstance(e, int | float) and math.isfinite(e) for e in bounds)
    text = " ".join(space.unchecked_constraints)
    return not (has_bound or re.search(r"between \S+ and \d[\d,]", text))


def sentences_by_name(space: InputSpace) -> dict[str, list[str]]:
    """A sentence that names no parameter goes on from those before it, or may be about any."""
    by_name: dict[str, list[str]] = {name: [] for name in space.names}
    subjects = set(incomplete_parameters(space))
    for sentence in space.unchecked_constraints:
        named = names_in(sentence, space)
        subjects |= named
        has_placeholder = bool(re.search(r"<[\w -]+>", sentence))  # a part of an earlier string
        for name in (subjects if has_placeholder else named) or subjects or space.names:
            by_name[name].append(sentence)
    return by_name


def names_in(sentence: str, space: InputSpace) -> set[str]:
    return {name for name in space.names if mention_of(name).search(sentence)}


@cache
def mention_of(name: str) -> re.Pattern[str]:
    if name in ("a", "A"):  # unless it is the article
        return re.compile(rf"(?<![\w']){name}(?![\w'])(?! (?!{_AFTER_A_NAME})[a-z])")
    if len(name) == 1:  # N beside a parameter n is usually the same thing
        return re.compile(rf"(?<![\w']){name}(?![\w'])", re.IGNORECASE)
    return re.compile(rf"\b{re.escape(name.removesuffix('s'))}s?\b", re.IGNORECASE)
