"""The text of a statement in HTML or Markdown.

Every run of its solution reads it, and a Markdown library would add a fifth to that run.
"""

import re
from html import escape
from html.parser import HTMLParser

_BLOCKS = {"p", "div", "pre", "br", "hr", "ul", "ol", "li", "tr", "h1", "h2", "h3", "h4", "title"}
_HIDDEN = {"script", "style"}
_MARKDOWN = {
    r"(?m)!\[[^\]]*\]\([^)]*\)|^\[\w+\]: .*|^#+ |^> ?": "",  # images, targets, headings, quotes
    r"\[([^\[\]]*)\](?:\(http\S*\)|\[link\])": r"\1",
    r"\n[ \t]*[-*+] +": "<li>",
    r"\n\s*\n|\n(?=[*\s]*(?:Example|Input|Output|Explanation|Constraints|输入|输出))": "<p>",
    r"(?<!\\)\*\*|(?<![\w\\])[*_](?=\w)|(?<=[\w.])[*_](?!\w)": "",  # emphasis
    r"\\([^\w\s])|\\(_)": r"\1\2",
}


def html_of(markdown: str) -> str:
    """Knows the little Markdown that statements use. Code is escaped, so no rule touches it."""

    def code(found: re.Match[str]) -> str:
        text = escape(found[1] or found[2] or "", quote=False)
        text = re.sub(r"[*_\\\[#]", lambda sign: f"&#{ord(sign[0])};", text)
        return text if found[2] else f"<pre>{text}</pre>".replace("\n", "&#10;")

    html = re.sub(r"(?ms)^```[^\n]*\n(.*?)^```|`([^`]+)`", code, markdown.replace("\r", ""))
    for pattern, replacement in _MARKDOWN.items():
        html = re.sub(pattern, replacement, html)
    return html


def text_of(html: str) -> str:
    """Gives each block a line of its own, and writes a superscript as a power."""
    parser = _Parser()
    parser.feed(html)
    parser.close()
    return "".join(parser.parts)


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._open: set[str] = set()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._open.add(tag)
        if tag in _BLOCKS:
            self.parts.append("\n- " if tag == "li" else "\n")

    def handle_endtag(self, tag: str) -> None:
        self._open.discard(tag)
        if tag in _BLOCKS - {"li"}:
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if self._open & _HIDDEN:
            return
        if "sup" in self._open and (power := data.strip()) not in ("", "st", "nd", "rd", "th"):
            data = data.replace(
                power, f"^{power}" if re.fullmatch(r"-?\w+", power) else f"^({power})"
            )
        self.parts.append(data if "pre" in self._open else re.sub(r"\n\s*", " ", data))
