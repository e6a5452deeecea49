"""Recognises ICPC and Kattis packages."""

import os
import re
from functools import cache, lru_cache
from pathlib import Path

from harness.errors import InputError
from harness.files.problem_keys import PROBLEM_FILE, is_problem
from harness.files.text import display_path, read_text
from harness.problem import Problem
from harness.sources.source import MOST_KEPT, MarkedSource, Search, SolutionFile

_OUR_KEYS = r"""(?m)^[\s{]*["']?(interface|class|signature)["']?\s*:"""


class PackageSource(MarkedSource):
    def __init__(self, search: Search) -> None:
        super().__init__(search)
        self._package_around = cache(self._find_package_around)
        self._load = lru_cache(MOST_KEPT)(self._load_anew)

    def recognises(self, folder: Path) -> bool:
        if not any(os.path.isdir(folder / name) for name in ("data", "submissions")):
            return False
        has_cases = any(os.path.isdir(folder / "data" / group) for group in ("sample", "secret"))
        if not is_problem(folder):
            return has_cases
        text = read_text(folder / PROBLEM_FILE)
        parts = (folder / name for name in ("submissions", "problem_statement"))
        is_marked = any(map(os.path.isdir, parts)) or "problem_format_version" in text
        return (has_cases or is_marked) and not re.search(_OUR_KEYS, text)

    def load(self, folder: Path, solution: Path | None) -> Problem:
        return self._load(folder)

    def load_unmarked(self, folder: Path, solution: Path | None) -> None:
        """Refuses a part of data/, which as a plain folder would be judged by other rules."""
        package = self._package_around(os.path.abspath(folder))
        if package and folder.resolve().is_relative_to(package.resolve() / "data"):
            advice = "name that with -p, and pick cases with -k"
            raise InputError(f"it lies in the package {package}; {advice}", folder)

    def around(self, solution: SolutionFile) -> Problem | None:
        package = self._package_around(os.path.abspath(solution.path.parent))
        return self._load(package) if package else None

    def _load_anew(self, folder: Path) -> Problem:
        from harness.sources.icpc.package import load_package

        return load_package(folder, self.search.overrides)

    def _find_package_around(self, folder: str) -> Path | None:
        if self.recognises(Path(folder)):
            return display_path(Path(folder))
        parent = os.path.dirname(folder)
        return self._package_around(parent) if parent != folder else None
