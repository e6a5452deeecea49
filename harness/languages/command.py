"""A built program, ready to be started on its own."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from harness.model.results import Execution, Reply


def _no_diagnosis(execution: Execution) -> Reply | None:
    return None


class Command(NamedTuple):
    words: tuple[str, ...]  # the first is an absolute path
    environment: Mapping[str, str]
    warnings: str = ""  # of the compiler, to show if a case fails
    limits_own_memory: bool = False  # as a JVM does: resident size is then only a backstop
    entry_point: str = "main"  # where its own code begins, as a debugger spells it
    # Reads a failure from the exit status and standard error, such as a failed allocation or
    # an uncaught exception. With a status of 0, the failure stands only if the output is wrong.
    diagnose: Callable[[Execution], Reply | None] = _no_diagnosis
    # For a Python script that a server can fork in place of starting `words`: its settings.
    script: Mapping[str, Any] | None = None
    # Where standard error holds these bytes, the case is run again with these words, which
    # start more slowly and have the last word.
    retry: tuple[bytes, tuple[str, ...]] | None = None
    # Its runtime prints these when the program has crashed, and may then take seconds to end.
    last_words: bytes = b""
