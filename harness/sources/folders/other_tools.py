"""Reads the tests and settings that cph, CompetiTest, cargo-compete and atcoder-tools save."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.files.problem_keys import read_scalar
from harness.files.quantities import parse_seconds
from harness.files.text import read_bytes, read_text
from harness.files.typed_values import read_value
from harness.files.yaml_reader import parse
from harness.interfaces.stdio.named_files import NamedFiles
from harness.model.case import Case, Limits, Tolerance
from harness.model.content import Content
from harness.model.formatting import MB
from harness.model.types import Type
from harness.sources.folders.layouts import Pair, pairs_below
from harness.sources.folders.settings import Settings, plain_file_name

ATCODER_TOOLS_FILE = "metadata.json"


class Saved(NamedTuple):
    """What a tool has saved for one program."""

    settings: Settings = Settings()
    cases: Sequence[Case] = ()  # those within its file
    pairs: Sequence[Pair] = ()  # those that its file points to
    warnings: tuple[str, ...] = ()


class Tool(NamedTuple):
    """A tool that keeps one file for each program."""

    folder: str  # where those files lie, from the problem's folder; "" for that one
    name: re.Pattern[str]  # of such a file; the group is the program's name, or its stem
    read: Callable[[Path], Saved]


def saved_files(folder: Path, names: set[str]) -> dict[str, list[Path]]:
    """Lists the tools' files in a folder that has these names, by the program that each is for."""
    found: dict[str, list[Path]] = {}
    for tool in TOOLS:
        if tool.folder and not (tool.folder in names and (folder / tool.folder).is_dir()):
            continue
        for name in os.listdir(folder / tool.folder) if tool.folder else names:
            if match := tool.name.fullmatch(name):
                found.setdefault(match[1], []).append(folder / tool.folder / name)
    return found


def program_saved_in(path: Path) -> str | None:
    """Names the program that a tool's file is for. The file need not exist."""
    tool = _tool_of(path)
    match = tool and tool.name.fullmatch(path.name)
    return match[1] if match else None


def read_saved(path: Path) -> Saved:
    tool = _tool_of(path)
    assert tool
    return tool.read(path)


def latest_of_each_tool(files: Sequence[Path], solution: Path) -> list[Path]:
    """Takes the file that cph itself would, or else its newest, and those of the other tools.

    cph names its files by a hash of the solution's absolute path, which no other clone shares.
    """
    of_cph = [path for path in files if path.suffix == ".prob"]
    if len(of_cph) < 2:
        return list(files)
    import hashlib

    digest = hashlib.md5(os.fsencode(solution.absolute()), usedforsecurity=False).hexdigest()
    chosen = max(of_cph, key=lambda path: (digest in path.name, path.stat().st_mtime, path))
    return [chosen, *(path for path in files if path not in of_cph)]


def read_atcoder_tools(path: Path) -> Settings:
    if b"sample_in_pattern" not in read_bytes(path):  # other tools use this name too
        return Settings()
    with _written_by("atcoder-tools", path):
        metadata = json.loads(read_bytes(path))
        seconds = _positive(metadata.get("timeout_ms"), Limits().seconds * 1000) / 1000
        judge = metadata.get("judge") or {"judge_type": "normal"}
        settings, kind = Settings(limits=Limits(seconds)), judge["judge_type"]
        if kind == "decimal":
            return settings._replace(tolerance=_atcoder_tools_tolerance(judge))
    if kind in ("normal", "interactive"):
        return settings._replace(is_interactive=kind == "interactive")
    return settings._replace(note=f"{path} has the judge_type {kind}, which is not applied here.")


def _atcoder_tools_tolerance(judge: dict[str, Any]) -> Tolerance:
    error, kind = _positive(judge["diff"], 0), judge["error_type"]
    if kind not in ("absolute", "relative", "absolute_or_relative"):
        raise ValueError(f"{kind} is no error_type")
    return Tolerance(
        absolute=0 if kind == "relative" else error, relative=0 if kind == "absolute" else error
    )


def _read_cph(path: Path) -> Saved:
    with _written_by("cph", path):
        task = json.loads(read_bytes(path))
        cases = [
            _case("cph", str(number), _encoded(test["input"]), _encoded(test["output"]))
            for number, test in enumerate(task["tests"], 1)
        ]
        settings = _cph_settings(task, path)
    if not (settings.is_interactive and any(case.answer for case in cases)):
        return Saved(settings, cases)
    warning = f"the samples in {path} are dialogues to read, and are not judged"
    return Saved(settings, [case for case in cases if not case.answer], warnings=(warning,))


def _cph_settings(task: dict[str, Any], path: Path) -> Settings:
    usual = Limits()
    limits = Limits(
        seconds=_positive(task.get("timeLimit"), usual.seconds * 1000) / 1000,
        memory_bytes=round(_positive(task.get("memoryLimit"), usual.memory_bytes / MB) * MB),
    )
    names = [(task.get(stream) or {}).get("fileName") for stream in ("input", "output")]
    input, output = (plain_file_name(name) if name else None for name in names)
    settings = Settings(
        name=" ".join((task.get("name") or "").split()),
        limits=limits,
        is_interactive=bool(task.get("interactive")),
        # The site names them, but cph itself uses the standard streams, as Hacker Cup's do.
        files=NamedFiles(input, output, are_optional=True),
    )
    if saved := (task.get("customCheckerPath") or "").strip():
        beside = path.parent.parent / saved.replace("\\", "/").rpartition("/")[2]
        checker = Path(saved) if os.path.isfile(saved) else beside
        return settings._replace(checker=checker, checker_takes_answer=False)
    return settings


