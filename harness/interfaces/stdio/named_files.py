"""The files that a program opens by name, in place of the standard streams or beside them."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from harness.files.problem_keys import PROBLEM_FILE
from harness.files.text import read_bytes

_QUOTED_NAME = r"""["']([\w.{}%/-]{1,100})["']"""
_BUILT_INPUT_NAME = r"(%s|\{\w*\})?\.in"  # as in freopen((name + ".in").c_str(), ...)
_MODES = ("r", "w", "rb", "wb", "rt", "wt")
_DATA_SUFFIXES = (".txt", ".dat", ".csv", ".json", ".bin", ".pkl")
_PRINTS = r"(?i)print|\bcout\b|puts|stdout|console\."
_USACO_HEADER = r"(?m)^\W*(?:TASK|PROG): *(\w+)"
_SET_UP = r"""(?i)(?:io|open|file)\w*\(["']([\w-]{2,})["']\)"""  # as in setIO("milk")


class NamedFiles(NamedTuple):
    """The files that hold a program's input and output, as on USACO."""

    input: str | None = None
    output: str | None = None
    are_optional: bool = False  # the standard streams serve too, for a program that uses those


def used_by_hand(source: Path, is_usual: bool = False) -> NamedFiles | None:
    """Finds NAME.in and NAME.out where the program opens them, and that is surely as meant.

    It is so if NAME.in lies beside the program, if USACO's header names the task, or if such files
    are usual on its site.
    """
    text = _text_of(source)
    names = _task_names(text)
    stated = re.findall(_USACO_HEADER, text)
    if is_usual:
        stated += re.findall(_SET_UP, text) or names[:1]
    for name in names:
        if name in stated or os.path.isfile(source.with_name(f"{name}.in")):
            return NamedFiles(f"{name}.in", f"{name}.out", are_optional=True)
    return None


def hint(source: Path, files: NamedFiles, problem_folder: Path) -> str:
    """Says why a program that has failed may not have found a file that it names."""
    text = _text_of(source)
    if not files.input and (setting := _setting_for(text, source)):
        cause = f"If {source} reads a file in place of standard input"
        return f"{cause}, put in {problem_folder / PROBLEM_FILE}: {setting}"
    beside = (
        name for name in re.findall(_QUOTED_NAME, text) if os.path.isfile(source.parent / name)
    )
    for name in beside:
        if name.endswith(_DATA_SUFFIXES) and name not in (*files, "input.txt", "output.txt"):
            return (
                f"{source} names {name}, which lies beside it. Each case runs in an empty folder, "
                "as on a judge, so the program must carry such data in its source."
            )
    return ""


def _setting_for(text: str, source: Path) -> str:
    if names := _task_names(text):
        likely = (name for name in names if name in (source.stem, source.parent.name))
        name = next(likely, names[0])
        input, output = f"{name}.in", f"{name}.out"
        writes_file = bool(re.search(r"""\.out["']""", text))
    elif "input.txt" in re.findall(_QUOTED_NAME, text) and "#if" not in text:
        input, output = "input.txt", "output.txt"  # many open them only on their own machine
        writes_file = output in text
    else:
        return ""
    output_key = f", output: {output}" if writes_file or not re.search(_PRINTS, text) else ""
    return f"files: {{input: {input}{output_key}}}"


def _task_names(text: str) -> list[str]:
    """Lists each NAME for which the source may open NAME.in, in the order that it has them."""
    quoted = [name.removeprefix("./") for name in re.findall(_QUOTED_NAME, text)]
    whole = [name[:-3] for name in quoted if re.fullmatch(r"[\w-]+\.in", name)]
    if whole or not any(re.fullmatch(_BUILT_INPUT_NAME, name) for name in quoted):
        return whole
    return [name for name in quoted if re.fullmatch(r"[^\W_][\w-]*", name) and name not in _MODES]


def _text_of(source: Path) -> str:
    return read_bytes(source).decode(errors="ignore") if source.is_file() else ""
