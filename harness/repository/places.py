"""Paths as git spells them. They are strings, since thousands of Paths are slow."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

_real_folder = lru_cache(maxsize=1024)(os.path.realpath)


def real_place(path: Path | str) -> str:
    """Makes a path absolute, and follows the links in it but for one that is the file itself."""
    folder, name = os.path.split(os.path.abspath(path))
    return os.path.join(_real_folder(folder), name)


def with_parents(path: str) -> Iterator[str]:
    yield path
    while path != (parent := os.path.dirname(path)):
        yield (path := parent)
