"""Keeps builds between runs, in the user's cache folder.

An entry is a folder, which appears in one rename and never changes after. Its manifest has a
checksum of each file in it and of each file that it was built from, and lists the files that the
build looked for in vain. So a damaged or outdated entry is simply a miss.

A run holds a shared lock on the entries that it uses, and only unlocked ones are evicted.
Where the cache cannot be written, nothing is kept.
"""

import fcntl
import hashlib
import json
import os
import shutil
import time
import zlib
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from harness.model.formatting import MB

MAX_BYTES = 2048 * MB
MAX_ENTRIES = 4000

_VERSIONS = 4  # of one key, built from different headers
_MANIFEST = "manifest.json"
_LARGEST_CHECKED = 8 * MB  # reading all of a precompiled header would cost what it saves
_SLACK = 16  # the cache may outgrow its limits by one part in this many
_SETTLED_SECONDS = 3  # some file systems keep times so coarsely that a second save may not show


class Inputs(NamedTuple):
    """What a build rests on, beyond what its key covers. A folder stands for its list of names."""

    read: Sequence[Path] = ()
    looked_for: Collection[str] = ()  # whether they are there or not
    is_whole: bool = True  # false if there may be more, and so the build cannot be kept

    def present_and_absent(self) -> tuple[list[str], list[str]]:
        """Lists the paths that are there or were read, and the places where nothing is."""
        is_folder = cache(os.path.isdir)
        present, absent = set(map(str, self.read)), set()
        for path in set(self.looked_for) - present:
            if not is_folder(folder := os.path.dirname(path)):
                absent.add(folder)  # one look then serves for all that would be in it
            else:
                (present if os.path.exists(path) else absent).add(path)
        # A program named `bits` may lie where a folder of that name was sought.
        return sorted(present), [f"{each}/" if os.path.isfile(each) else each for each in absent]


