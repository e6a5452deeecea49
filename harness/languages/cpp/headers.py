"""Finds the headers that a program in C or C++ uses.

Preprocessing one program takes a tenth of a second, which is too slow for a repository. So the
compiler is asked once where it searches, and each #include is followed into all of those folders,
whatever #if it stands under. Only an #include of a macro has the compiler read the program.
"""

import os
import re
import shlex
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from harness.errors import InputError
from harness.files.repository_settings import advice_to_include
from harness.languages.builder import files_in_rule
from harness.languages.cpp.toolchain import STAND_INS, atcoder_folders, find_compiler, flags_of
from harness.languages.finder import Finder, joined, remembered, usual_library_folders
from harness.languages.installed import SEARCH_VARIABLES, files_named_in, output_of
from harness.languages.language import Language

_GAP = r"(?:[ \t]|/\*.*?\*/)*"
_DIRECTIVE = rf"(?:#|%:){_GAP}(?:include(?:_next)?|import|embed)\b|__has_include(?:_next)?\s*\("
_INCLUDE = rf'(?:{_DIRECTIVE}){_GAP}(?:"([^"\n\0]+)"|<([^>\n\0]+)>|(?!__FILE__\s*$)([A-Za-z_]))'
_FOLDER_FLAG = r"-(?:I|iquote|isystem|idirafter)"
_NOT_FOUND = r"fatal error: (?:'(.+)' file not found|(.+): No such file or directory)"


class SearchPath(NamedTuple):
    """Where a compiler looks for headers."""

    added: Sequence[str]  # folders that flags and variables name, even if they are not there
    own: Sequence[str] = ()  # the system's folders
    forced: Sequence[str] = ()  # files that flags name, as with -include or @file

    def rivals_of(self, read: Iterable[Path]) -> set[str]:
        """The places where a new header would hide one of those that were read."""
        folders = [os.path.join(folder, "") for folder in (*self.added, *self.own)]
        paths = map(os.path.normpath, read) if self.added else ()
        names = {path[len(top) :] for path in paths for top in folders if path.startswith(top)}
        return {os.path.join(folder, name) for folder in self.added for name in names}


def search_path_of(command: Sequence[str]) -> SearchPath | None:
    """Asks a compiler, whose command ends in -x and a language. None if it does not say."""
    question = [*command, "-v", "-M", "-MG", os.devnull]
    whole, without_own = output_of(question), output_of([*question, "-nostdinc"])
    if whole is None or without_own is None:
        return None
    added = _folders_in(without_own)
    own = [folder for folder in _folders_in(whole) if folder not in added]
    rule = without_own.partition("null.o")[2]
    forced = [path for path in files_in_rule(rule) if path.is_file()]
    return SearchPath(added, own, [joined(path) for path in forced + files_named_in(command[1:])])


def _folders_in(printed: str) -> tuple[str, ...]:
    listed = printed.partition("search starts here:")[2].partition("End of search list.")[0]
    folders = re.findall(r"(?m)^ (.+)", listed)
    folders += re.findall(r'ignoring (?:nonexistent|duplicate) directory "(.+)"', printed)
    return tuple(dict.fromkeys(map(os.path.abspath, folders)))


class _Includes(NamedTuple):
    """What one file includes."""

    names: set[str]
    beside: set[str]  # the paths of those in quotes, in the file's own folder
    has_macro: bool  # in place of a name


