"""A program's source, as bytes for a compiler and as text for messages."""

import codecs
import json
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from harness.files.text import read_bytes
from harness.model.formatting import closest

_COMMENT_OR_LITERAL = (
    r"""(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"{3}.*?"{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"""
)
_SHOWN_FRAMES = 6


class Source:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        self.data = data  # with plain newlines, in UTF-8 or the legacy encoding it was saved in

    @cached_property
    def text(self) -> str:
        return self.data.decode(errors="replace")

    @property
    def unicode_text(self) -> str:
        """The text for a compiler that insists on Unicode, with a legacy file as Windows-1252."""
        return (
            self.text if self.text.encode() == self.data else self.data.decode("cp1252", "replace")
        )

    @cached_property
    def code(self) -> str:
        """C++ or Java without its comments and literals. Lines keep their numbers."""
        return re.sub(_COMMENT_OR_LITERAL, lambda each: " " + "\n" * each[0].count("\n"), self.text)

    def lacks_class(self, name: str, classes: Sequence[str]) -> str:
        found = closest(name, classes) or ", ".join(classes[:5])
        return f"{self.path}: there is no class {name}" + (found and f"; found {found}")

    def trace(self, places: Iterable[tuple[int, str]]) -> str:
        """Shows the lines at (line, function), given innermost first, without repeats."""
        lines = self.text.split("\n")
        shown = [place for place in dict.fromkeys(places) if 0 < place[0] <= len(lines)]
        return "\n".join(
            f"{self.path}:{line} in {function}\n  {lines[line - 1].strip()[:200]}"
            for line, function in reversed(shown[:_SHOWN_FRAMES])
        )


def top_level(code: str, depth: int = 0) -> str:
    """Blanks what is inside more than `depth` pairs of braces. Each character keeps its place."""
    pieces, open_braces = [], 0
    for piece in re.split(r"([{}])", code):
        open_braces -= piece == "}"
        pieces.append(piece if open_braces <= depth else " " * len(piece))
        open_braces += piece == "{"
    return "".join(pieces)


def read_whole_source(path: Path) -> Source:
    data = read_bytes(path)
    if not (encoding := json.detect_encoding(data)).startswith("utf-8"):
        data = data.decode(encoding, "replace").encode()  # no compiler reads UTF-16
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return Source(path, data)
