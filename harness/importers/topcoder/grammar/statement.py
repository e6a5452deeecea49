"""The grammar of a statement, over plain lines: prose, definition, notes, constraints, examples."""

import re
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError
from harness.importers.topcoder.constraints.rules import rules_from_sentences
from harness.importers.topcoder.documents.document import Document
from harness.importers.topcoder.grammar.definition import (
    Definition,
    find_definition,
    require_definition,
)
from harness.importers.topcoder.grammar.examples import RETURNS_LINE, Examples, read_examples
from harness.importers.topcoder.grammar.limits import read_limits
from harness.importers.topcoder.grammar.literals import strings_in
from harness.importers.topcoder.grammar.long_types import all_long, narrowed
from harness.importers.topcoder.grammar.several_answers import accepts_several_answers
from harness.importers.topcoder.grammar.tolerance import read_tolerance
from harness.importers.topcoder.imported import Imported
from harness.interfaces.call.problem_file import SEVERAL_ANSWERS, CallProblem
from harness.interfaces.call.signature import Signature
from harness.model.problem import Case, Tolerance

_FOOTER = re.compile(
    r"This problem statement is the exclusive|^Submissions are judged against", re.MULTILINE
)
HINT = re.compile("Returns|Problem Statement|PROBLEM STATEMENT")  # in every source, however cut
_OPENS_WITH_VALUE = re.compile(
    r"""\s*(?:(?:Examples|Test cases):?\s+)?(?!"{3}|'{3})(?:[-0-9{["']|\.[0-9]|true|false)""", re.I
)
_SHOWN = re.compile(r"of which ([0-9]{1,6}) (?:are|is) shown")
_BULLET = re.compile(r"[-\u2022\u2013\xb7]\s*|\*\s+")
_MENTION_OF_BRACES = re.compile(r"""'[{}]'|"[^",\n]*[{}][^",\n]*"|\bbraces?\b|curly|ASCII""")
_FIRST_NUMBER = re.compile(r"\s*(?:0\)|1\.|Example 1)")
_NOTICE_BELOW_DEFINITION = re.compile(
    r"(?:\s++|\(be sure your method is public\)|Limits|\w+ limit \(\w+\):|[0-9.,]++)*+"
    r"This problem statement is the exclusive"
)
_NO_EXAMPLES = "it has no list of examples; add cases with cpjudge import TESTS -p {}"


@dataclass(frozen=True)
class _Parts:
    story: str
    limits: str
    notes: list[str]
    constraints: list[str]


def read_statement(document: Document, tests: tuple[Case, ...] = ()) -> Imported:
    """The problem and its examples. Tests, where there are any, take the examples' place."""
    definition = require_definition(document)
    heading = _examples_heading(document.text, definition)
    examples = (
        Examples(tests, len(document.text), ())
        if tests
        else _examples(document, definition, heading)
    )
    prose_end = heading.start() if heading else examples.start
    parts = _parts(document.text, definition, prose_end)
    cases, warnings = examples.cases, list(examples.warnings)

    signature = definition.signature
    if definition.hides_longs:
        signature, doubts = narrowed(signature, cases, parts.story, parts.constraints)
        warnings += doubts
    story = _sentences(parts.story)
    notes = [sentence for note in parts.notes for sentence in _sentences(note)]
    tolerance = Tolerance()
    if signature.returns.base == "double":
        tolerance, doubts = read_tolerance(notes, parts.constraints + story)
        warnings += doubts
    try:
        limits, doubts = read_limits(parts.limits, notes + parts.constraints, story)
    except InputError as error:
        raise document.error(error.cause, definition.span.stop) from None
    constraints = rules_from_sentences(parts.constraints, signature, cases)
    warnings += doubts + constraints.warnings
    if several_answers := accepts_several_answers(document.text):
        warnings.append(SEVERAL_ANSWERS)
    if document.from_gettc and _may_have_lost_braces(cases, document.text[:prose_end]):
        warnings.append("gettc writes { and } as [ and ] even inside strings; check the cases")

    problem = CallProblem(
        name=definition.name,
        signature=signature,
        folder=Path(definition.name),
        limits=limits,
        tolerance=tolerance,
        constraints=constraints.rules,
        unchecked_constraints=constraints.unchecked,
        python_tuples=True,  # as TopCoder's judge passes arrays
        several_answers=several_answers,
    )
    return Imported(problem, cases, tuple(warnings))


