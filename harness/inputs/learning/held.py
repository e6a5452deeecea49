"""Finds the variables under a rule that no constraint can express, such as "no two overlap".

A new value of one would most likely be illegal, so they keep to the values of the examples. Those
may still be rearranged, if the rule's words show that this would keep it.
"""

import re
from dataclasses import replace

from harness.inputs.learning import hints
from harness.inputs.learning.evidence import Evidence
from harness.inputs.learning.gaps import mention_of, names_in
from harness.inputs.learning.structure import order_count
from harness.inputs.rules.bounds import exact_terms
from harness.inputs.rules.expressions import INDEX, needs_of
from harness.inputs.space import InputSpace

_MANY_ORDERS = 100
_GEOMETRY = (
    r"overlap|intersect|touch|convex|col+inear|polygon|parallel|(same|straight) line|planar"
    r"|self-cross|triangle inequality"
)
_NUMBER_THEORY = r"prime\b|power of|divisible|divisor of|\bgcd|greatest common|perfect square"
_SOLVABILITY = (
    r"(will|always|must) (always )?(exist|be possible)|there (will )?exists?"
    r"|it (will be|is) possible|at least one (valid|solution|way|path)|uniquely|be enough"
    r"|unique (solution|answer)|constitute|consistent"
    r"|a valid (?!single|list|date|time|int|num|ind|pos|cell)"
    r"|well-formed|balanced|correctly|acyclic|no cycles?|same number of ('|distinct)"
    r"|^if (?!the (answer|return)|\w+ (contains|has) (exactly )?\w el)"
)
_FORMAT_WORDS = (
    r"format|(of|in|have) the form|followed by|(begin|start)s? with (either )?\"|separated"
    r"|delimited|as defined|surrounded by|(prefix|suffix|substring) of"
)
_CONNECTIVITY = r"\btree\b|connected|reachable|\bcycle"
_CONDITION = r"\bif and only if|, if .*, then|only be .* if "
_ODD_LENGTH = (
    r"(contain|have|has)s? (exactly )?(\w+[*^(][^,]*|[\d, ]+ or \d+) (elements|characters)"
)
_PLACES = (
    r"first|last|\border|consecutive|adjacent|polygon|convex|concaten|sequence|progression|path"
    r"|\brows?\b|column|corner|\[\d|elements? \d|\b[ij] ?[<>+-](?!th)"
    r"|possible|valid [^i]|consistent"
)
_LETTERS_IN_ANY_ORDER = r"same number of|times|occur|appear|\bith|i-th"
_PROHIBITION = r"^(no|each|every|all|for|if|in each)\b|\bno\b|not overlap|never|only if|between"
_REQUIREMENT = r"exist|(at least|exactly) once|\bsum\b|total|there will be (?!no|at most)"
_ABOUT_THE_ANSWER = r"answer|return|result|precision|within \S*\d|\de-\d"
_HOW_OFTEN = r"once|times|occurrence|(at least|at most|exactly) (one|two)"
# The words that a sentence may have, and the rules that could then be what it means.
_RULES_FOR_WORDS = {
    r".": ("shape", "joined_shape", "columns", "among"),  # whatever its words
    rf"{hints.ORDER_WORDS}|between|\bsum|total|positive|zero|\beven|\bodd|multiple|[<>*+]": (
        *("min", "max", "step", "sum", "differs_from", "alphabet_size"),
        *("length", "length_step", "element_length"),
    ),
    r"elem\w+s|characters|number of|length|size|\blong": (
        *("length", "length_step", "same_length_as", "element_length", "rectangular"),
    ),
    rf"{hints.DISTINCT_WORDS}|{hints.DIFFER_WORDS}|\b0\b|both": (
        *("distinct", "distinct_except", "distinct_with", "differs_from", "avoids"),
        *("permutation", "each", "graph", "tree"),
    ),
    rf"{hints.SORTED_WORDS}|than|[<>]": ("sorted", "each"),
    hints.MATRIX_WORDS: ("symmetric", "diagonal"),
    rf"{hints.GRAPH_WORDS}|\[i\]|-1": ("tree", "graph", "connected"),
    rf"{hints.COUNT_WORDS}|['\"]": ("occurs", "some_of", "each", "sum", "permutation"),
    r"first|last|start|begin|\bend|leading|\[|element 0": ("first", "last", "each"),
    rf"^(?!.*({_HOW_OFTEN})).*(char|letter|digit|['\"]|one of|either)": ("alphabet", "one_of"),
    hints.BALANCE_WORDS: ("balanced",),
}


def with_held_variables(evidence: Evidence) -> InputSpace:
    """Marks the held variables: none if there is a valid(), which knows the legal values."""
    if evidence.space.hooks.valid:
        return evidence.space
    movable = {name for name in evidence.in_doubt() if _is_reorderable(evidence, name)}
    held = {name for name in evidence.in_doubt() if _is_held(evidence, name, name in movable)}
    reorderable = held & movable
    return replace(
        evidence.space,
        held=frozenset(held),
        reorderable=frozenset(reorderable),
        may_lose_elements=frozenset(
            name for name in reorderable if _may_lose_elements(evidence, name)
        ),
    )


