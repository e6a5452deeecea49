"""Parts of a report, which wait on disk once they are too many for memory."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile

from harness.model.formatting import MB


class Spool:
    def __init__(self, cleanup: ExitStack) -> None:
        self._file = cleanup.enter_context(SpooledTemporaryFile(4 * MB))  # noqa: SIM115
        self._places: dict[int, tuple[int, int]] = {}

    def add(self, position: int, text: str) -> None:
        offset = self._file.seek(0, os.SEEK_END)
        self._places[position] = offset, self._file.write(text.encode())

    def __iter__(self) -> Iterator[str]:
        """Yields the texts in order of position."""
        for _, (offset, size) in sorted(self._places.items()):
            self._file.seek(offset)
            yield self._file.read(size).decode()
