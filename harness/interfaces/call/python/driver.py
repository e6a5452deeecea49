"""Runs inside the server: forks for each case, and calls the solution's method in the child."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # signal itself imports much more
import marshal
import os
import sys
from time import process_time

from harness.execution.server import folders, forking
from harness.execution.server.launchers import Launcher
from harness.execution.server.protocol import MARSHAL_VERSION, PAUSE, RESUME, send_frame
from harness.interfaces.call.python import diagnosis
from harness.interfaces.call.python.answers import WrongType, plain_answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

    from harness.execution.server.supervisor import Server

# Sets the recursion limit. Unwinding takes more memory than the frames themselves, and a
# runaway recursion should end in its RecursionError, well before the memory limit.
_BYTES_PER_FRAME = 500
_LARGE_INPUT_BYTES = 1 << 14  # decoding less takes no time worth a pause
_MAY_START_PROCESSES = {"multiprocessing", "concurrent", "concurrent.futures", "fork", "Pool"}


class Driver(Launcher):
    def __init__(self, settings: dict[str, Any], server: Server) -> None:
        super().__init__(settings, server)
        self._module = type(sys)("solution")
        self._module.__file__ = settings["path"]
        self._recursion_limit = settings["stack_bytes"] // _BYTES_PER_FRAME
        self._importable_from: str | None = None
        self._dead_thread: tuple[str, str, str] | None = None
        self._names: set[str] = set()
        self._code: CodeType | None = None
        try:
            self._code = forking.compile_quietly(
                settings["source"], settings["path"], settings["flags"]
            )
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self._syntax_error = diagnosis.syntax_error(error, settings)
        else:
            self._names = {n for code in forking.code_objects(self._code) for n in code.co_names}
        if not self._names.isdisjoint(_MAY_START_PROCESSES):
            self._importable_from = self._write_importable_copy()
        self._answer_fd = self._pid = 0  # set in the child
        sys.argv[:] = [settings["path"]]
        sys.path[:0] = settings["include"]
        if "plan" in settings:
            from harness.interfaces.call.python import plan

            self._follow_plan = plan.follow
            vars(self._module).update(plan.supplied(settings["free_names"]))
        forking.preload(self._names)
        self._forker = forking.Forker(settings["stack_bytes"], self._run_case, self._on_stop)

    def start(self, offset: int, length: int, answer_fd: int, prints_fd: int) -> int:
        return self._forker.fork({1: prints_fd, 2: prints_fd}, offset, length, answer_fd)

    def _write_importable_copy(self) -> str:
        """Saves the solution where a worker that multiprocessing spawns can import it."""
        folder, source = f"{self.server.side_folder}/modules", self.settings["source"]
        folders.remove_folder(folder)
        os.makedirs(folder, 0o700)
        with open(f"{folder}/solution.py", "wb") as file:
            file.write(source if isinstance(source, bytes) else source.encode())
        return folder

    def _run_case(self, offset: int, length: int, answer_fd: int) -> None:
        """Runs in the child, as does all below."""
        self._answer_fd = answer_fd
        args = self._read_arguments(offset, length)
        self._become_solution()
        self._answer(args)

    def _read_arguments(self, offset: int, length: int) -> tuple[Any, ...]:
        if length > _LARGE_INPUT_BYTES:
            os.write(self._answer_fd, PAUSE)
        args: tuple[Any, ...] = marshal.loads(self.read_request(offset, length))
        if self.settings["tuples"]:
            args = _as_tuples(args)
        if length > _LARGE_INPUT_BYTES:
            os.write(self._answer_fd, RESUME)
        return args

    def _become_solution(self) -> None:
        for descriptor in self.server.private_fds:
            os.close(descriptor)
        self._pid = os.getpid()
        sys.modules["solution"] = self._module  # dataclasses and pickle look it up there
        sys.setrecursionlimit(self._recursion_limit)
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        if "threading" in self._names:
            sys.modules["threading"].excepthook = self._on_dead_thread  # type: ignore[attr-defined]
        if self._importable_from:
            sys.path.insert(0, self._importable_from)
            _keep_stop_handler_from_forks()

    def _answer(self, args: tuple[Any, ...]) -> None:
        if self._code is None:
            return self._finish("U", message=self._syntax_error)
        settings = self.settings
        loaded, seconds = False, None
        started = process_time()
        try:
            exec(self._code, self._module.__dict__)
            if "plan" in settings:
                loading = process_time() - started
                results, seconds = self._follow_plan(self._module, settings["plan"], args)
                return self._finish("V", results, seconds=loading + seconds)
            loaded = True
            value = getattr(getattr(self._module, settings["class"])(), settings["method"])(*args)
            seconds = process_time() - started
            if hasattr(value, "__len__") and os.getpid() == self._pid:
                os.write(self._answer_fd, PAUSE)
            self._finish("V", plain_answer(value, *settings["returns"]), seconds=seconds)
        except WrongType as wrong:
            self._finish("T", message=wrong.describe(), seconds=seconds)
        except MemoryError:
            self._finish("M", message="MemoryError")
        except BaseException as error:
            sys.setrecursionlimit(self._recursion_limit)  # the solution may have lowered it
            ending, message, trace = diagnosis.failure(error, loaded, self._module, settings)
            self._finish(ending, message=message, trace=trace)

    def _on_dead_thread(self, death: Any) -> None:
        """Notes why a thread died, as that explains a wrong answer."""
        if death.exc_type is MemoryError:
            self._dead_thread = "M", "MemoryError", ""
        elif death.exc_type is not SystemExit and self._dead_thread is None:
            self._dead_thread = diagnosis.failure(
                death.exc_value, False, self._module, self.settings
            )

    def _on_stop(self, number: int, frame: FrameType | None) -> None:
        """Says where the solution was, at the supervisor's warning that a limit is passed."""
        trace = diagnosis.whereabouts(frame, self.settings)
        self._finish("-", message="it was sent SIGTERM", trace=trace)

    def _finish(
        self,
        ending: str,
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
            reply = (ending, value, message, trace, seconds, self._dead_thread)
            send_frame(self._answer_fd, marshal.dumps(reply, MARSHAL_VERSION))
            if self._importable_from:
                _remove_semaphores()
        os._exit(0)


def _keep_stop_handler_from_forks() -> None:
    """Lets SIGTERM end the solution's own workers at once, even in a long C call."""

    def block() -> None:
        _signal.pthread_sigmask(_signal.SIG_BLOCK, [_signal.SIGTERM])

    def unblock() -> None:
        _signal.pthread_sigmask(_signal.SIG_UNBLOCK, [_signal.SIGTERM])

    def restore_default() -> None:
        if getattr(_signal.getsignal(_signal.SIGTERM), "__func__", None) is Driver._on_stop:
            _signal.signal(_signal.SIGTERM, _signal.SIG_DFL)
        unblock()

    os.register_at_fork(before=block, after_in_parent=unblock, after_in_child=restore_default)


def _remove_semaphores() -> None:
    """Removes multiprocessing's named semaphores, which would outlast even a killed process."""
    registry = getattr(sys.modules.get("multiprocessing.util"), "_finalizer_registry", {})
    for finalizer in list(registry.values()):
        if getattr(finalizer._callback, "__qualname__", "") == "SemLock._cleanup":
            finalizer()


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, (list, tuple)) else value
