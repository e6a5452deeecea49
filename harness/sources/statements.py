"""Finds the statement in a problem's folder, and tells it from notes on the solution."""

import re
from pathlib import Path

from harness.files.text import read_text

STATEMENT_FILE = "statement.md"

_PACKAGE_FOLDERS = ("statement", "problem_statement")  # of an ICPC package, new and old
_PATTERNS = [
    STATEMENT_FILE,
    *(f"statement.{suffix}" for suffix in ("txt", "tex", "html")),
    *(
        f"{folder}/problem{language}.{suffix}"
        for suffixes in (("md", "tex"), ("pdf",))
        for language in (".en", "", ".*")
        for suffix in suffixes
        for folder in _PACKAGE_FOLDERS
    ),
    "README.md",
    "problem.pdf",
]
_HEADING_OF_NOTES = re.compile(
    r"^#+ .*\b(?:solutions?|editorial|approach|analysis)\b", re.IGNORECASE | re.MULTILINE
)


def find_statement(folder: Path) -> Path | None:
    """Prefers text to PDF, and English to other languages."""
    paths = (path for pattern in _PATTERNS for path in sorted(folder.glob(pattern)))
    return next(filter(Path.is_file, paths), None)


def statement_text(folder: Path) -> str:
    """The statement that lies with a problem, if there is one in text. A README may be anything."""
    path = find_statement(folder)
    return read_text(path) if path and path.suffix != ".pdf" and path.name != "README.md" else ""


def without_notes(readme: str) -> str:
    """Cuts a README at the first heading below its title that speaks of a solution."""
    below_title = len(readme) - len(readme.lstrip()) + 1
    heading = _HEADING_OF_NOTES.search(readme, below_title)
    return readme[: heading.start()] if heading else readme
