"""Finds the C++ compiler, and builds a solution with it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from harness.errors import CompileError, InputError
from harness.interfaces.call.cpp.diagnosis import why_uncallable, why_unlinkable
from harness.interfaces.call.cpp.glue import glue
from harness.interfaces.call.problem_file import CallProblem
from harness.languages.builder import Builder, first_messages
from harness.languages.cache import key_of
from harness.languages.source import Source

# gnu++17 allows typeof and its kin, but must not take the words linux and unix. Hidden
# symbols keep a global named read or time from replacing the C library's own.
_ALWAYS = ["-std=gnu++17", "-Ulinux", "-Uunix", "-fvisibility=hidden", "-pthread"]
_DEBUG = ["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
_DEBUG += ["-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"]
_ENTRY = "-Wl,-e,___wrap_main" if sys.platform == "darwin" else "-Wl,--wrap=main"
_SEARCH_PATHS = ("CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")
# Headers there change with the compiler, and are too many to check at every run.
_SYSTEM_FOLDERS = ("/usr/include", "/usr/lib", "/usr/lib64", "/Library", "/Applications")
_EVERYTHING = "bits/stdc++.h"
_GLUE = "cpjudge-glue.hpp"
_INSTALL = "install g++ (Debian, Ubuntu: apt install g++; macOS: xcode-select --install)"


class Compiler:
    def __init__(self, builder: Builder, debug: bool) -> None:
        self._builder = builder
        self._debug = debug
        command = _find_command()
        self._version = _version_of(command)
        self._own_flags = _words_of("CXXFLAGS")
        if "clang" in self._version:  # the user's flags go to both compiling and linking
            command.append("-Qunused-arguments")
        self._command = [*command, *_ALWAYS, *(_DEBUG if debug else ["-O2"]), *self._own_flags]
        paths = [os.environ.get(name) for name in _SEARCH_PATHS]
        folder = os.getcwd() if self._own_flags else None  # they may hold relative paths
        self._key = key_of(self._command, self._version, paths, folder)

    def build(self, source: Source, problem: CallProblem) -> tuple[Path, str]:
        """The executable, and any warning that would explain a strange verdict."""
        runtime = (Path(__file__).parent / "runtime.cpp").read_text()
        driver, home = glue(problem), source.path.absolute().parent
        sought = re.findall(r'__has_include\s*\(\s*"([^"\0]+)"', source.text)
        place = str(source.path), str(home), [os.path.exists(home / name) for name in sought]

        def recipe(folder: Path) -> list[Path]:
            scratch = self._builder.scratch
            (scratch / _GLUE).write_text(driver)
            runtime_object = self._runtime_object(runtime)
            flags = [*self._precompiled_header(source), "-iquote", home]
            is_built, messages = self._builder.run(
                *self._command,
                *flags,
                *("-MD", "-MF", scratch / "includes", "-MT", "solution"),
                self._unit(source, f'#line 1 "{_GLUE}"\n#include "{_GLUE}"\n'),
                *("-c", "-o", scratch / "solution.o"),
            )
            if not is_built:
                raise CompileError(first_messages(self._explain(messages, source, problem, flags)))
            self._link(source, scratch / "solution.o", runtime_object, folder / "solution")
            warnings = re.findall(r".*\[-Wreturn-type\]", messages)
            (folder / "warnings").write_text("\n".join(warnings[:5]), encoding="utf-8")
            fixed = (scratch, self._builder.cache.folder, *map(Path, _SYSTEM_FOLDERS))
            includes = _read_includes(scratch / "includes")
            return [path for path in includes if not any(map(path.is_relative_to, fixed))]

        key = key_of(self._key, runtime, driver, source.text, place)
        folder = self._builder.built(key, recipe)
        return folder / "solution", (folder / "warnings").read_text(encoding="utf-8")

    def _unit(self, source: Source, ending: str = "") -> Path:
        """The solution under its own name and line numbers."""
        name = "".join(f"\\{byte:03o}" for byte in os.fsencode(source.path))
        unit = self._builder.scratch / "cpjudge-solution.cpp"
        unit.write_bytes(f'#line 1 "{name}"\n'.encode() + source.data + f"\n\n{ending}".encode())
        return unit

    def _explain(
        self, messages: str, source: Source, problem: CallProblem, flags: list[str | Path]
    ) -> str:
        """Errors of the solution's own come alone. Otherwise it does not fit the signature."""
        own, in_glue, _ = messages.partition(_GLUE)
        if in_glue:
            own = own.rpartition("\n")[0]
            if not re.search(r":\d+: (fatal )?error: ", own):
                alone = [*self._command, *flags, "-fsyntax-only", self._unit(source)]
                compiles_alone, own = self._builder.run(*alone)
                if compiles_alone:
                    return why_uncallable(source, problem, messages)
        return own.replace(f"{self._builder.scratch}/cpjudge-solution.cpp", str(source.path))

    def _runtime_object(self, runtime: str) -> Path:
        def recipe(folder: Path) -> list[Path]:
            path = self._builder.scratch / "cpjudge-runtime.cpp"
            path.write_text(runtime)
            flags = ["-w", "-c", *["-DCPJUDGE_DEBUG"] * self._debug]
            # Linking it too shows up a missing library here, and not as a solution's CE.
            empty = self._builder.scratch / "cpjudge-empty.cpp"
            empty.write_text("int main() {}\n")
            steps: list[list[str | Path]] = [
                [*flags, path, "-o", folder / "runtime.o"],
                [empty, "-o", empty.with_suffix("")],
            ]
            for step in steps:
                works, messages = self._builder.run(*self._command, *step)
                if not works:
                    cause = f"the C++ compiler does not work; check CXX and CXXFLAGS:\n{messages}"
                    raise InputError(first_messages(cause))
            return []

        return self._builder.built(key_of(self._key, runtime), recipe) / "runtime.o"

    def _link(self, source: Source, solution: Path, runtime: Path, executable: Path) -> None:
        # A static library would take a global named like a C function for that function.
        libraries = self._static_libraries() if self._make_globals_local(solution) else []
        is_linked, messages = self._builder.run(
            *self._command, solution, runtime, _ENTRY, "-o", executable, *libraries
        )
        if not is_linked:
            raise CompileError(first_messages(why_unlinkable(source, messages) or messages))

    def _make_globals_local(self, solution: Path) -> bool:
        """Whether a global such as `int write` is now out of the linker's sight."""
        objcopy = shutil.which("objcopy") if sys.platform == "linux" else None
        if not objcopy or any(flag.startswith("-flto") for flag in self._own_flags):
            return False
        return self._builder.run(objcopy, "--wildcard", "--localize-symbol=[a-z]*", solution)[0]

    def _static_libraries(self) -> list[str]:
        """Loading libstdc++ takes half of a small case's time, so it is linked in if it can be."""
        if self._debug:
            return []
        _, archive = self._builder.run(*self._command, "-print-file-name=libstdc++.a")
        return ["-static-libstdc++", "-static-libgcc"] if os.path.isfile(archive) else []

    def _precompiled_header(self, source: Source) -> list[str | Path]:
        """Flags that let GCC find bits/stdc++.h precompiled, if the solution includes it.

        Making it takes longer than one compile, so that waits for a file's second build.
        """
        includes_it = re.search(rf"#\s*include\s*<{re.escape(_EVERYTHING)}>", source.code)
        if not includes_it or "Free Software Foundation" not in self._version:
            return []
        cache, key = self._builder.cache, key_of(self._key, _EVERYTHING)
        if found := cache.find(key):
            return ["-isystem", found]
        built_before = key_of(key, os.path.abspath(source.path))
        if not cache.find(built_before):
            self._builder.built(built_before, lambda folder: [])
            return []

        def recipe(folder: Path) -> list[Path]:
            header = self._builder.scratch / "cpjudge-everything.hpp"
            header.write_text(f"#include <{_EVERYTHING}>\n")
            (folder / _EVERYTHING).parent.mkdir()
            # For a second include, and wherever else GCC cannot use the precompiled one.
            (folder / _EVERYTHING).write_text(f"#include_next <{_EVERYTHING}>\n")
            output = folder / f"{_EVERYTHING}.gch"
            self._builder.run(*self._command, "-x", "c++-header", "-c", header, "-o", output)
            return []

        return ["-isystem", self._builder.built(key, recipe)]


