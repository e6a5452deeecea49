"""Runs inside the server: forks for each case, and calls the solution in the child.

The solution is compiled once but loaded after the fork, so that every case pays for what it
computes at import, and none sees another's globals. Each page that the child touches must be
copied, so the passing path does as little as it can.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # signal itself imports much more
import gc
import marshal
import os
import resource
import sys
from time import process_time

from harness.execution.server.launchers import Launcher
from harness.execution.server.protocol import MARSHAL_VERSION, send_frame
from harness.interfaces.call.python import diagnosis
from harness.interfaces.call.python.answers import WrongType, plain_answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

    from harness.execution.server.main import Server

# Imported once in the server, if the solution names them, and not again for every case.
_PRELOADABLE = {"array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum"}
_PRELOADABLE |= {"fractions", "functools", "heapq", "itertools", "math", "numbers", "operator"}
_PRELOADABLE |= {"random", "re", "statistics", "string", "threading", "typing"}
# Sets the recursion limit. Unwinding takes more memory than the frames themselves, and a
# runaway recursion should end in its RecursionError, well before the memory limit.
_BYTES_PER_FRAME = 500


class Driver(Launcher):
    def __init__(self, settings: dict[str, Any], server: Server) -> None:
        super().__init__(settings, server)
        self._module = type(sys)("solution")
        self._module.__file__ = settings["path"]
        sys.modules["solution"] = self._module  # dataclasses and pickle look it up there
        sys.argv[:] = [settings["path"]]
        self._code: CodeType | None = None
        try:
            self._code = compile(settings["source"], settings["path"], "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self._syntax_error = diagnosis.syntax_error(error, settings)
        else:
            for name in sorted(_PRELOADABLE.intersection(self._code.co_names)):
                __import__(name)

        stack_limit = resource.getrlimit(resource.RLIMIT_STACK)[0]
        self._needs_thread = 0 <= stack_limit < settings["stack_bytes"]  # as on macOS
        self._recursion_limit = settings["stack_bytes"] // _BYTES_PER_FRAME
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        if hasattr(gc, "freeze"):
            gc.freeze()  # or a collection in the child would copy all our pages

    def start(self, offset: int, length: int, answer_fd: int, prints_fd: int) -> int:
        pid = os.fork()
        if pid:
            return pid
        try:
            self._become_child(answer_fd, prints_fd)
            args = marshal.loads(self.read_request(offset, length))
            for descriptor in self.server.private_fds:
                os.close(descriptor)
            if self._needs_thread:
                self._answer_on_large_stack(args)
            else:
                self._answer(args)
        finally:
            os._exit(1)  # whatever happens, never unwind into the server's loop

    def _become_child(self, answer_fd: int, prints_fd: int) -> None:
        os.setpgid(0, 0)
        os.dup2(prints_fd, 1)
        os.dup2(prints_fd, 2)
        self._answer_fd = answer_fd
        self._pid = os.getpid()
        self._thread: int | None = None
        _signal.set_wakeup_fd(-1)
        _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
        _signal.signal(_signal.SIGTERM, self._on_stop)

    def _answer_on_large_stack(self, args: tuple[Any, ...]) -> None:
        import threading

        threading.stack_size(self.settings["stack_bytes"])
        thread = threading.Thread(target=self._answer, args=(args,))
        thread.start()
        self._thread = thread.ident
        thread.join()

    def _answer(self, args: tuple[Any, ...]) -> None:
        if self._code is None:
            return self._finish("U", message=self._syntax_error)
        settings = self.settings
        if settings["tuples"]:
            args = _as_tuples(args)
        sys.setrecursionlimit(self._recursion_limit)
        loaded = False
        started = process_time()
        try:
            exec(self._code, self._module.__dict__)
            loaded = True
            value = getattr(getattr(self._module, settings["class"])(), settings["method"])(*args)
            seconds = process_time() - started
            self._finish("V", plain_answer(value, *settings["returns"]), seconds=seconds)
        except WrongType as wrong:
            self._finish("T", message=wrong.describe(*settings["returns"]), seconds=seconds)
        except MemoryError:
            self._finish("M", message="MemoryError")
        except BaseException as error:
            sys.setrecursionlimit(self._recursion_limit)  # the solution may have lowered it
            outcome, message, trace = diagnosis.failure(error, loaded, self._module, settings)
            self._finish(outcome, message=message, trace=trace)

    def _on_stop(self, number: int, frame: FrameType | None) -> None:
        """The supervisor's warning that a limit is passed."""
        if self._thread:
            frame = sys._current_frames().get(self._thread)
        trace = diagnosis.whereabouts(frame, self.settings)
        self._finish("-", message="it was sent SIGTERM", trace=trace)

    def _finish(
        self,
        outcome: str,
        value: Any = None,
        message: str = "",
        trace: str = "",
        seconds: float | None = None,
    ) -> None:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            try:
                stream.flush()  # type: ignore[union-attr]
            except Exception:  # closed, replaced, or interrupted in the middle of a print
                continue
        if os.getpid() == self._pid:  # and not a fork of the solution's own
            reply = (outcome, value, message, trace, seconds)
            send_frame(self._answer_fd, marshal.dumps(reply, MARSHAL_VERSION))
        os._exit(0)


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, (list, tuple)) else value
