"""Reads what cph and atcoder-tools have saved about a problem."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.files.text import read_bytes
from harness.interfaces.stdio.runner import NamedFiles
from harness.interfaces.stdio.settings import Settings, plain_file_name
from harness.model.content import Content
from harness.model.problem import MB, Case, Limits, Tolerance

CPH_FOLDER = ".cph"
ATCODER_TOOLS_FILE = "metadata.json"


def cph_files(folder: Path) -> dict[str, list[Path]]:
    """Lists cph's files for the solutions in a folder, by the solution's name."""
    found = defaultdict(list)
    for path in folder.glob(f"{CPH_FOLDER}/.*.prob"):
        if name := cph_solution_name(path):
            found[name].append(path)
    return found


def cph_solution_name(path: Path) -> str | None:
    """Names the solution that one of cph's files is for."""
    match = re.fullmatch(r"\.(.+)_[0-9a-f]{32}\.prob", path.name)
    return match[1] if match else None


def choose_cph_file(candidates: list[Path], solution: Path) -> Path:
    """Takes the one that cph itself would, or else the newest.

    cph names them by a hash of the solution's absolute path, which no other clone shares.
    """
    if len(candidates) > 1:
        import hashlib

        digest = hashlib.md5(os.fsencode(solution.absolute()), usedforsecurity=False).hexdigest()
        return max(candidates, key=lambda path: (digest in path.name, path.stat().st_mtime, path))
    return candidates[0]


def read_cph(path: Path) -> tuple[Settings, list[Case]]:
    with _json_of(path, "cph") as task:
        cases = [_cph_case(number, test) for number, test in enumerate(task["tests"], 1)]
        usual = Limits()
        limits = Limits(
            seconds=_positive(task.get("timeLimit"), usual.seconds * 1000) / 1000,
            memory_bytes=round(_positive(task.get("memoryLimit"), usual.memory_bytes / MB) * MB),
        )
        names = [(task.get(stream) or {}).get("fileName") for stream in ("input", "output")]
        settings = Settings(
            name=" ".join((task.get("name") or "").split()),
            limits=limits,
            is_interactive=bool(task.get("interactive")),
            files=NamedFiles(*(plain_file_name(name) if name else None for name in names)),
        )
        if saved := (task.get("customCheckerPath") or "").strip():
            beside = path.parent.parent / saved.replace("\\", "/").rpartition("/")[2]
            checker = Path(saved) if os.path.isfile(saved) else beside
            settings = settings._replace(checker=checker, checker_takes_answer=False)
    return settings, cases


def read_atcoder_tools(path: Path) -> Settings:
    if b"sample_in_pattern" not in read_bytes(path):  # other tools use this name too
        return Settings()
    with _json_of(path, "atcoder-tools") as metadata:
        seconds = _positive(metadata.get("timeout_ms"), Limits().seconds * 1000) / 1000
        judge = metadata.get("judge") or {"judge_type": "normal"}
        settings, kind = Settings(limits=Limits(seconds)), judge["judge_type"]
        if kind == "decimal":
            return settings._replace(tolerance=_tolerance_of(judge))
    if kind in ("normal", "interactive"):
        return settings._replace(is_interactive=kind == "interactive")
    return settings._replace(note=f"{path} has the judge_type {kind}, which is not applied here.")


def _tolerance_of(judge: dict[str, Any]) -> Tolerance:
    error, kind = _positive(judge["diff"], 0), judge["error_type"]
    if kind not in ("absolute", "relative", "absolute_or_relative"):
        raise ValueError(f"{kind} is no error_type")
    return Tolerance(
        absolute=0 if kind == "relative" else error, relative=0 if kind == "absolute" else error
    )


def _cph_case(number: int, test: dict[str, str]) -> Case:
    """An empty output is one that the user has not filled in."""
    input, answer = (test[key].encode(errors="replace") for key in ("input", "output"))
    return Case(str(number), Content(input), Content(answer) if answer.strip() else None, "cph")


def _positive(number: Any, default: float) -> float:
    if number in (None, 0):
        return default
    if not 0 < float(number) < 1e9:
        raise ValueError(f"{number} is out of range")
    return float(number)


@contextmanager
def _json_of(path: Path, tool: str) -> Iterator[Any]:
    """Reads a JSON file, and blames it for whatever goes wrong while its values are used."""
    try:
        yield json.loads(read_bytes(path))
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", path, error.lineno) from None
    except InputError as error:
        raise InputError(error.cause, path) from None
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(f"it is not as {tool} writes it: {cause}", path) from None
