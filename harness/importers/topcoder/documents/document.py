"""Plain text that remembers where each of its lines lay in the source."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from harness.errors import InputError
from harness.files.text import as_windows_1252, decode

# A non-breaking space, also as it looks once its UTF-8 has been read as Latin-1.
_HARD_SPACE = re.compile("\xc3\u201a\xc2\xa0|\xc2\xa0|[\xa0\u2002\u2003\u2007\u2009\u202f]")


@dataclass(frozen=True)
class Document:
    text: str
    source_lines: Sequence[int] = ()  # one for each line; empty where they are the text's own
    from_gettc: bool = False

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
    """Bytes that are not UTF-8 are read as Windows-1252, the usual encoding of old pages."""
    return as_windows_1252(decode(data)).rstrip("\x1a\0")
