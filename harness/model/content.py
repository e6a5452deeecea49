"""The bytes of an input or an output, which stay on disk when they are many."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from harness.errors import InputError
from harness.line_endings import clean_chunks, is_clean, raw_chunks


class Content(NamedTuple):
    """The file at `path`, or else `data`."""

    data: bytes = b""
    path: Path | None = None
    is_verbatim: bool = False  # a program's output; in a test, a BOM or CRLF means nothing
    whole_size: int | None = None  # where `data` is only the start of something longer

    def chunks(self) -> Iterator[bytes]:
        with self._open() as file:
            yield from raw_chunks(file) if self.is_verbatim else clean_chunks(file)

    def read(self, most_bytes: int | None = None) -> bytes:
        data = bytearray()
        for chunk in self.chunks():
            data += chunk
            if most_bytes is not None and len(data) >= most_bytes:
                break
        return bytes(data[:most_bytes])

    def text(self, most_bytes: int | None = None) -> str:
        return self.read(most_bytes).decode(errors="replace")

    def size(self) -> int:
        if self.whole_size is not None:
            return self.whole_size
        with self._open() as file:
            return file.seek(0, io.SEEK_END)

    def as_file(self, spare: Path) -> Path:
        """Returns a file with just these bytes, to give to a program that may write to it.

        That is an output's own file, or else `spare`, written now. It is never a stored test.
        """
        if self.path is not None and self.is_verbatim:
            return self.path.absolute()
        spare.unlink(missing_ok=True)  # the last program may have left a link there
        with self._open() as file, spare.open("wb") as copy:
            is_plain = self.is_verbatim or is_clean(file)
            file.seek(0)
            copy.writelines(raw_chunks(file) if is_plain else clean_chunks(file))
        return spare

    def _open(self) -> BinaryIO:
        try:
            return io.BytesIO(self.data) if self.path is None else self.path.open("rb")
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", self.path) from None


def as_plain(value: Any) -> Any:
    """Turns content into a string, for users of the library. Other values are plain already."""
    return value.text() if isinstance(value, Content) else value
