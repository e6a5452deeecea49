"""Compiles C++ sources, and links them with an entry point of ours."""

import json
import os
import re
import shutil
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from harness.errors import CompileError, InputError
from harness.languages.builder import Builder, first_messages, read_dependencies
from harness.languages.cache import Inputs, key_of
from harness.languages.cpp import diagnosis
from harness.languages.cpp.headers import HeaderFinder, SearchPath, search_path_of
from harness.languages.cpp.precompiled import PrecompiledHeader, large_headers_of
from harness.languages.cpp.toolchain import STAND_INS, find_atcoder_library, find_compiler
from harness.languages.installed import SEARCH_VARIABLES, files_named_in, stamp_of
from harness.languages.source import Source
from harness.languages.table import LANGUAGES
from harness.model.program import BuildOptions
from harness.model.repository import Site

_HERE = Path(__file__).parent
# GNU's dialects allow typeof and its kin, but must not take the words linux and unix. Hidden
# symbols keep a global named read or time from replacing the C library's own.
_ALWAYS = ["-Ulinux", "-Uunix", "-fvisibility=hidden", "-pthread"]
# Some distributions turn these on, and a verdict must not depend on that.
_ALWAYS += ["-U_FORTIFY_SOURCE", "-fno-stack-protector", "-fno-stack-clash-protection"]
_DEBUG = ["-O0", "-g", "-D_GLIBCXX_ASSERTIONS"]
_DEBUG += ["-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"]
_SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
_WARNINGS = ["-Wcomment", "-Wno-error=comment"]  # beyond the defaults; see telling_warnings
_ENTRY = "-Wl,-e,___wrap_main" if sys.platform == "darwin" else "-Wl,--wrap=main"
# Loading libstdc++ takes half of a small case's time, and gold links it in a third of ld's.
_STATIC_LIBRARY = ["-static-libstdc++", "-static-libgcc", "-Wl,--gc-sections"]
_QUICK_LINKS = ([*_STATIC_LIBRARY, "-fuse-ld=gold"], _STATIC_LIBRARY)
_STANDARDS = ("gnu++26", "gnu++2c", "gnu++23", "gnu++2b", "gnu++20", "gnu++2a", "gnu++17")
_OLDER_STANDARDS = ("gnu++20", "gnu++17", "gnu++14", "gnu++11")
_APPENDIX = "cpjudge-appendix.hpp"

Words = list[str | Path]


class Target(NamedTuple):
    """What to build."""

    sources: Sequence[Source]
    entry: Path  # our file that includes crashes.hpp and defines __wrap_main
    appendix: str = ""  # code to compile after the first source, in the same unit
    standard: str | None = None  # None: the newest that the sources compile under
    macros: tuple[str, ...] = ()


class AppendixError(CompileError):
    """The source compiles alone, but not with the appendix."""


