"""The bytes of an input or an output, which stay on disk when they are many."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO


@dataclass(frozen=True, slots=True)
class Content:
    """The file at `path`, or else `data`."""

    data: bytes = b""
    path: Path | None = None

    def open(self) -> BinaryIO:
        return io.BytesIO(self.data) if self.path is None else self.path.open("rb")

    def read(self, most_bytes: int = -1) -> bytes:
        with self.open() as file:
            return file.read(most_bytes)

    def text(self, most_bytes: int = -1) -> str:
        return self.read(most_bytes).decode("utf-8-sig", "replace").replace("\r\n", "\n")

    def size(self) -> int:
        return len(self.data) if self.path is None else self.path.stat().st_size


def as_plain(value: Any) -> Any:
    """Turns content into a string, for users of the library. Other values are plain already."""
    return value.text() if isinstance(value, Content) else value
