"""The table of rules, which is the body of `Constraint`, and what is done with all of them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from harness.inputs.rules import arrangement, counts, elements, graphs, lengths, shapes
from harness.inputs.rules.bounds import Named, sorted_needs
from harness.inputs.rules.notation import Entry
from harness.inputs.rules.rule import Rule, Settings, Stage, Subject
from harness.inputs.values import levels_of, present
from harness.model.types import Type, Value


class Each(Rule["Constraint | None"]):
    """`each: {distinct: true}`: rules for every row of a grid, or every string of an array."""

    stage = Stage.ROWS

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) >= 2

    def read(self, entry: Entry) -> "Constraint":
        keys = [key for key in rules_for(entry.type) if RULES[key].may_be_in_each]
        fields = entry.node.fields(f"each element of {entry.name}", keys)
        entries = (Entry(node, key, entry.name, entry.types) for key, node in fields.items())
        return read_settings(entries)

    def spell(self, setting: "Constraint") -> str:
        return format_rule(setting)

    def merged(self, old: "Constraint", new: "Constraint") -> "Constraint":
        return combined(old, new)

    def violation(self, setting: "Constraint", subject: Subject) -> str | None:
        for element in present(subject.value):
            if fault := setting.violation(element, subject.input):
                return f"has an element that {fault}"
        return None


class Constraint:
    """The rules on one variable. It never changes.

    Each row below is a key of `constraints`, and they are printed in this order. On an instance
    it gives the rule's setting, or None, False or () where the variable lacks the rule.
    """

    length = lengths.Length()
    length_step = lengths.LengthStep()
    same_length_as = lengths.SameLengthAs()
    element_length = lengths.ElementLength()
    rectangular = lengths.Rectangular()
    symmetric = arrangement.Symmetric()
    distinct = arrangement.Distinct()
    distinct_except = arrangement.DistinctExcept()
    distinct_with = arrangement.DistinctWith()
    sorted = arrangement.Sorted()
    permutation = arrangement.Permutation()
    tree = graphs.Tree()
    graph = graphs.Graph()
    connected = graphs.Connected()
    balanced = arrangement.Balanced()
    min = elements.Min()
    max = elements.Max()
    step = elements.Step()
    alphabet = elements.Alphabet()
    alphabet_size = elements.AlphabetSize()
    one_of = elements.OneOf()
    among = elements.Among()
    differs_from = elements.DiffersFrom()
    avoids = elements.Avoids()
    diagonal = arrangement.Diagonal()
    sum = counts.Sum()
    total = counts.Total()
    occurs = counts.Occurs()
    some_of = counts.SomeOf()
    first = counts.First()
    last = counts.Last()
    each = Each()
    shape = shapes.ShapeRule()
    joined_shape = shapes.JoinedShape()
    columns = shapes.Columns()

    def __init__(self, **settings: Any) -> None:
        given = {key for key, setting in settings.items() if setting != RULES[key].absent}
        self.settings: Settings = {key: settings[key] for key in RULES if key in given}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Constraint) and self.settings == other.settings

    def __repr__(self) -> str:
        return f"Constraint(**{self.settings})"

    def replaced(self, **settings: Any) -> "Constraint":
        return Constraint(**{**self.settings, **settings})

    def has(self, key: str) -> bool:
        return key in self.settings

    def needs(self) -> list[str]:
        """The names and "len(name)" that must be drawn before this variable, in a fixed order."""
        every = [RULES[key].needs(setting) for key, setting in self.settings.items()]
        return [
            *sorted_needs(bound for needs in every for bound in needs.bounds),
            *(name for needs in every for name in needs.companions),
            *(name for needs in every for name in needs.sources),
        ]

    def violation(self, value: Value, input: Named) -> str | None:
        """Says which rule the value breaks first. It must be known to have its shape."""
        subject = Subject(value, self.settings, input)
        for rule, setting in self._checks:
            if fault := rule.violation(setting, subject):
                return fault
        return None

    @cached_property
    def _checks(self) -> list[tuple[Rule[Any], Any]]:
        rules = (RULES[key] for key in self.settings if RULES[key].stage is not Stage.SHAPE)
        in_order = sorted(rules, key=lambda rule: rule.stage.value)
        return [(rule, self.settings[rule.key]) for rule in in_order]

    @property
    def any_shape(self) -> shapes.Shape | None:
        """Its shape, by whichever of the three keys states it."""
        return self.shape or self.joined_shape or self.columns

    @property
    def is_parent_array(self) -> bool:
        return graphs.holds_parents(self.settings)

    @property
    def is_adjacency_matrix(self) -> bool:
        """Whether it must be a connected graph, with an edge wherever it is unlike its diagonal."""
        return self.symmetric and bool(self.tree or self.connected)

    @property
    def other_ends(self) -> str | None:
        return graphs.other_ends(self.settings)

    @property
    def is_square(self) -> bool:
        return self.symmetric or self.diagonal is not None


RULES: dict[str, Rule[Any]] = {
    key: row for key, row in vars(Constraint).items() if isinstance(row, Rule)
}


def rules_for(type: Type) -> list[str]:
    """The keys that make sense for a type."""
    return [key for key, rule in RULES.items() if rule.applies_to(type)]


def read_settings(entries: Iterable[Entry]) -> Constraint:
    return Constraint(**{entry.key: RULES[entry.key].read(entry) for entry in entries})


def format_rule(constraint: Constraint) -> str:
    spelled = (f"{key}: {RULES[key].spell(each)}" for key, each in constraint.settings.items())
    return "{" + ", ".join(spelled) + "}"


def combined(first: Constraint, second: Constraint) -> Constraint:
    """The rules of both. Where two settings cannot be joined, the second's is taken."""
    changes = {}
    for key, new in second.settings.items():
        old = getattr(first, key)
        changes[key] = new if old is None else RULES[key].merged(old, new)
    return first.replaced(**changes)
