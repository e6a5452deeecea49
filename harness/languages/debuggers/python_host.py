"""Runs a script as `python SCRIPT ARG...` would, under pdb or the profiler.

    python python_host.py SETTINGS SCRIPT ARG...

It runs under the solution's interpreter, so it keeps to Python 3.9 and to the standard library.
"""

from __future__ import annotations

import atexit
import bdb
import cProfile
import json
import os
import pdb
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

_SHOWN_FRAMES = 12
_SETTLING_SECONDS = 0.2  # for the thread that has started another to end or to wait


class Host:
    def __init__(self, solution: str, report: str, terminal: list[int] | None) -> None:
        self._solution = solution
        self._report_path = report
        self._report: dict[str, Any] = {}
        self._profilers: list[cProfile.Profile] = []
        self._uses_pdb = terminal is not None
        self._pid = os.getpid()
        if terminal:
            _keep_pdb_on(terminal)
        threading.excepthook = self._on_thread_error
        atexit.register(self._write_report)  # the first to be registered is the last to run

    def run(self, script: str) -> None:
        module = ModuleType("__main__")
        module.__file__ = script
        sys.modules["__main__"] = module
        sys.path[0] = os.path.dirname(script)
        try:
            with open(script, "rb") as file:
                code = compile(file.read(), script, "exec", dont_inherit=True)
            if not self._uses_pdb:
                self._profile_all_threads()
            exec(code, vars(module))
        except (Exception, KeyboardInterrupt) as error:
            self._on_error(error)
            sys.exit(128 + signal.SIGINT if isinstance(error, KeyboardInterrupt) else 1)

    def _on_thread_error(self, failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value is not None and not isinstance(failure.exc_value, SystemExit):
            self._on_error(failure.exc_value)

    def _on_error(self, error: BaseException) -> None:
        if isinstance(error, bdb.BdbQuit):
            self._report["was_left"] = True
            return
        step = error.__traceback__
        while step and step.tb_frame.f_code.co_filename != self._solution:
            step = step.tb_next
        lines = traceback.format_exception_only(type(error), error)
        if step is None and isinstance(error, SyntaxError):
            self._report["syntax_error"] = "".join(lines).strip()
            return
        self._report["failure"] = "".join(lines).strip()[:1000]
        traceback.print_exception(type(error), error, step, -_SHOWN_FRAMES, sys.__stderr__)
        if step and self._uses_pdb:
            sys.setrecursionlimit(sys.getrecursionlimit() + 1000)  # the script may have lowered it
            pdb.post_mortem(step)

    def _profile_all_threads(self) -> None:
        def profile_this_thread(*event: object) -> None:
            self._profilers.append(cProfile.Profile(builtins=False))
            self._profilers[-1].enable(builtins=False)

        def wait_for_starter(*event: object) -> None:
            sys.setprofile(None)
            time.sleep(_SETTLING_SECONDS)

        # From 3.12 on, one profiler sees every thread, and mixes up those that run at once.
        is_shared = sys.version_info >= (3, 12)
        threading.setprofile(wait_for_starter if is_shared else profile_this_thread)
        profile_this_thread()

    def _write_report(self) -> None:
        if os.getpid() == self._pid:  # and not a fork of the solution's own
            self._report["profile"] = self._own_functions()
            with open(self._report_path, "w", encoding="ascii") as file:
                json.dump(self._report, file)

    def _own_functions(self) -> list[tuple[Any, ...]]:
        """The fields of a FunctionTime for each function in the solution's folder that ran."""
        totals: dict[tuple[str, str], list[Any]] = {}
        for profiler in self._profilers:
            profiler.disable()
        for entry in [each for profiler in self._profilers for each in profiler.getstats()]:
            code: Any = entry.code
            if not self._is_own(code):
                continue
            libraries = [each for each in entry.calls or () if self._is_library_work(each.code)]
            own_seconds = entry.inlinetime + sum(each.totaltime for each in libraries)
            place = f"{os.path.basename(code.co_filename)}:{code.co_firstlineno}"
            row = totals.setdefault((code.co_name, place), [0, 0.0, 0.0])
            row[0] += entry.callcount
            row[1] += min(own_seconds, entry.totaltime)
            row[2] += entry.totaltime
        return [(*function, *row) for function, row in totals.items()]

    def _is_library_work(self, code: object) -> bool:
        """Whether a library's function does work, and does not just wait for a thread."""
        return not self._is_own(code) and getattr(code, "co_filename", "") != threading.__file__

    def _is_own(self, code: object) -> bool:
        folder = os.path.dirname(getattr(code, "co_filename", ""))
        return folder == os.path.dirname(self._solution)


def _keep_pdb_on(terminal: list[int]) -> None:
    """Makes every pdb talk on these two descriptors, as 0 and 1 may be the case's files."""
    keyboard, screen = os.fdopen(terminal[0]), os.fdopen(terminal[1], "w", buffering=1)

    class TerminalPdb(pdb.Pdb):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options)
            self.stdin, self.stdout = keyboard, screen
            self.use_rawinput = keyboard.isatty()
            self.mode = None  # or from 3.14 on, quit would ask again and then look like exit(1)

        def interaction(self, *args: Any) -> None:
            with _as_standard_streams(terminal):
                super().interaction(*args)

    setattr(pdb, "Pdb", TerminalPdb)  # noqa: B010


@contextmanager
def _as_standard_streams(terminal: list[int]) -> Iterator[None]:
    """Puts the terminal on descriptors 0 and 1 for a while: line editing works only there."""
    streams = sys.stdin, sys.stdout
    for number in (0, 1):
        try:
            os.fstat(number)
        except OSError:  # closed, as by open(0).read()
            os.open(os.devnull, os.O_RDWR)
    descriptors = os.dup(0), os.dup(1)
    os.dup2(terminal[0], 0)
    os.dup2(terminal[1], 1)
    try:
        with open(0, closefd=False) as sys.stdin, open(1, "w", 1, closefd=False) as sys.stdout:
            yield
    finally:
        sys.stdin, sys.stdout = streams
        for number, descriptor in enumerate(descriptors):
            os.dup2(descriptor, number)
            os.close(descriptor)


if __name__ == "__main__":
    host = Host(**json.loads(sys.argv[1]))
    del sys.argv[:2]
    host.run(sys.argv[0])
