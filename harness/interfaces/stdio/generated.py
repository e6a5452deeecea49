"""Keeps generated tests as pairs of files in a folder, with a stamp that tells them from others."""

import os
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError
from harness.files.text import read_text, write_file
from harness.interfaces.stdio.icpc.package import is_package
from harness.interfaces.stdio.layouts import TEST_FOLDERS
from harness.interfaces.stdio.saving import check_can_save
from harness.model.problem import Case

STAMP = ".cpjudge-generated"  # the command, the source of the answers, and each file's checksum


@dataclass(frozen=True)
class GeneratedFolder:
    folder: Path  # of the problem

    @property
    def default_path(self) -> Path:
        return self.folder / ("data/secret/generated" if is_package(self.folder) else "generated")

    def groups(self) -> set[str]:
        root = self.folder / "data" if is_package(self.folder) else self.folder
        folders = [root] if is_package(self.folder) else [root / name for name in TEST_FOLDERS]
        stamps = (stamp for folder in folders for stamp in folder.rglob(STAMP))
        return {stamp.parent.relative_to(root).as_posix() for stamp in stamps}

    def command_behind(self, path: Path) -> str | None:
        check_can_save(path)
        names = _visible_names(path)
        if not names:
            return None
        stamp = read_text(path / STAMP).splitlines() if (path / STAMP).is_file() else []
        for name in names:
            is_file = (path / name).is_file()
            if not is_file or _entry(name, (path / name).read_bytes()) not in stamp[2:]:
                cause = "it is not as generate wrote it; remove it, or use another --out"
                raise InputError(cause, path / name)
        return stamp[0]

    def text(self, cases: Sequence[Case], command: str, source: str) -> bytes:
        raise InputError("a program's tests are pairs of files; give --out a folder")

    def write(self, path: Path, cases: Sequence[Case], command: str, source: str) -> None:
        digits, files = len(str(len(cases) - 1)), {}
        answer_suffix = ".ans" if is_package(self.folder) else ".out"
        for case in cases:
            files[case.name.zfill(digits) + answer_suffix] = case.answer.read()
            files[f"{case.name.zfill(digits)}.in"] = case.input.read()
        path.mkdir(parents=True, exist_ok=True)
        # In this order, an interruption leaves only files that the stamp vouches for.
        for name in _visible_names(path):
            (path / name).unlink()
        lines = [command, f"Written by that command, with the answers of {source}."]
        lines += (_entry(name, data) for name, data in files.items())
        write_file(path / STAMP, "".join(line + "\n" for line in lines).encode(errors="replace"))
        for name, data in files.items():
            write_file(path / name, data)


def _visible_names(folder: Path) -> list[str]:
    names = os.listdir(folder) if folder.is_dir() else []
    return sorted(name for name in names if not name.startswith("."))


def _entry(name: str, data: bytes) -> str:
    return f"{zlib.crc32(data):08x} {name}"
