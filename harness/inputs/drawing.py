"""Makes an input from nothing, building each variable to fit those before it."""

import math
from collections.abc import Callable

from harness.inputs import graphs
from harness.inputs.bounds import Named, step_origin, uses_index
from harness.inputs.constraints import ANY_ORDER
from harness.inputs.dice import Dice
from harness.inputs.domains import MOST_ELEMENTS, Domain, length_span, on_step
from harness.inputs.expressions import needs_of
from harness.inputs.placing import with_required_scalars, with_sum
from harness.inputs.repair import arranged, repaired
from harness.inputs.variables import Values, Variables, length_key
from harness.inputs.violations import barred, first_node, letters
from harness.model.types import INTEGER_BITS, Value


class Drawer:
    """Draws one input. Variables that are `given` keep their values."""

    def __init__(self, variables: Variables, dice: Dice, given: Named | None = None) -> None:
        self._variables = variables
        self._dice = dice
        self._rng = dice.rng
        self._values = dict(given or {})
        for name in variables.groups.keys() & self._values.keys():
            self._set_length(name, len(self._values[name]))

    def values(self) -> Values:
        variables, values = self._variables, self._values
        lengths = {length_key(name): name for name in variables.groups}
        for step in variables.steps:
            if step in values:
                continue
            if step in lengths:
                self._set_length(lengths[step], self._length(lengths[step]))
            elif step in variables.edge_lists:
                self._draw_edges(*variables.edge_lists[step])
            else:
                values[step] = self._variable(step)
        drawn = {name: values[name] for name in variables.domains}
        # There may have been too few distinct values or edges for the length that was drawn.
        planned = {
            name: [None] * values[key]
            for key, name in lengths.items()
            if len(drawn[name]) != values[key] and not variables.domains[name].rule.one_of
        }
        return repaired(variables, drawn, drawn | planned) if planned else drawn

    def scalar(self, domain: Domain, index: int | None = None) -> Value:
        """A number or character that may stand in the variable at this index."""
        return self._scalar_source(domain, index)()

    def size(self, step: str, low: int, high: int) -> int:
        """Chooses a length, or a number that one depends on."""
        return self._dice.length(low, min(high, max(low, MOST_ELEMENTS)))

    def _set_length(self, name: str, length: int) -> None:
        self._values |= dict.fromkeys(map(length_key, self._variables.groups[name]), length)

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
        is_word = domain.base == "String" and not domain.type.depth and domain.rule.one_of
        if not domain.levels and name in self._variables.counts and domain.base in INTEGER_BITS:
            low, high = domain.span(self._values)
            return domain.nearest(self.size(name, max(low, 0), high), low, high)
        return (
            self._sequence(name, domain) if domain.levels and not is_word else self._single(domain)
        )

    def _single(self, domain: Domain) -> Value:
        draw = self._element_source(domain, None) if domain.levels else self._scalar_source(domain)
        taken = barred(domain.rule, self._values, None)
        value = self._dice.until(draw, lambda each: each not in taken)
        return draw() if value is None else value

    def _sequence(self, name: str, domain: Domain) -> Value:
        rule = domain.rule
        length = self._values.setdefault(length_key(name), 0)
        if rule.is_parent_array:
            return self._parents(domain, length)
        elements = self._elements(name, domain, length)
        value: Value = elements if domain.type.depth else "".join(elements)
        if rule.sum:
            value = with_sum(domain, value, self._values, self._rng)
        if rule.occurs or rule.some_of or rule.first or rule.last or rule.element_first:
            value = with_required_scalars(domain, value, self._rng)
        return arranged(rule, value)

    def _elements(self, name: str, domain: Domain, length: int) -> list[Value]:
        rule, dice = domain.rule, self._dice
        if rule.permutation:
            first = first_node(rule, [0])
            return self._rng.sample(range(first, first + length), length)
        varies = uses_index(rule.min, rule.max, *rule.differs_from, *(rule.element_length or ()))
        is_free = not (varies or rule.distinct_with or rule.differs_from)
        width = self._shared_width(name, domain, length)
        if is_free and not rule.distinct:
            if width is None or rule.one_of or rule.distinct_within:
                return dice.several(self._element_source(domain, width), length)
            cells = dice.several(self._scalar_source(domain), length * width)
            rows = (cells[row * width : (row + 1) * width] for row in range(length))
            if domain.levels == 2 and self._rng.random() < 0.7:
                return ["".join(row) if domain.base == "String" else row for row in rows]
            return dice.several(self._element_source(domain, width), length)
        is_plain = not (rule.one_of or rule.step) and domain.base in INTEGER_BITS
        if is_free and is_plain and domain.levels == 1:
            return dice.distinct_integers(*domain.span(self._values), length)
        return self._one_by_one(domain, length, width)

    def _one_by_one(self, domain: Domain, length: int, width: int | None) -> list[Value]:
        """For elements whose rules depend on their place or on each other. It may stop short."""
        rule, values = domain.rule, self._values
        companions = [values[name] for name in rule.distinct_with if name in values]
        elements: list[Value] = []
        seen: set[str] = set()

        def key(element: Value) -> str:
            beside = (
                []
                if rule.distinct
                else [each[len(elements) : len(elements) + 1] for each in companions]
            )
            return repr([element, beside])

        def is_allowed(element: Value) -> bool:
            is_repeat = (rule.distinct or bool(companions)) and key(element) in seen
            return not is_repeat and (isinstance(element, list) or element not in taken)

        taken = barred(rule, values, None)
        for index in range(length):
            if uses_index(*rule.differs_from):
                taken = barred(rule, values, index)
            element = self._dice.until(self._element_source(domain, width, index), is_allowed)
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
        if domain.base == "String" and domain.rule.one_of and domain.type.depth < 2:
            return lambda: self._rng.choice(domain.rule.one_of or ())
        scalar = self._scalar_source(domain, index)
        if domain.levels == 1:
            return scalar
        low, high = self._width_span(domain, index) if width is None else (width, width)

        def sequence(levels: int, length: int) -> Value:
            if levels > 1:  # no rule reaches this deep, so these stay short
                return [sequence(levels - 1, dice.length(0, 3)) for _ in range(length)]
            if domain.base == "String" and domain.rule.one_of:
                return self._rng.choice(domain.rule.one_of)
            cells = dice.several(scalar, length)
            if domain.rule.distinct_within:
                cells = list(dict.fromkeys(scalar() for _ in range(4 * length)))[:length]
            return "".join(cells) if domain.base == "String" else cells

        return lambda: sequence(domain.levels - 1, dice.length(low, min(high, max(low, 1000))))

    def _scalar_source(self, domain: Domain, index: int | None = None) -> Callable[[], Value]:
        rule, dice = domain.rule, self._dice
        if domain.base == "boolean":
            return lambda: self._rng.random() < 0.5
        if domain.is_text:
            limited = [scalar for scalar, _, most in rule.occurs if most < math.inf]
            alphabet = letters(rule, domain.alphabet, self._values) or domain.alphabet
            free = [each for each in alphabet if each not in limited] or alphabet
            if len(free) <= 6:  # these are kinds of cell rather than letters, and all matter
                return lambda: self._rng.choice(free)
            return lambda: dice.choice(free)
        low, high = domain.span(self._values, index)
        if rule.one_of:
            allowed = [each for each in rule.one_of if rule.max is None or each <= high]
            return lambda: self._rng.choice(allowed or rule.one_of or ())
        if domain.base == "double":
            return lambda: dice.real(low, high)
        if rule.step:
            return lambda: domain.nearest(dice.integer(low, high), low, high)
        return lambda: dice.integer(low, high)

    def _parents(self, domain: Domain, length: int) -> list[int]:
        first = first_node(domain.rule, [])
        labels = list(range(length))
        if domain.rule.tree == ANY_ORDER:
            self._rng.shuffle(labels)
        parents = [first - 1] * length
        for node, parent in enumerate(graphs.random_parents(self._rng, length), 1):
            parents[labels[node]] = first + labels[parent]
        return parents

    def _draw_edges(self, tails: str, heads: str) -> None:
        rng, values = self._rng, self._values
        tail, head = self._variables.domains[tails], self._variables.domains[heads]
        count = values.get(length_key(heads), 0)
        first = min((e.span(values)[0] for e in (tail, head) if e.rule.min is not None), default=1)
        last = first + count if head.rule.tree else max(e.span(values)[1] for e in (tail, head))
        nodes = range(first, last + 1)
        is_spanned = head.rule.tree or (head.rule.connected and last - first <= MOST_ELEMENTS)
        edges = graphs.random_graph(
            rng, nodes, count, graphs.random_tree(rng, nodes) if is_spanned else ()
        )
        rng.shuffle(edges)
        if heads in needs_of(tail.rule.min) or tails in needs_of(head.rule.max):
            edges = [(v, u) for u, v in edges]
        elif heads not in needs_of(tail.rule.max) and tails not in needs_of(head.rule.min):
            edges = [(v, u) if rng.random() < 0.5 else (u, v) for u, v in edges]
        values[tails], values[heads] = [u for u, _ in edges], [v for _, v in edges]
