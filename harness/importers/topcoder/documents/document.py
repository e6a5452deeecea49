"""Plain text that remembers where each of its lines lay in the source."""

import json
import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bs4 import UnicodeDammit

from harness.errors import InputError

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of an empty file

# A non-breaking space, also as it looks once its UTF-8 has been read as Latin-1.
_HARD_SPACE = re.compile("\xc3\u201a\xc2\xa0|\xc2\xa0|[\xa0\u2002\u2003\u2007\u2009\u202f]")


@dataclass(frozen=True)
class Document:
    text: str
    source_lines: Sequence[int] = ()  # one for each line; empty where they are the text's own
    from_gettc: bool = False
    preformatted: frozenset[int] | None = None  # indexes of lines; None where no markup tells

    def line_at(self, offset: int) -> int:
        index = self.text.count("\n", 0, min(offset, len(self.text.rstrip())))
        return self.source_lines[index] if self.source_lines else index + 1

    def error(self, cause: str, offset: int) -> InputError:
        return InputError(cause, line=self.line_at(offset))


def document_of(lines: Iterable[tuple[int, str]], from_gettc: bool = False) -> Document:
    """Joins pieces of text, each with the number of the source line that it came from."""
    rows = [(number, row) for number, text in lines for row in text.split("\n")] or [(1, "")]
    text = with_plain_spaces("\n".join(row for _, row in rows))
    return Document(text, [number for number, _ in rows], from_gettc)


def with_plain_spaces(text: str) -> str:
    return text if text.isascii() else _HARD_SPACE.sub(" ", text).replace("\u200b", "")


def decode_leniently(data: bytes) -> str:
    """Reads a saved page or text, which is Unicode or else most likely Windows-1252."""
    encodings = [json.detect_encoding(data), "windows-1252", "latin-1"]
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    return re.sub("\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a\0")
