"""Explains why a Python solution failed, in terms of its own lines."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType, ModuleType
    from typing import Any

_SHOWN_FRAMES = 6
_SEARCHED_FRAMES = 2000  # a runaway recursion has a million, and they are all alike


def syntax_error(error: Exception, settings: dict[str, Any]) -> str:
    path = settings["shown_path"]
    if not isinstance(error, SyntaxError) or not error.lineno:
        return f"{path}: {type(error).__name__}: {error}"
    message = f"{path}:{error.lineno}: {type(error).__name__}: {error.msg}"
    line = _source_line(settings, error.lineno)
    column = (error.offset or 1) - 1 - (len(line) - len(line.lstrip()))
    return f"{message}\n    {line.strip()}\n    {' ' * min(column, 200)}^"


def failure(
    error: BaseException, loaded: bool, module: ModuleType, settings: dict[str, Any]
) -> tuple[str, str, str]:
    """The outcome, the message and the trace."""
    step = error.__traceback__
    if loaded and step and not step.tb_next:  # raised by the driver's own call
        reason = _why_unusable(error, module, settings)
        if reason:
            return "U", f"{settings['shown_path']}: {reason}", ""

    places: list[tuple[int, str]] = []
    for _ in range(_SEARCHED_FRAMES):
        if step is None:
            break
        if step.tb_frame.f_code.co_filename == settings["path"]:
            places.append((step.tb_lineno, step.tb_frame.f_code.co_name))
        step = step.tb_next
    if step is not None:
        while step.tb_next:
            step = step.tb_next
        if step.tb_frame.f_code.co_filename == settings["path"]:
            places.append((step.tb_lineno, step.tb_frame.f_code.co_name))
    return "E", _message(error), _trace(places, settings)


def whereabouts(frame: FrameType | None, settings: dict[str, Any]) -> str:
    """The trace of a solution that is still running."""
    places: list[tuple[int, str]] = []
    for _ in range(_SEARCHED_FRAMES):
        if frame is None:
            break
        if frame.f_code.co_filename == settings["path"]:
            line = frame.f_lineno or frame.f_code.co_firstlineno
            places.append((line, frame.f_code.co_name))
        frame = frame.f_back
    return _trace(places[::-1], settings)


def _message(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"it called exit({error.code!r}) and did not return"
    try:
        text = str(error)[:1000]
    except Exception:
        text = ""
    message = f"{type(error).__name__}: {text}" if text else type(error).__name__
    if isinstance(error, EOFError):
        return message + " (standard input is empty; the input is the arguments)"
    if isinstance(error, RecursionError) and sys.version_info >= (3, 12):
        depth, step = 0, error.__traceback__
        while step and depth < 50_000:
            depth, step = depth + 1, step.tb_next
        if step is None:
            return message + (
                f" ({depth} calls deep; from 3.12 on, Python itself caps a recursion that"
                " passes through C code such as lru_cache, whatever the limit)"
            )
    return message


def _trace(places: list[tuple[int, str]], settings: dict[str, Any]) -> str:
    """The innermost few places, outermost first, with a recursion's repeats left out."""
    distinct = list(dict.fromkeys(reversed(places)))[:_SHOWN_FRAMES]
    return "\n".join(
        f"{settings['shown_path']}:{line} in {name}\n  {_source_line(settings, line).strip()}"
        for line, name in reversed(distinct)
    )


def _source_line(settings: dict[str, Any], number: int) -> str:
    source = settings["source"]
    text: str = source if isinstance(source, str) else source.decode(errors="replace")
    return "".join(text.split("\n")[number - 1 : number])[:200]


def _why_unusable(error: BaseException, module: ModuleType, settings: dict[str, Any]) -> str:
    import inspect

    name, method = settings["class"], settings["method"]
    wanted = f"def {method}({', '.join(['self', *settings['names']])})"
    solver = vars(module).get(name)
    if not isinstance(solver, type):
        classes = [
            key
            for key, value in vars(module).items()
            if isinstance(value, type) and value.__module__ == module.__name__
        ]
        return f"there is no class {name}{_found(name, classes)}"
    if not callable(getattr(solver, method, None)):
        if callable(vars(module).get(method)):
            return f"{method} is outside the class {name}; indent it, as {wanted}"
        methods = [key for key in dir(solver) if not key.startswith("_")]
        return f"class {name} has no method {method}{_found(method, methods)}"
    if not isinstance(error, TypeError):
        return ""

    def accepts(function: Any, count: int) -> bool:
        try:
            inspect.signature(function).bind(*range(count))
        except TypeError:
            return False
        except ValueError:  # it has no signature to check
            pass
        return True

    if not accepts(solver, 0):
        return f"{name}() must work without arguments: {error}"
    function = getattr(solver, method)
    takes_self = inspect.isfunction(inspect.getattr_static(solver, method))
    if not accepts(function, len(settings["names"]) + takes_self):
        return f"expected {wanted}, found def {method}{inspect.signature(function)}"
    return ""


def _found(wanted: str, names: list[str]) -> str:
    from difflib import get_close_matches

    by_lower_case = {name.lower(): name for name in names}
    near = [by_lower_case[name] for name in get_close_matches(wanted.lower(), by_lower_case, 1)]
    return f"; found {', '.join(near or names[:5])}" if names else ""
