"""Runs compilers within limits, and keeps what they build in the cache."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from harness.errors import CompileError
from harness.execution.tools import Tools
from harness.languages.cache import Cache
from harness.model.formatting import duration, megabytes
from harness.model.problem import MB, Limits

COMPILE_LIMITS = Limits(seconds=30, memory_bytes=4096 * MB)
_SHOWN_LINES = 40

# Fills an empty folder, and returns the files that it read beyond what its key covers.
Recipe = Callable[[Path], Sequence[Path]]


class Builder:
    def __init__(self, cleanup: ExitStack, environment: Mapping[str, str]) -> None:
        """What it builds lasts until `cleanup` closes."""
        self.cache = Cache(cleanup)
        self._tools = Tools(cleanup, environment, COMPILE_LIMITS)

    @property
    def scratch(self) -> Path:
        return self._tools.scratch

    def built(self, key: str, recipe: Recipe) -> Path:
        """The folder that the recipe makes, from the cache if it is there."""
        if found := self.cache.find(key):
            return found
        folder = self.scratch / key
        folder.mkdir()
        started = time.time()
        inputs = recipe(folder)
        if any(not path.exists() or path.stat().st_mtime > started for path in inputs):
            return folder  # saved while we compiled, so we cannot say which text was read
        return self.cache.store(key, folder, inputs) or folder

    def run(self, *command: str | Path) -> tuple[bool, str]:
        """Whether the command succeeds, and what it printed."""
        execution = self._tools.run(command)
        if execution.seconds > COMPILE_LIMITS.seconds:
            raise CompileError(f"compiling took over {duration(COMPILE_LIMITS.seconds)}")
        if execution.memory_bytes > COMPILE_LIMITS.memory_bytes:
            raise CompileError(f"compiling took over {megabytes(COMPILE_LIMITS.memory_bytes)}")
        messages = execution.output.rstrip() or f"{command[0]} ended with {execution.exit_status}"
        return execution.exit_status == 0, messages


def first_messages(messages: str) -> str:
    """The first error is the one to fix, and a compiler may print thousands."""
    lines = [line if len(line) < 400 else line[:400] + " ..." for line in messages.split("\n")]
    if len(lines) > _SHOWN_LINES:
        lines[_SHOWN_LINES:] = [f"... and {len(lines) - _SHOWN_LINES:,} more lines"]
    return "\n".join(lines)
