"""What stress found, in the terminal."""

from harness.inputs.space import InputSpace
from harness.model.formatting import duration, plural
from harness.model.problem import Problem
from harness.reports import cards
from harness.reports.screen import Screen
from harness.workflows.stress import Findings


def status(findings: Findings) -> str:
    """One line on how far it has come."""
    if findings.failure:
        return (
            f"found {findings.failure.verdict}, shrinking: {plural(findings.shrink_steps, 'step')}"
        )
    return _count(findings)


def print_warnings(screen: Screen, space: InputSpace) -> None:
    if space.unchecked_constraints:
        screen.paragraph("Warning: inputs may break these rules, which nothing checks:", "yellow")
        for sentence in space.unchecked_constraints:
            screen.paragraph(sentence, label="  - ")
        screen.paragraph(
            "Check them with valid() in problem.py, and take them out of problem.yaml."
        )
    free = [
        each.name
        for each in space.parameters
        if each.name not in space.constraints and each.type.base != "boolean"
    ]
    if free and not space.hooks.generate:
        screen.paragraph(
            f"Warning: no constraints on {', '.join(free)}; using small values.", "yellow"
        )


def print_findings(screen: Screen, problem: Problem, findings: Findings, rerun: str) -> None:
    if skipped := findings.last_skipped:
        screen.paragraph(
            f"Skipped {plural(findings.skipped, 'input')} on which the opponent failed; "
            f"the last was {skipped.verdict}: {skipped.reason}"
        )
    if failure := findings.failure:
        screen.line()
        screen.fields(
            [*cards.details(problem, failure, 20_000), ("seed", str(findings.seed))], rerun
        )
        screen.line()
        shrunk = f"shrunk in {plural(findings.shrink_steps, 'step')}"
        shrunk += "" if findings.is_minimal else ", and stopped before it was minimal"
        screen.verdict_line(f"{failure.verdict}: found after {_count(findings)}; {shrunk}")
    else:
        opening = "Interrupted" if findings.interrupted else "AC" if findings.agreed else "Failed"
        ending = "; no new input was left" if findings.exhausted else ""
        screen.verdict_line(f"{opening}: no difference in {_count(findings)}{ending}")


def _count(findings: Findings) -> str:
    rate = findings.tried / findings.seconds if findings.seconds else 0
    return (
        f"{plural(findings.tried, 'input')} in {duration(findings.seconds)} ({rate:,.0f} inputs/s)"
    )
