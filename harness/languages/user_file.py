"""Reads languages.yaml, where users add rows to the table of languages or change them."""

import re
import shlex
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

from harness.files.nodes import Node, located
from harness.files.text import read_text
from harness.files.yaml_reader import parse
from harness.languages.installed import SEARCH_VARIABLES
from harness.languages.language import FINDERS, JVM_HEAP, Language
from harness.model.formatting import did_you_mean, show

_PLACEHOLDERS = {
    "compile": ("source", "sources", "program", "folder", "depends", "dialect"),
    "debug_flags": (),
    "debugger_flags": (),
    "run": ("source", "sources", "program", "folder", "memory_mb", "stack_kb"),
    "version": (),
}
_PATTERNS = ("out_of_memory", "crash", "missing_library", "refused_name", "main", "unit_test")
_LISTS = ("dialects", "variables", "debuggers")
# Users have rows of these names from before they were built in, which must inherit nothing.
_ONCE_THE_USERS = ("kotlin", "csharp")
_KEYS = (
    *("suffixes", "header_suffixes", *_PLACEHOLDERS, *_PATTERNS, *_LISTS, "environment"),
    *("imports", "limits_own_memory", "debug_allowance", "install", "skeleton", "file_stem"),
)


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
        base = table.pop(name, None)
        if base is None or (name in _ONCE_THE_USERS and _is_whole(row, name)):
            base = Language(name, suffixes=())
        table[name] = _read_row(row, base)
    return table


def _is_whole(row: Node, name: str) -> bool:
    return row.fields(name, _KEYS).keys() >= {"suffixes", "run"}


def _read_row(row: Node, base: Language) -> Language:
    changes = {key: _read_value(node, key) for key, node in row.fields(base.name, _KEYS).items()}
    language = base._replace(**_implied_by(changes, base) | changes)
    if "{dialect}" in language.compile and not language.dialects:
        raise row.error(f"{base.name} needs dialects, to fill in {{dialect}}")
    if not language.suffixes:
        raise row.error(f"{base.name} needs suffixes, such as [.rb]")
    if not language.run and (language.compile or not language.module):
        raise row.error(f'{base.name} needs run, such as "{{program}}" or "ruby {{source}}"')
    return language


def _implied_by(changes: dict[str, Any], base: Language) -> dict[str, Any]:
    """What a row's own commands mean for the keys that it leaves out."""
    implied: dict[str, Any] = {}
    if "compile" in changes:  # these describe the compiler that it replaces
        implied.update(debug_flags="", debugger_flags="", version="", environment=())
        implied.update(variables=tuple(dict.fromkeys((*base.variables, *SEARCH_VARIABLES))))
        implied.update(dialects=base.dialects if "{dialect}" in changes["compile"] else ())
    if changes.keys() & {"compile", "run"} and "imports" not in changes:
        implied.update(may_use_any_source=True)
    if JVM_HEAP in changes.get("run", ""):
        implied.update(limits_own_memory=True, out_of_memory=r"java\.lang\.OutOfMemoryError.*")
    return implied


def _read_value(node: Node, key: str) -> Any:
    if key in _PATTERNS:
        return _read_pattern(node, key)
    if key in _PLACEHOLDERS:
        return _read_command(node, key)
    if key in _LISTS:
        return _read_words(node, key)
    if key.endswith("suffixes"):
        return tuple("." + word.lstrip("*.") for word in _read_words(node, "a suffix"))
    if key == "environment":
        names = [name.as_text("a variable's name") for name in node.items[::2]]
        return tuple((name, each.as_text(name)) for name, each in node.fields(key, names).items())
    if key == "imports":
        return _read_choice(node, key, FINDERS)
    if key == "limits_own_memory":
        return _read_choice(node, key, ("true", "false")) == "true"
    if key == "debug_allowance":
        if not re.fullmatch(r"[1-9][0-9]?", node.as_text(key)):
            raise node.error(f"{key} must be a whole number from 1 to 99")
        return int(node.as_text(key))
    return node.as_text(key)


def _read_words(node: Node, what: str) -> tuple[str, ...]:
    items = node.as_list()
    texts = [item.as_text(what) for item in ([node] if items is None else items)]
    return tuple(re.findall(r"[^\s,]+", " ".join(texts)))


def _read_choice(node: Node, key: str, choices: Collection[str]) -> str:
    choice = node.as_text(key).lower()
    if choice not in choices:
        raise node.error(f"{key} can be {', '.join(choices)}, not {show(choice, 60)}")
    return choice


def _read_pattern(node: Node, key: str) -> str:
    if key == "main" and not node.as_text(key):
        raise node.error("main must not be empty")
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
