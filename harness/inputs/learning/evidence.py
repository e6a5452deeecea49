"""What there is to learn from: the examples, and the words of the sentences that nothing checks.

A few small examples obey many rules by chance. So nothing is learned about a parameter whose
rules are complete, and where sentences say what is missing, their words choose the kinds of rule.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from harness.inputs.bounds import combined, is_capped
from harness.inputs.constraints import Constraint
from harness.inputs.space import Args, InputSpace
from harness.inputs.variables import Values, Variables
from harness.inputs.violations import leaves, off_diagonal, violation
from harness.model.types import INTEGER_BITS, Value

MOST_VARIABLES = 40  # pairs and triples of more would be slow, and would mostly agree by chance
_AFTER_A_NAME = r"(will|must|and|or|is|are|has|have|contains?|in|to|with|inclusive)\b"
_VAGUE = r"describ|above|statement|\bvalid\b|\blegal|specified|represent"


class Evidence:
    def __init__(self, space: InputSpace, examples: Sequence[Args]) -> None:
        self.space = space  # with what has been assumed so far
        self.assumed: dict[str, Constraint] = {}
        self.examples = [dict(zip(space.names, args)) for args in examples]
        self._owners = {name: name for name in space.names}
        self._incomplete = set(incomplete_parameters(space))
        self._sentences = _sentences_by_name(space)
        self._nameless = [e for e in space.unchecked_constraints if not names_in(e, space)]
        self._is_sketch = _states_no_bounds(space)
        self.variables = Variables(space)
        self.rows = self._split_examples()  # the same examples, by variable

    def assume(self, name: str, **rules: Any) -> None:
        rule = Constraint(**rules)
        self.assumed[name] = combined(self.assumed.get(name, Constraint()), rule)
        constraints = dict(self.space.constraints)
        constraints[name] = combined(constraints.get(name, Constraint()), rule)
        self.space = replace(self.space, constraints=constraints)
        self.variables = Variables(self.space)
        if rule.shape:
            self.rows = self._split_examples()
            self._incomplete |= {part.name for part in rule.shape.parts}

    def assume_if_obeyed(self, name: str, **rules: Any) -> bool:
        """Assumes these rules if no example breaks them, and says whether it did."""
        trial = {name: Constraint(**rules)}
        if any(violation(trial, row | args) for row, args in zip(self.rows, self.examples)):
            return False
        self.assume(name, **rules)
        return True

    def rule(self, name: str) -> Constraint:
        return self.variables.domains[name].rule

    def in_doubt(self) -> list[str]:
        """The variables that may have rules beyond those stated."""
        return [
            name
            for name in self.variables.domains
            if (self.sentences(name) or self._owners[name] in self._incomplete)
            and self.column(name)
        ]

    def sentences(self, *names: str) -> list[str]:
        """Those that may speak of all these variables."""
        first, *others = (self._sentences[self._owners[name]] for name in names)
        return [sentence for sentence in first if all(sentence in each for each in others)]

    def says(self, words: str, *names: str) -> bool:
        """Whether a sentence about these variables has such words, other than as its subject."""
        owner = self._owners[names[0]]
        texts = self.sentences(*names)
        if len(owner) > 2:  # a name such as "numbers" or "tree" hints at no rule
            texts = [_mention(owner).sub("_", text, count=1) for text in texts]
        return any(re.search(words, text, re.IGNORECASE) for text in texts)

    def says_loosely(self, words: str, *names: str) -> bool:
        """The same, or a sentence that names no variable has them."""
        is_said = any(re.search(words, each, re.IGNORECASE) for each in self._nameless)
        return is_said or self.says(words, *names)

    def is_undescribed(self, name: str) -> bool:
        """Whether the sentences cannot be taken to list all of its missing rules."""
        return self._is_sketch or not self.sentences(name)

    def is_open(self, name: str) -> bool:
        """Whether a rule of any kind may be missing."""
        return self.is_undescribed(name) or self.says(_VAGUE, name)

    def suggests(self, words: str, name: str) -> bool:
        return self.is_open(name) or self.says(words, name)

    def is_part(self, name: str) -> bool:
        return self._owners[name] != name

    def are_kin(self, first: str, second: str) -> bool:
        """Whether they are one parameter, or parts of one."""
        return self._owners[first] == self._owners[second]

    def is_column(self, name: str) -> bool:
        """Whether it is a part of a table of integers."""
        shape = self.space.constraints.get(self._owners[name], Constraint()).shape
        return bool(shape and shape.is_table and self.is_part(name))

    def is_form(self, name: str) -> bool:
        """Whether the variable only tells which form a string has."""
        rule = self.space.constraints.get(name)
        return bool(rule and rule.shape)

    def holds_integers(self, name: str, levels: int) -> bool:
        domain = self.variables.domains[name]
        return domain.base in INTEGER_BITS and domain.levels == levels and not self.is_form(name)

    def holds_labels(self, name: str) -> bool:
        """Whether it is a permutation, a tree or part of a graph, and so needs no other bound."""
        rule = self.rule(name)
        return name in self.variables.edge_lists or rule.is_parent_array or rule.permutation

    def column(self, name: str) -> list[Value]:
        """The variable's value in each example that has one."""
        return [row[name] for row in self.rows if row[name] is not None]

    def is_whole(self, name: str) -> bool:
        """Whether it has a value in every example, and in each of its elements."""
        values = (row[name] for row in self.rows)
        return not any(e is None or (isinstance(e, list) and None in e) for e in values)

    def only_counts_up(self, name: str) -> bool:
        """Whether it is always 1, 2, 3 and so on, which shows only how examples get written."""
        column = self.column(name)
        return self.is_open(name) and any(
            all(value == list(range(first, first + len(value))) for value in column)
            for first in (0, 1)
        )

    def is_flag(self, name: str) -> bool:
        """Whether it keeps to so few numbers that they are likely to be codes, such as 0 and 1."""
        seen = self.leaves(name)
        span = max(seen, default=0) - min(seen, default=0) + 1
        return set(seen) == {0, 1} or (1 < span <= 10 and len(seen) >= 4 * span)

    def leaves(self, name: str) -> list[Value]:
        """All its numbers or strings."""
        column = self.column(name)
        has_diagonal = self.rule(name).diagonal is not None
        return leaves(list(map(off_diagonal, column)) if has_diagonal else column)

    def _split_examples(self) -> list[Values]:
        for name, rule in self.space.constraints.items():
            if rule.shape:
                self._owners |= {part.name: name for part in rule.shape.parts}
        return [self.variables.split(tuple(each.values())) or {} for each in self.examples]


