"""Reads a Library Checker problem's folder, which is never written to."""

import json
import re
import tomllib
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from harness.errors import InputError
from harness.files.text import read_bytes, read_text
from harness.languages.builder import Builder
from harness.languages.cache import key_of

_SOURCE_SUFFIXES = (".cpp", ".cc", ".h", ".hpp", ".inc", ".py", ".txt")
_QUOTED_INCLUDE = r'#\s*include\s*"(.+?)"'


class Generator(NamedTuple):
    """An entry of [[tests]]: a program that is run with 0, 1, ..., or files written by hand."""

    file: str
    cases: int

    @property
    def case_names(self) -> list[str]:
        return [f"{Path(self.file).stem}_{number:02}" for number in range(self.cases)]


class Definition(NamedTuple):
    folder: Path
    title: str
    seconds: float
    generators: tuple[Generator, ...]
    parameters: str  # the text of params.h
    digests: dict[str, str]  # the SHA-256 of each test's file, by its name

    def programs(self, cleanup: ExitStack) -> Path:
        """Returns a copy of the problem's sources in the cache, with the headers that they need."""
        texts = _sources_in(self.folder)
        places = {Path(), *(name.parent for name in texts)}
        common = self._common_headers()
        headers = {place / name: text for place in places for name, text in common.items()}
        return _copied(headers | texts | {Path("params.h"): self.parameters.encode()}, cleanup)

    def checker(self, cleanup: ExitStack) -> Path:
        """Returns a copy of the checker. Most problems have the same one, and share its build."""
        name, common = Path("checker.cpp"), self._common_headers()
        included = re.findall(_QUOTED_INCLUDE, read_text(self.folder / name))
        if all(Path(each) in common and not (self.folder / each).exists() for each in included):
            return _copied(common | {name: read_bytes(self.folder / name)}, cleanup) / name
        return self.programs(cleanup) / name

    def _common_headers(self) -> dict[Path, bytes]:
        return _sources_in(self.folder.resolve().parents[1] / "common")


def read_definition(info_file: Path) -> Definition:
    folder = info_file.parent
    try:
        info = tomllib.loads(read_text(info_file))
        generators = (Generator(str(test["name"]), int(test["number"])) for test in info["tests"])
        macros = (
            f"#define {key} {_literal(each)}\n" for key, each in info.get("params", {}).items()
        )
        return Definition(
            folder,
            title=str(info.get("title", "")),
            seconds=float(info["timelimit"]),
            generators=tuple(generators),
            parameters="".join(macros),
            digests=_read_digests(folder / "hash.json"),
        )
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(f"it is not as Library Checker writes it: {cause}", info_file) from None


def _read_digests(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(read_text(path))) if path.exists() else {}
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", path, error.lineno) from None


def _literal(value: object) -> str:
    return f"(long long){value:d}" if isinstance(value, int) else json.dumps(value)


def _sources_in(folder: Path) -> dict[Path, bytes]:
    paths = (path for path in folder.rglob("*") if path.suffix in _SOURCE_SUFFIXES)
    return {path.relative_to(folder): read_bytes(path) for path in paths if path.is_file()}


def _copied(texts: dict[Path, bytes], cleanup: ExitStack) -> Path:
    """Returns a folder of the cache that holds these files."""

    def copy(folder: Path) -> list[Path]:
        for name, text in texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text)
        return []

    return Builder(cleanup).built(key_of(sorted(texts.items())), copy)
