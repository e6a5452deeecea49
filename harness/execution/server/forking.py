"""Starts a Python solution as a fork of the server, which saves starting an interpreter.

The solution is compiled once, but loaded after the fork: so every case pays for what it computes
at import, and none sees another's globals.

Most of a small case's cost is the pages that the server and the child write to after the fork, as
each must be copied. So whatever can be done once is done before.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # signal itself imports much more
import gc
import marshal
import os
import resource
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType

# Imported once in the server, if the solution names them, and not again for every case.
_PRELOADABLE = {"array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum"}
_PRELOADABLE |= {"fractions", "functools", "heapq", "itertools", "math", "numbers", "operator"}
_PRELOADABLE |= {"random", "re", "statistics", "string", "threading", "typing"}


def compile_quietly(source: bytes | str, path: str, flags: int = 0) -> CodeType:
    """Compiles without printing warnings, as nobody reads the server's standard error."""
    stderr, sys.stderr = sys.stderr, None
    try:
        code: CodeType = compile(source, path, "exec", flags, dont_inherit=True)
        return code
    finally:
        sys.stderr = stderr


def code_objects(code: CodeType) -> list[CodeType]:
    """Lists the code and that of all the functions and classes in it."""
    found = [code]
    for each in found:
        found += [constant for constant in each.co_consts if isinstance(constant, type(code))]
    return found


def preload(names: set[str]) -> None:
    """Imports the standard modules among these names."""
    for name in sorted(_PRELOADABLE & names):
        __import__(name)


class Forker:
    """Forks the server for each case. The child calls `run`, and `on_stop` takes its SIGTERM."""

    def __init__(
        self,
        stack_bytes: int,
        run: Callable[..., object],
        on_stop: object = _signal.SIG_DFL,
    ) -> None:
        self._stack_bytes = stack_bytes
        self._needs_thread = 0 <= resource.getrlimit(resource.RLIMIT_STACK)[0] < stack_bytes
        self._run = run
        self._on_stop = on_stop
        sys.dont_write_bytecode = True
        for each in (os, sys, marshal, _signal, sys.stdout):
            for name in dir(each):
                getattr(each, name, None)  # fills the interpreter's cache of attributes
        if hasattr(gc, "freeze"):
            gc.freeze()  # or a collection in the child would copy all our pages

    def fork(self, streams: dict[int, int], *args: object) -> int:
        """Starts a child that leads its own group, with these descriptors as its 0, 1 and 2."""
        if self._needs_thread:
            return self._fork_from_thread(streams, args)
        return self._fork(streams, args)

    def _fork_from_thread(self, streams: dict[int, int], args: tuple[object, ...]) -> int:
        """Gives the child a larger stack than the main thread may have, as on macOS.

        A thread that forks becomes the child's main thread, where signal handlers can be set.
        """
        import threading

        pids = []

        def fork() -> None:
            threading.stack_size(0)  # the solution's own threads get the usual size
            pids.append(self._fork(streams, args))

        threading.stack_size(self._stack_bytes)
        thread = threading.Thread(target=fork, name="MainThread")
        thread.start()
        thread.join()
        return pids[0]

    def _fork(self, streams: dict[int, int], args: tuple[object, ...]) -> int:
        pid = os.fork()
        if pid:
            return pid
        try:
            os.setpgid(0, 0)
            for its in streams:
                os.dup2(streams[its], its)
            _signal.set_wakeup_fd(-1)
            _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
            _signal.signal(_signal.SIGTERM, self._on_stop)
            self._run(*args)
        finally:
            os._exit(1)  # whatever happens, never unwind into the server's loop
