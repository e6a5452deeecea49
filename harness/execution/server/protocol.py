"""How the judge, its servers and their drivers talk.

The judge appends each request to the *spool*, a nameless file, and writes a *ticket* that
points to it into one pipe that all servers read. Whichever server is free takes the next
ticket, so the work balances itself and goes on while the judge is busy. The spool begins with
the settings of the program that the tickets are for.

Drivers answer, and servers report, in *frames*: a length and then that many bytes.

Before its answer, a driver may send the lengths PAUSE and RESUME alone, around work that is
the judge's and not the solution's, such as decoding a large input or encoding a large answer.
"""

from __future__ import annotations

import os
from struct import Struct

TICKET = Struct("<iiqq")  # program's number, index, offset, length; pipes keep it whole
FRAME_HEADER = Struct("<q")
PAUSE, RESUME = FRAME_HEADER.pack(-1), FRAME_HEADER.pack(-2)
MARSHAL_VERSION = 2  # the newest that shares no objects, and that PyPy reads too


def framed(payload: bytes) -> bytes:
    return FRAME_HEADER.pack(len(payload)) + payload


def send_frame(descriptor: int, payload: bytes) -> None:
    data = memoryview(framed(payload))
    while data:
        data = data[os.write(descriptor, data) :]


def first_frame(descriptor: int) -> bytes:
    """Reads the frame at the start of a file."""
    (length,) = FRAME_HEADER.unpack(os.pread(descriptor, FRAME_HEADER.size, 0))
    return os.pread(descriptor, length, FRAME_HEADER.size)


def take_frame(buffer: bytearray) -> bytes | None:
    """Removes the first frame from the buffer, if all of it has arrived."""
    if len(buffer) < FRAME_HEADER.size:
        return None
    end = FRAME_HEADER.size + FRAME_HEADER.unpack_from(buffer)[0]
    if not FRAME_HEADER.size <= end <= len(buffer):
        return None
    payload = bytes(buffer[FRAME_HEADER.size : end])
    del buffer[:end]
    return payload
