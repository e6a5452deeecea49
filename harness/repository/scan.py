"""Lists the source files at the paths that the user named."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import InputError
from harness.files.repository_settings import settings_for
from harness.languages.table import OTHER_SUFFIXES, is_source, languages
from harness.model.repository import RepositorySettings
from harness.repository import git
from harness.repository.git import real_place, with_parents
from harness.sources.folders.other_tools import HIDDEN_FOLDERS
from harness.sources.folders.test_files import looks_like_input

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

Listing = dict[str, os.DirEntry[str]]  # by name

# Such folders hold installed packages or builds, which are nobody's solutions.
_TOOL_FOLDERS = {"__pycache__", "node_modules"}
_MARKS_OF_TOOL_FOLDERS = {"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"}


@dataclass(frozen=True)
class SourceFile:
    path: Path
    is_named: bool = False  # by the user, and not just found in a folder
    is_ignored: bool = False  # by git, or by the repository's settings


class Scan:
    """The files at these paths, each once: in the order given, and by name within a folder."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.errors: list[InputError] = []  # of folders that cannot be listed
        self.warnings: list[str] = []
        self.folders: list[Path] = []  # that were looked into
        self.inputs: list[Path] = []  # the files that look like tests, less those that git ignores
        self.linked_folders: list[Path] = []  # that lead out of the paths, and were not followed
        self._roots = {os.path.realpath(path) for path in paths}
        self._suffixes = {
            suffix
            for language in languages().values()
            for suffix in (*language.suffixes, *language.header_suffixes)
        }
        self._suffixes.update(OTHER_SUFFIXES)
        self._ignored: dict[str, set[str]] = {}  # by work tree
        files: dict[str, SourceFile] = {}
        for path in paths:
            for file in self._walk(path) if path.is_dir() else [SourceFile(path, is_named=True)]:
                # A link to a file is a solution of its own, as it may lie beside other tests.
                key = real_place(file.path)
                if file.is_named or key not in files:
                    files[key] = file
        self.files = list(files.values())
        is_left_out = partial(is_ignored_by_settings, find=cache(settings_for))
        self.inputs = list(filterfalse(is_left_out, self.inputs))
        self.linked_folders = list(filterfalse(is_left_out, self.linked_folders))

    def _walk(self, folder: Path) -> Iterator[SourceFile]:
        real = os.path.realpath(folder)
        ignored = self._ignored_in(git.work_tree_of(real))
        return self._files_among(self._list(folder), real, ignored, is_ignored=False)

    def _files_among(
        self, children: Listing, real_folder: str, ignored: set[str], is_ignored: bool
    ) -> Iterator[SourceFile]:
        if ".git" in children:  # a submodule has rules of its own
            ignored = self._ignored_in(real_folder)
        if not is_ignored:
            self._note_others(children, real_folder, ignored)
        names = [name for name, child in children.items() if self._is_wanted(child)]
        for name in sorted(names, key=_natural_key):
            child, real = children[name], os.path.join(real_folder, name)
            is_child_ignored = is_ignored or real in ignored
            if not child.is_dir():
                yield SourceFile(
                    Path(child), is_ignored=is_child_ignored or is_ignored_by_settings(Path(child))
                )
            elif is_child_ignored and not os.access(child, os.R_OK):
                continue  # no solution is missed there
            elif _MARKS_OF_TOOL_FOLDERS.isdisjoint(inside := self._list(child)):
                yield from self._files_among(inside, real, ignored, is_child_ignored)

    def _note_others(self, children: Listing, real_folder: str, ignored: set[str]) -> None:
        """Notes what is no source, but must not go unmentioned either."""
        for name in sorted(children):
            child = children[name]
            if os.path.join(real_folder, name) in ignored:
                continue
            if name in HIDDEN_FOLDERS and child.is_dir():
                self.inputs += filter(looks_like_input, sorted(Path(child).iterdir()))
            elif child.is_symlink() and child.is_dir() and is_searched_folder(name):
                if self._roots.isdisjoint(with_parents(os.path.realpath(child))):
                    self.linked_folders.append(Path(child))
            elif child.is_file() and looks_like_input(Path(child)):
                self.inputs.append(Path(child))

    def _list(self, folder: os.PathLike[str]) -> Listing:
        try:
            with os.scandir(folder) as children:
                self.folders.append(Path(folder))
                return {child.name: child for child in children}
        except OSError as error:
            self.errors.append(InputError(f"cannot read it: {error.strerror}", Path(folder)))
            return {}

    def _is_wanted(self, child: os.DirEntry[str]) -> bool:
        """Whether it is a source file, or a folder that may hold some."""
        if child.is_dir(follow_symlinks=False):
            return is_searched_folder(child.name)
        suffix = os.path.splitext(child.name)[1]
        is_known = suffix in self._suffixes or suffix.lower() in self._suffixes
        is_known = is_known and not _is_build_script(child)
        return is_known and not child.name.startswith(".") and os.path.isfile(child)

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


def is_ignored_by_settings(
    path: Path, find: Callable[[Path], RepositorySettings] = settings_for
) -> bool:
    try:
        settings = find(path.parent)
    except InputError:  # judging will say what is wrong with them
        return False
    if not (settings.file and settings.ignore):
        return False
    return _matcher_of(settings.ignore).match_file(os.path.relpath(path, settings.file.parent))


@cache
def _matcher_of(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns)


def is_in_unknown_language(file: SourceFile) -> bool:
    """Whether it was found in a folder, in a language that the user has not added."""
    is_other = file.path.suffix.lower() in OTHER_SUFFIXES
    return is_other and not file.is_named and not is_source(file.path)


def _is_build_script(file: os.DirEntry[str]) -> bool:
    if file.name == "build.rs":
        return Path(file).with_name("Cargo.toml").exists()
    return file.name.endswith(".gradle.kts")


def is_searched_folder(name: str) -> bool:
    return not name.startswith(".") and name not in _TOOL_FOLDERS


def _natural_key(name: str) -> tuple[str, str]:
    """Sorts abc9 before abc10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name), name
