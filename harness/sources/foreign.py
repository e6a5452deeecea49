"""Refuses the packages of other systems, which as plain folders would be judged by wrong rules."""

import os
import re
from pathlib import Path
from typing import NoReturn

from harness.errors import InputError
from harness.files.problem_keys import PROBLEM_FILE, is_problem
from harness.files.text import display_path, read_bytes
from harness.sources.source import MarkedSource, SolutionFile

# The name of each kind, the file that describes it, and what that file holds.
_KINDS = (
    ("Polygon's packages", "problem.xml", rb"<judging\b"),
    ("CMS tasks", "task.yaml", rb"(?m)^(n_input|time_limit|memory_limit|memlimit|score_type) *:"),
)
_SOLUTION_FOLDERS = ("solutions", "sol")


class ForeignSource(MarkedSource):
    def recognises(self, folder: Path) -> bool:
        return _kind_of(folder) is not None

    def load(self, folder: Path, solution: Path | None) -> NoReturn:
        cause = f"{_kind_of(folder)} are not supported"
        way = f"give it a {PROBLEM_FILE} with its limits and its checker"
        raise InputError(f"{cause}; to judge its tests as a plain folder, {way}", folder)

    def around(self, solution: SolutionFile) -> None:
        folder = Path(os.path.abspath(solution.path.parent))
        folder = folder.parent if folder.name in _SOLUTION_FOLDERS else folder
        if self.search.needs_tests and self.recognises(folder):
            self.load(display_path(folder), solution.path)


def _kind_of(folder: Path) -> str | None:
    for kind, name, sign in _KINDS:
        if os.path.isfile(folder / name) and re.search(sign, read_bytes(folder / name)):
            return None if is_problem(folder) else kind
    return None
