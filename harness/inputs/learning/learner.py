"""Adds to a problem's rules those that its examples suggest, and says what remains in doubt."""

from collections.abc import Sequence
from dataclasses import replace

from harness.inputs.learning.contents import learn_alphabet_sizes, learn_contents
from harness.inputs.learning.evidence import Evidence
from harness.inputs.learning.formulas import learn_formulas
from harness.inputs.learning.gaps import incomplete_parameters
from harness.inputs.learning.held import with_held_variables
from harness.inputs.learning.networks import learn_networks
from harness.inputs.learning.pairs import learn_pairs
from harness.inputs.learning.points import learn_points
from harness.inputs.learning.ranges import learn_ranges
from harness.inputs.learning.relations import learn_order, learn_sizes
from harness.inputs.learning.string_shapes import learn_shapes
from harness.inputs.learning.structure import learn_arrays, learn_grids
from harness.inputs.learning.totals import learn_totals
from harness.inputs.space import Args, InputSpace

# Each builds on those before it.
_LESSONS = (
    learn_formulas,
    learn_shapes,
    learn_grids,
    learn_sizes,
    learn_networks,
    learn_order,
    learn_totals,
    learn_pairs,
    learn_arrays,
    learn_points,
    learn_alphabet_sizes,
    learn_ranges,
    learn_contents,
)


def learned(space: InputSpace, examples: Sequence[Args]) -> InputSpace:
    """The space with rules assumed. An example that breaks a stated rule teaches nothing."""
    legal = [args for args in examples if not space.broken_rule(args)]
    evidence = Evidence(space, legal)
    if legal:
        for lesson in _LESSONS:
            lesson(evidence)
    assumed = {n: evidence.assumed[n] for n in evidence.variables.domains if n in evidence.assumed}
    return replace(
        with_held_variables(evidence),
        unchecked_constraints=space.unchecked_constraints,
        examples=tuple(legal),
        stated=space.constraints,
        assumed=assumed,
        doubts=doubts_about(space),
    )


def doubts_about(space: InputSpace) -> tuple[str, ...]:
    """Says why an input that keeps every rule of the space may be illegal still."""
    doubts = list(space.unchecked_constraints)
    if space.inferred_format:
        doubts.append("The input's format is inferred, not stated.")
    lacking = incomplete_parameters(space)
    if lacking and not space.unchecked_constraints and not space.hooks.valid:
        doubts.append(f"The constraints on {', '.join(lacking)} are missing or incomplete.")
    return tuple(doubts)
