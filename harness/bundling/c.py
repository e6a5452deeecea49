"""Bundles C and C++: an #include of one of the user's headers gives way to that header's text.

The preprocessor says which lines are reached. Of the others, an #include that another compiler or
machine would reach is expanded too, since the judge's is not this one. The rest, such as one under
#ifdef LOCAL, stay as they are written.
"""

import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from harness.bundling.bundle import Bundle
from harness.bundling.c_lexer import Line, guard_of, lines_of
from harness.bundling.c_preprocessor import INCLUDES, Preprocessor, Reading
from harness.errors import InputError
from harness.files.text import MAX_FILE_BYTES
from harness.languages.source import Source, read_whole_source
from harness.model.formatting import MB, some_of
from harness.model.repository import RepositorySettings

_MACHINE_MACRO = re.compile(
    r"__cplusplus|__cpp_\w+|__STDC_\w+|__GNUC\w+|__GLIBCXX__|_LIBCPP_VERSION|__clang\w+"
    r"|__has_\w+|__SIZEOF_\w+|_WIN32|_WIN64|__linux__|__unix__|__INCLUDE_LEVEL__"
    r"|__(?:x86_64|i386|aarch64|ARM_NEON|AVX|SSE|BMI|FMA|POPCNT)\w*"
)
_HAS_INCLUDE = re.compile(r'__has_include\s*\(\s*("[^"]+"|<[^>]+>)\s*\)')


def bundles(source: Source, settings: RepositorySettings, is_class: bool) -> Iterator[Bundle]:
    """Yields a bundle without the headers behind __has_include, then one with them.

    Such a header is most often for debugging.
    """
    preprocessor = Preprocessor(source, settings, is_class)
    lean = _Expansion(source, preprocessor, keeps_optional=False)
    yield lean.bundle()
    if lean.optional:
        yield _Expansion(source, preprocessor, keeps_optional=True).bundle()


class _Branch(NamedTuple):
    """An open #if, #elif or #else."""

    id: int
    varies: bool  # with the compiler or the machine
    optional: frozenset[str]  # the headers that it asks for with __has_include, and is not to get


class _Header(NamedTuple):
    lines: list[Line]
    guard: str | None
    has_pragma_once: bool


