"""What there is to learn from: the examples, and the words of the sentences that nothing checks.

A few small examples obey many rules by chance. So nothing is learned about a parameter whose
rules are complete, and where sentences say what is missing, their words choose the kinds of rule.
"""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from harness.inputs.bounds import combined
from harness.inputs.constraints import Constraint, Range
from harness.inputs.space import Args, InputSpace
from harness.inputs.variables import Values, Variables
from harness.inputs.violations import leaves, off_diagonal
from harness.model.types import INTEGER_BITS, Value

MOST_VARIABLES = 40  # pairs and triples of more would be slow, and would mostly agree by chance
_AFTER_A_NAME = r"(will|must|and|or|is|are|has|have|contains?|in|to|with|inclusive)\b"
_VAGUE = r"describ|above|statement|\bvalid\b|\blegal|specified|represent"


class Evidence:
    def __init__(self, space: InputSpace, examples: Sequence[Args]) -> None:
        self.space = space  # with what has been assumed so far
        self.assumed: dict[str, Constraint] = {}
        self._examples = examples
        self._owners = {name: name for name in space.names}
        self._incomplete = set(incomplete_parameters(space))
        self._sentences = _sentences_by_name(space)
        self.variables = Variables(space)
        self.rows = self._split_examples()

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

    def is_open(self, name: str) -> bool:
        """Whether a rule of any kind may be missing."""
        return not self.sentences(name) or self.says(_VAGUE, name)

    def suggests(self, words: str, name: str) -> bool:
        return self.is_open(name) or self.says(words, name)

    def is_part(self, name: str) -> bool:
        return self._owners[name] != name

    def are_kin(self, first: str, second: str) -> bool:
        """Whether they are one parameter, or parts of one."""
        return self._owners[first] == self._owners[second]

    def is_form(self, name: str) -> bool:
        """Whether the variable only tells which form a string has."""
        rule = self.space.constraints.get(name)
        return bool(rule and rule.shape)

    def holds_integers(self, name: str, levels: int) -> bool:
        domain = self.variables.domains[name]
        return domain.base in INTEGER_BITS and domain.levels == levels and not self.is_form(name)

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

    def leaves(self, name: str) -> list[Value]:
        """All its numbers or strings."""
        column = self.column(name)
        has_diagonal = self.rule(name).diagonal is not None
        return leaves(list(map(off_diagonal, column)) if has_diagonal else column)

    def _split_examples(self) -> list[Values]:
        for name, rule in self.space.constraints.items():
            if rule.shape:
                self._owners |= {part.name: name for part in rule.shape.parts}
        return [values for args in self._examples if (values := self.variables.split(args))]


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


def is_capped(ranges: "Iterable[Range | None]") -> bool:
    return any(each and each[1] != math.inf for each in ranges)


def _is_complete(variables: Variables, name: str) -> bool:
    domain = variables.domains[name]
    rule = domain.rule
    sized_levels = domain.levels - (domain.base == "String" and bool(rule.one_of))
    if sized_levels >= 1 and not is_capped(variables.length_ranges(name)):
        return False
    if sized_levels >= 2 and not (is_capped([rule.element_length]) or rule.is_square):
        return False
    if domain.base == "boolean" or rule.one_of or rule.permutation or rule.tree:
        return True
    if domain.is_text:
        return rule.alphabet is not None
    heads = variables.domains[variables.edge_lists.get(name, (name, name))[1]].rule
    return bool(heads.tree) or any(None not in (each.min, each.max) for each in (rule, heads))


def _sentences_by_name(space: InputSpace) -> dict[str, list[str]]:
    """A sentence that names no parameter goes on from those before it, or may be about any."""
    by_name: dict[str, list[str]] = {name: [] for name in space.names}
    subjects = set(incomplete_parameters(space))
    for sentence in space.unchecked_constraints:
        named = {name for name in space.names if _mention(name).search(sentence)}
        subjects |= named
        for name in named or subjects or space.names:
            by_name[name].append(sentence)
    return by_name


@cache
def _mention(name: str) -> re.Pattern[str]:
    if name in ("a", "A"):  # unless it is the article
        return re.compile(rf"(?<![\w']){name}(?![\w'])(?! (?!{_AFTER_A_NAME})[a-z])")
    if len(name) == 1:  # N beside a parameter n is usually the same thing
        return re.compile(rf"(?<![\w']){name}(?![\w'])", re.IGNORECASE)
    return re.compile(rf"\b{re.escape(name.removesuffix('s'))}s?\b", re.IGNORECASE)
