"""The ways to take nodes out of a tree or graph, or positions out of what an index points into."""

from collections.abc import Iterator
from itertools import product

from harness.inputs.expressions import needs_of
from harness.inputs.repair import like
from harness.inputs.variables import Values, Variables
from harness.model.types import INTEGER_BITS, Value

_MOST_NODES = 60
_MOST_GROUPS = 3  # of arrays; every way to cut one is tried with every way to cut the others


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
    groups = list(dict.fromkeys(map(tuple, variables.groups.values())))[:_MOST_GROUPS]
    for node in sorted(labels | {label + 1 for label in labels}, reverse=True)[:_MOST_NODES]:
        choices = [_rows_of(node, [values[e] for e in group if e in arrays]) for group in groups]
        for cuts in product(*choices):
            smaller = dict(values)
            for group, rows in zip(groups, cuts):
                smaller |= {name: _without(values[name], rows) for name in group}
            smaller |= {name: [n - (n >= node > 0) for n in smaller[name]] for name in arrays}
            yield smaller
            for count in _node_counts(variables, arrays):
                yield smaller | {count: values[count] - 1}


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
