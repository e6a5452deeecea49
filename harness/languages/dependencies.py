"""Tells which files a program uses: for the folder scan, --changed, --watch and the cache.

Each language's finder reads a program's text, which is quick and also shows where files are
looked for in vain. Where the text leaves a doubt, the finder asks the compiler. Where nothing can
tell, every source of the language counts.
"""

import os
from collections.abc import Collection
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from harness.errors import InputError
from harness.files.repository_settings import places_of_settings, settings_for
from harness.languages.finder import Finder
from harness.languages.language import FINDERS, Language
from harness.languages.table import language_of
from harness.model.repository import RepositorySettings


class Uses(NamedTuple):
    """The files that may change a program."""

    files: set[str]  # absolute paths, also of files that are looked for and are not there
    suffixes: set[str]  # where the list may lack some: any file with one of these may be in use


class Dependencies:
    """Reads each file once, however many programs use it. Make a new one after a change."""

    def __init__(self, deleted: Collection[str] = ()) -> None:
        """`deleted` are the real paths of files that are gone, and may have been in use."""
        self._deleted = deleted
        self._finders: dict[tuple[str, RepositorySettings], Finder | None] = {}  # by suffix too
        self._settings_in = cache(_usable_settings)
        self._places_of_settings = cache(places_of_settings)

    def named_by(self, source: Path) -> set[str]:
        """The absolute paths that a source uses, directly or not. It runs no compiler.

        They include the places where a file is looked for and is not there.
        """
        finder = self._finder_for(source)
        return finder.named_by(os.path.abspath(source)) if finder else set()

    def of(self, source: Path) -> Uses:
        """All that may change the program that starts in this source. It may run a compiler."""
        finder, settings = self._finder_for(source), set(self._places_of_settings(source.parent))
        if finder is None:
            return Uses(settings, set())
        language, main = finder.language, os.path.abspath(source)
        files = finder.used_by(main)
        if files is not None and not language.may_use_any_source:
            return Uses(files | settings, set())
        files = files or finder.named_by(main)
        suffixes = {os.path.splitext(file)[1] for file in [main, *files]} - {""}
        return Uses(files | settings, {*suffixes, *language.suffixes, *language.header_suffixes})

    def _finder_for(self, source: Path) -> Finder | None:
        settings = self._settings_in(source.parent)
        key = source.suffix, settings
        if key not in self._finders:
            try:
                self._finders[key] = finder_of(language_of(source), self._deleted).under(settings)
            except InputError:  # it is in no language that we know
                self._finders[key] = None
        return self._finders[key]


def _usable_settings(folder: Path) -> RepositorySettings:
    try:
        return settings_for(folder)
    except InputError:  # judging will say what is wrong with them
        return RepositorySettings()


def finder_of(language: Language, deleted: Collection[str] = ()) -> Finder:
    if not language.imports:
        return Finder(language, deleted)
    module, _, name = FINDERS[language.imports].partition(":")
    finder: Finder = getattr(import_module(module), name)(language, deleted)
    return finder
