"""What there is to learn from: the examples, and the hints of the sentences that nothing checks.

A few small examples obey many rules by chance. So nothing is learned about a parameter whose
rules are complete, and where sentences say what is missing, their topics choose the kinds of rule.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from harness.inputs.learning.gaps import incomplete_parameters, states_no_bounds
from harness.inputs.rules.bounds import exact_terms
from harness.inputs.rules.constraints import violation
from harness.inputs.rules.expressions import Expression, element_of, length_of
from harness.inputs.rules.table import Constraint, combined
from harness.inputs.sentences.hints import Hints, Topic
from harness.inputs.sentences.reader import names_of, read
from harness.inputs.space import Args, InputSpace
from harness.inputs.values import leaves, off_diagonal
from harness.inputs.variables import Values, Variables
from harness.model.types import INTEGER_BITS, Value

MOST_VARIABLES = 40  # pairs and triples of more would be slow, and would mostly agree by chance


class Evidence:
    def __init__(self, space: InputSpace, examples: Sequence[Args]) -> None:
        self.space = space  # with what has been assumed so far
        self.assumed: dict[str, Constraint] = {}
        self.examples = [dict(zip(space.names, args)) for args in examples]
        self._owners = {name: name for name in space.names}
        names = names_of(space.parameters, space.unchecked_constraints)
        self.hints = {each: read(each, names).hints for each in space.unchecked_constraints}
        self._is_sketch = states_no_bounds(space) and not any(e.highs for e in self.hints.values())
        # Most of a statement's prose restricts nothing.
        self.has_statement = bool(space.statement or space.read)
        self.variables = Variables(space)
        self._sort_sentences()
        self.rows = self._split_examples()  # the same examples, by variable

    def assume(self, name: str, **rules: Any) -> None:
        if name in self.space.settled:
            return
        rule = Constraint(**rules)
        self.assumed[name] = combined(self.assumed.get(name, Constraint()), rule)
        constraints = dict(self.space.constraints)
        constraints[name] = combined(constraints.get(name, Constraint()), rule)
        self.space = replace(self.space, constraints=constraints)
        self.variables = Variables(self.space)
        if rule.any_shape:
            self.rows = self._split_examples()
            self._incomplete |= {part.name for part in rule.any_shape.parts}

    def assume_if_obeyed(self, name: str, **rules: Any) -> bool:
        """Assumes these rules if no example breaks them, and says whether it did."""
        trial = {name: Constraint(**rules)}
        if any(violation(trial, row | args) for row, args in zip(self.rows, self.examples)):
            return False
        self.assume(name, **rules)
        return True

    def settle(self, sentence: str) -> None:
        """Sets aside a sentence that the assumed rules say in full."""
        del self.hints[sentence]
        self._sort_sentences()

    def rule(self, name: str) -> Constraint:
        return self.variables.domains[name].rule

    def in_doubt(self) -> list[str]:
        """The variables that may have rules beyond those stated."""
        return [
            name
            for name in self.variables.domains
            if (self.sentences(name) or self._owners[name] in self._incomplete)
            and self.column(name)
            and name not in self.space.settled
        ]

    def is_read(self, name: str) -> bool:
        """Whether a statement gave all the variable's bounds, which no guess may then narrow."""
        return name in self.space.read and name not in self._incomplete

    def unread(self) -> list[str]:
        """The variables that may have bounds beyond those stated."""
        return [name for name in self.in_doubt() if not self.is_read(name)]

    def sentences(self, *names: str) -> list[Hints]:
        """The hints of the unchecked sentences that may speak of all these variables."""
        first, *others = (self._sentences[self._owners[name]] for name in names)
        return [sentence for sentence in first if all(sentence in each for each in others)]

    def on(self, topic: Topic, *names: str) -> list[Hints]:
        """Those of the sentences about these variables that have this topic."""
        return [each for each in self.sentences(*names) if topic in each.topics]

    def says(self, topic: Topic, *names: str) -> bool:
        return bool(self.on(topic, *names))

    def says_loosely(self, topic: Topic, *names: str) -> bool:
        """Whether a sentence has this topic, and is about these variables or names none."""
        is_said = any(topic in each.topics and not each.names for each in self.hints.values())
        return is_said or self.says(topic, *names)

    def is_undescribed(self, name: str) -> bool:
        """Whether no sentence speaks of the variable, or the sentences are only notes."""
        return not self.is_read(name) and (self._is_sketch or not self.sentences(name))

    def may_have_any_rule(self, name: str) -> bool:
        """Whether the variable is undescribed, or only vaguely, as in "g will be a valid maze"."""
        if any(each.denied for each in self.sentences(name)):
            return False  # its writer has thought of its rules, and would have named any
        return self.is_undescribed(name) or (
            self.says(Topic.VAGUE, name) and not self.has_statement
        )

    def suggests(self, topic: Topic, name: str) -> bool:
        """Whether a rule on this topic is said, or at least not ruled out, for the variable."""
        return self.may_have_any_rule(name) or self.says(topic, name)

    def is_part(self, name: str) -> bool:
        """Whether the variable is a part of a parameter's shape, as h is of "{h}:{m}"."""
        return self._owners[name] != name

    def share_a_parameter(self, first: str, second: str) -> bool:
        """Whether two variables are one parameter, or parts of one."""
        return self._owners[first] == self._owners[second]

    def is_column(self, name: str) -> bool:
        """Whether it is a part of a table of integers."""
        shape = self.space.constraints.get(self._owners[name], Constraint()).any_shape
        return bool(shape and shape.is_table and self.is_part(name))

    def is_form_number(self, name: str) -> bool:
        """Whether the variable has a shape, and so only holds the number of a string's form."""
        rule = self.space.constraints.get(name)
        return bool(rule and rule.any_shape)

    def is_record_list(self, name: str) -> bool:
        """Whether the variable is a string of records, such as "1 2,2 3".

        Its length is then the number of its records, and not of its characters.
        """
        shape = self.space.constraints.get(name, Constraint()).any_shape
        return bool(shape and shape.separator)

    def holds_integers(self, name: str, levels: int) -> bool:
        domain = self.variables.domains[name]
        return (
            domain.base in INTEGER_BITS
            and domain.levels == levels
            and not self.is_form_number(name)
        )

    def holds_labels(self, name: str) -> bool:
        """Whether it is a permutation, a tree or part of a graph, and so needs no other bound."""
        rule = self.rule(name)
        return name in self.variables.edge_lists or rule.is_parent_array or rule.permutation

    def column(self, name: str) -> list[Value]:
        """The variable's value in each example that has one."""
        return [row[name] for row in self.rows if row[name] is not None]

    def is_never_missing(self, name: str) -> bool:
        """Whether the variable has a value in every example, and in each of its elements."""
        values = (row[name] for row in self.rows)
        return not any(e is None or (isinstance(e, list) and None in e) for e in values)

    def telling_values(self, name: str) -> list[Value]:
        """Its values, less any such as 1 2 3, which show only how examples get typed."""
        column = self.column(name)
        if not (
            self.may_have_any_rule(name)
            and self.holds_integers(name, 1)
            and self.is_never_missing(name)
        ):
            return column
        steps = ({later - earlier for earlier, later in pairwise(value)} for value in column)
        return [value for value, each in zip(column, steps) if len(value) < 3 or len(each) > 1]

    def only_counts_up(self, name: str) -> bool:
        """Whether each of the array's values with three or more elements is like 1 2 3."""
        telling = self.telling_values(name)
        return len(telling) < len(self.column(name)) and all(len(each) < 3 for each in telling)

    def is_binary(self, name: str) -> bool:
        """Whether the variable holds only 0 and 1, and enough of them, as in [0, 1, 1, 0, 1, 0]."""
        return set(seen := self.leaves(name)) == {0, 1} and len(seen) > 5

    def leaves(self, name: str) -> list[Value]:
        """All the variable's numbers or strings, in all the examples."""
        column = self.column(name)
        has_diagonal = self.rule(name).diagonal is not None
        return leaves(list(map(off_diagonal, column)) if has_diagonal else column)

    def _sort_sentences(self) -> None:
        """A sentence that names no parameter goes on from those before it, or may be about any."""
        space = self.space
        self._incomplete = set(incomplete_parameters(space))
        self._sentences: dict[str, list[Hints]] = {name: [] for name in space.names}
        subjects = set(self._incomplete)
        for hints in self.hints.values():
            # In a statement, "n lines" is about the lines.
            named = hints.names - self.variables.counts if self.has_statement else hints.names
            named = named & set(space.names)  # and no column that two tables both claim
            subjects |= named
            is_about_parts = Topic.PLACEHOLDER in hints.topics
            for name in (subjects if is_about_parts else named) or subjects or space.names:
                self._sentences[name].append(hints)

    def _split_examples(self) -> list[Values]:
        for name, rule in self.space.constraints.items():
            if rule.any_shape:
                self._owners |= {part.name: name for part in rule.any_shape.parts}
        return [self.variables.split(tuple(each.values())) or {} for each in self.examples]


