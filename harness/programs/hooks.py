"""Loads problem.py. Its faults are the problem's, so they become errors and never verdicts.

Its code runs in a worker process, which can be stopped even in the middle of one C call.
"""

import ast
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from harness.errors import InputError
from harness.files.text import read_text
from harness.programs.hook_names import HOOK_NAMES, plainly_defined, refuse_misnamed

_load_numbers = count()


class Hooks(NamedTuple):
    """The functions of problem.py. Any thread may call them. Each raises InputError where the
    problem's code fails, takes too long, or returns something unclear."""

    valid: Callable[..., bool] | None = None
    generate: Callable[[Random, int], Any] | None = None
    check: Callable[[Any, Any, Any], str] | None = None  # why the answer is wrong, or ""


class _HookFile(NamedTuple):
    path: Path
    source: str
    number: int  # workers keep a loaded file by this, so each load starts afresh

    def call(self, name: str, *args: Any) -> Any:
        from harness.programs.hook_workers import call_in_worker  # most runs call no hook

        return call_in_worker(self.number, self.path, self.source, name, args)

    def generate(self, rng: Random, size: int) -> Any:
        made, state = self.call("generate", rng.getstate(), size)
        rng.setstate(state)
        return made


def load_hooks(path: Path) -> Hooks:
    if not path.is_file():
        return Hooks()
    file = _HookFile(path, read_text(path).encode(errors="replace").decode(), next(_load_numbers))
    tree = _parse(file)
    names = plainly_defined(tree)
    if names is None:
        names = file.call("functions")
    refuse_misnamed(names, tree, path)
    functions: dict[str, Any] = {name: partial(file.call, name) for name in HOOK_NAMES}
    functions["generate"] = file.generate
    return Hooks(**{name: functions[name] for name in HOOK_NAMES if name in names})


def _parse(file: _HookFile) -> ast.Module:
    try:
        return ast.parse(file.source, file.path)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = f"loading it raised {type(error).__name__}: {error}"
        raise InputError(cause, file.path, getattr(error, "lineno", None)) from None
