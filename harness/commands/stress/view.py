"""What stress found, in the terminal."""

from typing import NamedTuple

from harness.commands.stress.findings import Findings
from harness.inputs.space import InputSpace
from harness.model.case import Case
from harness.model.formatting import duration, plural, shorten
from harness.model.results import CaseResult, Verdict
from harness.problem import Problem
from harness.reports import cards
from harness.reports.assumptions import print_assumptions
from harness.reports.screen import Screen

_STRUCTURE = ("sorted", "distinct", "permutation", "symmetric", "tree", "connected", "balanced")
_SHOWN_SENTENCES = 2
_LARGEST_SHOWN_WHOLE = 2000  # values or bytes


class Setting(NamedTuple):
    has_opponent: bool
    is_own_opponent: bool
    shows_assumptions: bool


def status(findings: Findings) -> str:
    """Says in one line how far the search has come."""
    if findings.failure:
        return (
            f"found {findings.failure.verdict}, shrinking: {plural(findings.shrink_steps, 'step')}"
        )
    return _count(findings, findings.compared + findings.alone)


def warn_of_own_opponent(screen: Screen) -> None:
    warning = "the solution is its own opponent, so no wrong answer can be found"
    screen.paragraph(f"Warning: {warning}.", "yellow")


def _warn_of_wrong_opponent(screen: Screen, failed_case: Case) -> None:
    warning = f"the opponent fails {failed_case.id}, so its answers cannot be trusted"
    advice = "If several answers are right, the problem needs a checker or a tolerance."
    screen.paragraph(f"Warning: {warning}. {advice}", "yellow")


def print_findings(
    screen: Screen, problem: Problem, findings: Findings, setting: Setting, rerun: str
) -> None:
    """Leads with the failing input, if there is one, and ends with the verdict."""
    if failure := findings.failure:
        screen.line()
        screen.fields(_card(problem, findings, failure), {"rerun": rerun} if rerun else {})
    screen.line()
    if setting.shows_assumptions and not findings.is_stored:
        print_assumptions(screen, findings.space)
    for warning in findings.warnings:
        screen.warning(warning)
    if findings.case_failed_by_opponent:
        _warn_of_wrong_opponent(screen, findings.case_failed_by_opponent)
    _print_losses(screen, findings)
    if failure:
        if advice := problem.advice.get(failure.verdict):
            screen.paragraph(advice, "yellow")
        _print_doubts(screen, findings)
        screen.verdict_line(_failure_line(problem, findings, failure))
    else:
        _print_remarks(screen, problem, findings)
        _print_reach(screen, problem, findings)
        _print_pass(screen, findings, setting)


def _print_remarks(screen: Screen, problem: Problem, findings: Findings) -> None:
    """Shows a failure for each excuse, so that the user can still judge it."""
    for excuse, result in findings.remarks.items():
        screen.paragraph(f"Remark: this {result.verdict} is not counted: {excuse}.", "yellow")
        screen.fields(cards.details(problem, result, 200), {})


def _print_pass(screen: Screen, findings: Findings, setting: Setting) -> None:
    """Says that no failure was found, and how much that is worth."""
    space = findings.space
    if unchecked := [each for each in findings.doubts if each in space.unchecked_constraints]:
        screen.paragraph("Nothing checks these rules:", "yellow")
    for sentence in unchecked:
        screen.paragraph(sentence, label="  - ")
    reasons = findings.weaknesses(setting.has_opponent)
    if held := [name for name in space.names if name in space.held]:
        reasons.append(f"{', '.join(held)} took only the values of the stored cases")
    if narrowed := _assumed_structure(space):
        screen.paragraph(
            f"Warning: only inputs with these assumed rules were tried: {narrowed}. "
            "If the problem allows others, a bug may hide there.",
            "yellow",
        )
    is_pass = findings.agreed > 0 if setting.has_opponent else findings.alone > 0
    is_pass = is_pass and not setting.is_own_opponent
    if reasons and is_pass:
        screen.paragraph(f"Warning: this pass means little: {'; '.join(reasons)}.", "yellow")
    is_checked = setting.has_opponent or findings.needs_no_answers
    opening = ("AC" if is_checked else "Passed") if is_pass else "Failed"
    if findings.interrupted:
        opening = "Interrupted"
    ending = "; no new input was left" if findings.exhausted else ""
    sought = "difference" if setting.has_opponent else "failure"
    if not is_checked:
        sought, ending = _sought_alone(findings), f"{ending}; no answer was checked"
    elif setting.has_opponent and findings.alone:
        screen.paragraph(
            f"No {_sought_alone(findings)} on {plural(findings.alone, 'input')} too large for the "
            "opponent, whose answers were not checked."
        )
    if findings.excused:
        ending = f", but for {plural(findings.excused, 'failure')} remarked on above{ending}"
    count = findings.compared if setting.has_opponent else findings.alone
    screen.verdict_line(f"{opening}: no {sought} in {_count(findings, count)}{ending}")