class Compiler:
    """Builds one target."""

    def __init__(self, target: Target, options: BuildOptions, cleanup: ExitStack) -> None:
        self._target = target._replace(macros=options.local_macros or target.macros)
        self._settings = options.settings
        self._site = Site() if target.standard else options.settings.site  # no site takes a class
        self._sanitizes = options.debug
        self._optimises = not (options.debug or options.debugger)
        self._builder = Builder(cleanup)
        self._toolchain = find_compiler(options.settings)
        self._site_flags: list[str] = []  # those that the compiler has, once that is known
        self._key = self._key_of_compiler()

    def build(self) -> tuple[Path, str]:
        """The executable, and any warning that would explain a strange verdict."""
        target = self._target
        sources = [(with_local_headers_in_full(each), _place_of(each)) for each in target.sources]
        key = key_of(self._entry_key, sources, target.appendix, target.standard, target.macros)
        folder = self._builder.built(key, self._make_executable)
        self._builder.check_runnable(folder / "solution")
        return folder / "solution", os.fsdecode((folder / "warnings").read_bytes())

    def shortfall(self) -> str:
        """Says which of the site's standard and flags this compiler lacks, if any."""
        site, standard = self._site, self._abilities["standard"]
        lacked = [flag for flag in site.cxxflags if flag not in self._abilities["site_flags"]]
        if not self._has_chosen_standard and standard not in _spellings_of(site.cpp_standard):
            lacked.insert(0, f"-std={site.cpp_standard} (so {standard} is used)")
        return f"this C++ compiler lacks {site.name}'s {', '.join(lacked)}" if lacked else ""

    @property
    def _has_chosen_standard(self) -> bool:
        return any(flag.startswith("-std=") for flag in self._toolchain.flags)

    def _key_of_compiler(self) -> str:
        """A cache key for the compiler, its flags and variables, and the files that those name."""
        (program, *words), flags, version = self._toolchain
        paths = [os.environ.get(name) for name in (*SEARCH_VARIABLES, "LIBRARY_PATH")]
        folder = os.getcwd() if words or flags or any(paths) else None  # for relative paths
        files = [(str(path), stamp_of(str(path))) for path in files_named_in([*words, *flags])]
        return key_of(self._command(), stamp_of(program), version, paths, folder, files, self._site)

    def _command(self, standard: str = "gnu++17", macros: Sequence[str] = ()) -> list[str]:
        flags = [f"-std={standard}", *_ALWAYS, *(["-O2"] if self._optimises else _DEBUG)]
        flags += _SANITIZERS if self._sanitizes else []
        flags += [f"-D{macro}" for macro in macros]
        return [*self._toolchain.command, *flags, *self._site_flags, *self._toolchain.flags]

    def _make_executable(self, folder: Path) -> Inputs:
        scratch, sources = self._builder.scratch, self._target.sources
        abilities = self._abilities
        standard = self._target.standard or abilities["standard"]
        self._site_flags = abilities["site_flags"]
        objects = [scratch / f"cpjudge-{index}.o" for index in range(len(sources))]
        warnings = [self._compile(each, standard, path) for each, path in zip(sources, objects)]
        self._link(objects, abilities["quick_link"], folder / "solution")
        if sys.platform == "darwin" and not self._optimises:  # its lines stay in the objects
            self._builder.run("/usr/bin/dsymutil", folder / "solution")
        (folder / "warnings").write_bytes(os.fsencode("\n".join(filter(None, warnings))))
        return self._inputs_of(objects, abilities["search_path"])

    def _inputs_of(self, objects: list[Path], search: list[list[str]] | None) -> Inputs:
        ours = tuple(f"{path}/" for path in (self._builder.scratch, self._builder.cache.folder))
        known = SearchPath(*search) if search else None
        finder = HeaderFinder(LANGUAGES["cpp"], search=known).under(self._settings)
        read: list[Path] = []
        looked_for: set[str] = set()
        for source, object_file in zip(self._target.sources, objects):
            listed = read_dependencies(object_file.with_suffix(".d"))
            headers = [path for path in listed if not str(path).startswith(ours)]
            read += headers
            looked_for |= finder.looked_for(os.path.abspath(source.path), headers)
        return Inputs(read, looked_for)

    # Compiling

    def _compile(self, source: Source, standard: str, output: Path) -> str:
        """Makes an object file, and returns the warnings that are worth showing."""
        flags: Words = ["-MD", "-MF", output.with_suffix(".d"), "-c", "-o", output]
        header = self._precompiled_header(source, standard)
        found = header and header.find()
        search: Words = ["-I", found, "-fpch-deps"] if found else []
        is_built, messages = self._run_on_copy(
            source, standard, [*search, *flags], self._target.appendix
        )
        diagnosis.check_libraries(source, messages)
        if header and not found:
            header.request()
        if is_built:
            return diagnosis.telling_warnings(messages)
        for older in self._standards_to_fall_back_on(source, standard, messages):
            is_built, warnings = self._run_on_copy(source, older, flags)
            if is_built:
                note = f"{source.path} was built as C++{older[-2:]}: no newer standard takes it"
                return f"{note}\n{diagnosis.telling_warnings(warnings)}".strip()
        raise self._error(source, standard, messages)

    def _precompiled_header(self, source: Source, standard: str) -> PrecompiledHeader | None:
        headers = large_headers_of(source)
        if not headers or not self._toolchain.is_gcc:
            return None
        command = self._command(standard, self._target.macros)
        if "atcoder/all" in headers and (library := find_atcoder_library(source)):
            command += ["-idirafter", str(library)]
        return PrecompiledHeader(self._builder, headers, command, self._key)

    def _standards_to_fall_back_on(self, source: Source, newest: str, messages: str) -> list[str]:
        """Lists older standards to try: code may use a name that the library has since taken."""
        is_chosen = self._has_chosen_standard or self._site.cpp_standard
        error = diagnosis.first_error(messages)
        if self._target.standard or is_chosen or not error:
            return []
        _, under_oldest = self._run_on_copy(source, _OLDER_STANDARDS[-1], ["-fsyntax-only", "-w"])
        if error in under_oldest:  # so it is no matter of standards
            return []
        return [older for older in _OLDER_STANDARDS if older < newest]

    def _error(self, source: Source, standard: str, messages: str) -> CompileError:
        """Keeps the source's own errors apart from those that they cause in the appendix."""
        own, in_appendix, _ = messages.partition(_APPENDIX)
        if in_appendix:
            own = own.rpartition("\n")[0]
            if not diagnosis.first_error(own):
                compiles_alone, own = self._run_on_copy(source, standard, ["-fsyntax-only"])
                if compiles_alone:
                    return AppendixError(messages)
        finder = HeaderFinder(LANGUAGES["cpp"]).under(self._settings)
        return CompileError(finder.with_hint(os.path.abspath(source.path), first_messages(own)))

    def _run_on_copy(
        self, source: Source, standard: str, flags: Sequence[str | Path], appendix: str = ""
    ) -> tuple[bool, str]:
        """Runs the compiler on a copy of the source that keeps its name and its line numbers."""
        unit = self._builder.scratch / "cpjudge-solution.cpp"
        # A name from the working folder would not be found by `#include __FILE__`.
        shown = source.path.absolute() if _may_include_itself(source) else source.path
        name = re.sub(rb'["\\]', rb"\\\g<0>", os.fsencode(shown)).replace(b"\n", b"\\n")
        text = b'#line 1 "%s"\n%s\n\n' % (name, with_local_headers_in_full(source))
        if appendix:
            unit.with_name(_APPENDIX).write_text(appendix)
            text += f'#line 1 "{_APPENDIX}"\n#include "{_APPENDIX}"\n'.encode()
        unit.write_bytes(text)
        home = source.path.absolute().parent
        search = ["-iquote", str(home)]
        for folder in filter(None, (home, find_atcoder_library(source), STAND_INS)):
            search += ["-idirafter", str(folder)]
        command = self._command(standard, self._target.macros)
        succeeded, messages = self._builder.run(*command, *_WARNINGS, *flags, *search, unit)
        for path in (unit, shown):
            messages = messages.replace(str(path), str(source.path))
        return succeeded, messages

    # Linking

    def _link(self, objects: list[Path], quick_flags: list[str], executable: Path) -> None:
        # The entry point comes first: on macOS, that is the order of static initialisers.
        link: Words = [*self._command(), self._entry / "entry.o", *objects]
        link += [_ENTRY, "-o", executable]
        # A static library would take a global named like a C function for that function.
        is_safe = len(objects) == 1 and self._make_globals_local(objects[0])
        if is_safe and quick_flags and self._builder.run(*link, *quick_flags)[0]:
            return
        is_linked, messages = self._builder.run(*link)
        if not is_linked:
            raise CompileError(diagnosis.why_unlinkable(self._target.sources[0], messages))

    def _make_globals_local(self, object_file: Path) -> bool:
        """Puts a global such as `int write` out of the linker's sight, and says if it could."""
        objcopy = shutil.which("objcopy") if sys.platform == "linux" else None
        if not objcopy or any(flag.startswith("-flto") for flag in self._toolchain.flags):
            return False
        names = "--localize-symbol=!main", "--localize-symbol=[a-z]*"
        return self._builder.run(objcopy, "--wildcard", *names, object_file)[0]

    # What is built once for a compiler

    @cached_property
    def _entry_key(self) -> str:
        texts = [path.read_bytes() for path in (self._target.entry, _HERE / "crashes.hpp")]
        return key_of(self._key, texts)

    @cached_property
    def _entry(self) -> Path:
        """A folder with the compiled entry point, and with what this compiler can do."""
        return self._builder.built(self._entry_key, self._make_entry)

    @cached_property
    def _abilities(self) -> dict[str, Any]:
        abilities: dict[str, Any] = json.loads((self._entry / "abilities").read_text())
        return abilities

    def _make_entry(self, folder: Path) -> list[Path]:
        run, command, entry = self._builder.run, self._command(), folder / "entry.o"
        trial = self._builder.scratch / "cpjudge-trial.cpp"
        trial.write_text('int main() {}\nextern "C" void __cpjudge_solve() {}\n')
        macros = ["-DCPJUDGE_DEBUG"] if self._sanitizes else []
        compile: Words = [*command, *macros, "-w", "-iquote", _HERE, "-c", self._target.entry]
        compile += ["-o", entry]
        # Linking it too shows up a missing library here, and not as a solution's CE.
        link: Words = [*command, "-w", entry, trial, _ENTRY, "-o", trial.with_suffix("")]
        for step in (compile, link):
            works, messages = run(*step)
            if not works:
                file = self._settings.file
                chosen = f"{file}, CXX and CXXFLAGS" if file else "CXX and CXXFLAGS"
                cause = f"the C++ compiler does not work; check {chosen}:\n{messages}"
                raise InputError(first_messages(cause))
        quick_links = _QUICK_LINKS if self._optimises else ()
        wanted = _standards_up_to(self._site.cpp_standard)
        standards = (each for each in wanted if run(*self._command(each), "-E", trial)[0])
        abilities = {
            "standard": next(standards),
            "site_flags": [flag for flag in self._site.cxxflags if run(*link, flag)[0]],
            "search_path": search_path_of([*command, "-x", "c++"]),
            "quick_link": next((flags for flags in quick_links if run(*link, *flags)[0]), []),
        }
        (folder / "abilities").write_text(json.dumps(abilities))
        return []