class _Expansion:
    def __init__(self, source: Source, preprocessor: Preprocessor, keeps_optional: bool) -> None:
        self._source = source
        self._preprocessor = preprocessor
        self._keeps_optional = keeps_optional
        self._read = cache(lambda path: _header(read_whole_source(Path(path))))
        self._ids = count()
        self._output = bytearray()
        self._open_files: list[str] = []
        # For each copy of each header, the branches that the judge must take to read that copy.
        self._copies: dict[str, list[frozenset[int]]] = {}
        self._undefined: set[str] = set()
        self._varying: set[str] = set()  # the macros that are defined in a branch that varies
        self.optional: set[str] = set()

    def bundle(self) -> Bundle:
        reading = self._preprocessor.reading
        self._write_lines(_header(self._source), reading, frozenset())
        parts = tuple(self._copies)
        left_out = some_of(sorted(map(os.path.basename, self.optional - set(parts))))
        notes = (f"left out, as optional by __has_include: {left_out}",) if left_out else ()
        return Bundle(bytes(self._output), parts, notes)

    def _write_lines(self, header: _Header, reading: Reading, needs: frozenset[int]) -> None:
        """Writes one file, which the judge reads if it takes the branches in `needs`."""
        branches: list[_Branch] = []
        renumbering = 0  # by #line
        for line in header.lines:
            first = line.number + renumbering
            numbers = range(first, first + max(line.text.count("\n"), 1))
            if line.directive in INCLUDES:
                inner = branches[1:] if header.guard and reading.is_assumed else branches
                self._include(line, numbers, reading, inner, needs)
            elif line.directive.startswith(("if", "el")):
                self._open_branch(line, reading.path, branches)
            elif not _is_pragma_once(line):
                self._write(line.text)
            if line.directive == "endif":
                del branches[-1:]
            elif line.directive == "undef":
                self._undefined.add(line.argument)
            elif line.directive == "define" and any(branch.varies for branch in branches):
                self._varying.update(re.findall(r"^\w+", line.argument))
            elif line.directive == "line" and (number := re.match(r"\d{1,10}", line.argument)):
                renumbering += int(number[0]) - numbers.stop

    def _open_branch(self, line: Line, file: str, branches: list[_Branch]) -> None:
        """Writes an #if or its kin, with 1 for each __has_include of a header in the bundle."""
        earlier = branches.pop() if branches and line.directive.startswith("el") else None
        optional = set(earlier.optional if earlier else ())

        def answer(question: re.Match[str]) -> str:
            path = self._preprocessor.find(question[1], file)
            if path is None or not self._preprocessor.is_users(path):
                return question[0]
            if self._keeps_optional or question[1][1:].startswith("atcoder/"):
                return "1"
            optional.add(os.path.realpath(path))
            return question[0]

        condition = _HAS_INCLUDE.sub(answer, line.argument)
        self._write(line.text if condition == line.argument else f"#{line.directive} {condition}\n")
        names = re.findall(r"\w+", condition)
        varies = any(name in self._varying or _MACHINE_MACRO.fullmatch(name) for name in names)
        varies |= bool(earlier and earlier.varies)
        branches.append(_Branch(next(self._ids), varies, frozenset(optional)))
        self.optional |= optional

    def _include(
        self,
        line: Line,
        numbers: range,
        includer: Reading,
        branches: list[_Branch],
        needs: frozenset[int],
    ) -> None:
        """Writes an #include as it is, or its header, or nothing if the header is there already."""
        entered = next(filter(None, map(includer.entered.get, numbers)), None)
        reached = includer.name_reached(numbers, line.argument)
        path = entered.path if entered else None
        path = path or self._preprocessor.find(reached or line.argument, includer.path)
        real = path and os.path.realpath(path)
        is_itself = line.argument == "__FILE__" or real == os.path.realpath(self._source.path)
        if is_itself and not self._open_files:  # so the bundle is read twice too
            includer.merge(entered)
            return self._write("#include __FILE__\n")
        is_optional = any(real in branch.optional for branch in branches)
        if not (path and real and self._preprocessor.is_users(path)) or is_optional:
            return self._write(line.text)
        is_reached = bool(entered or reached)
        needs |= {branch.id for branch in branches if branch.varies or not is_reached}
        if self._is_there(real, needs, was_skipped=is_reached and not entered):
            return None
        may_be_reached = is_reached or not branches or branches[-1].varies
        if not may_be_reached or (not entered and real in self._open_files):
            return self._write(line.text)
        self._copies.setdefault(real, []).append(needs)
        return self._write_header(real, entered or Reading(path, is_assumed=True), needs)

    def _is_there(self, real: str, needs: frozenset[int], was_skipped: bool) -> bool:
        """Whether a header is read only once, and the judge will have read it by now."""
        header, same = self._read(real), [real]
        if was_skipped:  # GCC's #pragma once also knows a file's copy
            same = [path for path in self._copies if self._read(path) == header]
        elif not header.has_pragma_once and header.guard in (None, *self._undefined):
            return False
        return any(copy <= needs for path in same for copy in self._copies.get(path, []))

    def _write_header(self, real: str, reading: Reading, needs: frozenset[int]) -> None:
        header = self._read(real)
        name = re.sub(r"[^\w./+-]", "_", "/".join(Path(real).parts[-2:]), flags=re.ASCII)
        self._write(f"// {name}\n")
        if header.has_pragma_once:
            guard = f"ONCE_{crc32(os.fsencode(real)):08X}"
            self._write(f"#ifndef {guard}\n#define {guard}\n")
        self._open_files.append(real)
        self._write_lines(header, reading, needs)
        self._open_files.pop()
        if not self._output.endswith(b"\n") or self._output.rstrip(b" \t\n").endswith(b"\\"):
            self._write("\n\n")  # or its last line would run on into the includer's next
        if header.has_pragma_once:
            self._write("#endif\n")

    def _write(self, text: str) -> None:
        self._output += os.fsencode(text)
        if len(self._output) > MAX_FILE_BYTES:
            raise InputError(f"its bundle is over {MAX_FILE_BYTES // MB} MB", self._source.path)


def _header(source: Source) -> _Header:
    lines = lines_of(os.fsdecode(source.data))  # which keeps every byte, and suits files' names
    return _Header(lines, guard_of(lines), any(map(_is_pragma_once, lines)))


def _is_pragma_once(line: Line) -> bool:
    if line.directive:
        return (line.directive, line.argument) == ("pragma", "once")
    return line.text.strip() == '_Pragma("once")'
