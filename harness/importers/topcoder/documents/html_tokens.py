"""Splits a saved page into its tags and the text between them."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

_BLOCK = re.compile("article|blockquote|br|d[dlt]|div|h[1-6r]|li|[ou]l|p|pre|section|table|t[dhr]")
_INLINE = re.compile("[abciu]|code|em|font|span|strong|su[bp]|tt|wbr")
_UNSEEN = ("script", "style", "title")
# TopCoder's pages leave the < of a<b unescaped, and a parser would drop all up to the next >.
_BARE_LESS_THAN = re.compile(r"<(?!!--|[!?][a-z][^<>]*>|/?[a-z][^<>]*>)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Token:
    line: int
    text: str  # a tag as it is spelled, or text with its entities resolved
    tag: str = ""  # such as td or /td; empty for text
    classes: frozenset[str] = frozenset()
    source: str = ""  # the address of an image

    @property
    def is_block(self) -> bool:
        return bool(_BLOCK.fullmatch(self.tag.removeprefix("/")))

    @property
    def is_formatting(self) -> bool:
        """Inside a value, any other tag is text that nobody escaped."""
        return self.is_block or bool(_INLINE.fullmatch(self.tag.removeprefix("/")))


def tokens_of(page: str) -> list[Token]:
    """Leaves out comments, scripts and styles, and all that follows one that never closes."""
    page = _BARE_LESS_THAN.sub("&lt;", page)
    collector = _Collector(page.split("\n"))
    collector.feed(page + "\n")
    return collector.tokens


class _Collector(HTMLParser):
    def __init__(self, lines: list[str]) -> None:
        super().__init__()
        self.tokens: list[Token] = []
        self._lines = lines
        self._unseen_tag = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen_tag = self._unseen_tag or tag
        values = {name: value or "" for name, value in attrs}
        classes, source = frozenset(values.get("class", "").split()), values.get("src", "")
        self._add(Token(self.getpos()[0], self.get_starttag_text() or "", tag, classes, source))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)  # as in a browser, <br/> is <br> alone

    def handle_endtag(self, tag: str) -> None:
        line, column = self.getpos()
        spelling = self._lines[line - 1][column : column + len(tag) + 2]  # with its capitals
        self._add(Token(line, spelling + ">", "/" + tag))
        if tag == self._unseen_tag:
            self._unseen_tag = ""

    def handle_data(self, data: str) -> None:
        self._add(Token(self.getpos()[0], data))

    def _add(self, token: Token) -> None:
        if not self._unseen_tag:
            self.tokens.append(token)
