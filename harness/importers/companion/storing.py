"""Writes a task as a folder that is ready to judge, and never over anything of the user's.

A hidden receipt says which task a folder holds, and what was written for it. When the task
comes again, that tells the user's edits from the site's changes.
"""

import json
import os
import sys
import unicodedata
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path

from harness.errors import InputError
from harness.files.locks import locked
from harness.files.problem_keys import PROBLEM_FILE
from harness.files.text import create_file, make_folders, new_folder, read_bytes, write_file
from harness.files.yaml_writer import format_label, format_value
from harness.importers.companion.tasks import Task
from harness.sources.folders.dialogues import RECEIPT_FILE, sample_digest

_LONGEST_NAME = 60  # in characters, which take up to 4 of a file name's 255 bytes each


@dataclass(frozen=True)
class Template:
    """The solution that a task's folder starts with."""

    name: str
    source: bytes


@dataclass(frozen=True)
class StoredTask:
    task: Task
    solution: Path
    is_new: bool
    added_samples: int


@dataclass
class _Receipt:
    identity: list[str]
    settings: str = ""  # the digest of problem.yaml as it was written
    samples: dict[str, str] = field(default_factory=dict)  # each one's name, by its digest


def store_task(task: Task, into: Path, template: Template) -> StoredTask:
    make_folders(into)
    with locked(into):
        folder, receipt = _find_folder(task, into)
        is_new = not folder.exists()
        if is_new:
            with new_folder(folder) as draft:
                added = _fill(draft, task, template, receipt)
        else:
            added = _fill(folder, task, template, receipt)
    return StoredTask(task, folder / template.name, is_new, added)


def _find_folder(task: Task, into: Path) -> tuple[Path, _Receipt]:
    """Returns the folder that holds this task, or else the first free one of its name."""
    identity = [task.group, task.name, task.url]
    name = _folder_name(task.name)
    folder, numbers = into / name, count(2)
    while os.path.lexists(folder):
        receipt = _read_receipt(folder)
        if receipt and receipt.identity == identity:
            return folder, receipt
        folder = into / f"{name}-{next(numbers)}"
    return folder, _Receipt(identity)


def _folder_name(title: str) -> str:
    """Joins the title's words with dashes. A letter keeps its accents and vowel marks."""
    encoding = sys.getfilesystemencoding()
    title = unicodedata.normalize("NFC", title).encode(encoding, "replace").decode(encoding)
    words = "".join(each if _is_part_of_word(each) else " " for each in title).split()
    return "-".join(words)[:_LONGEST_NAME].strip("-") or "task"


def _is_part_of_word(character: str) -> bool:
    return character.isalnum() or character == "_" or unicodedata.category(character)[0] == "M"


def _read_receipt(folder: Path) -> _Receipt | None:
    try:
        return _Receipt(**json.loads(read_bytes(folder / RECEIPT_FILE)))
    except (InputError, TypeError, ValueError):
        return None


def _fill(folder: Path, task: Task, template: Template, receipt: _Receipt) -> int:
    """Writes what the folder lacks, and returns the number of samples among that."""
    settings = folder / PROBLEM_FILE
    if not settings.exists() or _digest(read_bytes(settings)) == receipt.settings:
        data = _settings_text(task).encode()
        write_file(settings, data)
        receipt.settings = _digest(data)
    make_folders(folder / "test")
    if task.is_interactive:
        added = _add_dialogues(task, folder, receipt)
    else:
        added = _add_samples(task, folder / "test", receipt)
    create_file(folder / template.name, template.source)
    write_file(folder / RECEIPT_FILE, json.dumps(asdict(receipt)).encode())
    return added


def _settings_text(task: Task) -> str:
    lines = ["interface: stdio", f"name: {format_label(task.name)}"]
    if task.url:
        lines.append(f"url: {format_value(task.url)}")
    if task.limits:
        limits = ", ".join(f"{key}: {limit}" for key, limit in task.limits.items())
        lines.append(f"limits: {{{limits}}}")
    if task.files:
        lines.append(f"files: {format_value(task.files)}")
    if task.is_interactive:
        lines.append("interactive: true")
    return "\n".join(lines) + "\n"


def _add_samples(task: Task, tests: Path, receipt: _Receipt) -> int:
    present = {path.stem for path in tests.iterdir()}
    names = (f"sample-{number}" for number in count(1))
    free_names = (name for name in names if name not in present)
    added = 0
    for place, sample in enumerate(task.samples):
        digest = sample_digest(place, sample.input, sample.output)
        if receipt.samples.get(digest) not in present:
            name = receipt.samples[digest] = next(free_names)
            create_file(tests / f"{name}.out", sample.output.encode())
            create_file(tests / f"{name}.in", sample.input.encode())
            added += 1
    return added


def _add_dialogues(task: Task, folder: Path, receipt: _Receipt) -> int:
    """Keeps an interactive task's samples to read. They are no input for an interactor."""
    present = {path.name for path in folder.iterdir()}
    names = (f"dialogue-{number}.txt" for number in count(1))
    free_names = (name for name in names if name not in present)
    added = 0
    for sample in task.samples:
        said = f"The interactor says:\n{sample.input.rstrip()}\n"
        data = f"{said}\nThe solution says:\n{sample.output.rstrip()}\n".encode()
        if receipt.samples.get(digest := _digest(data)) not in present:
            name = receipt.samples[digest] = next(free_names)
            create_file(folder / name, data)
            added += 1
    return added


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
