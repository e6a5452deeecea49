"""Finds and reads cpjudge.yaml, which holds the settings of a repository."""

import json
import os
import re
import shlex
from functools import lru_cache
from pathlib import Path

from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.files.problem_keys import read_tolerance
from harness.files.text import display_path, read_text
from harness.files.yaml_reader import parse
from harness.model.formatting import did_you_mean, show
from harness.model.repository import PATH_FLAGS, SITES, RepositorySettings, Site

SETTINGS_FILE = "cpjudge.yaml"

_KEYS = ("site", "include", "cxxflags", "python", "tolerance", "templates", "ignore", "problems")
_WRONG_NAMES = ("cpjudge.yml", ".cpjudge.yaml", ".cpjudge.yml", "cpjudge.yaml.txt")


def settings_for(path: Path | str) -> RepositorySettings:
    """The settings of a file or a folder: those of the nearest cpjudge.yaml in or above it."""
    nearest = places_of_settings(path)[-1]
    if not os.path.lexists(nearest):
        return RepositorySettings()
    file = Path(nearest)
    shown = display_path(file)
    if file.name != SETTINGS_FILE:
        raise InputError(f"settings are read only from {SETTINGS_FILE}; rename it", shown)
    with located(shown):
        return _read(file, read_text(shown))


def places_of_settings(path: Path | str) -> list[str]:
    """Lists where a path's settings are looked for, up to the first place that has a file."""
    folder, places = os.path.abspath(path), []
    if not os.path.isdir(folder):
        folder = os.path.dirname(folder)
    while True:
        start = os.path.join(folder, "")
        for name in (*_WRONG_NAMES, SETTINGS_FILE):
            places.append(start + name)
            if os.access(places[-1], os.F_OK, follow_symlinks=False):  # a third of lexists's time
                return places
        if folder == os.path.dirname(folder):
            return places
        folder = os.path.dirname(folder)


def advice_to_include(folder: Path, solution: Path, settings: RepositorySettings) -> str:
    """Gives the line that has a folder searched, and the file to put it in."""
    if settings.file:
        file = settings.file
    else:  # it should serve every solution that may use that folder
        shared = Path(os.path.commonpath([folder, solution.parent]))
        checkouts = (each for each in solution.parents if os.path.exists(each / ".git"))
        file = (
            next(checkouts, solution.parent if shared == shared.parent else shared) / SETTINGS_FILE
        )
    folders = [os.path.relpath(each, file.parent) for each in (*settings.include, folder)]
    words = [
        each if re.fullmatch(r"[\w./]+[\w./-]*", each) else json.dumps(each, ensure_ascii=False)
        for each in folders
    ]
    verb = "set" if settings.include else "put"
    return f"{verb} in {display_path(file)}: include: [{', '.join(words)}]"


@lru_cache(maxsize=64)  # by text too, so that --watch and the library see an edit
def _read(file: Path, text: str) -> RepositorySettings:
    root, home = parse(text), file.parent
    stated = {} if root.is_empty else root.fields("the settings", _KEYS)
    fields = {key: node for key, node in stated.items() if not node.is_empty}

    def items(key: str) -> list[Node]:
        listed = fields[key].as_list() if key in fields else []
        return [fields[key]] if listed is None else listed

    python = fields.get("python")
    return RepositorySettings(
        file=file,
        site=_site(fields["site"]) if "site" in fields else Site(),
        include=tuple(_existing(node, home, "folder") for node in items("include")),
        cxxflags=_flags(items("cxxflags"), home),
        python=_interpreter(python, home) if python else None,
        python_line=python.line if python else None,
        tolerance=read_tolerance(fields.get("tolerance")),
        templates=tuple(_existing(node, home, "file") for node in items("templates")),
        ignore=tuple(map(_pattern, items("ignore"))),
        problems=tuple(_from(home, _path_text(node, "a folder")) for node in items("problems")),
    )


def _site(node: Node) -> Site:
    name = node.as_text("site").strip().lower()
    if name not in SITES:
        hint = did_you_mean(name, SITES) or f"; the sites are {', '.join(SITES)}"
        raise node.error(f"unknown site {show(name, 40)}{hint}")
    return SITES[name]


def _text(node: Node, what: str) -> str:
    text = node.as_text(what).replace("\xa0", " ").strip()  # as pasted from a web page
    if not text or "\0" in text:
        raise node.error(f"{what} cannot be {node.describe()}")
    return text


def _path_text(node: Node, what: str) -> str:
    return _text(node, what).replace("\\", "/")  # as written on Windows


def _from(home: Path, path: str) -> Path:
    return Path(os.path.abspath(home / os.path.expanduser(path)))


def _existing(node: Node, home: Path, kind: str) -> Path:
    text = _path_text(node, f"a {kind}")
    path = _from(home, text)
    if os.path.isdir(path) if kind == "folder" else os.path.isfile(path):
        return path
    hint = "list several as [a, b]" if "," in text else "paths are from this file's folder"
    raise node.error(f"there is no {kind} {show(text, 200)}; {hint}")


def _pattern(node: Node) -> str:
    pattern = re.sub(r"^\./", "/", _path_text(node, "a pattern"))
    if re.search(r"[!\[]", pattern):  # no other can be wrong, and pathspec is slow to import
        from pathspec import GitIgnoreSpec

        try:
            GitIgnoreSpec.from_lines([pattern])
        except (ValueError, re.error):
            raise node.error(f"{show(pattern, 60)} is no pattern, as .gitignore has them") from None
    return pattern


def _interpreter(node: Node, home: Path) -> str:
    name = _path_text(node, "python")
    return str(_from(home, name)) if "/" in name else name


def _flags(nodes: list[Node], home: Path) -> tuple[str, ...]:
    """Splits flags into words. A flag and its path become one word, with the path in full."""
    words: list[str] = []
    for node in nodes:
        try:  # a backslash between names is Windows's, and no escape
            words += shlex.split(re.sub(r"(?<=[\w.])\\(?=[\w.])", "/", _text(node, "cxxflags")))
        except ValueError as error:
            raise node.error(f"cannot split cxxflags into words: {error}") from None
    flags, waiting = [], iter(words)
    for word in waiting:
        if flag := next(filter(word.startswith, PATH_FLAGS), None):
            path = word.removeprefix(flag) or next(waiting, "")
            is_systems = flag == "-include" and not os.path.exists(_from(home, path))
            word = flag + (path if is_systems else str(_from(home, path)))
        flags.append(word)
    return tuple(flags)
