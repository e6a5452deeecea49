"""The text of a statement in HTML. The standard parser is used, as every run must import it."""

import re
from html.parser import HTMLParser

_BLOCKS = {"p", "div", "pre", "br", "hr", "ul", "ol", "li", "tr", "h1", "h2", "h3", "h4", "title"}
_HIDDEN = {"script", "style"}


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
