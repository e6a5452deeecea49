"""A solution's text, as it would be submitted."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.files.text import as_windows_1252, read_text
from harness.model.formatting import closest

# Editor plugins put their test code between these lines, and drop it when they submit.
_CUT_BEGIN = re.compile(r"\s*(//|#)\s*(BEGIN CUT HERE|CUT begin|BEGIN KAWIGIEDIT TESTING)\s*")
_CUT_END = re.compile(r"[\s*/]*(//|#)\s*(END CUT HERE|CUT end|END KAWIGIEDIT TESTING)\s*")
_COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"{3}.*?"{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.DOTALL
)
_SHOWN_FRAMES = 6


@dataclass(frozen=True)
class Source:
    path: Path
    text: str  # bytes that are not UTF-8 are kept as lone surrogates

    @property
    def data(self) -> bytes:
        return self.text.encode(errors="surrogateescape")

    @property
    def unicode_text(self) -> str:
        """For compilers that insist on Unicode: a legacy file is most likely Windows-1252."""
        return as_windows_1252(self.text)

    @property
    def code(self) -> str:
        """C++ or Java without its comments and literals. Lines keep their numbers."""
        return _COMMENT_OR_LITERAL.sub(lambda match: " " + "\n" * match[0].count("\n"), self.text)

    def lacks_class(self, name: str, classes: Sequence[str]) -> str:
        found = closest(name, classes) or ", ".join(classes[:5])
        return f"{self.path}: there is no class {name}" + (found and f"; found {found}")

    def trace(self, places: Iterable[tuple[int, str]]) -> str:
        """Takes (line, function), innermost first, and leaves out a recursion's repeats."""
        lines = self.unicode_text.split("\n")
        shown = [place for place in dict.fromkeys(places) if 0 < place[0] <= len(lines)]
        return "\n".join(
            f"{self.path}:{line} in {function}\n  {lines[line - 1].strip()[:200]}"
            for line, function in reversed(shown[:_SHOWN_FRAMES])
        )


def read_source(path: Path) -> Source:
    """Blanks the plugins' blocks, so that every other line keeps its number."""
    lines = read_text(path).split("\n")
    begin = None
    for index, line in enumerate(lines):
        if begin is None and _CUT_BEGIN.fullmatch(line):
            begin = index
        elif begin is not None and _CUT_END.fullmatch(line):
            lines[begin : index + 1] = [""] * (index + 1 - begin)
            begin = None
    return Source(path, "\n".join(lines))


def clean_environment() -> dict[str, str]:
    """The judge's environment, less the variables that change how Python and Java behave."""
    return {
        name: value
        for name, value in os.environ.items()
        if (not name.startswith("PYTHON") or name == "PYTHONHOME")
        and name not in ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS")
        and name not in ("JDK_JAVAC_OPTIONS", "CLASSPATH")
    }
