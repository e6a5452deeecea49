"""Writes a statement as the Markdown of statement.md, which shows the same text as its source."""

import re
from collections.abc import Iterable
from itertools import groupby

from harness.files.yaml_writer import format_value
from harness.importers.topcoder.documents.document import Document
from harness.importers.topcoder.grammar.examples import Examples
from harness.importers.topcoder.grammar.sections import Sections
from harness.sources.classes.problem_file import CallProblem

_FLAGS = re.IGNORECASE | re.MULTILINE
_TITLE = re.compile(r"^[^\w\n]*(?:Problem )?Statement(?: for \w+)?:?[ \t]*$", _FLAGS)
_DEFINITION_HEADING = re.compile(r"^[ \t]*Definitions?:?[\s|*-]*+\Z", _FLAGS)
_REASON_LABEL = re.compile(r"\s*Reason[ \t]*$", re.MULTILINE)  # gettc's, above an explanation
_COMMENT_END = re.compile(r"""\*/[ \t]*$|^[ \t]*(?:"{3}|'{3})|^[^\w\n]*END CUT HERE""", re.M)
# Only what Markdown would act on, so that the file stays readable as it is.
_MARKUP = re.compile(
    r"[`~$]|\\(?![\w ])|(?<! )\*|\*(?! )|(?<!\w)_|_(?![^\W_])|<(?=[\w/!?])|&(?=#?\w+;)|\](?=\()"
    r"|^(?:[#>=|:]|[-+](?![\w(]| \S)|\[(?=.*\]:))"
)
_WORDS = re.compile(r"[a-z]{2} [a-z]|[a-z] [a-z]{2}|[a-z]{3}[.:]$")
_COLUMNS = re.compile(r"\S(?:\t| {3})[ \t]*\S")
_BULLET = re.compile(r"^[-*\u2022\u2013\xb7]\s+")
_LONE_BULLET = re.compile(r"-|[0-9]{1,3}\.")


def statement_markdown(
    document: Document, problem: CallProblem, sections: Sections, examples: Examples
) -> str:
    blocks = [f"# {escaped(problem.name)}", *_prose_blocks(document, _story(document, sections))]
    blocks += ["## Definition", f"Class `{problem.name}`, with the method `{problem.signature}`."]
    for title, items in (("Notes", sections.notes), ("Constraints", sections.constraints)):
        if items:
            blocks += [f"## {title}", "\n".join(f"- {escaped(item)}" for item in items)]
    if examples.explanations:
        blocks.append("## Examples")
    for case, explanation in zip(examples.cases, examples.explanations):
        values = [*zip(problem.signature.names, case.args), ("returns", case.expected)]
        lines = [f"{name}: {_spelled(name, value)}" for name, value in values]
        blocks += [f"### Example {case.name}", _fenced(lines)]
        blocks += _prose_blocks(document, _explanation(document, explanation))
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


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _fenced(lines: Iterable[str]) -> str:
    text = "\n".join(line.rstrip() for line in lines).strip("\n")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def _prose_blocks(document: Document, span: range) -> list[str]:
    """Splits a part of the document into paragraphs and figures, which keep their spacing."""
    lines = document.text[span.start : span.stop].split("\n")
    if document.preformatted is None:
        is_figure = _guess_figures(lines)
    else:
        first = document.text.count("\n", 0, span.start)
        is_figure = [first + index in document.preformatted for index in range(len(lines))]
    blocks = []
    for are_figure, pairs in groupby(zip(lines, is_figure), key=lambda pair: pair[1]):
        run = [line for line, _ in pairs]
        if not are_figure:
            blocks += _paragraphs(run, may_be_wrapped=document.preformatted is None)
        elif "".join(run).strip():
            blocks.append(_fenced(run))
    return blocks


def _guess_figures(lines: list[str]) -> list[bool]:
    """In plain text, a figure is two or more lines together that do not read as sentences."""
    is_figure = []
    for is_drawing, group in groupby(lines, key=_looks_drawn):
        length = len(list(group))
        is_figure += [is_drawing and length > 1] * length
    return is_figure


def _looks_drawn(line: str) -> bool:
    line = line.strip()
    return bool(line) and (not _WORDS.search(line) or bool(_COLUMNS.search(line)))


def _paragraphs(lines: list[str], may_be_wrapped: bool) -> list[str]:
    """Makes each line a paragraph, unless it carries on a sentence or follows a lone bullet."""
    paragraphs: list[str] = []
    previous = ""
    for line in map(str.strip, lines):
        is_unfinished = may_be_wrapped and previous and not previous.endswith((".", ":", "!", "?"))
        is_continued = is_unfinished and not _BULLET.match(line)
        follows_bullet = paragraphs and _LONE_BULLET.fullmatch(paragraphs[-1])
        if line and (is_continued or follows_bullet):
            paragraphs[-1] += " " + line
        elif line:
            paragraphs.append(line)
        previous = line
    return [escaped(_BULLET.sub("- ", paragraph)) for paragraph in paragraphs]
