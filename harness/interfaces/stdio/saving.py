"""Adds a test to a folder, as a pair of files."""

from itertools import count
from pathlib import Path

from harness.errors import InputError
from harness.files.locks import locked
from harness.files.text import check_writable, create_file
from harness.interfaces.stdio.layouts import TestFolder
from harness.model.content import Content
from harness.model.problem import Case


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