def _spellings_of(standard: str) -> list[str]:
    """Lists a standard's name and its draft's, by which an earlier compiler knows it."""
    return [standard, standard.replace("23", "2b")]


def _standards_up_to(standard: str) -> Sequence[str]:
    """The site's standard and the older ones, in its dialect; with none, all that we know."""
    dialect, _, year = standard.partition("++")
    known = _STANDARDS[_STANDARDS.index(f"gnu++{year}") :] if standard else _STANDARDS
    return [each.replace("gnu", dialect or "gnu") for each in known]


def with_local_headers_in_full(source: Source) -> bytes:
    """Gives the whole path in each #include "a.h" of a file beside the source.

    Such a file must hide any other of its name. -iquote cannot see to that for the copy that we
    compile, since GCC drops it for a folder that is also searched for <a.h>.
    """
    home = os.fsencode(source.path.absolute().parent)

    def in_full(include: re.Match[bytes]) -> bytes:
        path = os.path.join(home, include[2])
        if not os.path.isfile(path) or re.search(rb'["\n]', path):  # which no #include can spell
            return include[0]
        return b'%s"%s"' % (include[1], path)

    return re.sub(rb'(?m)^([ \t]*#[ \t]*include[ \t]*)"([^"\n\0]+)"', in_full, source.data)


def _may_include_itself(source: Source) -> bool:
    return b"__FILE__" in source.data and bool(re.search(r"#\s*include\s+\w", source.code))


def _place_of(source: Source) -> list[object]:
    """All that the source's place on disk means to the compiler, beyond the files it includes."""
    return [str(source.path), str(source.path.absolute().parent), find_atcoder_library(source)]
