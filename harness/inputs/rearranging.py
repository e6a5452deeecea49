"""Makes new values for held variables, by leaving out and reordering an example's elements."""

from random import Random

from harness.inputs.repair import like, repaired
from harness.inputs.variables import Values, Variables
from harness.model.types import Value


def rearranged(variables: Variables, example: Values, rng: Random) -> Values:
    """Returns the example with its held arrays reordered or thinned, where that is allowed.

    Arrays of one length keep their elements side by side, as they describe the same things.
    """
    space, changes = variables.space, {}
    for group in dict.fromkeys(map(tuple, variables.groups.values())):
        held = space.held.intersection(group)
        places = list(range(len(example[group[0]])))
        if not (held and places and held <= space.reorderable):
            continue
        may_thin = held <= space.thinnable and rng.random() < 0.7
        places = rng.sample(places, rng.randint(1, len(places)) if may_thin else len(places))
        if any(variables.domains[name].rule.sorted for name in group):
            places.sort()
        for name in group:
            value = _taken(example[name], places)
            if variables.domains[name].rule.is_square:
                value = [_taken(row, places) for row in value]
            changes[name] = value
    if not changes:
        return example
    # Only the counts may be repaired: any change to an element could break the unknown rule.
    counts = repaired(variables, example | changes, example)
    return example | changes | {name: counts[name] for name in variables.counts - space.held}


def _taken(sequence: Value, places: list[int]) -> Value:
    return like(sequence, (sequence[place] for place in places))
