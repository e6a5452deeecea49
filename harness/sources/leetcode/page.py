"""Turns a problem's page into plain text, from HTML, Markdown, the site's JSON or a comment."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

_HTML = r"<(?:p|pre|strong|li|div|h2)\b[^<>]*>"
_MARKDOWN = r"(?m)^```|^\W{0,3}\*\*(?:Input|Example|输入|示例)"
_DESCRIPTION = r"(?s)<!-- description:start -->(.*?)<!-- description:end -->"  # in doocs/leetcode
_TITLE = r"(?m)^(?:#+ )?\[?(\d{1,4})(?:\.|\]) ([^\]\n]{2,100})"
_AFTER_TITLE = r" *(\((Easy|Medium|Hard)\)|🔒)"
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_INVISIBLE = str.maketrans(
    {"\xa0": " ", "\u200b": None, "\u2060": None, "\ufeff": None, "\r": None}
)
_COMMENTS = {
    True: r"""(?s)"{3}(.*?)"{3}|'{3}(.*?)'{3}|#([^\n]*)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""",
    False: r"""(?s)/\*(.*?)\*/|//([^\n]*)|"(?:\\.|[^"\\\n])*\"""",
}


class Page(NamedTuple):
    text: str  # with a power as 10^5, if the page had kept it
    title: str = ""  # such as "1. Two Sum"
    is_pasted: bool = False  # as plain text, which may have lost its superscripts
    question: Mapping[str, Any] = {}  # the site's JSON


def read_page(raw: str) -> Page:
    if question := _question_in(raw):
        content = question.get("content") or question.get("translatedContent") or ""
        number = question.get("questionFrontendId")
        title = f"{number}. " * bool(number) + str(question.get("title") or "")
        return Page(_tidy(_text_of_html(str(content))), title, question=question)
    description = re.search(_DESCRIPTION, raw)
    is_html = bool(description or (re.search(_HTML, raw) and not re.search(r"\*\*Input", raw)))
    is_markdown = not is_html and bool(re.search(_MARKDOWN, raw))
    text = description[1] if description else raw
    if is_html or is_markdown:
        text = _text_of_html(text, is_markdown)
    text = _tidy(text)
    with_title = text if is_html and not description else raw
    heading = re.search(_TITLE, re.split("Example \\d|示例", with_title)[0])
    title = f"{int(heading[1])}. {heading[2]}" if heading else ""
    return Page(text, _tidy(re.sub(_AFTER_TITLE, "", title)), not is_html)


def comments_in(source: str, is_python: bool) -> str:
    """The text of a program's comments and docstrings, less the marks that begin their lines."""
    found = re.finditer(_COMMENTS[is_python], source.replace("\n\n", "\n"))
    text = "\n".join(each[each.lastindex] for each in found if each.lastindex)
    return re.sub(r"(?m)^[ \t]*(?:\*(?!\*\w)|/+|#+)?[ \t]*", "", text)


def _question_in(raw: str) -> Mapping[str, Any]:
    try:
        found = json.loads(raw) if raw.lstrip().startswith("{") else {}
    except (ValueError, RecursionError):
        return {}
    for key in ("data", "question"):
        found = found[key] if isinstance(found.get(key), dict) else found
    return dict(found) if {"content", "translatedContent"} & found.keys() else {}


def _text_of_html(text: str, is_markdown: bool = False) -> str:
    from harness.sources.leetcode.html_text import html_of, text_of

    return text_of(html_of(text) if is_markdown else text)


def _tidy(text: str) -> str:
    if not text.isascii():
        text = text.translate(_INVISIBLE)
        text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: "^" + power[0].translate(_SUPERSCRIPTS), text)
    return re.sub(r"\n\s*\n", "\n\n", text.replace("\r\n", "\n")).strip()
