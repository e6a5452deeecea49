"""Reads a Library Checker problem's folder, which is never written to."""

import json
import tomllib
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from harness.errors import InputError
from harness.files.text import read_bytes, read_text
from harness.languages.builder import Builder
from harness.languages.cache import key_of

_SOURCE_SUFFIXES = (".cpp", ".cc", ".h", ".hpp", ".inc", ".py", ".txt")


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
        sources = {path.relative_to(self.folder): path for path in _sources_in(self.folder)}
        for header in _sources_in(self.folder.resolve().parents[1] / "common"):
            for place in {Path(), *(name.parent for name in sources)}:
                sources.setdefault(place / header.name, header)
        texts = {name: read_bytes(path) for name, path in sorted(sources.items())}
        texts[Path("params.h")] = self.parameters.encode()

        def copy(folder: Path) -> list[Path]:
            for name, text in texts.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(text)
            return []

        return Builder(cleanup).built(key_of(texts), copy)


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


def _sources_in(folder: Path) -> list[Path]:
    return [
        path for path in folder.rglob("*") if path.suffix in _SOURCE_SUFFIXES and path.is_file()
    ]
