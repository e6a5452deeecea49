"""Keeps two cpjudge processes from changing the same files at once."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from harness.errors import InputError

_held_folders: ContextVar[frozenset[str]] = ContextVar("held_folders", default=frozenset())


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits until nobody else is changing `path`, and keeps others waiting until the block ends.

    The lock is on a folder: `path` if it is one, else the one that holds it, which must exist.
    So it needs no lock file, outlasts a file's replacement, and ends with the process.
    Blocks may nest; lock a folder before those inside it.
    """
    real_path = os.path.realpath(path)
    folder = real_path if os.path.isdir(real_path) else os.path.dirname(real_path)
    if folder in _held_folders.get():
        yield
        return
    descriptor = _lock(folder, path)
    token = _held_folders.set(_held_folders.get() | {folder})
    try:
        yield
    finally:
        _held_folders.reset(token)
        with suppress(OSError):  # closing alone would leave it locked by a child forked meanwhile
            fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


def _lock(folder: str, path: Path) -> int:
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", path) from None
    with suppress(OSError):  # some network file systems have no locks, and must still be usable
        fcntl.flock(descriptor, fcntl.LOCK_EX)
    return descriptor
