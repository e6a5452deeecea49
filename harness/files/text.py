"""Reads text as editors save it, and writes files so that none is ever half written."""

import codecs
import io
import json
import os
import signal
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from harness.errors import InputError
from harness.files.locks import locked
from harness.model.formatting import MB

MAX_FILE_BYTES = 32 * MB

# As decode's `errors`, this tells bytes that are not text from a U+FFFD that the file really has.
MARK_UNDECODABLE = "cpjudge-mark"
UNDECODABLE = "\U0010fffd"
codecs.register_error(MARK_UNDECODABLE, lambda error: (UNDECODABLE, error.end))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", path) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"the file is over the limit of {MAX_FILE_BYTES // MB} MB", path)
    return data


def decode(data: bytes, errors: str = "replace") -> str:
    """Reads UTF-8, UTF-16 or UTF-32 as text with plain newlines and no byte-order mark."""
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors).read()
    return text.lstrip("\ufeff")  # some tools put a second mark before the first


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def check_writable(path: Path) -> None:
    """Fails now if write_file would fail later, and leaves the file as it is."""
    if path.is_dir():
        raise InputError("cannot write it: it is a folder", path)
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError("cannot write it: Permission denied", path)
    if not _is_stream(path):
        draft = _draft_of(path)
        try:
            with _stops_postponed():
                draft.touch()
                draft.unlink()
        except OSError as error:
            raise InputError(f"cannot write it: {error.strerror}", path) from None


def write_file(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Replaces the file in one step, keeping its permissions and any link to it."""
    chunks = [data] if isinstance(data, bytes) else data
    draft = _draft_of(path)
    try:
        if _is_stream(path):
            _write_chunks(path, chunks)
            return
        with _stops_postponed():
            try:
                _write_chunks(draft, chunks)
                if path.exists():
                    draft.chmod(stat.S_IMODE(path.stat().st_mode))
                draft.replace(os.path.realpath(path))
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", path) from None


def create_file(path: Path, data: bytes) -> bool:
    """Writes a whole new file, or none. Returns False, changing nothing, if the name is taken."""
    with locked(path.parent):
        if os.path.lexists(path):
            return False
        write_file(path, data)
        return True


def make_folders(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot create it: {error.strerror}", path) from None


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yields a draft to fill, which becomes `path` in one step if the block ends without error."""
    from tempfile import TemporaryDirectory  # slow to import, and judging does not need it

    make_folders(path.parent)
    try:
        with _stops_postponed(), TemporaryDirectory(prefix=".cpjudge-", dir=path.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            yield draft
            draft.rename(path)
    except OSError as error:
        raise InputError(f"cannot create it: {error.strerror or error}", path) from None


@contextmanager
def _stops_postponed() -> Iterator[None]:
    """Lets Ctrl-C, SIGTERM and SIGHUP take effect only after the block, so no draft is left."""
    received: list[int] = []
    handlers = {}
    with suppress(ValueError):  # only the main thread may set a handler
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            handlers[number] = signal.signal(number, lambda number, _: received.append(number))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for each in received:
            signal.raise_signal(each)


def _write_chunks(path: Path, chunks: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(chunks)


def _is_stream(path: Path) -> bool:
    """Devices and pipes are written to, never replaced."""
    return path.exists() and (not path.is_file() or str(path).startswith(("/dev/std", "/dev/fd/")))


def _draft_of(path: Path) -> Path:
    return Path(os.path.realpath(path)).with_name(f".cpjudge-{os.urandom(6).hex()}.draft")


def display_path(path: Path) -> Path:
    """Returns the path from the working folder, if it lies below that."""
    absolute = Path(os.path.abspath(path))
    return absolute.relative_to(Path.cwd()) if absolute.is_relative_to(Path.cwd()) else absolute
