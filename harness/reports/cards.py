"""A case's card: its input, the two answers and all else that is known, as labelled texts."""

from collections.abc import Sequence

from harness.model.case import Case
from harness.model.results import CaseResult, Ending, FailingTest, Field
from harness.problem import Problem


def question(problem: Problem, case: Case, width: int) -> list[Field]:
    """Shows a case's input and its right answer."""
    fields = problem.values.input_fields(case, width)
    if case.answer is None:
        return fields
    return [*fields, ("expected", problem.values.show_answer(case.answer, width))]


def answer(problem: Problem, result: CaseResult, width: int) -> str:
    """Shows what the solution answered, or else why it did not."""
    if result.reply.answer is None:
        return result.reason
    return problem.values.show_answer(result.reply.answer, width)


def details(problem: Problem, result: CaseResult, width: int = 400) -> list[Field]:
    case, reply = result.case, result.reply
    if result.parting:
        from harness.reports.side_by_side import SideBySide  # which needs rich

        test = result.test
        fields = [("where", _where(test))] if test else []
        fields += problem.values.input_fields(case._replace(input=(test or case).input), width)
        fields.append(("outputs", SideBySide(test.parting if test else result.parting)))
    elif result.details:
        fields = [*problem.values.input_fields(case, width), *result.details]
    else:
        fields = question(problem, case, width)
        if reply.answer is not None:
            fields.append(("actual", answer(problem, result, width)))
    fields += reply.details
    printed = reply.without_noise(result.execution.output).rstrip("\n")
    trace_label = "trace" if reply.ending is Ending.RAISED else "stopped at"
    extras = {
        "reason": result.reason,
        trace_label: reply.trace,
        "printed": _ends(printed, max(12, width // 100), width),
        "advice": problem.advice.get(result.verdict, ""),
        "note": case.note,
    }
    return fields + [(label, text) for label, text in extras.items() if text]


def _where(test: FailingTest) -> str:
    place = f"test {test.number:,} of {test.total:,}"
    if test.passes_alone:
        return f"{place}, which passes alone: is state left from an earlier test?"
    return f"{place}, which fails alone too"


def details_text(problem: Problem, result: CaseResult) -> str:
    return aligned(details(problem, result))


def aligned(fields: Sequence[Field]) -> str:
    width = max(len(label) for label, _ in fields) + 2
    return "\n".join(
        label.ljust(width) + text.replace("\n", "\n" + " " * width) for label, text in fields
    )


def fitted(fields: Sequence[Field], height: int, width: int) -> list[Field]:
    """Cuts the longest texts until the card fits in this many lines."""
    room = max(width - max(len(label) for label, _ in fields) - 4, 20)
    for most_lines in range(max(height, 1), 0, -1):
        cut = [(label, _cut(text, most_lines, room)) for label, text in fields]
        if sum(text.count("\n") + 1 for _, text in cut) <= height:
            break
    return cut


def _cut(text: str, most_lines: int, width: int) -> str:
    from harness.reports.side_by_side import SideBySide

    return (
        text.within(most_lines)
        if isinstance(text, SideBySide)
        else clipped(text, most_lines, width)
    )


def clipped(text: str, most_lines: int, width: int) -> str:
    """Wraps a text, and keeps its first lines."""
    from textwrap import wrap

    from rich.cells import chop_cells  # a character may take two cells

    rows = (row for line in text.split("\n") for row in wrap(line, width) or [""])
    lines = [part for row in rows for part in chop_cells(row, width) or [""]]
    if len(lines) > max(most_lines, 1):
        last = max(most_lines, 1) - 1
        lines[last:] = ["".join(chop_cells(lines[last], width - 4)[:1]) + " ..."]
    return "\n".join(lines)


def _ends(text: str, most_lines: int, width: int) -> str:
    """Keeps the first and last lines of a text, each cut to the width."""
    lines = [line if len(line) <= width else line[:width] + " ..." for line in text.split("\n")]
    if len(lines) > most_lines + 1:
        lines[most_lines // 2 : -(most_lines // 2)] = ["..."]
    return "\n".join(lines)
