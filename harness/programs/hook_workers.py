"""The processes that run hooks. All problems share them, and a thread has one for each call."""

import os
import pickle
import re
import select
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.model.formatting import duration

HOOK_SECONDS = 10.0  # for loading the file, and for each call
_PROGRAM = Path(__file__).with_name("hook_host.py")


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the judge, which then ends the worker
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._events = select.poll()
        self._events.register(self._replies, select.POLLIN)

    def ask(self, what: str, path: Path, *request: Any) -> tuple[str, Any]:
        """Returns the kind of the reply and its content. Raises InputError if none comes."""
        try:
            pickle.dump((os.getcwd(), HOOK_SECONDS, *request), self._requests)
            self._requests.flush()
            if self._events.poll(HOOK_SECONDS * 1000):
                reply: tuple[str, Any] = pickle.load(self._replies)
                return reply
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            raise InputError(f"{what} ended its process without returning", path) from None
        raise InputError(f"{what} took over {duration(HOOK_SECONDS)}", path, self._line_in(path))

    def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group that has ended
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._replies.close()
        with suppress(BrokenPipeError):
            self._requests.close()

    def _line_in(self, path: Path) -> int | None:
        """Stops the worker, which answers SIGTERM with its stack, innermost call first."""
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        stack = os.read(self._replies.fileno(), 1 << 16) if self._events.poll(0) else b""
        found = re.search(re.escape(os.fsencode(path.name)) + rb'", line (\d+)', stack)
        return int(found[1]) if found else None


_idle: list[_Worker] = []
os.register_at_fork(after_in_child=_idle.clear)  # they answer to the parent


def call_in_worker(number: int, path: Path, source: str, name: str, args: tuple[Any, ...]) -> Any:
    """Calls a hook of the file with this number, or with the name "functions" lists those."""
    try:
        worker = _idle.pop()
    except IndexError:
        worker = _Worker()
    what = "loading it" if name == "functions" else f"{name}()"
    try:
        kind, content = worker.ask(what, path, number, name, args)
        if kind == "not loaded":
            file = str(path), source, sys.path
            kind, content = worker.ask("loading it", path, number, "load", file)
            if kind == "returned":
                kind, content = worker.ask(what, path, number, name, args)
    except BaseException:
        worker.close()
        raise
    _idle.append(worker)
    if kind == "failed":
        cause, line = content
        raise InputError(cause, path, line)
    return content