@dataclass(frozen=True)
class Quantity:
    """A scalar, a length, or the width of a grid."""

    name: str
    key: str  # the rule that would bound it
    expression: Expression
    seen: tuple[int, ...]

    @property
    def is_scalar(self) -> bool:
        return self.key == "max"


def quantities_of(evidence: Evidence, derived: bool = False) -> list[Quantity]:
    """The integers, lengths and widths. A length that a rule fixes comes only if `derived`."""
    scalars, sizes = [], []
    for name, domain in list(evidence.variables.domains.items())[:MOST_VARIABLES]:
        column, rule = evidence.column(name), domain.rule
        if len(column) < len(evidence.rows) or evidence.is_record_list(name):
            continue
        if evidence.holds_integers(name, 0) and not exact_terms((rule.min, rule.max)):
            scalars.append(Quantity(name, "max", Expression(name), tuple(column)))
        if domain.levels and (derived or not (rule.same_length_as or exact_terms(rule.length))):
            sizes.append(Quantity(name, "length", length_of(name), tuple(map(len, column))))
        has_width = rule.rectangular and not (rule.is_square or exact_terms(rule.element_length))
        if has_width and all(column) and evidence.is_never_missing(name):
            width = Expression("len", (element_of(name, 0),))
            sizes.append(Quantity(name, "element_length", width, tuple(len(e[0]) for e in column)))
    return scalars + sizes
