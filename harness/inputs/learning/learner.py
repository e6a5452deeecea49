"""Adds to a problem's rules those that its examples suggest, and says what remains in doubt."""

from collections.abc import Sequence
from dataclasses import replace

from harness.inputs.learning.contents import learn_alphabet_sizes, learn_contents
from harness.inputs.learning.evidence import Evidence
from harness.inputs.learning.gaps import incomplete_parameters
from harness.inputs.learning.held import with_held_variables
from harness.inputs.learning.networks import learn_networks
from harness.inputs.learning.pairs import learn_pairs
from harness.inputs.learning.points import learn_points
from harness.inputs.learning.ranges import learn_ranges
from harness.inputs.learning.relations import learn_order, learn_sizes
from harness.inputs.learning.string_shapes import learn_shapes
from harness.inputs.learning.structure import learn_arrays, learn_grids
from harness.inputs.space import Args, InputSpace

# Each builds on those before it.
_LESSONS = (
    learn_shapes,
    learn_grids,
    learn_sizes,
    learn_networks,
    learn_order,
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
        _assume_formulas(evidence)
        for lesson in _LESSONS:
            lesson(evidence)
    known = {**space.read, **evidence.assumed}
    order = [*(e for e in space.read if e not in space.names), *evidence.variables.domains]
    assumed = {name: known[name] for name in order if name in known}
    return replace(
        with_held_variables(evidence),
        examples=tuple(legal),
        stated=space.constraints,
        assumed=assumed,
        doubts=doubts_about(space),
    )


def _assume_formulas(evidence: Evidence) -> None:
    """Assumes the rules that each sentence spells out, and settles those followed in full."""
    for sentence, hints in list(evidence.hints.items()):
        obeyed = [evidence.assume_if_obeyed(e.name, **{e.key: e.value}) for e in hints.likely_rules]
        if hints.is_formula and all(obeyed):
            evidence.settle(sentence)


def doubts_about(space: InputSpace) -> tuple[str, ...]:
    """Says why an input that keeps every rule of the space may be illegal still."""
    doubts = list(space.unchecked_constraints)
    if space.read:
        doubts.insert(0, "The rules were read from the statement by machine.")
    elif space.inferred_format:
        doubts.append("The input's format is inferred, not stated.")
    lacking = incomplete_parameters(space)
    if lacking and not space.unchecked_constraints and not space.hooks.valid:
        doubts.append(f"The constraints on {', '.join(lacking)} are missing or incomplete.")
    return tuple(doubts)