def _sought_alone(findings: Findings) -> str:
    return (
        "time-out, crash or sanitizer report" if findings.used_sanitizers else "time-out or crash"
    )


def _assumed_structure(space: InputSpace) -> str:
    """The assumed rules that shut out most inputs, such as "sorted, distinct on a"."""

    def is_read(name: str, key: str) -> bool:
        return name in space.read and space.read[name].has(key)

    keys = {
        name: [key for key in _STRUCTURE if getattr(rules, key) and not is_read(name, key)]
        for name, rules in space.assumed.items()
    }
    return "; ".join(f"{', '.join(keys[name])} on {name}" for name in keys if keys[name])


def _print_losses(screen: Screen, findings: Findings) -> None:
    """Counts the cases and the inputs that were not judged."""
    tally = findings.tally
    if findings.stored_cases_left and not findings.stored_failure:
        cases = plural(findings.stored_cases_left, "stored case")
        screen.paragraph(f"Left out the largest {cases}, for lack of time.")
    if tally.dropped:
        share = f"{_percent(tally.dropped_share)} of those made"
        dropped = f"Dropped {plural(tally.dropped, 'illegal input')} ({share})"
        screen.paragraph(f"{dropped}; the last: {tally.last_fault}.")
    if (validated := findings.validated).dropped:
        inputs = f"{plural(validated.dropped, 'input')} ({_percent(validated.dropped_share)})"
        screen.paragraph(f"Left out {inputs} as invalid; the last: {validated.last_fault}")
    if skipped := findings.last_skipped:
        share = _percent(findings.skipped / findings.tried)
        screen.paragraph(
            f"Skipped {plural(findings.skipped, 'input')} ({share}) on which the opponent failed; "
            f"the last was {skipped.verdict}: {skipped.reason}"
        )


def _print_reach(screen: Screen, problem: Problem, findings: Findings) -> None:
    if not (findings.compared or findings.alone):
        return
    if reach := findings.reach:
        bound = f", of {reach.allowed:,} allowed" if reach.allowed else ""
        screen.paragraph(f"Largest size reached: {reach.measure} = {reach.reached:,}{bound}.")
    if findings.tier:
        screen.paragraph(f"Some bounds are not known; the widest tier tried: {findings.tier}.")
    seconds, shape = findings.slowest
    times = f"{duration(seconds)}, of {duration(problem.limits.seconds)} allowed"
    screen.paragraph(f"Slowest input: {times}" + (f" ({shape})." if shape else "."))


def _print_doubts(screen: Screen, findings: Findings) -> None:
    """Says what was guessed, and begins each of the first sentences that nothing checks."""
    unchecked = [each for each in findings.doubts if each in findings.space.unchecked_constraints]
    said = [each for each in findings.doubts if each not in unchecked]
    if unchecked:
        shown = "" if len(unchecked) <= _SHOWN_SENTENCES else ", such as"
        said.append(f"Nothing checks {plural(len(unchecked), 'rule')}{shown}:")
    if said:
        screen.paragraph(" ".join(said), "yellow")
    for sentence in unchecked[:_SHOWN_SENTENCES]:
        screen.paragraph(shorten(sentence, 150), label="  - ")


def _card(problem: Problem, findings: Findings, failure: CaseResult) -> list[tuple[str, str]]:
    is_large = problem.values.input_size(failure.case)[0] > _LARGEST_SHOWN_WHOLE
    fields = cards.details(problem, failure, 400 if is_large else 20_000)
    if findings.shape and is_large:
        fields.append(("shape", findings.shape.description))
    if findings.tier and not findings.is_stored:
        fields.append(("tier", f"{findings.tier}, as some bounds are not known"))
    fields.append(("seed", str(findings.seed)))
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
    if findings.why_not_shrunk:
        shrunk = f"not shrunk, as {findings.why_not_shrunk}"
    else:
        shrunk = f"shrunk in {plural(findings.shrink_steps, 'step')}"
        shrunk += "" if findings.is_minimal else ", and stopped before it was minimal"
    course = f"after {_count(findings, findings.compared + findings.alone)}; {shrunk}"
    course = f"under the sanitizers, {course}" if findings.is_sanitized else course
    if findings.doubts:
        what = "a failure" if failure.case.answer is None else "a difference"
        return f"Found {what} on an input that may be illegal ({failure.verdict}), {course}"
    is_disputed = problem.advice.get(Verdict.WA) or findings.case_failed_by_opponent
    if failure.verdict is Verdict.WA and is_disputed:
        return f"Found a difference, though both answers may be right, {course}"
    return f"{failure.verdict}: found {course}"


def _count(findings: Findings, count: int) -> str:
    rate = count / findings.seconds if findings.seconds else 0
    return f"{plural(count, 'input')} in {duration(findings.seconds)} ({rate:,.0f} inputs/s)"


def _percent(share: float) -> str:
    return "under 1%" if share < 0.01 else f"{share:.0%}"
