"""Runs a Python script in a fork of the server, just as `python a.py` would run it."""

from __future__ import annotations

import builtins
import faulthandler
import io
import os
import sys
from importlib.machinery import SourceFileLoader

from harness.execution.server import forking, processes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any, NoReturn

# With one of these, a script may leave work for the interpreter's shutdown: a thread to join,
# a file to flush, a finaliser. Without, the child can skip that shutdown, which takes longer
# than most small cases do.
_NEEDS_SHUTDOWN = {"open", "fdopen", "popen", "io", "_io", "codecs", "ctypes", "weakref"}
_NEEDS_SHUTDOWN |= {"threading", "_thread", "atexit", "__del__", "exec", "eval", "__import__"}
_NEEDS_SHUTDOWN |= {"contextlib", "importlib", "logging", "tempfile", "pathlib", "modules"}
_NEEDS_SHUTDOWN |= {"type", "__class__"}  # which can make a writer of sys.stdout's class
_MOST_DESCRIPTORS = 256
_IS_GENERATOR = 0x20  # in co_flags; a suspended one is closed at shutdown


def forkable_script(settings: dict[str, Any], stack_bytes: int) -> Script | None:
    """Returns None where only a new interpreter would behave exactly right."""
    path = settings["path"]
    folders = [os.path.dirname(os.path.realpath(path)), *settings.get("include", ())]
    try:
        import ctypes

        settings["source"].decode()  # compile() overlooks what the interpreter would refuse
        code = forking.compile_quietly(settings["source"], path)
        shut_down = ctypes.pythonapi.Py_Exit
        neighbours = {name.removesuffix(".py") for each in folders for name in os.listdir(each)}
    except Exception:  # such as a syntax error, which the interpreter will put in its own words
        return None
    forking.preload({name for each in forking.code_objects(code) for name in each.co_names})
    if not (neighbours - {"__main__"}).isdisjoint(sys.modules):
        return None  # one of them hides a module that is loaded already
    limits_digits = settings.get("limits_int_digits", True)
    return Script(code, path, folders, limits_digits, shut_down, stack_bytes)


class Script:
    def __init__(
        self,
        code: CodeType,
        path: str,
        folders: list[str],
        limits_int_digits: bool,
        shut_down: Callable[[int], NoReturn],
        stack_bytes: int,
    ) -> None:
        self._code = code
        self._path = path
        self._folders = folders
        self._limits_int_digits = limits_int_digits
        self._shut_down = shut_down
        self._needs_shutdown = any(map(_may_leave_work, forking.code_objects(code)))
        self._forker = forking.Forker(stack_bytes, self._run)
        # These must end with the child's shutdown. So they are made after the forker has frozen
        # the collector's objects, and the child keeps no hold on them.
        self._main: ModuleType | None = _main_module(path)
        self._streams: tuple[Any, ...] = ()
        self._servers_own = sys.stdin, sys.stdout  # which the child then need not close

    def start(self, streams: dict[int, int], arguments: list[str]) -> int:
        """Forks, and returns the child's id. Every case has the same kinds of file as streams."""
        if not self._streams:
            self._streams = _standard_stream(0, streams[0]), _standard_stream(1, streams[1])
        return self._forker.fork(streams, arguments)

    def _run(self, arguments: list[str]) -> NoReturn:
        """Runs the script in the child, and ends the process as the interpreter would."""
        os.closerange(3, _MOST_DESCRIPTORS)  # the server's, as exec would
        sys.argv[:] = [self._path, *arguments]
        sys.path[:0] = self._folders
        if not self._limits_int_digits and hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        stdout = self._streams[1]
        sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__ = self._streams  # type: ignore[misc]
        self._streams = ()
        faulthandler.register(processes.SIGTERM, 2, all_threads=False, chain=True)  # for a TLE
        module_count = len(sys.modules)

        status = self._execute()

        if not self._needs_shutdown and len(sys.modules) == module_count and _flushed(stdout):
            os._exit(status)
        del stdout  # so that the shutdown finalises it when it would otherwise
        self._shut_down(status)

    def _execute(self) -> int:
        """Runs the code as __main__, and returns the exit status."""
        main, self._main = self._main, None
        assert main
        sys.modules["__main__"] = main
        _hide_frames_from_recursion_limit()
        try:
            try:
                exec(self._code, vars(main))
            except SystemExit:
                raise
            except BaseException as error:
                own_frames = error.__traceback__ and error.__traceback__.tb_next
                sys.excepthook(type(error), error.with_traceback(own_frames), own_frames)
                return 1
        except SystemExit as exit:  # of the script, or of an excepthook that it has set
            if exit.code is None or isinstance(exit.code, int):
                return (exit.code or 0) & 0xFF
            print(exit.code, file=sys.stderr)
            return 1
        return 0


def _may_leave_work(code: CodeType) -> bool:
    is_generator = code.co_flags & _IS_GENERATOR and code.co_name != "<genexpr>"
    return bool(is_generator) or not _NEEDS_SHUTDOWN.isdisjoint(code.co_names)


def _main_module(path: str) -> ModuleType:
    main = type(sys)("__main__")
    vars(main).update(
        __loader__=SourceFileLoader("__main__", path),
        __builtins__=builtins,
        __file__=path,
        __cached__=None,
    )
    if sys.version_info < (3, 14):
        main.__annotations__ = {}
    return main


def _flushed(stdout: Any) -> bool:
    """Flushes the standard streams, unless the script has replaced or broken one."""
    try:
        is_as_we_left_it = sys.stdout is stdout and sys.stderr is sys.__stderr__
        if is_as_we_left_it:
            stdout.flush()
            sys.stderr.flush()
        return is_as_we_left_it
    except Exception:
        return False


def _standard_stream(number: int, like: int) -> Any:
    """Makes sys.stdin or sys.stdout. It remembers the kind of file, so `like` stands in for now."""
    name, mode = ("<stdout>", "w") if number else ("<stdin>", "r")
    servers_own = os.dup(number)
    os.dup2(like, number)
    buffer: Any = open(number, mode + "b", closefd=False)  # noqa: SIM115
    buffer.raw.name = name
    stream: Any = io.TextIOWrapper(buffer, "utf-8", "surrogateescape", "\n")
    stream.mode = mode
    os.dup2(servers_own, number)
    os.close(servers_own)
    return stream


def _hide_frames_from_recursion_limit() -> None:
    """Adds the server's frames to the limit, so that a script can go exactly as deep as ever."""
    depth, frame = 0, sys._getframe().f_back
    while frame:
        depth, frame = depth + 1, frame.f_back
    depth += sys.version_info < (3, 12)  # where the call of exec() counts too
    set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit
    set_limit(get_limit() + depth)

    def set_own_limit(limit: int, /) -> None:
        set_limit(limit + depth if 0 < limit < 2**31 - depth else limit)

    sys.setrecursionlimit = set_own_limit
    sys.getrecursionlimit = lambda: get_limit() - depth
