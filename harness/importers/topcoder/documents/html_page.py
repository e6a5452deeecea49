"""Turns a saved page into tokens, and those into a browser's lines, with runs of spaces kept."""

import re
from dataclasses import dataclass, replace
from html.parser import HTMLParser

from harness.errors import InputError
from harness.importers.topcoder.documents.document import Document, document_of

_BLOCK = re.compile("article|blockquote|br|d[dlt]|div|h[1-6r]|li|[ou]l|p|pre|section|table|t[dhr]")
_INLINE = re.compile("[abciu]|code|em|font|span|strong|su[bp]|tt|wbr")
_UNSEEN = ("script", "style", "title")
# TopCoder's pages leave the < of a<b unescaped, and a parser would drop all up to the next >.
_BARE_LESS_THAN = re.compile(r"<(?!!--|[!?][a-z][^<>]*>|/?[a-z][^<>]*>)", re.IGNORECASE)
_TEMPLATE_ARGUMENT = re.compile("<(int|long long|double|string|char|bool)>")
_COMPOUND_EXPONENT = re.compile(r"<sup>(\w{1,9} ?[-+*/][^<>\n]{1,20})</sup>", re.IGNORECASE)
# Greed's style sheet puts a colon after these.
_GREED_LABELS = {"definition-name", "limit-name", "name", "prefix"}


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


def from_html(page: str) -> Document:
    renderer = _Renderer()
    for token in tokens_of(_COMPOUND_EXPONENT.sub(r"<sup>(\1)</sup>", page)):
        renderer.take(token)
    lines = [(number, "".join(pieces)) for number, pieces in renderer.lines]
    document = document_of([*lines, (lines[-1][0], "")], renderer.from_gettc)
    has_ending = renderer.has_ended or "exclusive and proprietary" in document.text
    if not has_ending and (renderer.tables > 0 or "ol" in renderer.lists or renderer.from_gettc):
        raise InputError("the page is cut off here; save it again", line=page.count("\n") + 1)
    return replace(document, preformatted=frozenset(renderer.preformatted))


class _Renderer:
    """Collects the lines of a page, each as its number in the source and its pieces."""

    def __init__(self) -> None:
        self.lines: list[tuple[int, list[str]]] = [(1, [])]
        self.preformatted: set[int] = set()  # indexes of lines
        self.tables = 0
        self.lists: list[str] = []
        self.from_gettc = False
        self.has_ended = False
        self._items = 0  # so far, in the outermost numbered list
        self._value_tag = ""  # the open pre, or gettc's c
        self._is_hidden = False
        self._is_label = False

    def take(self, token: Token) -> None:
        if (
            not token.tag
            or _TEMPLATE_ARGUMENT.fullmatch(token.text)
            or (self._value_tag and not token.is_formatting)
        ):
            self._write(token.text, token.line)
        else:
            if token.is_block:
                self.lines.append((token.line, []))
                self._is_hidden = token.tag == "div" and token.classes == {"tag"}
            self._apply_tag(token)

    def _apply_tag(self, token: Token) -> None:
        if token.tag in ("h2", "li") and token.classes & {"section-title", "testcase"}:
            # Greed pastes in the writer's markup, which may leave tags open.
            self.lists, self._value_tag = ["ol"] if token.tag == "li" else [], ""
        match token.tag:
            case "pre" | "c":
                self._value_tag = token.tag
                self.from_gettc |= token.tag == "c"
            case "/pre" | "/c" | "/td":
                self._value_tag = ""
            case "em" | "strong" | "sup" if self._value_tag == "c":
                cause = "Markdown has eaten characters of this value; import gettc's .md file"
                raise InputError(cause, line=token.line)
            case "/body" | "/html":
                self.has_ended = True
            case "table" | "/table":
                self.tables += 1 if token.tag == "table" else -1
            case "ol" | "ul":
                self._items = self._items if "ol" in self.lists else 0
                self.lists.append(token.tag)
            case "/ol" | "/ul":
                del self.lists[-1:]
            case "li" if self.lists[-1:] == ["ol"] and self.lists.count("ol") == 1:
                self._items += 1
                self._write(f"{self._items}.\n", token.line)
            case "li" if not token.classes & {"variable", "definition-line", "limit-line"}:
                self._write("- ", token.line)
            case "img" if "/contest/problem/" in token.source:  # the others are the site's
                self._write(f" (figure: {token.source}) ", token.line)
            case "sup":
                self._write("^", token.line)
            case "span":
                self._is_label = bool(token.classes & _GREED_LABELS)
            case "/span" if self._is_label:
                self._is_label = False
                self._write(": ", token.line)

    def _write(self, text: str, line: int) -> None:
        if self._is_hidden:
            return
        # The archive's numbered list has one argument a line, whatever tags hold them.
        if not self._value_tag and "ol" not in self.lists:
            self.lines[-1][1].append(text.replace("\n", " "))
            return
        first, *others = text.split("\n")
        if self._value_tag == "pre":
            self.preformatted.update(range(len(self.lines) - 1, len(self.lines) + len(others)))
        self.lines[-1][1].append(first)
        self.lines += [(number, [row]) for number, row in enumerate(others, line + 1)]
