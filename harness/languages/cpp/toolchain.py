"""Finds the C++ compiler, and the libraries that contests supply."""

import os
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

from harness.errors import InputError, MissingToolchain
from harness.languages.installed import version_of
from harness.languages.source import Source
from harness.model.repository import RepositorySettings

STAND_INS = Path(__file__).with_name("include")  # for headers that the library may lack

_C_HEADERS = ("assert", "complex", "limits", "math", "stdio", "string", "strings", "time")
_INSTALL = "install g++ (Debian, Ubuntu: apt install g++; macOS: xcode-select --install)"


class Toolchain(NamedTuple):
    command: tuple[str, ...]  # CXX
    flags: tuple[str, ...]  # the repository's, and then CXXFLAGS
    version: str

    @property
    def is_gcc(self) -> bool:
        return "Free Software Foundation" in self.version


def find_compiler(settings: RepositorySettings | None = None) -> Toolchain:
    command = _find_command()
    version = version_of([*command, "--version"])
    if version is None:  # as with the stub that macOS has before its tools are installed
        raise MissingToolchain(f"{command[0]} --version fails; {_INSTALL}")
    if "clang" in version:  # the same flags go to both compiling and linking
        command.append("-Qunused-arguments")
    flags = (*flags_of(settings or RepositorySettings()), *_words_of("CXXFLAGS"))
    return Toolchain(tuple(command), flags, version)


def flags_of(settings: RepositorySettings) -> list[str]:
    return [*map(_search_flag, settings.include), *settings.cxxflags]


def _search_flag(folder: Path) -> str:
    """Spells -I for a library, or -iquote if its own string.h or the like would break <cstring>."""
    hides_a_header = any(os.path.isfile(folder / f"{name}.h") for name in _C_HEADERS)
    return f"-iquote{folder}" if hides_a_header else f"-I{folder}"


def find_atcoder_library(source: Source) -> Path | None:
    """The folder that holds atcoder/, if the source wants it and it lies beside or above."""
    if b"atcoder/" not in source.data:
        return None
    folders = map(Path, atcoder_folders(str(source.path.absolute().parent)))
    return next((each for each in folders if os.path.isfile(each / "atcoder/modint.hpp")), None)


def atcoder_folders(home: str) -> list[str]:
    """The folders in which atcoder/ is looked for, for a program in `home`."""
    parents = [Path(home), *Path(home).parents]
    places = ("", "ac-library", "lib/ac-library")
    return [os.path.normpath(os.path.join(top, place)) for top in parents for place in places]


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
        raise MissingToolchain(
            f"CXX names {chosen[0]}, which is not there; unset it, or {_INSTALL}"
        )
    raise MissingToolchain(f"there is no C++ compiler; {_INSTALL}")
