"""Shows what was assumed about a problem's inputs, for the commands that make some."""

from harness.inputs.learning.gaps import incomplete_parameters
from harness.inputs.rules.constraints import format_constraints
from harness.inputs.space import InputSpace
from harness.reports.screen import Screen

_PASTE_ADVICE = "to keep or correct, paste in problem.yaml"


def print_assumptions(screen: Screen, space: InputSpace) -> None:
    """Shows what was inferred or learned, as lines that problem.yaml would take."""
    if space.hooks.generate:
        return
    if space.inferred_format or space.assumed:
        advice = _PASTE_ADVICE if space.takes_rules else "if it is wrong, use --generator"
        origin = "Read from the statement" if space.read else "Assumed from the stored cases"
        screen.paragraph(f"{origin}; {advice}:")
    if space.inferred_format:
        for line in [*space.preamble, "input: |", *(f"  {row}" for row in space.inferred_format)]:
            screen.line(line, "cyan")
    if space.assumed:
        for line in format_constraints(space.assumed_in_full()):
            screen.line(line, "cyan")
    if free := incomplete_parameters(space):
        screen.paragraph(
            f"Warning: no constraints on {', '.join(free)}, or not all; using small values.",
            "yellow",
        )
