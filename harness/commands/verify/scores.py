"""Holds a solution's score against what it is filed to get."""

from collections.abc import Iterator

from harness.model.filing import FiledSolution, Requirement
from harness.model.formatting import points
from harness.model.results import Verdict
from harness.scoring.groups import SCORE_DIGITS, Grade, Scorecard


def describe(solution: FiledSolution, card: Scorecard | None) -> Iterator[str]:
    """Says the score. An accepted solution may fall short, as where no best answer is known."""
    if card and card.total.score is not None:
        yield card.describe()
        is_short = card.total.score < card.scoring.best_score < float("inf")
        if solution.is_accepted and is_short and not card.scoring.is_lower_better:
            yield "not the full score"


def faults(solution: FiledSolution, card: Scorecard | None) -> Iterator[str]:
    for requirement in solution.requirements:
        if card:
            yield from _faults_under(requirement, card)
        elif requirement.is_partial or requirement.score:
            yield "it is filed by its score, but the problem is pass-fail"


def _faults_under(requirement: Requirement, card: Scorecard) -> Iterator[str]:
    total = card.total
    if requirement.is_partial and total.verdict is not Verdict.AC:
        yield f"a partial solution must be accepted overall, and it gets {total.verdict}"
    elif requirement.is_partial and total.score == card.scoring.best_score:
        yield "a partial solution must not get the best score"
    named = _grades_named(requirement, card)
    if requirement.score and not named:
        yield f"it has a stated score on {requirement.scope}, which is no group"
    for grade in named:
        where = f" on {grade.group.id}" if grade.group.id else ""
        if grade.blocker and requirement.permitted == {Verdict.AC}:
            yield f"{grade.group.id} must pass, but is not judged after {grade.blocker} fails"
        if requirement.score and grade.score is not None:
            low, high = (round(each, SCORE_DIGITS) for each in requirement.score)
            stated = points(low) if low == high else f"{points(low)} to {points(high)}"
            if not low <= grade.score <= high:
                yield f"it must score {stated}{where}, not {points(grade.score)}"


def _grades_named(requirement: Requirement, card: Scorecard) -> list[Grade]:
    if not requirement.scope:
        return [card.total]
    return [grade for id, grade in card.grades.items() if requirement.cases.fullmatch(id)]
