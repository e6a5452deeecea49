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
    r"|unique (solution|answer)|constitute|consistent|a valid (?!single|list|date|time|int|num)"
    r"|well-formed|balanced|correctly|acyclic"
    r"|no cycles?|same number of ('|distinct)|^if (?!the (answer|return))"
)
_FORMAT = r"format|of the form|followed by|(begin|start)s? with (either )?\"|separated|delimited"
_CONNECTIVITY = r"\btree\b|connected|reachable|\bcycle"


def held_variables(evidence: Evidence) -> frozenset[str]:
    """Empty where problem.py has valid(), which can tell the legal values apart."""
    if evidence.space.hooks.valid:
        return frozenset()
    variables, held = evidence.variables, set()
    for name in evidence.in_doubt():
        rule = evidence.rule(name)
        is_graph = name in variables.edge_lists or rule.tree or needs_of(rule.max) == {INDEX}
        if evidence.says(f"{_GEOMETRY}|{_NUMBER_THEORY}|{_SOLVABILITY}", name) and not is_graph:
            held.add(name)
        if _has_unknown_shape(evidence, name):
            held.add(name)
        if evidence.says(_CONNECTIVITY, name) and not is_graph and variables.domains[name].levels:
            held.add(name)
    return frozenset(held)


def _has_unknown_shape(evidence: Evidence, name: str) -> bool:
    domain = evidence.variables.domains[name]
    is_free_text = domain.base == "String" and not (evidence.is_part(name) or domain.rule.one_of)
    return is_free_text and evidence.says(_FORMAT, name)