def incomplete_parameters(space: InputSpace) -> list[str]:
    """Those that lack a bound, a length or an alphabet."""
    variables = Variables(space)
    owners = {
        part.name: name
        for name, rule in space.constraints.items()
        for part in (rule.shape.parts if rule.shape else ())
    }
    lacking = {owners.get(e, e) for e in variables.domains if not _is_complete(variables, e)}
    return [name for name in space.names if name in lacking]


def sized_levels(variables: Variables, name: str) -> int:
    """How many lengths it has. A string that is chosen whole has none of its own."""
    domain = variables.domains[name]
    source = variables.domains.get(domain.rule.among or "")
    is_chosen = domain.rule.one_of or (source and source.type.depth)
    return domain.levels - (domain.base == "String" and bool(is_chosen))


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


def _states_no_bounds(space: InputSpace) -> bool:
    """Whether its sentences are only notes, which may leave any rule unsaid."""
    rules = space.constraints.values()
    bounds = [end for e in rules for end in (e.max, *(e.length or ())[1:])]
    has_bound = any(isinstance(e, int | float) and math.isfinite(e) for e in bounds)
    text = " ".join(space.unchecked_constraints)
    return not (has_bound or re.search(r"between \S+ and \d[\d,]", text))


def _sentences_by_name(space: InputSpace) -> dict[str, list[str]]:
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
    return {name for name in space.names if _mention(name).search(sentence)}


@cache
def _mention(name: str) -> re.Pattern[str]:
    if name in ("a", "A"):  # unless it is the article
        return re.compile(rf"(?<![\w']){name}(?![\w'])(?! (?!{_AFTER_A_NAME})[a-z])")
    if len(name) == 1:  # N beside a parameter n is usually the same thing
        return re.compile(rf"(?<![\w']){name}(?![\w'])", re.IGNORECASE)
    return re.compile(rf"\b{re.escape(name.removesuffix('s'))}s?\b", re.IGNORECASE)
