"""Makes a new input from a legal one, which tends to keep the rules that nobody stated.

Free variables are changed a little. Held ones only lose elements, or have them reordered.
"""

from random import Random

from harness.inputs.generation.dice import Dice
from harness.inputs.generation.drawing import Drawer
from harness.inputs.repair import repaired
from harness.inputs.values import like
from harness.inputs.variables import Values, Variables
from harness.model.types import INTEGER_BITS, Value


def mutated(variables: Variables, values: Values, dice: Dice, free: list[str]) -> Values:
    """Changes some of the `free` variables."""
    for _ in range(dice.rng.choice((1, 1, 2, 3))):
        changed = _Mutation(variables, values, dice).of(dice.rng.choice(free))
        values = repaired(variables, values | changed, values)
    return values


class _Mutation:
    def __init__(self, variables: Variables, values: Values, dice: Dice) -> None:
        self._variables = variables
        self._values = values
        self._dice = dice
        self._rng = dice.rng

    def of(self, name: str) -> Values:
        """The variables that change, with their new values."""
        domain = self._variables.domains[name]
        if not domain.levels:
            return {name: self._changed(name, self._values[name], None)}
        if not self._values[name] or (domain.is_text and domain.rule.one_of):
            return self._redraw(name)
        kinds = [self._change, self._change, self._insert, self._insert, self._delete, self._swap]
        return self._rng.choice([*kinds, self._redraw])(name)

    def _redraw(self, name: str) -> Values:
        redrawn = self._variables.edge_lists.get(name, (name,))
        given = {key: value for key, value in self._values.items() if key not in redrawn}
        values = Drawer(self._variables, self._dice, given).values()
        return {key: values[key] for key in redrawn}

    def _change(self, name: str) -> Values:
        value = self._values[name]
        index = self._rng.randrange(len(value))
        return {name: _with(value, index, self._changed(name, value[index], index))}

    def _insert(self, name: str) -> Values:
        """Adds an element to all the arrays that must be of one length, often at the end."""
        rng, length = self._rng, len(self._values[name])
        index = rng.choice((length, rng.randint(0, length)))
        changes = {}
        for each in self._variables.groups[name]:
            if value := self._values[each]:
                element = rng.choice(value)
                if rng.random() < 0.7:
                    element = self._changed(each, element, index)
                changes[each] = value[:index] + like(value, [element]) + value[index:]
        return changes

    def _delete(self, name: str) -> Values:
        index = self._rng.randrange(len(self._values[name]))
        group = ((each, self._values[each]) for each in self._variables.groups[name])
        return {each: value[:index] + value[index + 1 :] for each, value in group}

    def _swap(self, name: str) -> Values:
        value = self._values[name]
        first, second = (self._rng.randrange(len(value)) for _ in range(2))
        return {name: _with(_with(value, first, value[second]), second, value[first])}

    def _changed(self, name: str, value: Value, index: int | None) -> Value:
        """The value with one of its numbers or characters replaced."""
        domain, rng = self._variables.domains[name], self._rng
        if domain.base == "String" and domain.rule.one_of and isinstance(value, str):
            return rng.choice(domain.rule.one_of)
        is_row = domain.base == "String" and domain.type.depth > 0
        if isinstance(value, list) or is_row:
            if not value:
                return value
            place = rng.randrange(len(value))
            if isinstance(value, list):
                return _with(value, place, self._changed(name, value[place], index))
            return _with(value, place, self._scalar(name, index))
        if domain.base in INTEGER_BITS and (rng.random() < 0.4 or name in self._variables.counts):
            return value + rng.choice((-2, -1, -1, 1, 1, 2))
        return self._scalar(name, index)

    def _scalar(self, name: str, index: int | None) -> Value:
        drawer = Drawer(self._variables, self._dice, self._values)
        return drawer.scalar(self._variables.domains[name], index)


def _with(sequence: Value, index: int, element: Value) -> Value:
    return sequence[:index] + like(sequence, [element]) + sequence[index + 1 :]


def rearranged(variables: Variables, example: Values, rng: Random) -> Values:
    """Returns the example with its held arrays reordered or shortened, where that is allowed.

    Arrays of one length keep their elements side by side, as they describe the same things.
    """
    space, changes = variables.space, {}
    for group in variables.distinct_groups:
        held = space.held.intersection(group)
        places = list(range(len(example[group[0]])))
        if not (held and places and held <= space.reorderable):
            continue
        is_shortened = held <= space.may_lose_elements and rng.random() < 0.7
        places = rng.sample(places, rng.randint(1, len(places)) if is_shortened else len(places))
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
