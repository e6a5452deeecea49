"""What this machine gives a toolchain: its environment, its programs' versions and its stack."""

import os
import resource
import shlex
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from harness.execution.pool import stack_bytes
from harness.model.case import Limits

SEARCH_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")  # of C's and C++'s headers


def clean_environment() -> dict[str, str]:
    """The judge's environment, less the variables that change how Python and Java behave."""
    return {
        name: value
        for name, value in os.environ.items()
        if (not name.startswith("PYTHON") or name == "PYTHONHOME")
        and name not in ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS")
        and name not in ("JDK_JAVAC_OPTIONS", "CLASSPATH")
    }


def stamp_of(program: str) -> tuple[str, int, int]:
    """The real path, size and date of a program's file, which change when it is replaced."""
    status = os.stat(program)
    return os.path.realpath(program), status.st_size, status.st_mtime_ns


def version_of(command: Sequence[str]) -> str | None:
    """What a command such as `g++ --version` prints, or None if it fails. It is run only once."""
    return _version_of(tuple(command), stamp_of(command[0]))


@cache
def _version_of(command: tuple[str, ...], stamp: object) -> str | None:
    return output_of(command)


def output_of(command: Sequence[str], folder: Path | None = None) -> str | None:
    """What a compiler prints when it is asked a question, or None if it fails."""
    try:
        output = subprocess.check_output(
            command,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            env=clean_environment() | {"LC_ALL": "C"},
            cwd=folder,
            timeout=60,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return os.fsdecode(output)


def files_named_in(flags: Sequence[str]) -> list[Path]:
    """The files that a compiler's flags name, such as lib.o, -lmine or @flags, and those in it."""
    words, files = list(flags), []
    for word in words:  # it grows meanwhile
        path = Path(word.removeprefix("@").rpartition("=")[2]).absolute()
        if os.path.isfile(path) and path not in files:
            files.append(path)
            if word.startswith("@"):
                with suppress(OSError, ValueError):  # the compiler will say what is wrong with it
                    words += shlex.split(os.fsdecode(path.read_bytes()))
    folders = [*_values_of("-L", words), *os.getenv("LIBRARY_PATH", "").split(os.pathsep)]
    names = [f"lib{name}{suffix}" for name in _values_of("-l", words) for suffix in (".a", ".so")]
    libraries = (Path(folder, name).absolute() for folder in folders for name in names)
    return [*files, *filter(os.path.isfile, libraries)]


def _values_of(flag: str, words: Sequence[str]) -> list[str]:
    """What follows a flag each time, in the same word or in the next."""
    pairs = zip(words, [*words[1:], ""])
    return [word.removeprefix(flag) or after for word, after in pairs if word.startswith(flag)]


def usable_stack(limits: Limits) -> int:
    """How many bytes of stack a program's main thread gets, since the system may cap it."""
    hard_limit = resource.getrlimit(resource.RLIMIT_STACK)[1]
    if hard_limit == resource.RLIM_INFINITY:
        return stack_bytes(limits)
    return min(stack_bytes(limits), hard_limit)
