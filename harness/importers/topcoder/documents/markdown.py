"""Writes a statement's plain lines as Markdown that shows the same text."""

import re
from collections.abc import Iterable
from itertools import groupby

from harness.importers.topcoder.documents.document import Document

# Only what Markdown would act on, so that the file stays readable as it is.
_MARKUP = re.compile(
    r"[`~$]|\\(?![\w ])|(?<! )\*|\*(?! )|(?<!\w)_|_(?![^\W_])|<(?=[\w/!?])|&(?=#?\w+;)|\](?=\()"
    r"|^(?:[#>=|:]|[-+](?![\w(]| \S)|\[(?=.*\]:))"
)
_WORDS = re.compile(r"[a-z]{2} [a-z]|[a-z] [a-z]{2}|[a-z]{3}[.:]$")
_COLUMNS = re.compile(r"\S(?:\t| {3})[ \t]*\S")
_BULLET = re.compile(r"^[-*\u2022\u2013\xb7]\s+")
_LONE_BULLET = re.compile(r"-|[0-9]{1,3}\.")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def fenced(lines: Iterable[str]) -> str:
    text = "\n".join(line.rstrip() for line in lines).strip("\n")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def prose_blocks(document: Document, span: range) -> list[str]:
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
            blocks.append(fenced(run))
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
