"""Finds the statement in a problem's folder."""

from pathlib import Path

STATEMENT_FILE = "statement.md"

_PACKAGE_FOLDERS = ("statement", "problem_statement")  # of an ICPC package, new and old
_PATTERNS = [
    STATEMENT_FILE,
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


def find_statement(folder: Path) -> Path | None:
    """Prefers text to PDF, and English to other languages."""
    paths = (path for pattern in _PATTERNS for path in sorted(folder.glob(pattern)))
    return next(filter(Path.is_file, paths), None)
