"""Writes tests as pairs of files: one that the user adds, or a folder of generated ones."""

import os
import zlib
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from harness.errors import InputError
from harness.files.locks import locked
from harness.files.text import check_writable, create_file, read_text, write_file
from harness.model.case import Case
from harness.model.content import Content
from harness.sources.folders.layouts import TestFolder

STAMP = ".cpjudge-generated"  # the command, the source of the answers, and each file's checksum


def check_can_save(folder: Path) -> None:
    nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if not nearest.is_dir():
        raise InputError("tests are saved in a folder, and this is a file", nearest)
    check_writable(nearest / "new.in")


def _tokens(path: Path | None) -> list[bytes]:
    return Content(path=path).read().split()


def save_pair(case: Case, folder: Path, prefix: str, answer_suffix: str) -> str:
    """Writes the case under the prefix and the first free number, and says what was done."""
    check_can_save(folder)
    folder.mkdir(parents=True, exist_ok=True)
    input = case.input.read()
    answer = None if case.answer is None else case.answer.read()
    with locked(folder):
        tests = TestFolder(folder)
        for pair in tests.pairs:
            if answer is not None and not pair.answer:
                continue
            if Content(path=pair.input).read(len(input) + 1) == input:
                if answer is not None and _tokens(pair.answer) != answer.split():
                    raise InputError("it has this input already, with another answer", pair.input)
                return f"{pair.input} has this input already."
        taken = {Path(name).stem for name in tests.names}
        stem = next(name for number in count(1) if (name := f"{prefix}{number}") not in taken)
        if answer is not None:  # it goes first, so that an interruption leaves no input without it
            create_file(folder / f"{stem}{answer_suffix}", answer)
        create_file(folder / f"{stem}.in", input)
    return f"Added {folder / stem}.in" + ("." if answer is None else f" and {stem}{answer_suffix}.")


class GeneratedFolder(NamedTuple):
    """Keeps generated tests with a stamp, which tells them from anybody's own."""

    default_path: Path
    root: Path  # where the ids of cases begin
    searched: Sequence[Path]  # the folders that hold the problem's tests
    answer_suffix: str

    def groups(self) -> set[str]:
        stamps = (stamp for folder in self.searched for stamp in folder.rglob(STAMP))
        return {stamp.parent.relative_to(self.root).as_posix() for stamp in stamps}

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
        for case in cases:
            files[case.name.zfill(digits) + self.answer_suffix] = case.answer.read()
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