class HeaderFinder(Finder):
    def __init__(
        self, language: Language, deleted: Collection[str] = (), search: SearchPath | None = None
    ) -> None:
        """`search` is the compiler's answer, if it has been asked already."""
        super().__init__(language, deleted)
        self._answer = search
        self._atcoder_folders = cache(atcoder_folders)

    def named_in(self, file: str, main: str) -> Iterator[str]:
        includes, home = self._includes_of(file), os.path.dirname(main)
        yield from includes.beside
        for name in includes.names:
            yield from self._on_search_path(name)
            yield joined(home, name)
            if name.startswith("atcoder/"):
                yield from (f"{folder}/{name}" for folder in self._atcoder_folders(home))

    def used_by(self, main: str) -> set[str] | None:
        if self._informed is None:
            return None
        files = self._informed._with_forced(main)
        present = filter(self._informed.is_file, [main, *files])
        if not any(self._informed._includes_of(file).has_macro for file in present):
            return files
        read = self._read_by_compiler(main)
        return None if read is None else {*map(joined, read), *self.looked_for(main, read)}

    def looked_for(self, main: str, read: Collection[Path]) -> set[str]:
        finder = self._informed or self
        search, home = finder._search, os.path.dirname(main)
        system = tuple(os.path.join(folder, "") for folder in search.own)
        users = [str(path) for path in read if not os.path.normpath(path).startswith(system)]
        files = finder._with_forced(main, *users)
        texts = filter(finder.is_file, [main, *files])
        includes = [finder._includes_of(file) for file in texts]
        files |= {joined(top, n) for each in includes for n in each.names for top in search.own}
        if any(each.has_macro for each in includes):  # its name may have been sought beside it
            search = search._replace(added=(home, *search.added))
        return files | search.rivals_of(read)

    def with_hint(self, main: str, errors: str) -> str:
        missing = re.search(_NOT_FOUND, errors)
        if missing is None:
            return errors
        before, after = errors[: missing.end()], errors[missing.end() :]
        for folder in usual_library_folders(main):
            if os.path.isfile(folder / (missing[1] or missing[2])):
                cure = advice_to_include(folder, Path(main), self.settings)
                return f"{before} (to find it, {cure}){after}"
        return f"{before} (if you have it, name its folder under include in cpjudge.yaml){after}"

    def preprocessed(self, main: str, macros: Sequence[str]) -> str | None:
        """The program as the compiler sees it under these macros, or None if it fails."""
        defined = [f"-D{macro}" for macro in macros]
        undefined = [f"-U{macro}" for macro in self.settings.site.macros]
        return output_of([*self._command_for(main), *undefined, *defined, "-E", "-P", main])

    @cached_property
    def _search(self) -> SearchPath:
        return self._answer or _search_path_without_asking(flags_of(self.settings))

    @cached_property
    def _informed(self) -> "HeaderFinder | None":
        """A finder that has the search path from the compiler."""
        if self._answer:
            return self
        search = self.command and search_path_of(self.command)
        return HeaderFinder(self.language, search=search).under(self.settings) if search else None

    @cached_property
    def command(self) -> list[str]:
        """The compiler and its flags, without those about files to read and write."""
        macros = [f"-D{macro}" for macro in self.settings.site.macros]
        if self.language.compile:
            flags = re.sub(r"(-o|-MF)?\s*\S*\{\w+\}\S*|\s-M?MD\b", "", self.language.compile)
            folders = [f"-I{folder}" for folder in self.settings.include]
            kind = "c" if ".c" in self.language.suffixes else "c++"
            return [*shlex.split(flags), *macros, *folders, "-x", kind]
        try:
            compiler = find_compiler(self.settings)
        except InputError:
            return []
        return [*compiler.command, *macros, *compiler.flags, "-x", "c++"]

    def _command_for(self, main: str) -> list[str]:
        home = os.path.dirname(main)
        folders = [home, *self._atcoder_folders(home), str(STAND_INS)]
        search = [word for folder in folders for word in ("-idirafter", folder)]
        return [*self.command, *search, "-w"]

    def defined_macros(self, main: str) -> str | None:
        """The #define of each macro that the program ends up with. None if it cannot be read."""
        return output_of([*self._command_for(main), "-dM", "-E", main])

    def _read_by_compiler(self, main: str) -> list[Path] | None:
        rule = output_of([*self._command_for(main), "-M", "-MT", "program", main])
        return None if rule is None else files_in_rule(rule)

    def _with_forced(self, main: str, *others: str) -> set[str]:
        forced = self._search.forced
        return {*forced, *self.follow([main, *forced, *others], main)}

    @remembered
    def _includes_of(self, file: str) -> _Includes:
        found = re.findall(_INCLUDE, self.read(file).text.replace("\\\n", ""), re.MULTILINE)
        return _Includes(
            names={quoted or angled for quoted, angled, macro in found if not macro},
            beside={joined(os.path.dirname(file), quoted) for quoted, _, _ in found if quoted},
            has_macro=any(macro for _, _, macro in found),
        )

    @remembered
    def _on_search_path(self, name: str) -> list[str]:
        return [joined(folder, name) for folder in self._search.added]


def _search_path_without_asking(flags: Sequence[str]) -> SearchPath:
    """The folders that the repository's flags and the environment name."""
    folders = [found[1] for flag in flags if (found := re.match(rf"{_FOLDER_FLAG}(.+)", flag))]
    folders += re.findall(rf"(?<!\S){_FOLDER_FLAG}\s*(\S+)", os.environ.get("CXXFLAGS", ""))
    for variable in SEARCH_VARIABLES:
        folders += filter(None, os.environ.get(variable, "").split(os.pathsep))
    return SearchPath(tuple(os.path.abspath(folder.strip("'\"")) for folder in folders))
