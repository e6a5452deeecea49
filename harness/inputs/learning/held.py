"""Finds the variables under a rule that no constraint can express, such as "no two overlap".

A new value of one would most likely be illegal, so they keep to the values of the examples. Those
may still be rearranged, if the rule's words show that this would keep it.
"""

from dataclasses import replace

from harness.inputs.learning.evidence import Evidence
from harness.inputs.learning.structure import order_count
from harness.inputs.rules.bounds import exact_terms
from harness.inputs.rules.expressions import INDEX, needs_of
from harness.inputs.sentences.hints import Hints, Topic
from harness.inputs.space import InputSpace

_MANY_ORDERS = 100
_DEFAULT_KEYS = {"min", "max", "length", "element_length", "alphabet"}  # which any variable gets


def with_held_variables(evidence: Evidence) -> InputSpace:
    """Marks the held variables: none if there is a valid(), which knows the legal values."""
    if evidence.space.hooks.valid:
        return evidence.space
    movable = {name for name in evidence.in_doubt() if _is_reorderable(evidence, name)}
    held = {name for name in evidence.in_doubt() if _is_held(evidence, name, name in movable)}
    held |= {e for e in evidence.space.settled if evidence.rule(e).same_length_as in held}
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
    beyond = evidence.on(Topic.BEYOND_RULES, name)
    if evidence.has_statement:
        is_text = evidence.variables.domains[name].is_text  # as a maze is, which goes unnamed
        meant = (
            each for each in beyond if is_text or name in each.names - evidence.variables.counts
        )
        return any(Topic.GUARANTEE in each.topics for each in meant)
    if beyond or (evidence.variables.domains[name].levels and evidence.says(Topic.TREE, name)):
        return True
    # Any other rule may well be kept by chance, so a few safe inputs must not replace the search.
    return is_reorderable and _has_unknown_rule(evidence, name) and _has_many_orders(evidence, name)


def _has_unknown_rule(evidence: Evidence, name: str) -> bool:
    """Whether a sentence says what no rule does: "The average of a will be an integer"."""
    is_unaccounted = any(_is_unaccounted_for(evidence, each) for each in evidence.sentences(name))
    return is_unaccounted or evidence.says(Topic.CONDITION, name)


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
    if not domain.levels or evidence.says(Topic.PLACES, name) or evidence.says(Topic.TREE, name):
        return False
    if evidence.variables.length_keys(name) & needs_of(domain.rule.max):
        return False
    is_loose_text = evidence.says(Topic.OCCURRENCES, name) and not evidence.says(Topic.FORMAT, name)
    return domain.type.depth > 0 or is_loose_text


def _may_lose_elements(evidence: Evidence, name: str) -> bool:
    """Whether the sentences only forbid, as "No two circles overlap" does.

    What is true of all the elements is then true of fewer.
    """
    only_forbid = evidence.on(Topic.PROHIBITION, name) == evidence.sentences(name)
    return only_forbid and not _has_unknown_length(evidence, name)


def _has_unknown_length(evidence: Evidence, name: str) -> bool:
    """Whether a length has a form that no rule gives: "a will have exactly n*n elements"."""
    rule = evidence.rule(name)
    is_fixed = exact_terms(rule.length) or exact_terms(rule.element_length) or rule.length_step
    is_sized = evidence.variables.domains[name].levels > 0
    return is_sized and not is_fixed and evidence.says(Topic.ODD_LENGTH, name)


def _has_learned_structure(evidence: Evidence, name: str) -> bool:
    """Whether the variable has a structure, such as a tree, that its sentences likely mean."""
    rule = evidence.rule(name)
    is_graph = name in evidence.variables.edge_lists or rule.tree or rule.is_adjacency_matrix
    return bool(is_graph or rule.balanced or needs_of(rule.max) == {INDEX})


def _has_unknown_shape(evidence: Evidence, name: str) -> bool:
    """Whether a string has a format that was not learned: "formatted as defined above"."""
    domain = evidence.variables.domains[name]
    is_free_text = domain.base == "String" and not (evidence.is_part(name) or domain.rule.one_of)
    return is_free_text and evidence.says(Topic.FORMAT, name) and not evidence.has_statement


def _is_unaccounted_for(evidence: Evidence, hints: Hints) -> bool:
    """Whether a sentence restricts parameters, and no rule was found for any of them."""
    rules = [e for name, e in evidence.assumed.items() if hints.names & {name, *needs_of(e.max)}]
    keys = {key for rule in rules for key in rule.settings}
    if not hints.numbers and not {Topic.ORDER, Topic.LENGTH} & hints.topics:
        keys -= _DEFAULT_KEYS
    if Topic.DISTINCT not in hints.topics:  # which the examples often are by chance
        keys -= {"distinct"}
    return bool(hints.names) and not keys and Topic.ANSWER not in hints.topics
