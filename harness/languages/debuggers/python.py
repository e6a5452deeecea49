"""Runs a Python script with pdb at hand, or under the profiler."""

import json
import os
from dataclasses import replace
from pathlib import Path

from harness.errors import CompileError
from harness.languages.debuggers.foreground import Exit, run_alone
from harness.model.launch import FunctionTime, Launch

_HOST = Path(__file__).with_name("python_host.py")


def run_under_pdb(launch: Launch, solution: Path) -> Exit:
    terminal = os.dup(0), os.dup(1)
    try:
        return _run(replace(launch, descriptors=terminal), solution, terminal=terminal)
    finally:
        for descriptor in terminal:
            os.close(descriptor)


def run_under_profiler(launch: Launch, solution: Path) -> Exit:
    environment = {**launch.environment, "PYTHONBREAKPOINT": "0"}  # pdb would read the case
    return _run(replace(launch, environment=environment), solution, terminal=None)


def _run(launch: Launch, solution: Path, terminal: tuple[int, int] | None) -> Exit:
    report = launch.folder.with_name("python-report.json")
    settings = {"solution": os.path.abspath(solution), "report": str(report), "terminal": terminal}
    interpreter, *script = launch.words
    words = (interpreter, str(_HOST), json.dumps(settings), *script)
    status = run_alone(replace(launch, words=words)).status
    found = json.loads(report.read_bytes()) if report.exists() else {}  # os._exit leaves none
    if "syntax_error" in found:
        raise CompileError(found["syntax_error"])
    profile = tuple(FunctionTime(*row) for row in found.get("profile", ()))
    return Exit(status, found.get("failure", ""), profile)
