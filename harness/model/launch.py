"""One case of one solution, laid out to run in the foreground."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from harness.model.results import Reply


@dataclass(frozen=True)
class Launch:
    source: Path  # the solution's main file
    words: tuple[str, ...]
    environment: Mapping[str, str]
    folder: Path  # to run in; its parent is free for a debugger's files
    function: str  # where the solution's own code begins, in its language's spelling
    reply: Callable[[int], Reply]  # reads the answer, given the exit status
    stdin: Path = Path(os.devnull)
    stdout: Path | None = None  # None for the terminal
    descriptors: tuple[int, ...] = ()  # that it must inherit
    warnings: str = ""  # of the compiler


@dataclass(frozen=True)
class FunctionTime:
    """A row of a profile."""

    name: str
    place: str  # file:line
    calls: int
    own_seconds: float  # with the library code that it calls
    total_seconds: float  # with the solution's other functions too
