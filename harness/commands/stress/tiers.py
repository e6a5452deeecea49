"""Widens the bounds that were only guessed from the samples, a tier at a time."""

import math
from dataclasses import replace
from typing import NamedTuple

from harness.inputs.generation.scaling import has_known_max, lifted, without_guessed_caps
from harness.inputs.rules.bounds import End, limit, terms, tightest
from harness.inputs.rules.expressions import Expression, needs_of
from harness.inputs.rules.table import Constraint
from harness.inputs.space import InputSpace
from harness.inputs.variables import DEFAULT_SPAN, Variables
from harness.model.types import INTEGER_BITS, integer_range

_POWERS = ((6, 3), (9, 5), (18, 1))  # of ten: how far the numbers go, and the lengths
_LAST_FOR_ARRAYS = 9  # the sum of an array of 10^18 overflows in any right solution


class Tier(NamedTuple):
    space: InputSpace
    name: str = ""  # empty if nothing is widened
    is_widened: bool = False
    judges_time: bool = True  # a loop up to n is no sign of a bug where n is guessed to be 10^18


def tiers_of(space: InputSpace, is_validated: bool) -> list[Tier]:
    """The space itself, and then ever wider ones, if a bound is unknown.

    A sentence that nothing checks may hold that bound, so then only a validator allows them.
    """
    tiers = [Tier(space)]
    if space.unchecked_constraints and not is_validated:
        return tiers
    for number_power, length_power in _POWERS:
        is_last = number_power > _LAST_FOR_ARRAYS
        longer = space if is_last else without_guessed_caps(space, 10**length_power)
        wider = _with_numbers_up_to(longer, number_power, length_power)
        parts = []
        if wider.constraints != longer.constraints:
            parts.append(f"numbers up to 10^{number_power}")
        if longer.constraints != space.constraints:
            parts.append(f"lengths up to 10^{length_power}")
        if parts and wider.constraints != tiers[-1].space.constraints:
            tiers.append(Tier(wider, " and ".join(parts), True, judges_time=not is_last))
    return [Tier(space, "the samples' ranges"), *tiers[1:]] if tiers[1:] else tiers


def _with_numbers_up_to(space: InputSpace, power: int, length_power: int) -> InputSpace:
    variables, constraints = Variables(space), dict(space.constraints)
    arrays = [each for each in variables.domains.values() if each.levels]
    node_counts = {name for each in arrays for name in needs_of(each.rule.max)}
    for name, domain in variables.domains.items():
        guess = space.assumed.get(name, Constraint())
        most = limit(guess.max, End.HIGH, {})
        is_open = DEFAULT_SPAN <= most < math.inf  # a lower guess is of codes, such as 0 and 1
        if domain.base not in INTEGER_BITS or name in variables.counts or not is_open:
            continue
        if power > _LAST_FOR_ARRAYS and domain.levels and most <= 10**_LAST_FOR_ARRAYS:
            continue
        reach = min(10 ** (length_power if name in node_counts else power), _greatest(domain.base))
        if reach > most and not has_known_max(space, name):
            rule = constraints[name].replaced(max=lifted(constraints[name].max, reach))
            if limit(guess.min, End.LOW, {}) == -most:
                relations = [e for e in terms(rule.min, End.LOW) if isinstance(e, Expression)]
                rule = rule.replaced(min=tightest([-reach, *relations], End.LOW))
            constraints[name] = rule
    return replace(space, constraints=constraints)


def _greatest(base: str) -> int:
    return integer_range(base)[-1]
