"""The grammar of a statement, over plain lines: prose, definition, notes, constraints, examples."""

import re
from pathlib import Path

from harness.errors import InputError
from harness.importers.topcoder.documents.document import Document
from harness.importers.topcoder.grammar.definition import (
    Definition,
    all_long,
    find_definition,
    require_definition,
    with_longs,
)
from harness.importers.topcoder.grammar.examples import RETURNS_LINE, Examples, read_examples
from harness.importers.topcoder.grammar.judging import (
    accepts_several_answers,
    stated_limits,
    stated_tolerance,
)
from harness.importers.topcoder.grammar.literals import strings_in
from harness.importers.topcoder.grammar.markdown import statement_markdown
from harness.importers.topcoder.grammar.sections import heading_pattern, read_sections
from harness.importers.topcoder.imported import Imported
from harness.inputs.sentences.reader import rules_from_sentences
from harness.interfaces.call.signature import Signature
from harness.model.case import Case, Tolerance
from harness.sources.classes.problem_file import SEVERAL_ANSWERS, CallProblem

_FOOTER = re.compile(
    r"This problem statement is the exclusive|^Submissions are judged against", re.MULTILINE
)
STATEMENT_WORDS = re.compile("Returns|Problem Statement|PROBLEM STATEMENT")  # in every source
_OPENS_WITH_VALUE = re.compile(
    r"""\s*(?:(?:Examples|Test cases):?\s+)?(?!"{3}|'{3})(?:[-0-9{["']|\.[0-9]|true|false)""", re.I
)
_SHOWN = re.compile(r"of which ([0-9]{1,6}) (?:are|is) shown")
_MENTION_OF_BRACES = re.compile(r"""'[{}]'|"[^",\n]*[{}][^",\n]*"|\bbraces?\b|curly|ASCII""")
_FIRST_NUMBER = re.compile(r"\s*(?:0\)|1\.|Example 1)")
_NOTICE_BELOW_DEFINITION = re.compile(
    r"(?:\s++|\(be sure your method is public\)|Limits|\w+ limit \(\w+\):|[0-9.,]++)*+"
    r"This problem statement is the exclusive"
)
_NO_EXAMPLES = "it has no list of examples; add cases with cpjudge import TESTS -p {}"


def read_statement(document: Document, tests: tuple[Case, ...] = ()) -> Imported:
    """Reads the problem and its examples. Tests, where there are any, take the examples' place."""
    definition = require_definition(document)
    heading = _examples_heading(document.text, definition)
    examples = (
        Examples(tests, len(document.text), ())
        if tests
        else _examples(document, definition, heading)
    )
    prose_end = heading.start() if heading else examples.start
    sections = read_sections(document.text, definition, prose_end)
    story_text = document.text[: sections.story.stop]
    cases, warnings = examples.cases, list(examples.warnings)

    signature = definition.signature
    if definition.hides_longs:
        signature, doubts = with_longs(signature, cases, story_text, sections.constraints)
        warnings += doubts
    story = _sentences(story_text)
    notes = [sentence for note in sections.notes for sentence in _sentences(note)]
    tolerance = Tolerance()
    if signature.returns.base == "double":
        tolerance, doubts = stated_tolerance(notes, sections.constraints + story)
        warnings += doubts
    try:
        limits, doubts = stated_limits(sections.limits, notes + sections.constraints, story)
    except InputError as error:
        raise document.error(error.cause, definition.span.stop) from None
    constraints = rules_from_sentences(sections.constraints, signature.parameters, cases)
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
    markdown = statement_markdown(document, problem, sections, examples)
    return Imported(problem, cases, tuple(warnings), markdown)


def read_bare_examples(document: Document, signature: Signature) -> Imported:
    text = document.text
    heading = heading_pattern("examples|test cases").search(text)
    footer = _FOOTER.search(text)
    span = range(heading.end() if heading else 0, footer.start() if footer else len(text))
    examples = read_examples(document, span, signature)
    return Imported(None, examples.cases, examples.warnings)


def looks_like_examples(document: Document) -> bool:
    return bool(_OPENS_WITH_VALUE.match(document.text) and RETURNS_LINE.search(document.text))


def looks_like_statement(document: Document) -> bool:
    """Whether the text is meant as a statement, however damaged it is."""
    return bool(
        heading_pattern("problem statement").search(document.text)
        or re.search(
            r"^[^\w\n]*Method signature:|be sure your method is public", document.text, re.M
        )
        or find_definition(document)
    )


def _examples_heading(text: str, definition: Definition) -> re.Match[str] | None:
    """Finds the heading of the examples: where prose has one too, that above the first number."""
    headings = list(heading_pattern("examples|test cases").finditer(text, *_body(text, definition)))
    numbered = [each for each in headings if _FIRST_NUMBER.match(text, each.end())]
    return next(iter(numbered or headings), None)


def _body(text: str, definition: Definition) -> tuple[int, int]:
    """Bounds the examples: they lie below the definition, or above it if that comes last."""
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


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) (?=[A-Z(])", " ".join(text.split()))


def _may_have_lost_braces(cases: tuple[Case, ...], statement: str) -> bool:
    strings = strings_in([(case.args, case.expected) for case in cases])
    has_brackets = any("[" in each or "]" in each for each in strings)
    return has_brackets and bool(_MENTION_OF_BRACES.search(statement))
