"""Reads values as TopCoder spells them, led by their declared types."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from harness.interfaces.call.signature import Signature
from harness.model.formatting import show
from harness.model.types import Type, Value, integer_range

_SPACE = re.compile(r"\s*")
_COMMA = re.compile(r"[ \t]*,")
_COMMA_BEFORE_ANSWER = re.compile(r"[ \t]*,(?=\s*Returns)")
_INTEGER = re.compile(r"([-+\u2212]?[0-9]{1,30})[lL]{0,2}(?![\w.])")
_DOUBLE = re.compile(
    r"([-+\u2212]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|Infinity|NaN))[dD]?(?![\w.])"
)
_BOOLEAN = re.compile(r"(true|false)\b", re.IGNORECASE)
_QUOTED_CHAR = re.compile(r"""(['"])(\\u[0-9a-fA-F]{4}|\\.|.)\1""")
_BARE_CHAR = re.compile(r"\S(?=[\s,}\]]|\Z)")
_ESCAPED_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"', re.DOTALL)
# Where quotes are not escaped, only what follows one shows that it closes the string.
_RAW_ELEMENT = re.compile(r'"(.*?)"(?=\s*,\s*"|\s*[}\]]+[ \t]*(?:,|$))', re.MULTILINE)
_RAW_LINE = re.compile(r'"(.*?)"(?=[ \t]*,?[ \t]*$)', re.MULTILINE)
_RAW_IN_LINE = re.compile(r'"(.*?)"(?=[ \t]*,)')
_ESCAPE = re.compile(r"\\(u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|.)")
_ESCAPES = {"\\": "\\", '"': '"', "'": "'", "n": "\n", "t": "\t", "r": "\r"}
_NUMBER_OVER_TWO_LINES = re.compile(r"([-+.0-9eE]+)\n([-+.0-9eE]+)(?=\s*[,}])")
_TRAILING_SPACE = re.compile(r"\S \n")
_CLOSERS = {"{": "}", "[": "]"}
_NARROWEST_WRAP = 40  # no editor breaks a word on a line shorter than this


class Misread(Exception):
    """The text is not the value that the signature calls for."""

    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause)
        self.cause = cause
        self.offset = offset


class UnclosedString(Misread):
    """A string has no closing quote, as when the text is cut off inside it."""

    def __init__(self, what: str, offset: int) -> None:
        super().__init__(f"a string in {what} has no closing quote", offset)


class Scanner:
    """Moves through a text, value by value. In `raw` text, a backslash is only a backslash."""

    def __init__(self, text: str, position: int = 0, raw: bool = False) -> None:
        self.text = text
        self.position = position
        self.raw = raw
        self.doubtful_breaks: list[int] = []  # line breaks in strings that may hide spaces

    def skip_space(self) -> int:
        self.take(_SPACE)
        return self.position

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def misread(self, wanted: str) -> Misread:
        rest = self.text[self.skip_space() : self.position + 200].partition("\n")[0].strip()
        found = f"found {show(rest, 30)}" if rest else "the text ends; is it cut off?"
        return Misread(f"expected {wanted}, but {found}", self.position)

    def arguments(self, signature: Signature) -> tuple[Value, ...]:
        """Reads the arguments, which may have names (Greed) or commas between them (gettc)."""
        values: list[Value] = []
        for parameter in signature.parameters:
            if values:
                self.take(_COMMA)
            after_name = r"[ \t]*[:=]" if parameter.type == Type("char") else r"\b[ \t]*[:=]?"
            self.take(re.compile(rf"\s*{parameter.name}{after_name}"))
            is_last = parameter is signature.parameters[-1]
            values.append(self.value(parameter.type, parameter.name, ends_line=is_last))
        if values:
            self.take(_COMMA_BEFORE_ANSWER)
        return tuple(values)

    def value(self, type: Type, what: str, ends_line: bool = True) -> Value:
        self.skip_space()
        if type.depth:
            return self._array(type, what)
        if type.base == "String" and self.raw:
            line = _RAW_LINE.match(self.text, self.position)
            if not ends_line and not (line and self.text.startswith(",", line.end())):
                return self._scalar(type.base, what, _RAW_IN_LINE)
        return self._scalar(type.base, what, _RAW_LINE)

    def _array(self, type: Type, what: str) -> list[Value]:
        closer = _CLOSERS.get(self.text[self.position : self.position + 1])
        if closer is None:
            raise self.misread(f"{type} for {what}")
        self.position += 1
        values: list[Value] = []
        while not self.text.startswith(closer, self.skip_space()):
            if values:
                if not self.text.startswith(",", self.position):
                    raise self.misread(f"a comma or {closer} in {what}")
                self.position += 1
                if self.text.startswith(closer, self.skip_space()):
                    break  # some writers leave a comma after the last element
            if type.depth > 1:
                values.append(self._array(type.element, what))
            else:
                values.append(self._element(type.base, what))
        self.position += 1
        return values

    def _element(self, base: str, what: str) -> Value:
        """Reads an element. FileEdit breaks a long line without spaces even inside a number."""
        halves = _NUMBER_OVER_TWO_LINES.match(self.text, self.position)
        if halves and base != "char" and self._is_full_word(halves.end(1)):
            whole = Scanner(halves[1] + halves[2])
            try:
                number = whole.value(Type(base), what)
            except Misread as misread:
                raise Misread(misread.cause, self.position) from None
            if whole.position == len(whole.text):
                self.position = halves.end()
                return number
        return self._scalar(base, what, _RAW_ELEMENT)

    def _scalar(self, base: str, what: str, raw_string: re.Pattern[str]) -> Value:
        start = self.position
        if base in ("int", "long") and (found := self.take(_INTEGER)):
            if (integer := int(found[1].replace("\u2212", "-"))) not in integer_range(base):
                raise Misread(f"{integer} in {what} is too large for {base}", start)
            return integer
        if base == "double" and (found := self.take(_DOUBLE)):
            number = float(found[1].replace("\u2212", "-"))
            if math.isinf(number) and "Inf" not in found[1]:
                raise Misread(f"{show(found[1], 30)} in {what} is too large for double", start)
            return number
        if base == "boolean" and (found := self.take(_BOOLEAN)):
            return found[1].lower() == "true"
        if base == "char" and (found := self.take(_QUOTED_CHAR)):
            return found[2] if len(found[2]) == 1 else _unescaped(found[2], start)
        if base == "char" and (found := self.take(_BARE_CHAR)):
            return found[0]
        if (
            base == "String"
            and self.raw
            and (found := self.take(raw_string) or self.take(_RAW_LINE))
        ):
            return found[1]
        if base == "String" and not self.raw and (found := self.take(_ESCAPED_STRING)):
            return _unescaped(self._unwrapped(found[1], start + 1, what), start)
        if base == "String" and self.text.startswith('"', start):
            raise UnclosedString(what, start)
        raise self.misread(f"{base} for {what}")

    def _unwrapped(self, body: str, start: int, what: str) -> str:
        """Joins a string's lines. FileEdit wraps after a space, or in a word that fills a line."""
        rows = body.split("\n")
        joined, end = "", start - 1
        for row, following in pairwise(rows):
            end += len(row) + 1
            joined += row
            if row.endswith(" "):
                continue
            if len(self._line_before(end)) < _NARROWEST_WRAP:
                raise UnclosedString(what, start)
            self.doubtful_breaks.append(end)
            may_hide_space = not self._is_full_word(end) and not following.startswith(" ")
            if may_hide_space and _has_trimmed_lines(self.text):
                joined += " "
        return joined + rows[-1]

    def _is_full_word(self, line_end: int) -> bool:
        return len(self._line_before(line_end).rpartition(" ")[2]) >= _NARROWEST_WRAP

    def _line_before(self, offset: int) -> str:
        return self.text[self.text.rfind("\n", 0, offset) + 1 : offset]


@lru_cache(maxsize=1)  # it is asked at every wrapped line of the same text
def _has_trimmed_lines(text: str) -> bool:
    return not _TRAILING_SPACE.search(text)


def has_quote_in_array(values: Iterable[Value]) -> bool:
    """Whether an array's string holds a quote, which in raw text may mean a lost comma."""
    return any('"' in each for each in strings_in([v for v in values if isinstance(v, list)]))


def strings_in(value: Value) -> list[str]:
    if isinstance(value, list | tuple):
        return [text for element in value for text in strings_in(element)]
    return [value] if isinstance(value, str) else []


def _unescaped(text: str, offset: int) -> str:
    def character(escape: re.Match[str]) -> str:
        if len(escape[1]) > 1:
            return chr(int(escape[1][1:], 16))
        if escape[1] not in _ESCAPES:
            raise Misread(f"a string holds the unknown escape {escape[0]}", offset)
        return _ESCAPES[escape[1]]

    return _ESCAPE.sub(character, text)
