"""The blocks of test code that editor plugins drop when they submit a solution."""

import re
from typing import NamedTuple

from harness.languages.source import Source

# A block that is never closed runs to the end of the file.
_BLOCK = (
    rb"(?ms)^[ \t]*(?://|#)[ \t]*(?P<mark>BEGIN CUT HERE|CUT begin|BEGIN KAWIGIEDIT TESTING)[ \t]*$"
    rb".*?(?:^[ \t*/]*(?://|#)[ \t]*(?P<end>END CUT HERE|CUT end|END KAWIGIEDIT TESTING)[ \t]*$|\Z)"
)
# How the compilers, Python and the drivers speak of a name that is missing.
_MISSING_NAME = (
    r"'(\w+)' (?:was not declared|has not been decl|does not name a|is not (?:defined|a member))"
    r"|(?:undeclared identifier|unknown type name|no (?:member|template) named|has no attribute"
    r"|undefined reference to|there is no class|has no method|symbol: +\w+) [`']?(?:\w+::)*(\w+)"
)
_EARLY_END = r"at end of input|expected '\}'|reached end of file|expected an indented block"
_IMPORT = r"(?m)^\s*(?:#\s*include|using namespace|import|from \S+ import)\b"


class CutBlock(NamedTuple):
    first_line: int
    text: str
    mark: str
    is_closed: bool


def cut(source: Source) -> tuple[Source, list[CutBlock]]:
    """The source as a plugin would submit it, with every line's number kept, and what was cut."""
    if b"CUT" not in source.data and b"KAWIGIEDIT" not in source.data:
        return source, []
    blocks: list[CutBlock] = []
    line, counted = 1, 0

    def blank(block: re.Match[bytes]) -> bytes:
        nonlocal line, counted
        line += source.data.count(b"\n", counted, block.start())
        counted = block.start()
        text = block[0].decode(errors="replace")
        blocks.append(CutBlock(line, text, block["mark"].decode(), bool(block["end"])))
        return b"\n" * text.count("\n")

    return Source(source.path, re.sub(_BLOCK, blank, source.data)), blocks


def with_hint(message: str, blocks: list[CutBlock]) -> str:
    """Adds a line to an error's message if it may come from a block that was cut."""
    if not blocks:
        return message
    missing = re.search(_MISSING_NAME, message)
    name = missing and (missing[1] or missing[2])
    suspects = [
        *((each, f"holds {name}") for each in blocks if name in re.findall(r"\w+", each.text)),
        *((each, "holds imports") for each in blocks if name and re.search(_IMPORT, each.text)),
    ]
    if re.search(_EARLY_END, message) and not blocks[-1].is_closed:
        suspects.append((blocks[-1], "is never closed"))
    if not suspects:
        return message
    block, fact = suspects[0]
    where = f"The {block.mark} block at line {block.first_line}"
    return f"{message}\n{where} {fact}. It was cut, as a plugin cuts it when you submit."
