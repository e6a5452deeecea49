"""The program of a hook worker: loads problem.py files and calls their hooks on request.

Requests and replies are pickles on standard input and output. It imports nothing of the judge's,
so that it starts quickly.
"""

import faulthandler
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from types import ModuleType
from typing import Any

_MOST_MODULES = 32
_REFUSAL = "check() in problem.py refuses this answer"
_MAY_MEAN_YES = ("", "ac", "accepted", "correct", "ok", "pass", "true", "yes")
_modules: dict[int, ModuleType] = {}  # by the number of their file, the oldest first
_thread_errors: list[BaseException] = []  # of the threads that the current hook has started


class _Unclear(Exception):
    """A hook returned something that could be taken either way."""


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # the judge's standard output may be carrying a report
    sys.stdout = sys.stderr
    faulthandler.register(signal.SIGTERM, replies, all_threads=False, chain=True)
    threading.excepthook = _remember_error
    while requests.peek(1):
        folder, seconds, number, name, args = pickle.load(requests)
        os.chdir(folder)
        signal.setitimer(signal.ITIMER_REAL, seconds + 5)  # in case the judge has been killed
        reply = _reply(number, name, args)
        signal.setitimer(signal.ITIMER_REAL, 0)
        sys.stderr.flush()
        pickle.dump(reply, replies)
        replies.flush()


def _reply(number: int, name: str, args: tuple[Any, ...]) -> tuple[str, Any]:
    if name != "load" and number not in _modules:
        return "not loaded", None
    try:
        with _threads_watched(waits=name == "check"):
            if name == "load":
                _load(number, *args)
                return "returned", None
            return "returned", _CALLS[name](_modules[number], *args)
    except _Unclear as error:
        return "failed", (f"{name}() must return {error}", None)
    except BaseException as error:
        what = "loading it" if name == "load" else f"{name}()"
        path = args[0] if name == "load" else _modules[number].__file__
        cause = f"{what} raised {type(error).__name__}: {error}"
        if error in _thread_errors:
            from traceback import format_exception

            cause += f", in a thread\n{''.join(format_exception(error, limit=-5)).rstrip()}"
        return "failed", (cause, _line_of(error, path))


def _remember_error(failure: threading.ExceptHookArgs) -> None:
    error = failure.exc_value
    if error is not None and not (isinstance(error, SystemExit) and error.code in (None, 0)):
        _thread_errors.append(error)


@contextmanager
def _threads_watched(waits: bool) -> Iterator[None]:
    """Raises the first error of a thread in the block, whatever the block itself came to."""
    _thread_errors.clear()
    earlier = set(threading.enumerate())
    try:
        yield
        for thread in filter(_will_end, set(threading.enumerate()) - earlier) if waits else ():
            thread.join()
    finally:
        if _thread_errors:
            raise _thread_errors[0]


def _will_end(thread: threading.Thread) -> bool:
    """A daemon, a timer or the thread of an executor may be meant to outlast the call."""
    is_executors = "Executor" in thread.name + type(thread).__name__
    return not (thread.daemon or is_executors or isinstance(thread, threading.Timer))


def _load(number: int, path: str, source: str, import_path: list[str]) -> None:
    if len(_modules) >= _MOST_MODULES:
        sys.modules.pop(_modules.pop(next(iter(_modules))).__name__)
    module = ModuleType(f"cpjudge problem {number}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # dataclasses look their module up there
    sys.path[:] = import_path
    exec(compile(source, path, "exec"), vars(module))
    _modules[number] = module


def _functions(module: ModuleType) -> list[str]:
    return [name for name, value in vars(module).items() if callable(value) or name in _CALLS]


def _valid(module: ModuleType, *args: Any) -> bool:
    result = module.valid(*args)
    if isinstance(result, str | tuple):  # a complaint such as (False, "why") would count as true
        raise _Unclear(f"True or False, not {result!r:.40}")
    return bool(result)


def _generate(module: ModuleType, state: Any, size: int) -> tuple[Any, Any]:
    rng = Random(0)
    rng.setstate(state)
    return _plain(module.generate(rng, size)), rng.getstate()


def _check(module: ModuleType, *args: Any) -> str:
    """Returns why the answer is wrong, or nothing. A forgotten return must not fail an answer."""
    match result := module.check(*args):
        case str() if result.strip().lower() not in _MAY_MEAN_YES:
            return str(result)
        case (is_right, str() as reason) if _is_yes_or_no(is_right):
            return "" if is_right else str(reason).strip() or _REFUSAL
        case _ if _is_yes_or_no(result):
            return "" if result else _REFUSAL
    raise _Unclear(f"True or False, or a reason for a wrong answer, not {result!r:.40}")


_CALLS: dict[str, Any] = {
    "functions": _functions,
    "valid": _valid,
    "generate": _generate,
    "check": _check,
}


def _is_yes_or_no(result: object) -> bool:
    return type(result).__name__ in ("bool", "bool_") or (type(result) is int and result in (0, 1))


def _plain(value: Any) -> Any:
    """Turns a value into built-in types, as the judge does not have the classes of problem.py."""
    if value is None or type(value) in (int, float, str, bool, bytes, range):
        return value
    if isinstance(value, dict):
        return {_plain(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    for kind in (int, float, str):
        if isinstance(value, kind):
            return kind(value)
    raise _Unclear(f"lists, numbers and strings, not {value!r:.40}")


def _line_of(error: BaseException, path: str | None) -> int | None:
    line = error.lineno if isinstance(error, SyntaxError) else None
    step = error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == path:
            line = step.tb_lineno
        step = step.tb_next
    return line


if __name__ == "__main__":
    main()
