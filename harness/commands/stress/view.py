"""What stress found, in the terminal."""

from harness.commands.stress.findings import Findings
from harness.inputs.space import InputSpace
from harness.model.case import Case
from harness.model.formatting import duration, plural
from harness.model.results import CaseResult, Verdict
from harness.problem import Problem
from harness.reports import cards
from harness.reports.screen import Screen

_STRUCTURE = ("sorted", "distinct", "permutation", "symmetric", "tree", "connected", "balanced")
_DOUBTFUL = "a difference on an input that may be illegal"


def status(findings: Findings) -> str:
    """Says in one line how far the search has come."""
    if findings.failure:
        return (
            f"found {findings.failure.verdict}, shrinking: {plural(findings.shrink_steps, 'step')}"
        )
    return _count(findings)


def warn_of_own_opponent(screen: Screen) -> None:
    warning = "the solution is its own opponent, so no wrong answer can be found"
    screen.paragraph(f"Warning: {warning}.", "yellow")


def _warn_of_wrong_opponent(screen: Screen, failed_case: Case) -> None:
    warning = f"the opponent fails {failed_case.id}, so its answers cannot be trusted"
    advice = "If several answers are right, the problem needs a checker or a tolerance."
    screen.paragraph(f"Warning: {warning}. {advice}", "yellow")


def print_findings(
    screen: Screen,
    problem: Problem,
    space: InputSpace,
    findings: Findings,
    rerun: str,
    is_own_opponent: bool,
) -> None:
    if findings.case_failed_by_opponent:
        _warn_of_wrong_opponent(screen, findings.case_failed_by_opponent)
    screen.line()
    _print_coverage(screen, findings)
    if findings.failure:
        _print_failure(screen, problem, findings, findings.failure, rerun)
    else:
        _print_pass(screen, space, findings, is_own_opponent)


def _print_failure(
    screen: Screen, problem: Problem, findings: Findings, failure: CaseResult, rerun: str
) -> None:
    if findings.tried:
        screen.line()
    screen.fields(_card(problem, findings, failure), {"rerun": rerun} if rerun else {})
    screen.line()
    if advice := problem.advice.get(failure.verdict):
        screen.paragraph(advice, "yellow")
    _print_doubts(screen, "The input may break what nothing checks:", findings.doubts)
    screen.verdict_line(_failure_line(problem, findings, failure))


def _print_pass(
    screen: Screen, space: InputSpace, findings: Findings, is_own_opponent: bool
) -> None:
    """Says that no difference was found, and how much that is worth."""
    _print_doubts(screen, "Nothing checks these rules:", space.unchecked_constraints)
    reasons = findings.weaknesses(rules_are_assumed=bool(space.assumed))
    if held := [name for name in space.names if name in space.held]:
        reasons.append(f"{', '.join(held)} took only the values of the stored cases")
    if narrowed := _assumed_structure(space):
        screen.paragraph(
            f"Warning: only inputs with these assumed rules were tried: {narrowed}. "
            "If the problem allows others, a bug may hide there.",
            "yellow",
        )
    is_pass = findings.agreed > 0 and not is_own_opponent
    if reasons and is_pass:
        screen.paragraph(f"Warning: this pass means little: {'; '.join(reasons)}.", "yellow")
    opening = "AC" if is_pass else "Failed"
    if findings.interrupted:
        opening = "Interrupted"
    ending = "; no new input was left" if findings.exhausted else ""
    screen.verdict_line(f"{opening}: no difference in {_count(findings)}{ending}")


def _assumed_structure(space: InputSpace) -> str:
    """The assumed rules that shut out most inputs, such as "sorted, distinct on a"."""
    keys = {
        name: [key for key in _STRUCTURE if getattr(rules, key)]
        for name, rules in space.assumed.items()
    }
    return "; ".join(f"{', '.join(keys[name])} on {name}" for name in keys if keys[name])


def _print_coverage(screen: Screen, findings: Findings) -> None:
    tally = findings.tally
    if findings.stored_cases_left and not findings.stored_failure:
        cases = plural(findings.stored_cases_left, "stored case")
        screen.paragraph(f"Left out the largest {cases}, for lack of time.")
    if tally.dropped:
        share = f"{_percent(tally.dropped_share)} of those made"
        dropped = f"Dropped {plural(tally.dropped, 'illegal input')} ({share})"
        screen.paragraph(f"{dropped}; the last: {tally.last_fault}.")
    if skipped := findings.last_skipped:
        share = _percent(findings.skipped / findings.tried)
        screen.paragraph(
            f"Skipped {plural(findings.skipped, 'input')} ({share}) on which the opponent failed; "
            f"the last was {skipped.verdict}: {skipped.reason}"
        )
    if (reach := findings.reach) and findings.compared:
        bound = f", of {reach.allowed:,} allowed" if reach.allowed else ""
        screen.paragraph(f"Largest size reached: {reach.measure} = {reach.reached:,}{bound}.")


def _print_doubts(screen: Screen, heading: str, doubts: tuple[str, ...]) -> None:
    if doubts:
        screen.paragraph(heading, "yellow")
    for sentence in doubts:
        screen.paragraph(sentence, label="  - ")


def _card(problem: Problem, findings: Findings, failure: CaseResult) -> list[tuple[str, str]]:
    fields = [*cards.details(problem, failure, 20_000), ("seed", str(findings.seed))]
    if findings.generator_seed is not None:
        origin = f"the generator's input for seed {findings.generator_seed}"
        fields.append(("from", origin + (", which fails too" if findings.shrink_steps else "")))
    return fields


def _failure_line(problem: Problem, findings: Findings, failure: CaseResult) -> str:
    if stored := findings.stored_failure:
        where = f"the stored case {stored.case.id}"
        where += "" if findings.is_stored else ", and on the input above"
        if stored.verdict is Verdict.WA and problem.advice.get(Verdict.WA):
            return f"Found a difference, though both answers may be right, on {where}"
        return f"{stored.verdict}: found on {where}"
    if not findings.can_shrink:
        shrunk = "not shrunk, as it fits no known format"
    else:
        shrunk = f"shrunk in {plural(findings.shrink_steps, 'step')}"
        shrunk += "" if findings.is_minimal else ", and stopped before it was minimal"
    course = f"after {_count(findings)}; {shrunk}"
    if findings.doubts:
        return f"Found {_DOUBTFUL} ({failure.verdict}), {course}"
    is_disputed = problem.advice.get(Verdict.WA) or findings.case_failed_by_opponent
    if failure.verdict is Verdict.WA and is_disputed:
        return f"Found a difference, though both answers may be right, {course}"
    return f"{failure.verdict}: found {course}"


def _count(findings: Findings) -> str:
    rate = findings.compared / findings.seconds if findings.seconds else 0
    inputs = plural(findings.compared, "input")
    return f"{inputs} in {duration(findings.seconds)} ({rate:,.0f} inputs/s)"


def _percent(share: float) -> str:
    return "under 1%" if share < 0.01 else f"{share:.0%}"
