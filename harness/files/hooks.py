"""Loads problem.py. Its faults are the problem's, so they become errors and never verdicts."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from harness.errors import InputError
from harness.files.text import read_text

_SLIPS = {"checker": "check", "generator": "generate"}
_SLIPS |= dict.fromkeys(("is_valid", "validate", "validator"), "valid")


@dataclass(frozen=True)
class Hooks:
    """The functions of problem.py. Each raises InputError where the problem's code fails."""

    valid: Callable[..., object] | None = None
    generate: Callable[..., Any] | None = None
    check: Callable[..., object] | None = None


def load_hooks(path: Path) -> Hooks:
    if not path.is_file():
        return Hooks()
    source = read_text(path).encode(errors="replace").decode()
    module = ModuleType(f"cpjudge problem {path.resolve()}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up there

    def load() -> None:
        exec(compile(source, path, "exec"), vars(module))

    _guarded(load, path, "loading it", _is_anything)()
    for slip, name in _SLIPS.items():  # a hook that is silently ignored gives wrong verdicts
        if hasattr(module, slip) and not hasattr(module, name) and source.count(slip) == 1:
            line = source.count("\n", 0, source.index(slip)) + 1
            raise InputError(f"nothing calls {slip}; did you mean {name}?", path, line)
    is_clear = {"valid": _is_no_complaint, "generate": _is_anything, "check": _is_yes_or_no}
    functions = {
        name: _guarded(getattr(module, name), path, f"{name}()", is_clear[name])
        for name in is_clear
        if hasattr(module, name)
    }
    return Hooks(**functions)


def _guarded(
    function: Callable[..., Any], path: Path, what: str, is_clear: Callable[[object], bool]
) -> Callable[..., Any]:
    def call(*args: Any) -> Any:
        try:
            with redirect_stdout(sys.stderr):  # standard output may be carrying a report
                result = function(*map(_copy, args))
        except (Exception, SystemExit) as error:
            cause = f"{what} raised {type(error).__name__}: {error}"
            raise InputError(cause, path, _line_of(error, path)) from None
        if not is_clear(result):
            raise InputError(f"{what} must return True or False, not {result!r:.40}", path)
        return result

    return call


def _is_anything(result: object) -> bool:
    return True


def _is_no_complaint(result: object) -> bool:
    """A complaint such as (False, "why") would count as true."""
    return not isinstance(result, str | tuple)


def _is_yes_or_no(result: object) -> bool:
    """A forgotten return would count as false, and fail a right answer."""
    return type(result).__name__ in ("bool", "bool_") or (type(result) is int and result in (0, 1))


def _copy(value: Any) -> Any:
    """A hook that sorts its argument in place must not change the case."""
    return type(value)(map(_copy, value)) if type(value) in (list, tuple) else value


def _line_of(error: BaseException, path: Path) -> int | None:
    line = error.lineno if isinstance(error, SyntaxError) else None
    step = error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == str(path):
            line = step.tb_lineno
        step = step.tb_next
    return line
