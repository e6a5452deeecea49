"""Carries one side of a conversation."""

from __future__ import annotations

import os

from harness.execution.server.supervisor import CHUNK


class Channel:
    """A pipe from the speaker to us, and another from us to the listener.

    We keep the listener's end open as well, so that no write can raise SIGPIPE. The speaker's
    end is the launcher's to close, once the speaker has it.
    """

    def __init__(self) -> None:
        self.source, self.speaker_end = os.pipe()
        self.listener_end, self.sink = os.pipe()
        os.set_blocking(self.source, False)
        os.set_blocking(self.sink, False)
        self.unsent = b""
        self.size = self.lines = 0  # of all that the speaker has said
        self.is_closed = False  # by the speaker, which the listener need not know yet
        self.is_ending = False  # the listener is told of the end once it has heard all
        self.has_ended = False

    def receive(self) -> bytes:
        """Reads what the speaker has said, if anything."""
        try:
            chunk = os.read(self.source, CHUNK)
        except BlockingIOError:
            return b""
        self.is_closed = not chunk
        self.size += len(chunk)
        self.lines += chunk.count(b"\n")
        return chunk

    def send(self, data: bytes) -> bytes:
        """Writes what the listener's pipe has room for, and returns the rest."""
        if not data or self.has_ended:
            return b""
        try:
            return data[os.write(self.sink, data) :]
        except BlockingIOError:
            return data

    def end(self) -> None:
        """Lets the listener see the end of its input."""
        if not self.has_ended:
            self.has_ended = True
            os.close(self.sink)

    def close(self) -> None:
        self.end()
        os.close(self.source)
        os.close(self.listener_end)
