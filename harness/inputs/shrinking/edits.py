"""The ways to make an input smaller. Each gives its candidates, the boldest first.

Changing one number at a time gets stuck where numbers depend on each other, so there are also
edits that lower equal values together, shift weight between elements, change two at once, and
take a node out of a tree or graph.
"""

import math
from collections.abc import Iterator
from itertools import combinations, islice, product

from harness.inputs.rules.expressions import needs_of
from harness.inputs.space import Args
from harness.inputs.values import like
from harness.inputs.variables import Domain, Values, Variables
from harness.model.types import INTEGER_BITS, Value, size_of

Address = tuple[int, ...]  # a variable's index, then an index for each array or string inside
Edit = dict[Address, Value]
_MOST_FOR_PAIRS = 40  # scalars; beyond that there are too many pairs to try
_LONG, _MOST_RUNS = 200, 12  # of a longer sequence, only so many runs of each width are cut
_MOST_NODES = 60
_MOST_GROUPS = 3  # of arrays; every way to cut one is tried with every way to cut the others


class Edits:
    def __init__(self, args: Args, variables: Variables) -> None:
        """`args` are the variables' values, in order."""
        self._args = args
        self._variables = variables
        self._domains = list(variables.domains.values())
        self._places = {name: (index,) for index, name in enumerate(variables.domains)}

    def _simpler(self, place: Address, value: Value) -> list[Value]:
        return _simpler_values(value, self._domains[place[0]])

    def _tied_groups(self) -> list[Edit]:
        """The sets of sequences that a rule gives one length."""
        groups = self._variables.distinct_groups
        places = ([self._places[name] for name in group] for group in groups)
        return [{place: self._args[place[0]] for place in group} for group in places]

    def _numbers(self) -> list[tuple[Address, Value]]:
        return [each for each in _scalars(self._args) if type(each[1]) in (int, float)]

    def cuts(self) -> Iterator[Edit]:
        """Cuts halves out of every sequence, then quarters, and so on."""
        groups = list(self._groups_to_cut())
        longest = max((length for length, _ in groups), default=0)
        for shift in range(longest.bit_length()):
            for length, group in groups:
                width = length >> shift
                # A number that equals the length may be a count, though no rule says so.
                counts = [(i,) for i, e in enumerate(self._args) if type(e) is int and e == length]
                starts = range(length - width, -1, -width) if width else range(0)
                for start in starts[:_MOST_RUNS] if length > _LONG else starts:
                    cut = {p: s[:start] + s[start + width :] for p, s in group.items()}
                    yield cut
                    if counts:
                        yield cut | dict.fromkeys(counts, length - width)

    def _groups_to_cut(self) -> Iterator[tuple[int, Edit]]:
        """Sequences of one length may have to stay so: they come together, and then alone."""
        by_length: dict[int, Edit] = {}
        for place, sequence in _sequences(self._args):
            by_length.setdefault(len(sequence), {})[place] = sequence
        has_many_rows = sum(map(len, by_length.values())) > _LONG  # to cut out, before any is cut
        for length, alike in sorted(by_length.items(), reverse=True):
            levels = [{p: s for p, s in alike.items() if len(p) == depth} for depth in (1, 2)]
            tied = [group for group in self._tied_groups() if group.keys() <= alike.keys()]
            yield from ((length, group) for group in levels + tied if len(group) > 1)
            alone = alike.keys() - {place for group in tied if len(group) > 1 for place in group}
            alone = {place for place in alone if len(place) == 1 or not has_many_rows}
            yield from ((length, {place: alike[place]}) for place in alike if place in alone)

    def crosses(self) -> Iterator[Edit]:
        """Cuts the same rows and columns from a square, and those elements from its companions."""
        for group in self._tied_groups():
            length = len(next(iter(group.values())))
            squares = [place for place, value in group.items() if _is_square(value)]
            for width in _halvings(length) if squares else ():
                for start in range(length - width, -1, -width):
                    cut = {p: s[:start] + s[start + width :] for p, s in group.items()}
                    yield cut | {
                        place: [row[:start] + row[start + width :] for row in cut[place]]
                        for place in squares
                    }

    def simplest_runs(self) -> Iterator[Edit]:
        """Gives a long variable its simplest value, then each half, quarter and eighth."""
        for index, domain in enumerate(self._domains):
            places = [place for place, _ in _scalars(self._args[index], (index,))]
            for width in _halvings(len(places))[:4] if len(places) > _LONG else ():
                for start in range(0, len(places), width):
                    yield dict.fromkeys(places[start : start + width], domain.simplest)

    def choices(self) -> Iterator[Edit]:
        """Replaces a word with an earlier one of those that it must be."""
        for place, value in _sequences(self._args):
            words = self._domains[place[0]].rule.one_of or ()
            if isinstance(value, str):
                yield from ({place: word} for word in words[:8] if word != value)

    def equal_values(self) -> Iterator[Edit]:
        """Lowers all the copies of a value together: [719, 5, 719] becomes [0, 5, 0]."""
        places_of: dict[tuple[type, Value], list[Address]] = {}
        for place, value in _scalars(self._args):
            places_of.setdefault((type(value), value), []).append(place)
        for (_, value), places in places_of.items():
            if len(places) > 1:
                for simpler in self._simpler(places[0], value):
                    yield dict.fromkeys(places, simpler)

    def all_at_once(self) -> Iterator[Edit]:
        """Keeps differences or ratios: [700, 703] becomes [0, 3], and [300, 900] [1, 3]."""
        integers = [each for each in self._numbers() if type(each[1]) is int and each[1]]
        by_argument = ([e for e in integers if e[0][0] == i] for i in range(len(self._args)))
        for group in (integers, *by_argument):
            if len(group) > 1:
                for divisor in {max(2, math.gcd(*(value for _, value in group))), 2}:
                    yield {place: value // divisor for place, value in group}
                for step in _halvings(min(abs(value) for _, value in group)):
                    yield {place: _towards_zero(value, step) for place, value in group}

    def single_values(self) -> Iterator[Edit]:
        for place, value in _scalars(self._args):
            for simpler in self._simpler(place, value):
                yield {place: simpler}

    def merges(self) -> Iterator[Edit]:
        """Pours each number into the first with room, which keeps the sum: [30, 45] to [75, 0]."""
        with_room: dict[int, tuple[Address, Value]] = {}
        for source, value in self._numbers():
            domain = self._domains[source[0]]
            if source[0] in with_room:
                to, held = with_room[source[0]]
                total = min(max(held + value - domain.simplest, domain.low), domain.high)
                yield {to: total, source: value - (total - held)}
            elif value != domain.high and (value != domain.low or value >= 0):
                with_room[source[0]] = source, value

    def transfers(self) -> Iterator[Edit]:
        """Moves weight to an earlier element, which keeps a sum and may free the later one."""
        for (to, held), (source, value) in combinations(self._numbers()[:_MOST_FOR_PAIRS], 2):
            if to[0] == source[0]:
                yield {to: value, source: held}
                for simpler in self._simpler(source, value):
                    yield {to: held + value - simpler, source: simpler}

    def two_at_once(self) -> Iterator[Edit]:
        """Lowers two numbers by one step, or lowers one while an element is cut out."""
        integers = [each for each in self._numbers() if type(each[1]) is int and each[1]]
        for (first, a), (second, b) in combinations(integers[:_MOST_FOR_PAIRS], 2):
            for step in _halvings(min(abs(a), abs(b))):
                yield {first: _towards_zero(a, step), second: _towards_zero(b, step)}
        # Dropping an element can shift what the others mean, and so what a number must be.
        for place, number in integers:
            if len(place) == 1:
                for cut in islice(self.cuts(), 2 * _MOST_FOR_PAIRS):
                    for step in range(1, min(abs(number), 6) + 1):
                        yield cut | {place: _towards_zero(number, step)}


def weight(args: Args, domains: list[Domain]) -> tuple[int, float, list[float]]:
    """Orders inputs: shorter, then nearer to the simplest, then with the weight in front."""
    distances = [_distance(value, domains[place[0]]) for place, value in _scalars(args)]
    return size_of(args), sum(distances), distances[::-1]


def _halvings(number: int) -> list[int]:
    return [number >> shift for shift in range(number.bit_length())]


def _is_square(value: Value) -> bool:
    return isinstance(value, list) and all(
        isinstance(row, list | str) and len(row) == len(value) for row in value
    )


def _towards_zero(number: int, step: int) -> int:
    return number - step if number > 0 else number + step


def _simpler_values(value: Value, domain: Domain) -> list[Value]:
    """The boldest step first."""
    simplest = domain.simplest
    if value == simplest:
        return []
    if isinstance(value, str):
        return list(domain.alphabet.partition(value)[0][:4])
    if domain.rule.one_of:
        return sorted(domain.rule.one_of, key=abs)[:8]
    if isinstance(value, bool) or not math.isfinite(value):
        return [simplest]
    if isinstance(value, float):
        halves = [float(math.trunc(value / 2)), float(math.trunc(value)) - math.copysign(1, value)]
        return [simplest, *halves, *(round(value, digits) for digits in (0, 1, 2, 3, 6))]
    sign = 1 if value > simplest else -1
    nearer = [value - sign * step for step in _halvings(abs(value - simplest))]
    return [*nearer, -value] if value < 0 else nearer


def _distance(value: Value, domain: Domain) -> float:
    if isinstance(value, str):
        return len(domain.alphabet.partition(value)[0])
    if not math.isfinite(value):
        return math.inf
    distance: float = 2 * abs(value - domain.simplest)
    if value < 0:  # so that 3 is simpler than -3
        distance += 1
    return distance + len(repr(value)) if isinstance(value, float) else distance


def _sequences(value: Value, place: Address = ()) -> Iterator[tuple[Address, Value]]:
    if isinstance(value, list | str):
        yield place, value
    if isinstance(value, list | tuple):
        for index, element in enumerate(value):
            yield from _sequences(element, (*place, index))


def _scalars(value: Value, place: Address = ()) -> Iterator[tuple[Address, Value]]:
    if isinstance(value, str):
        yield from (((*place, index), letter) for index, letter in enumerate(value))
    elif isinstance(value, list | tuple):
        for index, element in enumerate(value):
            yield from _scalars(element, (*place, index))
    else:
        yield place, value


def edited(value: Value, edit: Edit) -> Value:
    if () in edit:
        return edit[()]
    inside: dict[int, Edit] = {}
    for place, new in edit.items():
        inside.setdefault(place[0], {})[place[1:]] = new
    elements = list(value)
    for index, deeper in inside.items():
        elements[index] = edited(elements[index], deeper)
    return "".join(elements) if isinstance(value, str) else type(value)(elements)


def without_unused_nodes(variables: Variables, values: Values) -> Iterator[Values]:
    """Keeps only the nodes that are named, and numbers them from the first."""
    arrays = _label_arrays(variables)
    labels = sorted({label for name in arrays for label in values[name]})
    counts = _node_counts(variables, arrays)
    if not labels or not counts:
        return
    first = min(variables.domains[name].low for name in arrays)
    numbers = {label: number for number, label in enumerate(labels, first)}
    changed = {name: [numbers[label] for label in values[name]] for name in arrays}
    for name in variables.groups.keys() - changed.keys():
        if any(len(values[name]) == values[count] for count in counts):  # a row for each node
            rows = enumerate(values[name], first)
            changed[name] = like(values[name], (row for node, row in rows if node in numbers))
    yield values | changed | dict.fromkeys(counts, len(labels))


def without_one_node(variables: Variables, values: Values) -> Iterator[Values]:
    """Takes a node out, with the rows that may be its own, and numbers the later ones down."""
    arrays = _label_arrays(variables)
    labels = {label for name in arrays for label in values[name]}
    groups = variables.distinct_groups[:_MOST_GROUPS]
    for node in sorted(labels | {label + 1 for label in labels}, reverse=True)[:_MOST_NODES]:
        choices = [_rows_of(node, [values[e] for e in group if e in arrays]) for group in groups]
        for cuts in product(*choices):
            smaller = dict(values)
            for group, rows in zip(groups, cuts):
                smaller |= {name: _without(values[name], rows) for name in group}
            smaller |= {name: _renumbered(smaller[name], node) for name in arrays}
            yield smaller
            for count in _node_counts(variables, arrays):
                yield smaller | {count: values[count] - 1}


def _renumbered(labels: list[int], removed: int) -> list[int]:
    """Closes the gap that a node leaves: without node 2, [1, 3, 4] becomes [1, 2, 3]."""
    if removed <= 0:  # no label may become negative, as -1 marks a root
        return labels
    return [label - 1 if label >= removed else label for label in labels]


def _label_arrays(variables: Variables) -> list[str]:
    """The arrays whose numbers may stand for nodes or positions."""
    return [
        name
        for name, domain in variables.domains.items()
        if domain.base in INTEGER_BITS and domain.levels == 1
        if domain.rule.tree or name in variables.edge_lists or needs_of(domain.rule.max)
    ]


def _node_counts(variables: Variables, arrays: list[str]) -> list[str]:
    needs = {need for name in arrays for need in needs_of(variables.domains[name].rule.max)}
    return [name for name, each in variables.domains.items() if name in needs and not each.levels]


def _rows_of(node: int, columns: list[list[int]]) -> list[set[int]]:
    """The rows that may belong to a node: the edges that name it, or the row at its number."""
    naming = {row for column in columns for row, label in enumerate(column) if label == node}
    return [naming, *({row} for row in (node - 1, node, node - 2) if row >= 0)]


def _without(sequence: Value, rows: set[int]) -> Value:
    return like(sequence, (element for row, element in enumerate(sequence) if row not in rows))