def _words_of(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise InputError(f"cannot read {variable}: {error}") from None


def _find_command() -> list[str]:
    chosen = _words_of("CXX")
    for name in chosen[:1] or ("g++", "c++", "clang++"):
        if path := shutil.which(name):
            return [os.path.abspath(path), *chosen[1:]]
    if chosen:
        raise InputError(f"CXX names {chosen[0]}, which is not there; unset it, or {_INSTALL}")
    raise InputError(f"there is no C++ compiler; {_INSTALL}")


def _version_of(command: list[str]) -> str:
    try:
        done = subprocess.run(
            [*command, "--version"], stdin=subprocess.DEVNULL, capture_output=True
        )
    except OSError as error:
        raise InputError(f"cannot run {command[0]}: {error.strerror}; {_INSTALL}") from None
    if done.returncode:  # as with the stub that macOS has before its tools are installed
        raise InputError(f"{command[0]} --version fails; {_INSTALL}")
    return done.stdout.decode(errors="replace")


def _read_includes(rules: Path) -> list[Path]:
    """The prerequisites of the make rule that -MMD writes."""
    text = os.fsdecode(rules.read_bytes()).partition(":")[2].replace("\\\n", " ")
    words = re.findall(r"(?:\\[ #]|\S)+", text)
    return [Path(re.sub(r"\\([ #])|\$(\$)", r"\1\2", word)).absolute() for word in words]
