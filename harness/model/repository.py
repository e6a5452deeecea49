"""What a repository's cpjudge.yaml says, and what is known of each judge that it can name."""

from pathlib import Path
from typing import NamedTuple

from harness.model.case import Tolerance


class Site(NamedTuple):
    """How an online judge builds and runs a program. The defaults hold where none is named."""

    name: str = ""
    macros: tuple[str, ...] = ("ONLINE_JUDGE",)
    cpp_standard: str = ""  # as -std takes it; without one, the newest that the compiler has
    cxxflags: tuple[str, ...] = ()  # beyond -O2; those that the compiler lacks are left out
    jvm_flags: tuple[str, ...] = ()
    python: str | None = None
    limits_int_digits: bool = True  # as CPython does when it turns an int into text
    source_bytes: int | None = None  # the most that may be submitted
    slow_languages: tuple[str, ...] = ()  # which get twice the time
    names_files: bool = False  # its programs may read NAME.in and write NAME.out


_SMALL_JVM_STACK = ("-Xss64m",)
_SITES = (
    Site(
        "atcoder",
        macros=("ONLINE_JUDGE", "ATCODER"),
        cpp_standard="gnu++23",
        cxxflags=("-march=native", "-ftrivial-auto-var-init=zero", "-fopenmp"),
        limits_int_digits=False,
        source_bytes=512 * 1024,
    ),
    Site("codeforces", cpp_standard="c++23", jvm_flags=_SMALL_JVM_STACK, source_bytes=64 * 1024),
    Site("cses", macros=(), cpp_standard="c++17", source_bytes=128_000),
    Site("kattis", macros=(), cpp_standard="gnu++23", jvm_flags=_SMALL_JVM_STACK, python="pypy3"),
    Site(
        "usaco",
        macros=(),
        cpp_standard="c++17",
        slow_languages=("java", "python"),
        names_files=True,
    ),
)
SITES = {site.name: site for site in _SITES}


class RepositorySettings(NamedTuple):
    """Paths are absolute. The defaults hold where there is no cpjudge.yaml."""

    file: Path | None = None
    site: Site = Site()
    include: tuple[Path, ...] = ()
    cxxflags: tuple[str, ...] = ()
    python: str | None = None
    python_line: int | None = None  # for an error, once a solution needs that interpreter
    tolerance: Tolerance | None = None
    templates: tuple[Path, ...] = ()
    ignore: tuple[str, ...] = ()  # patterns as in .gitignore, from the file's folder
    problems: tuple[Path, ...] = ()  # which may not be there

    def without_library(self) -> "RepositorySettings":
        """For a file that must build alone: no folder is searched, and no header is forced in."""
        flags = tuple(flag for flag in self.cxxflags if not flag.startswith(PATH_FLAGS))
        return self._replace(include=(), cxxflags=flags)


# The compiler's flags that name a file or a folder. In `cxxflags`, each is one word with its path.
PATH_FLAGS = ("-I", "-L", "-iquote", "-isystem", "-idirafter", "-include", "-imacros", "@")
