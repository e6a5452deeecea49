"""Finds a problem in a clone of library-checker-problems: by its folder, or by its address."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import InputError, PassedOver
from harness.files.repository_settings import SETTINGS_FILE, settings_for
from harness.files.text import display_path
from harness.model.case import Tolerance
from harness.problem import Problem
from harness.sources.folders.source import FolderSource
from harness.sources.source import MOST_KEPT, MarkedSource, Search, SolutionFile

if TYPE_CHECKING:
    from harness.sources.library_checker.annotations import Annotations

INFO_FILE = "info.toml"
_ADDRESS = r"https?://(?:old\.yosupo\.jp|judge\.yosupo\.jp)/problem/(\w+)"


class LibraryCheckerSource(MarkedSource):
    def __init__(self, search: Search) -> None:
        super().__init__(search)
        self._load = lru_cache(MOST_KEPT)(self._load_anew)
        self._annotations_of = lru_cache(1)(_annotations_of)

    def recognises(self, folder: Path) -> bool:
        return os.path.isfile(folder / INFO_FILE) and os.path.isfile(folder / "checker.cpp")

    def load(self, folder: Path, solution: Path | None) -> Problem:
        return self._load(folder)

    def named_by(self, solution: SolutionFile) -> Problem | None:
        if not (annotations := self._annotations_of(solution)):
            return None
        if annotations.is_ignored and not self.search.guesses:  # the user may still name it
            raise PassedOver("it is marked IGNORE", solution.path, reason="marked IGNORE")
        if annotations.is_standalone:
            from harness.sources.library_checker.problem import standalone_problem

            return standalone_problem(solution.path)
        if folder := self._folder_at(annotations.address, solution.path):
            return self._load(folder)
        if annotations.error is None or self.search.overrides.tolerance:
            return None
        tolerance = Tolerance(annotations.error, annotations.error)
        overrides = self.search.overrides._replace(tolerance=tolerance)
        return FolderSource(self.search._replace(overrides=overrides)).around(solution)

    def around(self, solution: SolutionFile) -> Problem | None:
        """Takes the programs in a problem's own folder, such as sol/correct.cpp."""
        above = Path(os.path.abspath(solution.path)).parents[:3]
        folder = next(filter(self.recognises, above), None)
        return self._load(display_path(folder)) if folder else None

    def last_resort(self, solution: SolutionFile) -> None:
        annotations = self._annotations_of(solution)
        if not annotations or not self.search.needs_tests:
            return
        if re.match(_ADDRESS, annotations.address):
            reason = f"Library Checker's problem, but {SETTINGS_FILE} names no clone in problems"
            advice = f"put in {SETTINGS_FILE}: problems: [../library-checker-problems]"
            cause = f"its tests are made from a clone of library-checker-problems; {advice}"
        else:
            site = annotations.address.split("/")[2]
            reason = f"problem of {site}"
            cause = f"its problem is on {site}; nothing is downloaded, so put its tests beside it"
        raise PassedOver(cause, solution.path, reason=reason)

    def _folder_at(self, address: str, solution: Path) -> Path | None:
        """Looks an address up in the clones that the solution's settings name."""
        named, settings = re.match(_ADDRESS, address), settings_for(solution)
        if not named or not settings.file or not settings.problems:
            return None
        for clone in settings.problems:
            for info in sorted(clone.glob(f"*/{named[1]}/{INFO_FILE}")):
                return display_path(info.parent)
        clones = ", ".join(str(display_path(clone)) for clone in settings.problems)
        advice = "pull it" if any(map(os.path.isdir, settings.problems)) else "clone it there"
        cause = f"there is no problem {named[1]} in {clones}; {advice}"
        raise InputError(cause, display_path(settings.file))

    def _load_anew(self, folder: Path) -> Problem:
        from harness.sources.library_checker.problem import load_problem

        return load_problem(folder / INFO_FILE, self.search.overrides)


def _annotations_of(solution: SolutionFile) -> "Annotations | None":
    if "PROBLEM" not in solution.text and "STANDALONE" not in solution.text:
        return None  # most files are told without the import
    from harness.sources.library_checker.annotations import read_annotations

    return read_annotations(solution.path, solution.text)