def key_of(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


class Cache:
    def __init__(self, cleanup: ExitStack, name: str = "builds", max_bytes: int = 0) -> None:
        """Entries stay locked until `cleanup` closes. Each name has a limit of its own."""
        self.folder = _home().absolute() / name
        self._max_bytes = max_bytes or MAX_BYTES
        self._cleanup = cleanup

    def find(self, key: str) -> Path | None:
        for entry in self._places_of(key):
            with suppress(OSError, ValueError, KeyError, TypeError), ExitStack() as lock:
                _lock(entry, fcntl.LOCK_SH, lock)
                manifest = json.loads((entry / _MANIFEST).read_bytes())
                if (
                    manifest["files"] == _contents(entry)
                    and not any(os.access(path, os.F_OK) for path in manifest["absent"])
                    and all(_is_unchanged(*record) for record in manifest["inputs"])
                ):
                    self._cleanup.push(lock.pop_all())
                    with suppress(OSError):
                        os.utime(entry)  # the least recently used go first
                    return entry
        return None

    def store(self, key: str, built: Path, inputs: Inputs | None = None) -> Path | None:
        """Copies the folder in."""
        with suppress(OSError), ExitStack() as cleanup:
            draft = self.new_draft(cleanup)
            shutil.copytree(built, draft, dirs_exist_ok=True)
            return self.publish(key, draft, inputs or Inputs())
        return None

    def new_draft(self, cleanup: ExitStack) -> Path:
        """An empty folder to fill and publish. If it is not published, `cleanup` removes it."""
        draft = self.folder / f"draft-{os.urandom(8).hex()}"
        self.folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as turn:
            _lock(self.folder, fcntl.LOCK_EX, turn, waits=True)
            for other in self.folder.glob("draft-*"):
                _evict(other)  # one that is not locked was left by a run that was killed
            draft.mkdir()
            cleanup.callback(shutil.rmtree, draft, ignore_errors=True)
            _lock(draft, fcntl.LOCK_SH, self._cleanup)
        return draft

    def publish(self, key: str, draft: Path, inputs: Inputs) -> Path:
        present, absent = inputs.present_and_absent()
        records = [_record_of(path) for path in present]
        manifest = {"files": _contents(draft), "inputs": records, "absent": absent}
        (draft / _MANIFEST).write_text(json.dumps(manifest))
        with ExitStack() as turn:
            _lock(self.folder, fcntl.LOCK_EX, turn, waits=True)
            if found := self.find(key):  # another run has just built it
                return found
            entry = min(self._places_of(key), key=_last_use)
            _evict(entry)
            draft.rename(entry)
            self._trim_now_and_then(_size_of(entry))
        return entry

    def _places_of(self, key: str) -> list[Path]:
        return [self.folder / f"{key}-{version}" for version in range(_VERSIONS)]

    def _trim_now_and_then(self, new_bytes: int) -> None:
        """Trimming looks at every entry, so it waits until enough has been added."""
        ledger = self.folder.with_name(f"{self.folder.name}-added")
        with ledger.open("a") as file:
            print(new_bytes, file=file)
        sizes = [int(word) for word in ledger.read_bytes().split() if word.isdigit()]
        if sum(sizes) > self._max_bytes // _SLACK or len(sizes) > MAX_ENTRIES // _SLACK:
            ledger.unlink()
            self._trim()

    def _trim(self) -> None:
        total = 0
        for rank, entry in enumerate(sorted(self.folder.iterdir(), key=_last_use, reverse=True)):
            total += _size_of(entry)
            if total > self._max_bytes or rank >= MAX_ENTRIES or entry.name.startswith("draft-"):
                _evict(entry)


def _home() -> Path:
    if named := os.environ.get("CPJUDGE_CACHE"):
        return Path(named)
    import platformdirs

    return platformdirs.user_cache_path("cpjudge")


def _lock(folder: Path, kind: int, cleanup: ExitStack, waits: bool = False) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    cleanup.callback(os.close, descriptor)
    fcntl.flock(descriptor, kind if waits else kind | fcntl.LOCK_NB)


def _evict(entry: Path) -> None:
    """Removes an entry, unless it is in use."""
    with suppress(OSError), ExitStack() as cleanup:
        _lock(entry, fcntl.LOCK_EX, cleanup)
        shutil.rmtree(entry)


def _last_use(entry: Path) -> float:
    try:
        return entry.stat().st_mtime
    except OSError:
        return 0.0


def _size_of(entry: Path) -> int:
    try:
        return sum(path.stat().st_size for path in entry.rglob("*"))
    except OSError:  # a draft, which is changing
        return 0


def _contents(entry: Path) -> dict[str, str]:
    """Describes each file of an entry well enough to notice damage."""
    contents = {}
    for path in entry.rglob("*"):
        if path.is_file() and path.name != _MANIFEST:
            status = path.stat()
            crc = zlib.crc32(path.read_bytes()) if status.st_size <= _LARGEST_CHECKED else None
            is_executable = bool(status.st_mode & 0o100)
            contents[str(path.relative_to(entry))] = f"{status.st_size} {crc} {is_executable}"
    return contents


def _record_of(path: str) -> tuple[str, list[int] | None, str]:
    is_settled = time.time() - os.stat(path).st_ctime > _SETTLED_SECONDS
    return path, _stamp(path) if is_settled else None, _checksum(path)


def _is_unchanged(path: str, stamp: list[int] | None, checksum: str) -> bool:
    """The stamp spares reading the hundreds of system headers that a program includes."""
    return _stamp(path) == stamp or _checksum(path) == checksum


def _stamp(path: str) -> list[int]:
    status = os.stat(path)
    return [status.st_ino, status.st_size, status.st_ctime_ns]


def _checksum(path: str) -> str:
    if os.path.isdir(path):
        return key_of(sorted(os.listdir(path)))
    with open(path, "rb") as file:
        return hashlib.sha256(file.read()).hexdigest()
