"""Finds the variables under a rule that no constraint can express, such as "no two overlap".

A new value of one would most likely be illegal, so they keep to the values of the examples.
"""

from harness.inputs.expressions import INDEX, needs_of
from harness.inputs.learning.evidence import Evidence

_GEOMETRY = (
    r"overlap|intersect|touch|convex|col+inear|polygon|parallel|same (straight )?line|planar"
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
_FORMAT = (
    r"format|of the form|followed by|(begin|start)s? with (either )?\"|separated|delimited"
    r"|as defined|surrounded by"
)
_CONNECTIVITY = r"\btree\b|connected|reachable|\bcycle"


def held_variables(evidence: Evidence) -> frozenset[str]:
    """Empty where problem.py has valid(), which can tell the legal values apart."""
    if evidence.space.hooks.valid:
        return frozenset()
    return frozenset(name for name in evidence.in_doubt() if _is_held(evidence, name))


def _is_held(evidence: Evidence, name: str) -> bool:
    if _has_unknown_shape(evidence, name):
        return True
    built = [each for each in evidence.variables.domains if _is_built(evidence, each)]
    if any(evidence.sentences(name, each) == evidence.sentences(name) for each in built):
        return False
    if evidence.variables.domains[name].levels and evidence.says(_CONNECTIVITY, name):
        return True
    return evidence.says(f"{_GEOMETRY}|{_NUMBER_THEORY}|{_SOLVABILITY}", name)


def _is_built(evidence: Evidence, name: str) -> bool:
    """Whether a structure was learned for it, which is likely to be what the sentence means."""
    rule = evidence.rule(name)
    is_graph = name in evidence.variables.edge_lists or rule.tree or rule.is_adjacency_matrix
    return bool(is_graph or rule.balanced or needs_of(rule.max) == {INDEX})


def _has_unknown_shape(evidence: Evidence, name: str) -> bool:
    domain = evidence.variables.domains[name]
    is_free_text = domain.base == "String" and not (evidence.is_part(name) or domain.rule.one_of)
    return is_free_text and evidence.says(_FORMAT, name)
