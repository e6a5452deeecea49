"""Splits C or C++ into the lines that the preprocessor sees.

Such a line runs on through a backslash, a block comment or a raw string. So an #include inside
one of those is no directive, and one that follows a comment is.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_SPLICE = r"\\[ \t]*\n"
_SPLICES = rf"(?:{_SPLICE})*"
_BLOCK_COMMENT = rf"/{_SPLICES}\*(?s:.*?)(?:\*{_SPLICES}/|\Z)"
_COMMENT = rf"{_BLOCK_COMMENT}|/{_SPLICES}/(?:{_SPLICE}|.)*"
_RAW_STRING = r'(?:u8|[uUL])?R"(?P<delimiter>[^\s()\\]{0,16})\((?s:.*?)(?:\)(?P=delimiter)"|\Z)'
# An open quote ends with its line, as in `#error don't`.
_QUOTED = "|".join(rf"{q}(?:{_SPLICE}|\\{_SPLICES}.|[^{q}\\\n])*{q}?" for q in "\"'")
_HEADER_NAME = r"include[ \t]*<[^>\n]*>"  # which may hold // or a quote
_NUMBER_OR_WORD = r"\d(?:'?\w|\.)*|\w+"  # the apostrophe in 1'000 opens nothing
_KEPT = rf"{_RAW_STRING}|{_HEADER_NAME}|{_NUMBER_OR_WORD}|{_QUOTED}"
_PLAIN_LINES = r'(?:[^\n"/\\#%]*+\n)+'  # taken as one, for speed
_LINE = re.compile(rf"{_PLAIN_LINES}|(?:[^\w\n\"'/\\]+|{_KEPT}|{_COMMENT}|{_SPLICE}|.)*\n?")
# The preprocessor leaves no comment or splice, so only a raw string can hide a line's start.
_PREPROCESSED = re.compile(rf'#.*\n?|(?:(?!#)[^R\n]*+(?:R(?!")[^R\n]*+)*+\n)++|{_LINE.pattern}')
_TOKEN = re.compile(rf"(?P<comment>{_COMMENT})|{_KEPT}")
_GAP = re.compile(rf"(?:\s|{_SPLICE}|{_COMMENT})*")
_DIRECTIVE = re.compile(r"(?s)(?:#|%:)\s*(\w*)\s*(.*)")


class Line(NamedTuple):
    text: str  # as it is written
    number: int  # of its first line in the file
    directive: str = ""  # such as "include"
    argument: str = ""  # what follows the directive, without comments
    is_blank: bool = False  # but for comments


def lines_of(text: str) -> list[Line]:
    lines, number = [], 1
    for match in _LINE.finditer(text):
        if written := match[0]:
            lines.append(_line(written, number))
            number += written.count("\n")
    return lines


def pieces_of_preprocessed(text: str) -> Iterator[str]:
    """Splits a preprocessor's output, often megabytes, so that each directive is one piece."""
    return (match[0] for match in _PREPROCESSED.finditer(text))


def _line(written: str, number: int) -> Line:
    code = _GAP.sub("", written, count=1)
    if not code.startswith(("#", "%:")):
        return Line(written, number, is_blank=not code)
    code = _TOKEN.sub(lambda token: " " if token["comment"] else token[0], code)
    directive = _DIRECTIVE.match(re.sub(_SPLICE, "", code))
    assert directive
    return Line(written, number, directive[1], directive[2].strip())


def guard_of(lines: list[Line]) -> str | None:
    """The macro of the #ifndef, #define and #endif that enclose a whole header, if they do."""
    code = [line for line in lines if not line.is_blank and line.directive != "pragma"]
    if len(code) < 3 or code[1].directive != "define":
        return None
    opening = f"{code[0].directive} {code[0].argument}"
    guard = re.fullmatch(r"(?:ifndef |if !\s*defined\b[\s(]*)(\w+)[\s)]*", opening)
    if not guard or code[1].argument.split()[:1] != [guard[1]]:
        return None
    depth = 0
    for line in code[:-1]:
        depth += line.directive.startswith("if") - (line.directive == "endif")
        if depth == 0 or (depth == 1 and line.directive.startswith("el")):
            return None
    return guard[1]
