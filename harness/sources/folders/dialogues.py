"""Finds the samples of an interactive task that an earlier `listen` stored as tests.

Such a sample is one side of a dialogue, and no input for an interactor. The task's receipt has
the digest of each sample as it was written, so one that the user has edited is a test.
"""

import json
from hashlib import sha256
from pathlib import Path

from harness.errors import InputError
from harness.files.text import read_bytes

RECEIPT_FILE = ".cpjudge-task"


def sample_digest(place: int, input: str, output: str) -> str:
    return sha256(json.dumps([place, input, output]).encode()).hexdigest()


def stored_dialogues(folder: Path) -> set[Path]:
    """Returns the inputs in an interactive task's folder that are still the site's samples."""
    try:
        names = dict(json.loads(read_bytes(folder / RECEIPT_FILE))["samples"])
    except (InputError, KeyError, TypeError, ValueError):
        return set()
    inputs = {digest: folder / f"test/{name}.in" for digest, name in names.items()}
    return {path for digest, path in inputs.items() if _is_sample(path, digest, len(names))}


def _is_sample(input: Path, digest: str, sample_count: int) -> bool:
    try:
        sides = [read_bytes(path).decode() for path in (input, input.with_suffix(".out"))]
    except (InputError, UnicodeDecodeError):
        return False
    return any(sample_digest(place, *sides) == digest for place in range(sample_count))
