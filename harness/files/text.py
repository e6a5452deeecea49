"""Reads text as editors save it, and writes files so that none is ever half written."""

import codecs
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.errors import InputError
from harness.files.locks import locked
from harness.model.problem import MB

MAX_FILE_BYTES = 32 * MB

_BYTE_ORDER_MARKS = (  # UTF-32 first, because its mark begins with that of UTF-16
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", path) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"the file is over the limit of {MAX_FILE_BYTES // MB} MB", path)
    return data


def encoding_of(data: bytes) -> str:
    """UTF-16 or UTF-32 where the bytes show it, else UTF-8."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    if len(data) >= 2 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def decode(data: bytes) -> str:
    """Text with plain newlines. Bytes of a legacy encoding become lone surrogates."""
    encoding = encoding_of(data)
    text = data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def as_windows_1252(text: str) -> str:
    """Reads the legacy bytes that `decode` left in the text by their most likely encoding."""
    return re.sub(
        "[\udc80-\udcff]",
        lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "replace"),
        text,
    )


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


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yields a draft to fill, which becomes `path` in one step if the block ends without error."""
    from tempfile import TemporaryDirectory  # slow to import, and judging does not need it

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".cpjudge-", dir=path.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            yield draft
            draft.rename(path)
    except OSError as error:
        raise InputError(f"cannot create it: {error.strerror or error}", path) from None


def _write_chunks(path: Path, chunks: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(chunks)


def _is_stream(path: Path) -> bool:
    """Devices and pipes are written to, never replaced."""
    return path.exists() and (not path.is_file() or str(path).startswith(("/dev/std", "/dev/fd/")))


def _draft_of(path: Path) -> Path:
    return Path(os.path.realpath(path)).with_name(f".cpjudge-{os.urandom(6).hex()}.draft")


def display_path(path: Path) -> Path:
    """The path from the working folder, if it lies below that."""
    absolute = Path(os.path.abspath(path))
    return absolute.relative_to(Path.cwd()) if absolute.is_relative_to(Path.cwd()) else absolute
