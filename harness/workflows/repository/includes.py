"""Finds the local files that a source file uses: headers, modules and their kin.

It reads the text and runs nothing, so it also lists files that do not exist, such as one that was
deleted. Paths are absolute.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from harness.errors import InputError
from harness.files.text import read_text
from harness.languages.java.neighbours import files_named_by
from harness.languages.source import Source

_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n\0]+)', re.MULTILINE)
_INCLUDE_FLAG = re.compile(r"(?<!\S)-(?:I|iquote|isystem)\s*(\S+)")
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^()]*|(?:[^\n;#\\]|\\\n)*)",
    re.MULTILINE,
)
_RUST_MODULE = re.compile(r"^[ \t]*(?:pub[ \t]+)?mod[ \t]+(\w+)[ \t]*;", re.MULTILINE)
_RUST_PATH = re.compile(r'(?:#\[path\s*=|include!\s*\()\s*"([^"\n\0]+)"')
_JAVASCRIPT_MODULE = re.compile(r"""(?:require|import|from)[\s(]*["'](\.[^"'\n\0]*)["']""")


class Includes:
    """Reads each file once, however many solutions use it."""

    def __init__(self) -> None:
        self._direct: dict[tuple[str, str], list[str]] = {}
        variables = (os.environ.get(name, "") for name in ("CPATH", "CPLUS_INCLUDE_PATH"))
        folders = [folder for value in variables for folder in value.split(os.pathsep) if folder]
        folders += _INCLUDE_FLAG.findall(os.environ.get("CXXFLAGS", ""))
        self._header_folders = [os.path.abspath(folder.strip("'\"")) for folder in folders]

    def of(self, source: Path) -> set[str]:
        """The files that it uses, and those that they use in turn."""
        start = os.path.abspath(source)
        home = os.path.dirname(os.path.realpath(start))
        found: set[str] = set()
        waiting = [start]
        while waiting:
            new = set(self._used_by(waiting.pop(), home)) - found
            found |= new
            waiting += filter(os.path.isfile, new)
        return found - {start}

    def _used_by(self, file: str, home: str) -> list[str]:
        """Python looks for modules in `home`, the folder of the script that was started."""
        key = file, home if file.endswith(".py") else ""
        if key not in self._direct:
            self._direct[key] = []
            with suppress(InputError):  # judging it will say what is wrong with it
                names = self._names_in(read_text(Path(file)), file, home)
                self._direct[key] = list(map(os.path.normpath, names))
        return self._direct[key]

    def _names_in(self, text: str, file: str, home: str) -> Iterator[str]:
        folder, suffix = os.path.dirname(file), os.path.splitext(file)[1].lower()
        if suffix == ".py":
            return _python_modules(text, folder, home)
        if suffix == ".java":
            return map(str, files_named_by(Source(Path(file), text.encode())))
        if suffix == ".rs":
            return _rust_modules(text, file)
        if suffix in (".js", ".mjs", ".cjs"):
            return _javascript_modules(text, folder)
        return self._headers(text, folder)

    def _headers(self, text: str, folder: str) -> Iterator[str]:
        for bracket, name in _INCLUDE.findall(text):
            beside = [folder] if bracket == '"' else []
            for place in beside + self._header_folders:
                yield os.path.join(place, name)


def _python_modules(text: str, folder: str, home: str) -> Iterator[str]:
    for package, listed in _IMPORT.findall(re.sub(r"#.*", "", text)):
        dots = len(package) - len(package.lstrip("."))
        top = os.path.join(folder, *[os.pardir] * (dots - 1)) if dots else home
        for name in re.findall(r"(?:^|,)[\s(\\]*([\w.*]+)", listed):
            path = top
            for part in filter(None, f"{package}.{name}".split(".")):
                path = os.path.join(path, part)
                yield from (f"{path}.py", os.path.join(path, "__init__.py"))


def _rust_modules(text: str, file: str) -> Iterator[str]:
    folder = os.path.dirname(file)
    for name in _RUST_MODULE.findall(text):
        for place in (folder, os.path.splitext(file)[0]):
            yield from (os.path.join(place, f"{name}.rs"), os.path.join(place, name, "mod.rs"))
    yield from (os.path.join(folder, name) for name in _RUST_PATH.findall(text))


def _javascript_modules(text: str, folder: str) -> Iterator[str]:
    for name in _JAVASCRIPT_MODULE.findall(text):
        yield from (os.path.join(folder, name + ending) for ending in ("", ".js", "/index.js"))
