"""The numbers that every example has, and that may bound each other."""

from dataclasses import dataclass

from harness.inputs.bounds import exact_terms
from harness.inputs.expressions import Expression, element_of, length_of
from harness.inputs.learning.evidence import MOST_VARIABLES, Evidence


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
    """Lengths that a rule makes equal to another quantity come only if `derived`."""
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
        if has_width and all(column) and evidence.is_whole(name):
            width = Expression("len", (element_of(name, 0),))
            sizes.append(Quantity(name, "element_length", width, tuple(len(e[0]) for e in column)))
    return scalars + sizes
