"""Lists the source files at the paths that the user named."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError
from harness.languages.table import languages
from harness.workflows.repository import git
from harness.workflows.repository.places import real_place

_TOOL_FOLDERS = {"__pycache__", "node_modules"}
_MARKS_OF_TOOL_FOLDERS = {"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"}


@dataclass(frozen=True)
class SourceFile:
    path: Path
    is_named: bool = False  # by the user, and not just found in a folder
    is_ignored: bool = False  # by git


class Scan:
    """The files at these paths, each once: in the order given, and by name within a folder."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.errors: list[InputError] = []  # of folders that cannot be listed
        self.warnings: list[str] = []
        self._suffixes = {
            suffix
            for language in languages().values()
            for suffix in (*language.suffixes, *language.header_suffixes)
        }
        self._ignored: dict[str, set[str]] = {}  # by work tree
        files: dict[str, SourceFile] = {}
        for path in paths:
            for file in self._walk(path) if path.is_dir() else [SourceFile(path, is_named=True)]:
                # A link to a file is a solution of its own, as it may lie beside other tests.
                key = real_place(file.path)
                if file.is_named or key not in files:
                    files[key] = file
        self.files = list(files.values())

    def _walk(self, folder: Path) -> Iterator[SourceFile]:
        real = os.path.realpath(folder)
        ignored = self._ignored_in(git.work_tree_of(real))
        return self._files_under(folder, real, ignored, is_ignored=False)

    def _files_under(
        self, folder: Path, real: str, ignored: set[str], is_ignored: bool
    ) -> Iterator[SourceFile]:
        try:
            with os.scandir(folder) as listing:
                children = sorted(listing, key=lambda child: _natural_key(child.name))
        except OSError as error:
            self.errors.append(InputError(f"cannot read it: {error.strerror}", folder))
            return
        if any(child.name == ".git" for child in children):  # a submodule has rules of its own
            ignored = self._ignored_in(real)
        for child in _visible(children):
            child_real = os.path.join(real, child.name)
            is_child_ignored = is_ignored or child_real in ignored
            if child.is_dir(follow_symlinks=False):
                if not _belongs_to_a_tool(child):
                    yield from self._files_under(
                        folder / child.name, child_real, ignored, is_child_ignored
                    )
            elif self._is_source(child):
                yield SourceFile(folder / child.name, is_ignored=is_child_ignored)

    def _is_source(self, file: os.DirEntry[str]) -> bool:
        suffix = os.path.splitext(file.name)[1]
        is_known = suffix in self._suffixes or suffix.lower() in self._suffixes
        return is_known and os.path.isfile(file)

    def _ignored_in(self, work_tree: str | None) -> set[str]:
        if work_tree is None:
            return set()
        if work_tree not in self._ignored:
            try:
                self._ignored[work_tree] = git.ignored_in(work_tree)
            except InputError as error:  # judging too much is the safe side
                self._ignored[work_tree] = set()
                self.warnings.append(f"what git ignores is judged too: {error}")
        return self._ignored[work_tree]


def _visible(children: Iterable[os.DirEntry[str]]) -> Iterator[os.DirEntry[str]]:
    return (child for child in children if not child.name.startswith("."))


def _belongs_to_a_tool(folder: os.DirEntry[str]) -> bool:
    """Whether it holds installed packages or a build, which are nobody's solutions."""
    return folder.name in _TOOL_FOLDERS or any(
        os.access(os.path.join(folder, mark), os.F_OK) for mark in _MARKS_OF_TOOL_FOLDERS
    )


def _natural_key(name: str) -> tuple[str, str]:
    """Sorts abc9 before abc10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name), name
