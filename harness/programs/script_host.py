"""Runs a checker, validator or interactor in Python so that none of its failures goes unseen.

    python script_host.py ACCEPTING_STATUS SCRIPT ARGUMENTS...

Python's exit status is that of the main thread alone, though many programs do all their work in
another thread, for its larger stack. Here a failure anywhere ends the program as it would in the
main thread. This file imports nothing of the judge's, so that it starts quickly.
"""

import sys

if __name__ == "__main__" and not sys.flags.safe_path:
    del sys.path[0]  # the modules beside this file would hide standard ones

import atexit
import os
import threading
from contextlib import suppress
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_PACKAGE = "__program__"


def main() -> None:
    accepting, path = int(sys.argv[1]), sys.argv[2]
    del sys.argv[:2]
    with open(path, "rb") as file:
        source = file.read()

    def on_failure(failure: "Any") -> None:
        if _status_of(failure.exc_value) not in (0, accepting):
            _end(failure.exc_value)

    threading.excepthook = sys.unraisablehook = on_failure
    if b"concurrent" in source:
        _watch_futures(accepting)
    if b"multiprocessing" in source:
        _watch_processes()
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(_main_module(path)))
    except SystemExit as exit:
        raise SystemExit(_status_of(exit) if isinstance(exit.code, int) else exit.code) from None
    except BaseException as error:
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(own_frames), own_frames)
        sys.exit(1)


def _main_module(path: str) -> ModuleType:
    """Makes the script's __main__. A __main__.py beside an __init__.py may import relatively."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = path
    folder, name = os.path.split(path)
    if name == "__main__.py" and os.path.isfile(start := os.path.join(folder, "__init__.py")):
        from importlib.util import module_from_spec, spec_from_file_location

        sys.path.append(os.path.dirname(folder))  # it may import itself by its folder's name
        spec = spec_from_file_location(_PACKAGE, start)
        assert spec and spec.loader
        sys.modules[_PACKAGE] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[_PACKAGE])
        module.__package__ = _PACKAGE
    return module


def _watch_futures(accepting: int) -> None:
    """Ends the program, at its exit, with the error of a future that it never looked at."""
    from concurrent.futures import Future

    unseen: dict[Any, BaseException] = {}
    set_exception = Future.set_exception

    def remember(future: "Any", error: BaseException) -> None:
        if _status_of(error) not in (0, accepting):
            unseen[future] = error
        set_exception(future, error)

    def forgetting(look: "Any") -> "Any":
        def method(future: "Any", timeout: float | None = None) -> "Any":
            try:
                return look(future, timeout)
            finally:
                unseen.pop(future, None)

        return method

    def end_if_failed() -> None:
        for error in unseen.values():
            _end(error)

    patched: Any = Future
    patched.set_exception = remember
    patched.result, patched.exception = forgetting(Future.result), forgetting(Future.exception)
    atexit.register(end_if_failed)


def _watch_processes() -> None:
    """Ends the program, at its exit, with the status of a multiprocessing child that failed."""
    from multiprocessing.process import BaseProcess

    started: list[BaseProcess] = []
    start = BaseProcess.start

    def remember(process: BaseProcess) -> None:
        started.append(process)
        start(process)

    def end_if_failed() -> None:
        for process in started:
            with suppress(ValueError):  # the program has closed it
                if process.exitcode not in (None, 0, -15):  # a pool ends its workers by SIGTERM
                    _end(SystemExit(process.exitcode))

    patched: Any = BaseProcess
    patched.start = remember
    atexit.register(end_if_failed)  # it runs after multiprocessing has waited for the children


def _status_of(error: BaseException) -> int:
    """Returns the exit status that an exception calls for. 256 must not wrap round to 0."""
    if not isinstance(error, SystemExit) or not isinstance(error.code, int | None):
        return 1
    return (error.code % 256 or 255) if error.code else 0


def _end(error: BaseException) -> "NoReturn":
    """Reports the exception as the interpreter would in the main thread, and ends the process."""
    try:
        if not isinstance(error, SystemExit):
            sys.__excepthook__(type(error), error, error.__traceback__)
        elif not isinstance(error.code, int):
            print(error.code, file=sys.stderr)
        sys.stderr.flush()
        sys.stdout.flush()
    finally:
        os._exit(_status_of(error))


if __name__ == "__main__":
    main()
