"""Runs compilers within limits, and keeps what they build in the cache."""

import os
import re
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from weakref import WeakValueDictionary

from harness.errors import CompileError, InputError, JudgeError
from harness.execution.tools import Tools
from harness.languages.cache import Cache, Inputs
from harness.languages.installed import clean_environment
from harness.model.case import Limits
from harness.model.formatting import MB, duration, megabytes

COMPILE_LIMITS = Limits(seconds=30, memory_bytes=4096 * MB)
_SHOWN_LINES = 40
# The last words of a compiler that failed through no fault of the program.
_MACHINE_FAULT = (
    r"(?im)(?:: '?(no space left on device|dis[ck] quota exceeded|file too large)"
    r"(?:'|\)| \(os error \d+\))?|(file size limit exceeded)(?: signal terminated program \w+|\].*)"
    r"|fatal error: (killed signal terminated program \w+))$"
)

# Fills an empty folder, and returns its inputs, or just the files that it read.
Recipe = Callable[[Path], Inputs | Sequence[Path]]

_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_locks_guard = threading.Lock()


class Builder:
    """Runs the compilers of one build."""

    def __init__(
        self,
        cleanup: ExitStack,
        variables: Mapping[str, str] | None = None,
        limits: Limits | None = None,
    ) -> None:
        """What it builds lasts until `cleanup` closes. Its compilers get the `variables` too."""
        self.cache = Cache(cleanup)
        self._cleanup = cleanup
        self._limits = limits or COMPILE_LIMITS
        self._variables = {"LC_ALL": "C", **(variables or {})}  # keeps messages in English

    @cached_property
    def environment(self) -> dict[str, str]:
        return clean_environment() | self._variables

    @cached_property
    def _tools(self) -> Tools:
        return Tools(self._cleanup, self.environment, self._limits)

    @property
    def scratch(self) -> Path:
        return self._tools.scratch

    def built(self, key: str, recipe: Recipe) -> Path:
        """The folder that the recipe makes, from the cache if it is there."""
        with lock_of(key):  # of the threads that want the same thing, one builds it
            try:
                return self.cache.find(key) or self._build(key, recipe)
            except OSError as error:
                raise JudgeError(f"cannot build: {error}") from None

    def check_runnable(self, program: Path) -> None:
        """Raises InputError if the system forbids running a program where it was built."""
        if os.access(program, os.X_OK) or not program.exists():
            return
        is_cached = program.is_relative_to(self.cache.folder)
        variable, place = ("CPJUDGE_CACHE", "cache") if is_cached else ("TMPDIR", "temporary")
        cause = f"programs cannot run from the {place} folder, as on a noexec mount"
        raise InputError(f"{cause}; set {variable} to another", program.parents[1])

    def run(self, *command: str | Path, folder: Path | None = None) -> tuple[bool, str]:
        """Whether the command succeeds, and what it printed."""
        execution = self._tools.run(command, folder)
        if execution.seconds > self._limits.seconds:
            raise CompileError(f"compiling took over {duration(self._limits.seconds)}")
        if execution.memory_bytes > self._limits.memory_bytes:
            raise CompileError(f"compiling took over {megabytes(self._limits.memory_bytes)}")
        messages = execution.output.rstrip()
        if execution.exit_status == 0:
            return True, messages
        if fault := re.search(_MACHINE_FAULT, messages):
            cause = next(filter(None, fault.groups()))
            raise JudgeError(f"cannot build in {self.scratch.parent}: {cause}")
        return False, messages or f"{command[0]} ended with status {execution.exit_status}"

    def _build(self, key: str, recipe: Recipe) -> Path:
        folder = self.scratch / key
        folder.mkdir(exist_ok=True)
        started = time.time()
        made = recipe(folder)
        inputs = made if isinstance(made, Inputs) else Inputs(made)
        if not inputs.is_whole or _changed_since(started, inputs):
            return folder  # we cannot say which text was read
        return self.cache.store(key, folder, inputs) or folder


def _changed_since(moment: float, inputs: Inputs) -> bool:
    try:
        return any(os.stat(path).st_ctime > moment for path in inputs.present_and_absent()[0])
    except OSError:
        return True


def lock_of(key: str) -> threading.Lock:
    with _locks_guard:
        return _locks.setdefault(key, threading.Lock())


def first_messages(messages: str) -> str:
    """Shortens a compiler's messages: the first error is the one to fix, of maybe thousands."""
    lines = [line if len(line) < 400 else line[:400] + " ..." for line in messages.split("\n")]
    if len(lines) > _SHOWN_LINES:
        lines[_SHOWN_LINES:] = [f"... and {len(lines) - _SHOWN_LINES:,} more lines"]
    return "\n".join(lines)


def read_dependencies(rules: Path) -> list[Path]:
    """The files that a compiler read, from the make rules that it wrote about them."""
    return files_in_rule(os.fsdecode(rules.read_bytes()))


def files_in_rule(rules: str) -> list[Path]:
    """The files that the first of some make rules depends on."""
    rule = rules.replace("\\\n", " ").partition("\n")[0]
    words = re.findall(r"(?:\\[ #]|\S)+", rule.partition(": ")[2])
    return [Path(re.sub(r"\\([ #])|\$(\$)", r"\1\2", word)).absolute() for word in words]
