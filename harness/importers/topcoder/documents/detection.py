"""Tells a text's form by its content, and takes off what the form has put around the lines."""

import re
from dataclasses import replace

from harness.errors import InputError
from harness.importers.topcoder.documents.document import Document, document_of, with_plain_spaces
from harness.importers.topcoder.documents.html_page import from_html

_OPENS_WITH_TAG = re.compile(r"\s*<[!?a-z]", re.IGNORECASE)
_SIGNATURE_IN_TAGS = re.compile(r">\s*Method signature:?\s*</", re.IGNORECASE)
_COMMENTED_SIGNATURE = re.compile(
    r"^[ \t]*(//+|#+|\*|'|--|;+|%)([ \t]?)[ \t]*Method signature", re.IGNORECASE | re.MULTILINE
)
_MARKDOWN_HEADING = re.compile(
    r"^(?:#{1,6} +\**|\*\*)(?:Definitions?|Examples)\b", re.IGNORECASE | re.MULTILINE
)
# The arena indents with four non-breaking spaces, which a wrong encoding turns into rubbish.
_RUBBISH = r"[^\0-\x7f\u2022\u2013]"
_OPEN_COMMENT = re.compile(r"^[ \t]*/\*[\s*]*Problem Statement", re.IGNORECASE | re.MULTILINE)


def plain_document(text: str) -> Document:
    if _OPENS_WITH_TAG.match(text) or _SIGNATURE_IN_TAGS.search(text):
        document = from_html(text)
    else:
        text = _uncommented(with_plain_spaces(text))
        document = _from_markdown(text) if _MARKDOWN_HEADING.search(text) else Document(text)
    if (opening := _OPEN_COMMENT.search(text)) and "*/" not in text[opening.end() :]:
        raise document.error("the comment never closes; is it cut off?", len(document.text))
    return replace(document, text=_without_rubbish(document.text))


def _without_rubbish(text: str) -> str:
    was_saved_as_ascii = re.search(r"^[ \t]*\?{4}[ \t]*$", text, re.MULTILINE)
    rubbish = rf"(?:{_RUBBISH}|\?)" if was_saved_as_ascii else _RUBBISH
    return re.sub(rf"(?m)^(?:(?:[ \t]*+{rubbish})++[ \t]*$|(?:{rubbish} ?){{4}}(?=\t))", "", text)


def _uncommented(text: str) -> str:
    """Takes the comment marks off a statement in line comments, and blanks the code around it."""
    found = _COMMENTED_SIGNATURE.search(text)
    if not found:
        return text
    mark = re.compile(r"[ \t]*" + re.escape(found[1]) + (r"[ \t]?" if found[2] else ""))
    if not re.search(rf"^{mark.pattern}[ \t]*Examples\b", text, re.IGNORECASE | re.MULTILINE):
        return text  # the mark was a bullet or a heading
    lines = text.split("\n")
    return "\n".join(line[lead.end() :] if (lead := mark.match(line)) else "" for line in lines)


def _from_markdown(text: str) -> Document:
    lines: list[tuple[int, str]] = []
    in_examples = in_value = from_gettc = False
    for number, line in enumerate(text.split("\n"), 1):
        is_below_label = bool(lines) and lines[-1][1].strip() in ("Input", "Output")
        if in_value or (is_below_label and line.startswith("<c>")):  # gettc's mark of a value
            in_value, from_gettc = not line.rstrip().endswith("</c>"), True
            line = line.removeprefix("<c>").rstrip().removesuffix("</c>").replace("<br />", "\n")
        elif line.lstrip().startswith("```"):
            line = ""
        elif re.match(r"#{1,6} |\*\*", line) or not in_examples:
            line = _without_emphasis(re.sub(r"^#{1,6} +", "", line))
            if line.strip() in ("Definition", "Definitions", "Examples"):
                in_examples = line.strip() == "Examples"
        lines.append((number, line))
    if in_value:
        raise InputError("this value never closes; is it cut off?", line=len(lines))
    return document_of(lines, from_gettc)


def _without_emphasis(line: str) -> str:
    line = re.sub(r"(?<!\w)\*\*(\w[^*]*)\*\*(?!\w)", r"\1", line)
    line = re.sub(r"(?<!\w)\*(\w[\w ]*)\*(?!\w)", r"\1", line)
    return re.sub(r"(?<!')`([^`]+)`", r"\1", line)
