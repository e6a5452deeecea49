"""Runs a Python script with pdb at hand, or under the profiler."""

import json
import os
from dataclasses import replace
from pathlib import Path

from harness.errors import CompileError, InputError
from harness.languages.debuggers.foreground import LEFT, Exit, run_alone
from harness.languages.python import OLDEST_SERVER, find_interpreter
from harness.model.launch import FunctionTime, Launch

_HOST = Path(__file__).with_name("python_host.py")


def run_under_pdb(launch: Launch) -> Exit:
    if not _can_host(launch):
        return run_alone(launch)
    terminal = os.dup(0), os.dup(1)
    try:
        return _run(replace(launch, descriptors=terminal), terminal=terminal)
    finally:
        for descriptor in terminal:
            os.close(descriptor)


def run_under_profiler(launch: Launch) -> Exit:
    if not _can_host(launch):
        raise InputError("--profile needs Python 3.9 or newer", launch.source)
    environment = {**launch.environment, "PYTHONBREAKPOINT": "0"}  # pdb would read the case
    return _run(replace(launch, environment=environment), terminal=None)


def _can_host(launch: Launch) -> bool:
    return find_interpreter(launch.words[0]).version >= OLDEST_SERVER


def _run(launch: Launch, terminal: tuple[int, int] | None) -> Exit:
    report = launch.folder.with_name("python-report.json")
    settings = {
        "solution": os.path.abspath(launch.source),
        "report": str(report),
        "terminal": terminal,
    }
    interpreter, *script = launch.words
    words = (interpreter, str(_HOST), json.dumps(settings), *script)
    status = run_alone(replace(launch, words=words)).status
    found = json.loads(report.read_bytes()) if report.exists() else {}  # os._exit leaves none
    if "syntax_error" in found:
        raise CompileError(found["syntax_error"])
    if "was_left" in found:
        return LEFT
    profile = tuple(FunctionTime(*row) for row in found.get("profile", ()))
    return Exit(status, found.get("failure", ""), profile)
