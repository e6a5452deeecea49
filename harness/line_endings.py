"""Reads a test's file as UTF-8 with plain newlines, however it was saved.

Servers import this too, so it keeps to Python 3.9 and imports little.
"""

from __future__ import annotations

import codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

CHUNK_BYTES = 1 << 16
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


def raw_chunks(file: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: file.read(CHUNK_BYTES), b"")


def is_clean(file: BinaryIO) -> bool:
    """Reads the file through, to see that it has no byte-order mark and no carriage return."""
    first = file.read(CHUNK_BYTES)
    if first.startswith(_MARKS) or b"\r" in first:
        return False
    return not any(b"\r" in chunk for chunk in raw_chunks(file))


def clean_chunks(file: BinaryIO) -> Iterator[bytes]:
    """Yields the file's bytes without a byte-order mark, and with LF for CRLF or CR."""
    start = file.read(4)
    file.seek(0)
    chunks = raw_chunks(file)
    if start.startswith(_MARKS):
        from json import detect_encoding

        texts = codecs.iterdecode(chunks, detect_encoding(start), "replace")
        chunks = (text.encode() for text in texts)
    held = b""  # a CR at a chunk's end, whose LF may be in the next
    for chunk in chunks:
        data = held + chunk
        held = b"\r" if data.endswith(b"\r") else b""
        if data := data[: len(data) - len(held)].replace(b"\r\n", b"\n").replace(b"\r", b"\n"):
            yield data
    if held:
        yield b"\n"
