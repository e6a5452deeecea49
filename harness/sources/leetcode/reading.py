"""Makes of a statement just what a problem.yaml and a file of cases would hold."""

import re
from pathlib import Path

from harness.errors import InputError
from harness.interfaces.call.plans import signature_of
from harness.interfaces.call.signature import Signature, types_of_answers
from harness.interfaces.call.values import checked_answer, checked_arguments_of
from harness.languages.source import Source
from harness.model.case import Case
from harness.model.formatting import shorten
from harness.sources.classes.problem_file import CallProblem
from harness.sources.leetcode import judging, shapes
from harness.sources.leetcode.statement import Example, Statement

EXAMPLES = "examples"


def problem_of(statement: Statement, source: Source | None, folder: Path) -> CallProblem:
    """The types come from the solution, else the site's JSON, else the examples."""
    snippet = shapes.snippet_of(statement.page)
    has_types = source and (source.path.suffix != ".py" or re.search("->|:rtype:", source.text))
    plan = shapes.plan_of(statement, source if has_types else snippet or source)
    try:
        signature = signature_of(plan)
    except InputError as error:
        raise judging.refusal(f"an answer that we cannot find: {error.cause}") from None
    answers = types_of_answers(signature)
    order, remark = judging.order_of(statement, max(each.depth for each in answers))
    notes = [remark]
    if statement.restored:
        notes.append(f"Pasted text flattens powers, so it read {', '.join(statement.restored)}.")
    return CallProblem(
        name=plan.methods[0].method,
        signature=signature,
        folder=folder,
        title=statement.page.title,
        tolerance=judging.tolerance_of(statement),
        sentences=tuple(statement.constraints),
        prose=statement.prose,
        order=order,
        several_answers=judging.has_several_answers(statement, answers, order),
        note=" ".join(filter(None, notes)),
    )


def cases_of(
    examples: list[Example], signature: Signature, group: str = EXAMPLES
) -> tuple[list[Case], list[str]]:
    """The cases, and why any example gave none."""
    assert signature.plan
    cases, faults = [], []
    for number, example in enumerate(examples, 1):
        values = example.values
        if sorted(example.names) == sorted(signature.names):
            values = [values[example.names.index(name)] for name in signature.names]
        try:
            input = checked_arguments_of(values, signature)
            answer = checked_answer(shapes.answer_of(example, signature.plan), signature, input)
        except InputError as error:
            cause = error.cause if values else "its input cannot be read"
            faults.append(f"example {number} is left out: {cause}")
        except ValueError:
            shown = shorten(example.output.partition("\n")[0], 40)
            faults.append(f"example {number} is left out: its output is no value: {shown}")
        else:
            cases.append(Case(str(number), input, answer, group))
    return cases, faults


def examples_of(statement: Statement, signature: Signature) -> tuple[list[Case], list[str]]:
    """Raises PassedOver if most do not fit the method."""
    cases, faults = cases_of(statement.examples, signature)
    if len(cases) < len(faults):
        cause = faults[0].partition(": ")[2]
        raise judging.refusal(f"examples that are not the method's arguments and answer: {cause}")
    return cases, faults