def read_bare_examples(document: Document, signature: Signature) -> Imported:
    text = document.text
    heading = _heading("examples|test cases").search(text)
    footer = _FOOTER.search(text)
    span = range(heading.end() if heading else 0, footer.start() if footer else len(text))
    examples = read_examples(document, span, signature)
    return Imported(None, examples.cases, examples.warnings)


def looks_like_examples(document: Document) -> bool:
    return bool(_OPENS_WITH_VALUE.match(document.text) and RETURNS_LINE.search(document.text))


def looks_like_statement(document: Document) -> bool:
    """Whether it is meant as one, however damaged."""
    return bool(
        _heading("problem statement").search(document.text)
        or re.search(
            r"^[^\w\n]*Method signature:|be sure your method is public", document.text, re.M
        )
        or find_definition(document)
    )


def _heading(words: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t]*({words}):?[ \t]*$", re.IGNORECASE | re.MULTILINE)


def _examples_heading(text: str, definition: Definition) -> re.Match[str] | None:
    """Prose may have such a line too, so one that leads to the first number is preferred."""
    headings = list(_heading("examples|test cases").finditer(text, *_body(text, definition)))
    numbered = [each for each in headings if _FIRST_NUMBER.match(text, each.end())]
    return next(iter(numbered or headings), None)


def _body(text: str, definition: Definition) -> tuple[int, int]:
    """Where the examples may lie: below the definition, or above it if it is the last line."""
    start, end = definition.span.stop, len(text)
    if definition.is_footer:
        start, end = 0, text.rfind("\n", 0, definition.span.start) + 1
    footer = _FOOTER.search(text, start, end)
    return start, footer.start() if footer else end


def _examples(
    document: Document, definition: Definition, heading: re.Match[str] | None
) -> Examples:
    text = document.text
    start, end = _body(text, definition)
    if heading:
        start = heading.end()
    elif _NOTICE_BELOW_DEFINITION.match(text, start):
        # The oldest problems tell their examples in prose, each in its own way.
        return Examples((), end, (_NO_EXAMPLES.format(definition.name),))
    signature = all_long(definition.signature) if definition.hides_longs else definition.signature
    examples = read_examples(document, range(start, end), signature, after_prose=not heading)
    if examples.cases[0].name != "0":
        raise document.error("the examples before this one are missing", examples.start)
    if (shown := _SHOWN.search(text, end)) and int(shown[1]) != len(examples.cases):
        cause = f"it says that it shows {shown[1]} cases, but it holds {len(examples.cases)}"
        raise document.error(cause, shown.start())
    return examples


def _parts(text: str, definition: Definition, end: int) -> _Parts:
    start = 0 if definition.is_footer else definition.span.stop
    headings = _heading("notes|constraints")
    opening, *rest = headings.split(text[start:end])
    sections: dict[str, list[str]] = {"notes": [], "constraints": []}
    for title, body in zip(rest[::2], rest[1::2]):
        sections[title.lower()] += _items(body)
    notes, constraints = sections["notes"], sections["constraints"]
    if definition.is_footer:
        return _Parts(opening, text[definition.span.stop :], notes, constraints)
    return _Parts(text[: definition.span.start], opening, notes, constraints)


def _items(section: str) -> list[str]:
    """The items of a list, each on one line."""
    lines = [line.strip() for line in section.split("\n") if line.strip()]
    has_bullets = bool(lines and _BULLET.match(lines[0]))
    items: list[str] = []
    for line in lines:
        is_unfinished = bool(items) and not items[-1].endswith(".")
        bullet = _BULLET.match(line) if has_bullets else None
        if bullet and is_unfinished and re.match("-[0-9]", line):
            bullet = None  # a wrapped line that begins with a negative number
        if bullet:
            items.append(line[bullet.end() :])
        elif has_bullets:
            items[-1] += " " + line
        else:
            items.append(line)
    return [" ".join(item.split()) for item in items if item]


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) (?=[A-Z(])", " ".join(text.split()))


def _may_have_lost_braces(cases: tuple[Case, ...], statement: str) -> bool:
    strings = strings_in([(case.args, case.expected) for case in cases])
    has_brackets = any("[" in each or "]" in each for each in strings)
    return has_brackets and bool(_MENTION_OF_BRACES.search(statement))
