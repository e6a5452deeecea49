"""What this machine gives a toolchain: its environment, its programs' versions and its stack."""

import os
import resource
import subprocess
from collections.abc import Sequence
from functools import cache

from harness.execution.pool import stack_bytes
from harness.model.problem import Limits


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
    """Changes when the program's file does."""
    status = os.stat(program)
    return os.path.realpath(program), status.st_size, status.st_mtime_ns


def version_of(command: Sequence[str]) -> str | None:
    """What a command such as `g++ --version` prints, or None if it fails. It is run only once."""
    return _output_of(tuple(command), stamp_of(command[0]))


@cache
def _output_of(command: tuple[str, ...], stamp: object) -> str | None:
    try:
        output = subprocess.check_output(
            command,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            env=clean_environment() | {"LC_ALL": "C"},
            timeout=60,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return output.decode(errors="replace")


def usable_stack(limits: Limits) -> int:
    """How many bytes of stack a program's main thread gets, since the system may cap it."""
    hard_limit = resource.getrlimit(resource.RLIMIT_STACK)[1]
    if hard_limit == resource.RLIM_INFINITY:
        return stack_bytes(limits)
    return min(stack_bytes(limits), hard_limit)
