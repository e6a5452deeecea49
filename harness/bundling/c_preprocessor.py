"""Asks the compiler which #include lines a program really reaches, and which files they read."""

import codecs
import os
import re
import subprocess
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.bundling.c_lexer import lines_of, pieces_of_preprocessed
from harness.errors import CompileError, MissingToolchain
from harness.languages.builder import COMPILE_LIMITS
from harness.languages.cpp.compiler import with_local_headers_in_full
from harness.languages.cpp.headers import HeaderFinder, SearchPath, search_path_of
from harness.languages.cpp.toolchain import STAND_INS, find_atcoder_library, find_compiler
from harness.languages.finder import joined
from harness.languages.installed import clean_environment
from harness.languages.source import Source
from harness.languages.table import language_of
from harness.model.formatting import duration
from harness.model.repository import RepositorySettings

INCLUDES = ("include", "include_next", "import")

# The flag 1 enters a file, and 2 returns to one.
_LINE_MARKER = re.compile(r'# (?P<line>\d+) "(?P<file>.*)"(?: (?P<flag>[12]))?[ \d]*\n')


@dataclass
class Reading:
    """One pass of the preprocessor through one file. The keys are numbers of lines."""

    path: str
    reached: dict[int, str] = field(default_factory=dict)  # each header's name, as "a.h" or <a.h>
    entered: dict[int, "Reading"] = field(default_factory=dict)  # unless a guard stopped that
    is_assumed: bool = False  # only another machine would read the file

    def name_reached(self, numbers: range, written: str) -> str | None:
        """The header's name with macros expanded, if the #include on these lines was reached."""
        name = next(filter(None, map(self.reached.get, numbers)), None)
        if name and written.startswith(('"', "<")) and not name[:-1].endswith(written[1:-1]):
            return None  # after a raw string, clang may give it the number of another line
        return name

    def merge(self, other: "Reading | None") -> None:
        """Adds a second pass through the same file."""
        if other:
            self.reached |= other.reached
            self.entered |= other.entered


class Preprocessor:
    def __init__(self, source: Source, settings: RepositorySettings, is_class: bool) -> None:
        language = language_of(source.path)
        self._source = source
        self._command = HeaderFinder(language).under(settings).command
        if not language.compile:
            find_compiler()  # which says what to install, if there is none
            if not any(word.startswith("-std=") for word in self._command):
                is_old = is_class or settings.site.cpp_standard.endswith("17")
                self._command.append("-std=gnu++17" if is_old else "-std=gnu++2a")
        if is_class:
            self._command += [f"-U{macro}" for macro in settings.site.macros]
        search = search_path_of(self._command)
        if search is None:
            cause = f"{self._command[0]} does not say where it looks for headers; check its flags"
            raise MissingToolchain(cause)
        self._search: SearchPath = search
        self._home = str(source.path.absolute().parent)
        atcoder = find_atcoder_library(source)
        self._last_folders = [self._home, *([str(atcoder)] if atcoder else []), str(STAND_INS)]

    def find(self, name: str, includer: str) -> str | None:
        """The file that an #include of "a.h" or <a.h> would read, where none was entered."""
        if not re.fullmatch(r'"[^"\0]+"|<[^>\0]+>', name):
            return None
        folders = [*self._search.added, *self._search.own, *self._last_folders]
        beside = [os.path.dirname(includer)] if name[0] == '"' else []
        paths = (joined(folder, name[1:-1]) for folder in (*beside, *folders))
        return next(filter(os.path.isfile, paths), None)

    def is_users(self, path: str) -> bool:
        """Whether a judge may lack the header. They all have bits/stdc++.h, wherever ours is."""
        if path.endswith("/bits/stdc++.h"):
            return False
        system = tuple(os.path.join(folder, "") for folder in (*self._search.own, str(STAND_INS)))
        return "/atcoder/" in path or not os.path.normpath(path).startswith(system)

    @cached_property
    def reading(self) -> Reading:
        """The pass through the solution. After an error it may lack a part, and will not build."""
        stack, number = [Reading(str(self._source.path.absolute()))], 1
        for piece in pieces_of_preprocessed(os.fsdecode(self._output())):
            if not (marker := _LINE_MARKER.fullmatch(piece)):
                if piece.startswith("#") and (line := lines_of(piece)[0]).directive in INCLUDES:
                    stack[-1].reached[number] = line.argument
                number += piece.count("\n")
                continue
            if marker["flag"] == "1":
                name = codecs.escape_decode(os.fsencode(marker["file"]))[0]
                stack.append(Reading(joined(os.getcwd(), os.fsdecode(name))))
                if not marker["file"].startswith("<") and (len(stack) > 2 or stack[0].reached):
                    stack[-2].entered[number] = stack[-1]  # and not the compiler's own preamble
            elif marker["flag"] == "2" and len(stack) > 1:
                stack.pop()
            number = int(marker["line"])
        return stack[0]

    def _output(self) -> bytes:
        """Preprocesses a copy, since the source may have been cut. -dI keeps the #include lines."""
        flags = ["-E", "-dI", "-w", "-fmax-errors=20", "-iquote", self._home]
        flags += [word for folder in self._last_folders for word in ("-idirafter", folder)]
        with TemporaryDirectory(prefix="cpjudge-") as scratch:
            copy = Path(scratch, "cpjudge-solution")
            copy.write_bytes(with_local_headers_in_full(self._source))
            try:
                return subprocess.run(
                    [*self._command, *flags, copy],
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    env=clean_environment(),
                    timeout=COMPILE_LIMITS.seconds,
                ).stdout
            except subprocess.TimeoutExpired:
                raise CompileError(
                    f"compiling took over {duration(COMPILE_LIMITS.seconds)}"
                ) from None