def _is_held(evidence: Evidence, name: str, is_reorderable: bool) -> bool:
    """Whether a new value would most likely be illegal, as under "p will be a prime number"."""
    if _has_unknown_shape(evidence, name) or _has_unknown_length(evidence, name):
        return True
    built = [each for each in evidence.variables.domains if _has_learned_structure(evidence, each)]
    if any(evidence.sentences(name, each) == evidence.sentences(name) for each in built):
        return False
    if evidence.variables.domains[name].levels and evidence.says(_CONNECTIVITY, name):
        return True
    if evidence.says(f"{_GEOMETRY}|{_NUMBER_THEORY}|{_SOLVABILITY}", name):
        return True
    # Any other rule may well be kept by chance, so a few safe inputs must not replace the search.
    return is_reorderable and _has_unknown_rule(evidence, name) and _has_many_orders(evidence, name)


def _has_unknown_rule(evidence: Evidence, name: str) -> bool:
    """Whether a sentence says what no rule does: "The average of a will be an integer"."""
    is_unaccounted = any(_is_unaccounted_for(evidence, each) for each in evidence.sentences(name))
    return is_unaccounted or evidence.says(_CONDITION, name)


def _has_many_orders(evidence: Evidence, name: str) -> bool:
    """Whether reordering the examples gives enough inputs, as five different elements do."""
    groups = (
        [row[each] or () for each in evidence.variables.groups[name]] for row in evidence.rows
    )
    return sum(order_count(list(zip(*group))) for group in groups) >= _MANY_ORDERS


def _is_reorderable(evidence: Evidence, name: str) -> bool:
    """Whether the elements may change places, which they may not in "a convex polygon".

    No sentence may depend on where an element stands, and no element may be an index.
    """
    domain = evidence.variables.domains[name]
    if not domain.levels or evidence.says(f"{_PLACES}|{_CONNECTIVITY}", name):
        return False
    if evidence.variables.length_keys(name) & needs_of(domain.rule.max):
        return False
    is_loose_text = evidence.says(_LETTERS_IN_ANY_ORDER, name) and not evidence.says(
        _FORMAT_WORDS, name
    )
    return domain.type.depth > 0 or is_loose_text


def _may_lose_elements(evidence: Evidence, name: str) -> bool:
    """Whether the sentences only forbid, as "No two circles overlap" does.

    What is true of all the elements is then true of fewer.
    """
    if evidence.says(_REQUIREMENT, name) or _has_unknown_length(evidence, name):
        return False
    return all(re.search(_PROHIBITION, each, re.IGNORECASE) for each in evidence.sentences(name))


def _has_unknown_length(evidence: Evidence, name: str) -> bool:
    """Whether a length has a form that no rule gives: "a will have exactly n*n elements"."""
    rule = evidence.rule(name)
    is_fixed = exact_terms(rule.length) or exact_terms(rule.element_length) or rule.length_step
    is_sized = evidence.variables.domains[name].levels > 0
    return is_sized and not is_fixed and evidence.says(_ODD_LENGTH, name)


def _has_learned_structure(evidence: Evidence, name: str) -> bool:
    """Whether the variable has a structure, such as a tree, that its sentences likely mean."""
    rule = evidence.rule(name)
    is_graph = name in evidence.variables.edge_lists or rule.tree or rule.is_adjacency_matrix
    return bool(is_graph or rule.balanced or needs_of(rule.max) == {INDEX})


def _has_unknown_shape(evidence: Evidence, name: str) -> bool:
    """Whether a string has a format that was not learned: "formatted as defined above"."""
    domain = evidence.variables.domains[name]
    is_free_text = domain.base == "String" and not (evidence.is_part(name) or domain.rule.one_of)
    return is_free_text and evidence.says(_FORMAT_WORDS, name)


def _is_unaccounted_for(evidence: Evidence, sentence: str) -> bool:
    """Whether a sentence restricts parameters, and no rule of a kind that it hints at was found.

    "a will be sorted" is accounted for once a has the rule `sorted`.
    """
    names = names_in(sentence, evidence.space)
    if not names or re.search(_ABOUT_THE_ANSWER, sentence, re.IGNORECASE):
        return False
    for name in (each for each in names if len(each) > 2):  # "graph" hints at nothing, as a name
        sentence = mention_of(name).sub("_", sentence)
    hinted = [
        key
        for words, keys in _RULES_FOR_WORDS.items()
        if re.search(words, sentence, re.IGNORECASE)
        for key in keys
    ]
    rules = [e for name, e in evidence.assumed.items() if names & {name, *needs_of(e.max)}]
    return not any(rule.has(key) for rule in rules for key in hinted)
