"""Makes an input from nothing, building each variable to fit those before it."""

import math
from collections.abc import Callable

from harness.errors import InputError
from harness.inputs.generation.dice import Dice
from harness.inputs.generation.structures import (
    balanced_text,
    random_graph,
    random_parents,
    random_tree,
    with_required_scalars,
    with_spanning_tree,
    with_sum,
)
from harness.inputs.repair import arranged, repaired
from harness.inputs.rules.bounds import Named, step_origin, uses_index
from harness.inputs.rules.elements import barred, first_letters
from harness.inputs.rules.expressions import needs_of
from harness.inputs.rules.graphs import TreeKind, first_node
from harness.inputs.rules.rule import varies_by_position
from harness.inputs.rules.table import Constraint
from harness.inputs.values import members
from harness.inputs.variables import (
    LARGEST_INPUT,
    MOST_ELEMENTS,
    Domain,
    Values,
    Variables,
    length_key,
    length_span,
    on_step,
)
from harness.model.types import INTEGER_BITS, Value


class TooLarge(InputError):
    def __init__(self) -> None:
        super().__init__(f"the input would have over {LARGEST_INPUT:,} values")


class Drawer:
    """Draws one input. Variables that are `given` keep their values."""

    def __init__(self, variables: Variables, dice: Dice, given: Named | None = None) -> None:
        self._variables = variables
        self._dice = dice
        self._rng = dice.rng
        self._values = dict(given or {})
        self._room = LARGEST_INPUT
        for name in variables.groups.keys() & self._values.keys():
            self._set_length(name, len(self._values[name]))

    def values(self) -> Values:
        variables, values = self._variables, self._values
        lengths = variables.names_by_length_key
        for step in variables.steps:
            if step in values:
                continue
            if step in lengths:
                self._set_length(lengths[step], self._reserve(self._length(lengths[step])))
            elif step in variables.edge_lists:
                self._draw_edges(*variables.edge_lists[step])
            else:
                values[step] = self._variable(step)
        drawn = {name: values[name] for name in variables.domains}
        # There may have been too few distinct values or edges for the length that was drawn.
        planned = {
            name: [None] * values[key]
            for key, name in lengths.items()
            if len(drawn[name]) != values[key] and not self._is_chosen(variables.domains[name])
        }
        return repaired(variables, drawn, drawn | planned) if planned else drawn

    def scalar(self, domain: Domain, index: int | None = None) -> Value:
        """A number or character that may stand in the variable at this index."""
        return self._scalar_source(domain, index)()

    def size(self, step: str, low: int, high: int) -> int:
        """Chooses a length, or a number that one depends on."""
        return self._dice.length(low, min(high, max(low, MOST_ELEMENTS)))

    def parents(self, count: int) -> list[int]:
        """Chooses a tree on nodes from 0, as the parent of each node but the first."""
        return random_parents(self._rng, count)

    def _is_spanned(self, heads: Constraint, nodes: range, edges: int) -> bool:
        """Whether a graph is to be built on a spanning tree."""
        return bool(heads.tree or (heads.connected and nodes.stop - nodes.start <= MOST_ELEMENTS))

    def _reserve(self, count: int) -> int:
        """Counts values that are about to be made, and raises TooLarge in time."""
        self._room -= max(count, 0)
        if self._room < 0:
            raise TooLarge
        return count

    def _set_length(self, name: str, length: int) -> None:
        self._values |= dict.fromkeys(self._variables.length_keys(name), length)

    def _length(self, name: str) -> int:
        group = self._variables.groups[name]
        low, high = length_span(self._variables.length_ranges(name), self._values)
        length = self.size(length_key(group[0]), low, high)
        for rule in (self._variables.domains[each].rule for each in group):
            if rule.length_step:
                origin = step_origin(rule.length[0] if rule.length else None)
                length = on_step(length, low, rule.length_step, origin)
        return length

    def _variable(self, name: str) -> Value:
        domain = self._variables.domains[name]
        if not domain.levels and name in self._variables.counts and domain.base in INTEGER_BITS:
            low, high = domain.span(self._values)
            return domain.nearest(self.size(name, max(low, 0), high), low, high)
        if domain.type.depth or (domain.levels and not self._is_chosen(domain)):
            return self._sequence(name, domain)
        return self._single(domain)

    def _choices(self, domain: Domain) -> list[Value]:
        """The numbers or whole strings that it must take from; none if there is no such rule."""
        source = self._values.get(domain.rule.among or "")
        return members(source) if isinstance(source, list) else list(domain.rule.one_of or ())

    def _is_chosen(self, domain: Domain) -> bool:
        """Whether its strings are taken whole from a list, and not built from characters."""
        return domain.base == "String" and bool(self._choices(domain))

    def _single(self, domain: Domain) -> Value:
        draw = self._element_source(domain, None) if domain.levels else self._scalar_source(domain)
        taken = barred(domain.rule.settings, self._values, None)
        value = self._dice.until(draw, lambda each: each not in taken)
        return draw() if value is None else value

    def _sequence(self, name: str, domain: Domain) -> Value:
        rule = domain.rule
        length = self._values.setdefault(length_key(name), 0)
        if rule.is_parent_array:
            return self._parents(domain, length)
        if rule.balanced:
            return balanced_text(domain.alphabet, length, self._rng)
        elements = self._elements(name, domain, length)
        value: Value = elements if domain.type.depth else "".join(elements)
        if rule.sum:
            value = with_sum(domain, value, self._values, self._rng)
        value = with_required_scalars(rule, value, self._rng)
        if rule.is_adjacency_matrix and len(value) == length:
            drawn = (self.scalar(domain) for _ in range(length + 20))
            marks = [each for each in drawn if each != rule.diagonal]
            value = with_spanning_tree(rule, value, marks, self._rng)
        return arranged(rule, value)

    def _elements(self, name: str, domain: Domain, length: int) -> list[Value]:
        rule, dice = domain.rule, self._dice
        if rule.permutation:
            first = first_node(rule.settings, [0])
            return self._rng.sample(range(first, first + length), length)
        width = self._shared_width(name, domain, length)
        may_repeat_one = rule.distinct_except is not None
        if (width or 0) * length > self._room:
            raise TooLarge
        is_bound_to_others = (
            rule.distinct_with or rule.differs_from or rule.avoids or may_repeat_one
        )
        if is_bound_to_others or uses_index(rule.min, rule.max, *(rule.element_length or ())):
            return self._one_by_one(name, domain, length, width)
        is_chosen = bool(self._choices(domain))
        if rule.distinct:
            if domain.base in INTEGER_BITS and domain.levels == 1 and not (is_chosen or rule.step):
                return dice.distinct_integers(*domain.span(self._values), length)
            return self._one_by_one(name, domain, length, width)
        is_plain_grid = domain.levels == 2 and not (is_chosen or rule.each)
        if is_plain_grid and width is not None and self._rng.random() < 0.7:
            cells = dice.several(self._scalar_source(domain), length * width)
            rows = (cells[row * width : (row + 1) * width] for row in range(length))
            return ["".join(row) if domain.base == "String" else row for row in rows]
        return dice.several(self._element_source(domain, width), length)

    def _one_by_one(self, name: str, domain: Domain, length: int, width: int | None) -> list[Value]:
        """For elements whose rules depend on their place or on each other. It may stop short."""
        rule, values = domain.rule, self._values
        is_distinct = rule.distinct or rule.distinct_except is not None
        companions = [values[e] for e in rule.distinct_with if e in values and not is_distinct]
        elements: list[Value] = []
        values[name] = elements  # for bounds such as a[i-1]
        seen: set[str] = set()

        def key(element: Value) -> str:
            return repr([element, *(each[index : index + 1] for each in companions)])

        def is_allowed(element: Value) -> bool:
            is_repeat = (is_distinct or bool(companions)) and key(element) in seen
            return not is_repeat and (isinstance(element, list) or element not in taken)

        taken, varies = barred(rule.settings, values, None), varies_by_position(rule.settings)
        for index in range(length):
            if varies:
                taken = barred(rule.settings, values, index)
            element = self._dice.until(self._element_source(domain, width, index), is_allowed)
            if rule.distinct_except is not None and (element is None or self._rng.random() < 0.3):
                element = rule.distinct_except
            if element is None:
                break
            seen.add(key(element))
            elements.append(element)
        return elements

    def _shared_width(self, name: str, domain: Domain, length: int) -> int | None:
        """The length of every element, if all must have the same."""
        rule = domain.rule
        if domain.levels < 2 or uses_index(*(rule.element_length or ())):
            return None
        if rule.is_square:
            return length
        low, high = self._width_span(domain, None)
        if not rule.rectangular and low < high:
            return None
        return self.size(f"len({name}[0])", low, min(high, MOST_ELEMENTS // max(length, 1)))

    def _width_span(self, domain: Domain, index: int | None) -> tuple[int, int]:
        bounds = domain.rule.element_length
        return length_span([bounds] if bounds else [], self._values, index)

    def _element_source(
        self, domain: Domain, width: int | None, index: int | None = None
    ) -> Callable[[], Value]:
        dice = self._dice
        words = self._choices(domain) if domain.base == "String" else []
        if words and domain.type.depth < 2:
            return lambda: self._rng.choice(words)
        scalar = self._scalar_source(domain, index)
        if domain.levels == 1:
            return scalar
        low, high = self._width_span(domain, index) if width is None else (width, width)

        def sequence(levels: int, length: int) -> Value:
            self._reserve(length)
            if words and levels == 2 and domain.rule.each and domain.rule.each.distinct:
                return self._rng.sample(words, min(length, len(words)))
            if levels > 1:  # no rule reaches this deep, so these stay short
                least = int(domain.rule.alphabet is not None)  # a word is not empty
                return [sequence(levels - 1, dice.length(least, 3)) for _ in range(length)]
            if words:
                return self._rng.choice(words)
            if domain.rule.each and domain.rule.each.distinct:
                cells = dice.different(scalar, length)
            else:
                cells = dice.several(scalar, length)
            return "".join(cells) if domain.base == "String" else cells

        return lambda: sequence(domain.levels - 1, dice.length(low, min(high, max(low, 1000))))

    def _scalar_source(self, domain: Domain, index: int | None = None) -> Callable[[], Value]:
        rule, dice = domain.rule, self._dice
        if domain.base == "boolean":
            return lambda: self._rng.random() < 0.5
        if domain.is_text:
            counts = *rule.occurs, *(rule.each or Constraint()).occurs
            limited = [scalar for scalar, _, most in counts if most < math.inf]
            alphabet = (
                first_letters(domain.alphabet, rule.alphabet_size, self._values) or domain.alphabet
            )
            alphabet = "".join(members(self._values.get(rule.among or ""))) or alphabet
            free = [each for each in alphabet if each not in limited] or alphabet
            if len(free) <= 6:  # these are kinds of cell rather than letters, and all matter
                return lambda: self._rng.choice(free)
            return lambda: dice.choice(free)
        low, high = domain.span(self._values, index)
        if choices := self._choices(domain):
            allowed = [each for each in choices if rule.max is None or each <= high]
            return lambda: self._rng.choice(allowed or choices)
        if domain.base == "double":
            return lambda: dice.real(low, high)
        if rule.step:
            return lambda: domain.nearest(dice.integer(low, high), low, high)
        return lambda: dice.integer(low, high)

    def _parents(self, domain: Domain, length: int) -> list[int]:
        first = first_node(domain.rule.settings, [])
        labels = list(range(length))
        if domain.rule.tree is TreeKind.ANY_ORDER:
            self._rng.shuffle(labels)
        parents = [first - 1] * length
        for node, parent in enumerate(self.parents(length), 1):
            parents[labels[node]] = first + labels[parent]
        return parents

    def _draw_edges(self, tails: str, heads: str) -> None:
        rng, values = self._rng, self._values
        tail, head = self._variables.domains[tails], self._variables.domains[heads]
        count = values.get(length_key(heads), 0)
        first = min((e.span(values)[0] for e in (tail, head) if e.rule.min is not None), default=1)
        last = first + count if head.rule.tree else max(e.span(values)[1] for e in (tail, head))
        nodes = range(first, last + 1)
        is_spanned = self._is_spanned(head.rule, nodes, count)
        tree = random_tree(rng, nodes, self.parents) if is_spanned else ()
        edges = random_graph(rng, nodes, count, tree)
        rng.shuffle(edges)
        if heads in needs_of(tail.rule.min) or tails in needs_of(head.rule.max):
            edges = [(v, u) for u, v in edges]
        elif heads not in needs_of(tail.rule.max) and tails not in needs_of(head.rule.min):
            edges = [(v, u) if rng.random() < 0.5 else (u, v) for u, v in edges]
        values[tails], values[heads] = [u for u, _ in edges], [v for _, v in edges]
