"""What the languages share in finding the files that a program uses. Each has a subclass."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Self, TypeVar

from harness.errors import InputError
from harness.languages.language import Language
from harness.languages.source import Source, read_whole_source
from harness.model.repository import RepositorySettings

MOST_FOLDERS = 1000  # that are searched for a program's files, when nothing says where they are
T = TypeVar("T")


def remembered(method: Callable[[Any, str], T]) -> "cached_property[Callable[[str], T]]":
    """Keeps what a finder's method returns for each path, for as long as that finder lasts."""
    return cached_property(lambda finder: cache(partial(method, finder)))


class Finder:
    """Finds the files that a program uses. This base finds none, as for an unknown language.

    Paths are absolute strings, since thousands of Paths are slow. They include the places where
    a file is looked for in vain, because one that appears there changes the program. A finder
    remembers what it has read, so it serves for one look at the disk.
    """

    settings = RepositorySettings()  # of the programs that it is asked about

    def __init__(self, language: Language, deleted: Collection[str] = ()) -> None:
        """`deleted` are the real paths of files that are gone, and may have been in use."""
        self.language = language
        self.deleted = deleted
        self.read = cache(_read)
        self.is_file = cache(os.path.isfile)

    def under(self, settings: RepositorySettings) -> Self:
        """Sets the repository's settings, whose `include` is then searched, before any use."""
        self.settings = settings
        return self

    def named_in(self, file: str, main: str) -> Iterable[str]:
        """The files that the text of `file` names, as a part of the program `main`."""
        return ()

    def named_by(self, main: str) -> set[str]:
        """The files that a program's text names, and those that they name. No compiler runs."""
        return self.follow([main], main)

    def used_by(self, main: str) -> set[str] | None:
        """Every file that may change the program, or None where nothing can tell."""
        return None

    def looked_for(self, main: str, read: Collection[Path]) -> set[str]:
        """The files that would change a build, beyond those that the compiler says it read."""
        return self.named_by(main)

    def helpers_of(self, main: str) -> list[str]:
        """The files to give the compiler too, if the program does not compile alone."""
        return []

    def folder_to_compile_in(self, sources: Sequence[Path]) -> Path | None:
        """A folder of the user's, if the compiler finds the program's parts only from there."""
        return None

    def with_hint(self, main: str, errors: str) -> str:
        """Adds the likely cause to an error about a file that was not found, and then the cure."""
        return errors

    def follow(self, starts: Iterable[str], main: str) -> set[str]:
        """The files that `starts` name, directly or not."""
        found: set[str] = set()
        waiting = list(starts)
        while waiting:
            new = set(self.named_in(waiting.pop(), main)) - found
            found |= new
            waiting += filter(self.is_file, new)
        return found - {main}

    def texts_of(self, files: Iterable[str]) -> list[str]:
        return [self.read(file).text for file in files if self.is_file(file)]

    def deleted_in(self, folder: str) -> set[str]:
        """The sources of this language that are gone from a folder."""
        real = os.path.realpath(folder)
        sources = (path for path in self.deleted if path.endswith(self.language.suffixes))
        return {path for path in sources if os.path.dirname(path) == real}

    @remembered
    def sources_in(self, folder: str) -> list[str]:
        try:
            names = sorted(os.listdir(folder))
        except OSError:
            return []
        suffixes = (*self.language.suffixes, *self.language.header_suffixes)
        return [os.path.join(folder, n) for n in names if n.endswith(suffixes) and n[0] != "."]


def joined(*parts: str | Path) -> str:
    """Joins paths as the system does, where `link/..` is the folder above the link's target."""
    path = os.path.join(*parts)
    before, up, after = path.rpartition("/../")
    return os.path.normpath(os.path.join(os.path.realpath(before + up), after) if up else path)


def usual_library_folders(main: str) -> list[Path]:
    """Where a repository's library may lie, for a program that does not find it. Nearest first."""
    places = ("", "include", "lib", "library", "src")
    return [top / place for top in Path(main).parents[:-1] for place in places]


def folders_below(top: str) -> list[str]:
    """A folder and those in it that are not hidden, nearest first, and at most MOST_FOLDERS."""
    folders = [top]
    for folder in folders:  # it grows meanwhile
        with suppress(OSError), os.scandir(folder) as entries:
            inner = [each for each in entries if each.is_dir(follow_symlinks=False)]
            folders += [each.path for each in inner if not each.name.startswith((".", "__"))]
        if len(folders) >= MOST_FOLDERS:
            break
    return folders[:MOST_FOLDERS]


def _read(file: str) -> Source:
    try:
        return read_whole_source(Path(file))
    except InputError:  # judging it will say what is wrong with it
        return Source(Path(file), b"")
