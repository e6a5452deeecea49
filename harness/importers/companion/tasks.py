"""Reads the JSON that the extension sends."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from harness.errors import InputError
from harness.files.quantities import parse_memory, parse_seconds
from harness.model.formatting import show

T = TypeVar("T")

_KINDS = {str: "text", bool: "true or false", list: "a list", dict: "an object"}


@dataclass(frozen=True)
class Sample:
    input: str
    output: str


@dataclass(frozen=True)
class Task:
    name: str
    group: str  # the site and the contest
    url: str
    samples: tuple[Sample, ...]
    is_interactive: bool
    limits: dict[str, str]  # as problem.yaml spells them; without those that make no sense
    files: dict[str, str]  # the same; empty for the standard streams


def is_task_text(text: str) -> bool:
    """Whether the text is meant as a task, though it may be a faulty one."""
    is_json = text.lstrip().startswith(("{", "["))
    return is_json and any(key in text for key in ('"tests"', '"timeLimit"'))


def read_tasks(text: str) -> list[Task]:
    """Reads one task or a list of them, which may lie under the key `result`."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply, or has too long a number") from None
    if isinstance(data, dict):
        data = data.get("result", data)
    if data == []:
        raise InputError("the list holds no task")
    return [_read_task(each) for each in (data if isinstance(data, list) else [data])]


def _read_task(data: Any) -> Task:
    if not isinstance(data, dict) or "name" not in data or "tests" not in data:
        raise InputError("a task is a JSON object with a name and tests")
    limits = {
        "time": _limit(data.get("timeLimit"), 1000, "s", parse_seconds),
        "memory": _limit(data.get("memoryLimit"), 1, "MB", parse_memory),
    }
    files = _read_file(data, "input") | _read_file(data, "output")
    if "input" in files and files["input"] == files.get("output"):
        raise InputError("a task's input and output files need different names")
    return Task(
        name=_text(data, "name"),
        group=_text(data, "group"),
        url=_text(data, "url"),
        samples=tuple(map(_read_sample, _field(data, "tests", list))),
        is_interactive=_field(data, "interactive", bool),
        limits={key: limit for key, limit in limits.items() if limit},
        files=files,
    )


def _field(data: dict[str, Any], key: str, kind: type[T]) -> T:
    """Returns the value of a key, or an empty one if it is left out."""
    value = data.get(key)
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise InputError(f"a task's {key} must be {_KINDS[kind]}")
    return value


def _text(data: dict[str, Any], key: str) -> str:
    """Returns a key's text, without the halves of surrogate pairs that JSON can hold."""
    return _field(data, key, str).encode(errors="replace").decode()


def _read_sample(data: Any) -> Sample:
    if not isinstance(data, dict) or "input" not in data or "output" not in data:
        raise InputError("each of a task's tests is an object with an input and an output")
    return Sample(_text(data, "input"), _text(data, "output"))


def _limit(value: Any, per_unit: int, unit: str, parse: Callable[[str], float]) -> str | None:
    """Spells a limit. The extension sends null or 0 where it could not read the page's."""
    try:
        text = f"{float(value) / per_unit:.10g}{unit}"
        parse(text)
    except (InputError, OverflowError, TypeError, ValueError):
        return None
    return text


def _read_file(data: dict[str, Any], side: str) -> dict[str, str]:
    stream = _field(data, side, dict)
    kind = _text(stream, "type")
    if kind in ("", "stdin", "stdout"):
        return {}
    if (side, kind) == ("input", "regex"):
        return _read_pattern(_text(stream, "pattern"))
    if kind != "file":
        raise InputError(f"a task's {side} has the unknown type {show(kind, 40)}")
    name = _text(stream, "fileName")
    if name in ("", ".", "..") or "/" in name or not name.isprintable():
        raise InputError(f"a task's {side} file needs a plain name, not {show(name, 40)}")
    return {side: name}


def _read_pattern(pattern: str) -> dict[str, str]:
    """Adds the shortest name that fits, where the pattern is simple enough to tell."""
    name = pattern.replace(".*", "").replace("[.]", ".").replace("\\.", ".")
    is_plain = re.fullmatch(r"\w[\w.-]*", name)
    return {"input": name, "input_pattern": pattern} if is_plain else {"input_pattern": pattern}
