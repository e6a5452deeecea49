"""Tells test files from others, for those who scan, watch or write in a program's folder."""

import os
from pathlib import Path

from harness.sources.folders import layouts, other_tools


def is_test_file(path: Path) -> bool:
    """Whether a file holds an input or an answer for programs, or a tool's saved tests."""
    return bool(other_tools.program_saved_in(path) or layouts.pairs_with(path))


def looks_like_input(path: Path) -> bool:
    """Whether a file's name and place are those of a test's input, or of a tool's saved tests."""
    return bool(other_tools.program_saved_in(path)) or layouts.is_named_like_input(path.name)


def homes_of_test(path: Path) -> list[Path]:
    """Lists the folders whose programs account for this file, by judging it or by naming it."""
    return [] if other_tools.program_saved_in(path) else layouts.homes_of(path)


def test_folders_of(solution: Path) -> list[Path]:
    """Lists the folders below a program's own in which a new test may turn up."""
    folder = solution.parent
    tops = layouts.TestFolder(folder).subfolders if folder.is_dir() else []
    below = [Path(parent) for top in tops for parent, _, _ in os.walk(top)]
    return [*(folder / name for name in other_tools.HIDDEN_FOLDERS), *below]