def _read_competitest(path: Path) -> Saved:
    import msgpack

    with _written_by("CompetiTest", path):
        tests = msgpack.unpackb(read_bytes(path), raw=True, strict_map_key=False)
        # Lua writes a table whose keys count from 1 as a list, with nil for a gap.
        numbered = enumerate(tests, 1) if isinstance(tests, list) else sorted(tests.items())
        cases = [
            _case("competitest", str(number), test.get(b"input", b""), test.get(b"output", b""))
            for number, test in numbered
            if test
        ]
    return Saved(cases=cases)


def _read_cargo_compete(path: Path) -> Saved:
    text = read_text(path)
    if not re.search(r"(?m)^type:\s*(Batch|Interactive)", text):
        return Saved(warnings=(f"{path} is not judged, as it is no test suite of cargo-compete",))
    with located(path):
        suite = _entries(parse(text))
        settings = Settings(is_interactive=suite["type"].text == "Interactive")
        if "timelimit" in suite:
            seconds = read_scalar(suite["timelimit"], "timelimit", _spelled_seconds)
            settings = settings._replace(limits=Limits(seconds))
        match = _entries(suite.get("match"))
        if "Float" in match:
            settings = settings._replace(tolerance=_float_tolerance(_entries(match["Float"])))
        tests = [_entries(node) for node in _items(suite.get("cases"))]
        cases = [_suite_case(path, number, test) for number, test in enumerate(tests, 1)]
        extensions = [_entries(node).get("path") for node in _items(suite.get("extend"))]
        folders = [path.parent / node.as_text("path") for node in extensions if node]
    pairs = [
        pair
        for folder in filter(Path.is_dir, folders)
        for pair in pairs_below(folder, f"{path.parent.name}/{folder.name}/")
    ]
    warnings = []
    if "Checker" in match:
        warnings.append(f"the Checker in {path} is not run; name one with --checker")
    if any("match" in test or "timelimit" in test for test in tests):
        warnings.append(f"what {path} sets for single cases is not applied")
    return Saved(settings, cases, pairs, tuple(warnings))


def _suite_case(path: Path, number: int, test: Mapping[str, Node]) -> Case:
    name, input, answer = (
        test[key].as_text(key) if key in test else "" for key in ("name", "in", "out")
    )
    return _case(f"testcases/{path.stem}", name or str(number), _encoded(input), _encoded(answer))


def _spelled_seconds(text: str) -> float:
    """Reads a time such as 2s or 5s 250ms."""
    return sum(map(parse_seconds, text.split() or [text]))


def _float_tolerance(errors: Mapping[str, Node]) -> Tolerance:
    absolute, relative = (
        read_value(errors[key], Type("double"), key) if key in errors else 0
        for key in ("absolute_error", "relative_error")
    )
    return Tolerance(absolute, relative)


def _entries(node: Node | None) -> dict[str, Node]:
    """Returns those entries of a mapping that have a value. Any other node has none."""
    if node is None or not node.is_mapping:
        return {}
    entries = zip(node.items[::2], node.items[1::2])
    return {
        key.as_text("a key"): value
        for key, value in entries
        if value.quoted or value.text not in ("", "~", "null")
    }


def _items(node: Node | None) -> list[Node]:
    items = node.as_list() if node else []
    if node and items is None:
        raise node.error(f"a list is expected here, not {node.describe()}")
    return items or []


def _case(group: str, name: str, input: bytes, answer: bytes) -> Case:
    """Makes a case. An empty answer is one that the user has not filled in."""
    return Case(name, Content(input), Content(answer) if answer.strip() else None, group)


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _positive(number: Any, default: float) -> float:
    if number in (None, 0):
        return default
    if not 0 < float(number) < 1e9:
        raise ValueError(f"{number} is out of range")
    return float(number)


@contextmanager
def _written_by(tool: str, path: Path) -> Iterator[None]:
    """Blames a tool's file for whatever goes wrong while it is read and its values are used."""
    try:
        yield
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", path, error.lineno) from None
    except InputError as error:
        raise InputError(error.cause, path) from None
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(f"it is not as {tool} writes it: {cause}", path) from None


def _tool_of(path: Path) -> Tool | None:
    fitting = (tool for tool in TOOLS if tool.folder in ("", path.parent.name))
    return next((tool for tool in fitting if tool.name.fullmatch(path.name)), None)


TOOLS = (
    Tool(".cph", re.compile(r"\.(.+)_[0-9a-f]{32}\.prob"), _read_cph),
    Tool("", re.compile(r"(.+)\.testcases"), _read_competitest),
    Tool("testcases", re.compile(r"([^.].*)\.yml"), _read_cargo_compete),
)
HIDDEN_FOLDERS = tuple(tool.folder for tool in TOOLS if tool.folder.startswith("."))
