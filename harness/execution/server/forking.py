"""Starts a Python solution as a fork of the server, which saves starting an interpreter.

The solution is compiled once, but loaded after the fork: so every case pays for what it computes
at import, and none sees another's globals.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # signal itself imports much more
import _thread
import gc
import os
import resource
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType

    from harness.execution.server.main import Server

# Imported once in the server, if the solution names them, and not again for every case.
_PRELOADABLE = {"array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum"}
_PRELOADABLE |= {"fractions", "functools", "heapq", "itertools", "math", "numbers", "operator"}
_PRELOADABLE |= {"random", "re", "statistics", "string", "threading", "typing"}


def compile_quietly(source: bytes | str, path: str) -> CodeType:
    """Compiles without printing warnings, as nobody reads the server's standard error."""
    stderr, sys.stderr = sys.stderr, None
    try:
        return compile(source, path, "exec", dont_inherit=True)
    finally:
        sys.stderr = stderr


def code_objects(code: CodeType) -> list[CodeType]:
    """Lists the code and that of all the functions and classes in it."""
    found = [code]
    for each in found:
        found += [constant for constant in each.co_consts if isinstance(constant, type(code))]
    return found


def preload(names: set[str]) -> None:
    """Imports the standard modules among these names, and readies the server to be forked."""
    for name in sorted(_PRELOADABLE & names):
        __import__(name)
    if hasattr(gc, "freeze"):
        gc.freeze()  # or a collection in the child would copy all our pages


def fork(run: Callable[[], object], streams: dict[int, int], stack_bytes: int) -> int:
    """Calls `run` in a child that leads its own group, with these descriptors as 0, 1 and 2."""
    if not 0 <= resource.getrlimit(resource.RLIMIT_STACK)[0] < stack_bytes:
        return _fork(run, streams)
    # The main thread's stack is too small, as on macOS. Any thread that forks becomes the child's
    # main thread, where signal handlers can be set, and it brings its stack along.
    import threading

    pids = []
    threading.stack_size(stack_bytes)
    thread = threading.Thread(target=lambda: pids.append(_fork(run, streams)), name="MainThread")
    thread.start()
    thread.join()
    return pids[0]


def leave_server(server: Server, on_stop: object = _signal.SIG_DFL) -> None:
    """Drops the server's descriptors and signal handlers, in a child. `on_stop` takes SIGTERM."""
    _signal.set_wakeup_fd(-1)
    _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
    _signal.signal(_signal.SIGTERM, on_stop)
    for descriptor in server.private_fds:
        os.close(descriptor)


def _fork(run: Callable[[], object], streams: dict[int, int]) -> int:
    pid = os.fork()
    if pid:
        return pid
    try:
        os.setpgid(0, 0)
        for its, ours in streams.items():
            os.dup2(ours, its)
        _thread.stack_size(0)
        sys.dont_write_bytecode = True
        run()
    finally:
        os._exit(1)  # whatever happens, never unwind into the server's loop
