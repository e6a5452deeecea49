"""Puts the parts of a statement together again, as the Markdown of statement.md."""

import re

from harness.files.yaml_writer import format_value
from harness.importers.topcoder.documents.document import Document
from harness.importers.topcoder.documents.markdown import escaped, fenced, prose_blocks
from harness.importers.topcoder.grammar.examples import Examples
from harness.importers.topcoder.grammar.sections import Sections
from harness.interfaces.call.problem_file import CallProblem

_FLAGS = re.IGNORECASE | re.MULTILINE
_TITLE = re.compile(r"^[^\w\n]*(?:Problem )?Statement(?: for \w+)?:?[ \t]*$", _FLAGS)
_DEFINITION_HEADING = re.compile(r"^[ \t]*Definitions?:?[\s|*-]*+\Z", _FLAGS)
_REASON_LABEL = re.compile(r"\s*Reason[ \t]*$", re.MULTILINE)  # gettc's, above an explanation
_COMMENT_END = re.compile(r"""\*/[ \t]*$|^[ \t]*(?:"{3}|'{3})|^[^\w\n]*END CUT HERE""", re.M)


def statement_markdown(
    document: Document, problem: CallProblem, sections: Sections, examples: Examples
) -> str:
    blocks = [f"# {escaped(problem.name)}", *prose_blocks(document, _story(document, sections))]
    blocks += ["## Definition", f"Class `{problem.name}`, with the method `{problem.signature}`."]
    for title, items in (("Notes", sections.notes), ("Constraints", sections.constraints)):
        if items:
            blocks += [f"## {title}", "\n".join(f"- {escaped(item)}" for item in items)]
    if examples.explanations:
        blocks.append("## Examples")
    for case, explanation in zip(examples.cases, examples.explanations):
        values = [*zip(problem.signature.names, case.args), ("returns", case.expected)]
        lines = [f"{name}: {_spelled(name, value)}" for name, value in values]
        blocks += [f"### Example {case.name}", fenced(lines)]
        blocks += prose_blocks(document, _explanation(document, explanation))
    return "\n\n".join(blocks) + "\n"


def _spelled(name: str, value: object) -> str:
    """Puts strings of one length below each other, since they are usually a grid."""
    is_strings = isinstance(value, list) and all(isinstance(row, str) for row in value)
    if isinstance(value, list) and is_strings and len({len(row) for row in value}) == 1:
        separator = ",\n" + " " * len(f"{name}: [") if len(value[0]) > 1 else ", "
        return "[" + separator.join(map(format_value, value)) + "]"
    return format_value(value)


def _story(document: Document, sections: Sections) -> range:
    """Leaves out the site's menus or the code above the title, and the heading below."""
    start, end = sections.story.start, sections.story.stop
    if title := _TITLE.search(document.text, start, end):
        start = title.end()
    heading = _DEFINITION_HEADING.search(document.text, start, end)
    return range(start, heading.start() if heading else end)


def _explanation(document: Document, span: range) -> range:
    label = _REASON_LABEL.match(document.text, span.start, span.stop)
    code = _COMMENT_END.search(document.text, span.start, span.stop)
    return range(label.end() if label else span.start, code.start() if code else span.stop)
