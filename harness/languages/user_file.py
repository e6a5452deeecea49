"""Reads languages.yaml, where users add rows to the table of languages or change them."""

import re
import shlex
from functools import cache
from pathlib import Path
from typing import Any

from harness.files.nodes import Node, located, parse
from harness.files.text import read_text
from harness.languages.language import Language
from harness.model.formatting import did_you_mean, show

_PLACEHOLDERS = {
    "compile": ("source", "sources", "program", "folder", "depends"),
    "debug_flags": (),
    "debugger_flags": (),
    "run": ("source", "sources", "program", "folder", "memory_mb", "stack_kb"),
    "version": (),
}
_PATTERNS = ("out_of_memory", "crash", "missing_library")
_KEYS = ("suffixes", *_PLACEHOLDERS, *_PATTERNS, "install", "skeleton")


def with_rows_of(path: Path, built_in: tuple[Language, ...]) -> dict[str, Language]:
    """The table by name. The file's rows come last, so a suffix that they claim is theirs."""
    with located(path):
        return _merged(read_text(path), built_in)


@cache
def _merged(text: str, built_in: tuple[Language, ...]) -> dict[str, Language]:
    table = {language.name: language for language in built_in}
    root = parse(text)
    if root.is_empty:
        return table
    if not root.is_mapping:
        raise root.error(f"expected a language's name, a colon and its keys, not {root.describe()}")
    names = [key.as_text("a language's name") for key in root.items[::2]]
    for name, row in root.fields("the file", names).items():
        table[name] = _read_row(row, table.pop(name, Language(name, suffixes=())))
    return table


def _read_row(row: Node, base: Language) -> Language:
    changes: dict[str, Any] = {}
    for key, node in row.fields(base.name, _KEYS).items():
        if key == "suffixes":
            changes[key] = _read_suffixes(node)
        elif key in _PATTERNS:
            changes[key] = _read_pattern(node, key)
        elif key in _PLACEHOLDERS:
            changes[key] = _read_command(node, key)
        else:
            changes[key] = node.as_text(key)
    if "compile" in changes:  # these describe the compiler that it replaces
        base = base._replace(debug_flags="", debugger_flags="", version="")
    language = base._replace(**changes)
    if not language.suffixes:
        raise row.error(f"{base.name} needs suffixes, such as [.kt]")
    if not language.run and (language.compile or not language.module):
        raise row.error(f'{base.name} needs run, such as "{{program}}" or "ruby {{source}}"')
    return language


def _read_suffixes(node: Node) -> tuple[str, ...]:
    items = node.as_list()
    texts = [item.as_text("a suffix") for item in ([node] if items is None else items)]
    words = re.findall(r"[^\s,]+", " ".join(texts))
    return tuple("." + word.lstrip("*.") for word in words)


def _read_pattern(node: Node, key: str) -> str:
    try:
        return re.compile(node.as_text(key)).pattern
    except re.error as error:
        raise node.error(f"{key} is not a regular expression: {error}") from None


def _read_command(node: Node, key: str) -> str:
    command = node.as_text(key).replace("\xa0", " ").strip()  # as pasted from a web page
    known = _PLACEHOLDERS[key]
    try:
        shlex.split(command)
    except ValueError as error:
        raise node.error(f"cannot split {show(command, 60)} into words: {error}") from None
    for name in re.findall(r"(?<!\$)\{(\w+)\}", command):
        if name not in known:
            hint = did_you_mean(name, known) or f"; it takes {', '.join(known) or 'none'}"
            raise node.error(f"{key} has no placeholder {{{name}}}{hint}")
    return command
