"""Watches one case: drains its pipes, measures it, and stops it at a limit.

All limits are enforced from outside, so nothing that a solution does to its own timers or
signals can lift them.
"""

from __future__ import annotations

import os
import select
from time import monotonic

from harness.execution.server import processes
from harness.execution.server.meter import Meter
from harness.execution.server.protocol import FRAME_HEADER, PAUSE, RESUME, take_frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    class Server(Protocol):
        """What a launcher and a supervisor may use of the server that they run in."""

        scratch: str  # the folder where cases run
        side_folder: str  # for files that they need not see
        spool: int
        lifeline: int
        child_exits: int  # readable whenever a child has ended
        private_fds: tuple[int, ...]


# Without /proc, sleep shows only as a lack of CPU time, which takes longer to be sure of.
SAMPLE_SECONDS = 0.01 if processes.HAS_PROC else 0.05
CHUNK = 1 << 16
_GRACE_SECONDS = 0.15  # for a stopped solution to flush its prints and say where it was
LAST_READS = 32  # enough for the fullest pipe; a leftover process may write for ever
_LONGEST_PAUSE = 60  # after which the clock runs again: a solution's own code may be in it


class Child:
    """A process that is running a case, and our ends of its pipes."""

    def __init__(self, pid: int, answer_fd: int | None, prints_fd: int) -> None:
        self.pid = pid
        self.answer_fd = answer_fd
        self.prints_fd = prints_fd
        self.stays = False  # it lives on after its answer, to take the next case
        self.ended = False
        self.cpu_before = 0.0
        self.inherited_peak = 0  # what the system will report as its peak, at the least

    def reap(self, meter: Meter) -> int | None:
        """Collects it if it has just ended, and then returns its exit status."""
        if self.ended:
            return None
        pid, status, usage = os.wait4(self.pid, os.WNOHANG)
        if not pid:
            return None
        self.ended = True
        meter.take_usage(usage, self.inherited_peak)
        return os.waitstatus_to_exitcode(status)

    def close(self, with_all_others: bool = True) -> None:
        """Ends it if it is still there, and by default every other process that we have."""
        processes.send_signal(-self.pid, processes.SIGKILL)
        if not self.ended:
            processes.send_signal(self.pid, processes.SIGKILL)
            os.waitpid(self.pid, 0)
            self.ended = True
        if with_all_others:
            processes.end_all_children()
        os.close(self.prints_fd)
        if self.answer_fd is not None:
            os.close(self.answer_fd)


class Excerpt:
    """The start and the end of a stream of any length."""

    def __init__(self, most_bytes: int) -> None:
        self.size = 0
        self._half = most_bytes // 2
        self._data = b""

    def add(self, chunk: bytes) -> None:
        self.size += len(chunk)
        self._data += chunk
        if len(self._data) > 2 * self._half:
            self._data = self._data[: self._half] + self._data[-self._half :]

    def ends_with(self, text: bytes) -> bool:
        return self._data.endswith(text)

    def kept(self) -> bytes:
        if self.size == len(self._data):
            return self._data
        gap = f"\n[{self.size - len(self._data):,} bytes left out]\n".encode()
        return self._data[: self._half] + gap + self._data[self._half :]


class Supervisor:
    """Supervises one case. Subclasses add to what is waited for, and to what counts as output."""

    def __init__(
        self, child: Child, started: float, settings: dict[str, Any], server: Server
    ) -> None:
        self.child = child
        self.settings = settings
        self.meter = Meter(started, child.cpu_before)
        self.prints = Excerpt(settings["kept_output_bytes"])
        self.events = select.poll()
        self.status = 0
        self._server = server
        self._received = bytearray()
        self._answer: bytes | None = None
        self._stopped_at: float | None = None

    def watch(self) -> dict[str, Any]:
        """Returns the fields of an Execution, with the driver's answer as the payload."""
        child, meter, server = self.child, self.meter, self._server
        for descriptor in (server.lifeline, server.child_exits, child.answer_fd, child.prints_fd):
            if descriptor is not None:
                self.events.register(descriptor, select.POLLIN)
        # Waits for the exit, never for end of file: a leftover process may hold a pipe open.
        while not self.is_done():
            for descriptor, _ in self.events.poll(SAMPLE_SECONDS * 1000):
                if descriptor == server.lifeline:
                    raise SystemExit
                if descriptor == server.child_exits:
                    os.read(descriptor, CHUNK)
                    self.reap()
                else:
                    self.serve(descriptor)
            if (now := monotonic()) - meter.sampled >= SAMPLE_SECONDS:
                self.sample(now)
        wall = monotonic() - meter.started
        if not child.ended:
            meter.take_cpu(processes.cpu_seconds(child.pid))

        self.events.unregister(server.lifeline)
        self.events.unregister(server.child_exits)
        for _ in range(LAST_READS):
            if not (ready := self.events.poll(0)):
                break
            for descriptor, _ in ready:
                self.serve(descriptor)
        return self.facts(wall)

    @property
    def was_stopped(self) -> bool:
        return self._stopped_at is not None

    def stop(self) -> None:
        """Sends SIGTERM, which SIGKILL follows after a moment's grace."""
        self._stopped_at = self.meter.sampled
        processes.send_signal(self.child.pid, processes.SIGTERM)

    def is_done(self) -> bool:
        has_answered = self._answer is not None and not self.was_stopped
        return self.child.ended or (self.child.stays and has_answered)

    def serve(self, descriptor: int) -> None:
        """Reads from a pipe that is ready."""
        chunk = os.read(descriptor, CHUNK)
        if not chunk:
            self.events.unregister(descriptor)
        elif descriptor == self.child.prints_fd:
            self.prints.add(chunk)
        else:
            self._receive(chunk)

    def reap(self) -> None:
        """Collects the child, if it is the one that has ended."""
        if (status := self.child.reap(self.meter)) is not None:
            self.status = status

    def sample(self, now: float) -> None:
        if not self.child.ended:
            self.meter.sample(self.family(), now)
            self.enforce_limits()

    def family(self) -> set[int]:
        """The processes that are charged to the solution."""
        return {self.child.pid, *processes.descendants(os.getpid())}

    def output_bytes(self) -> int:
        """How much counts against the output limit."""
        return max(self.prints.size, len(self._received), len(self._answer or b""))

    def is_flooding(self) -> bool:
        return bool(self.output_bytes() > self.settings["output_bytes"])

    def enforce_limits(self) -> None:
        """Sends SIGTERM at a limit, and SIGKILL soon after or where waiting would do harm."""
        meter, pid = self.meter, self.child.pid
        if meter.paused_at is not None and meter.sampled - meter.paused_at > _LONGEST_PAUSE:
            meter.paused_at = None
        seconds = self._charged_cpu(meter.sampled - meter.started) + meter.asleep
        memory_limit = self.settings["resident_bytes"]
        if meter.memory > 1.1 * memory_limit or self.is_flooding():
            processes.send_signal(pid, processes.SIGKILL)
        elif self._stopped_at is not None:
            if meter.sampled - self._stopped_at > _GRACE_SECONDS:
                processes.send_signal(pid, processes.SIGKILL)
        elif seconds > self.settings["seconds"] or meter.memory > memory_limit:
            self.stop()
        elif (last_words := self.settings.get("last_words")) and self.prints.ends_with(last_words):
            processes.send_signal(pid, processes.SIGKILL)

    def _receive(self, chunk: bytes) -> None:
        self._received += chunk
        while (mark := self._received[: FRAME_HEADER.size]) in (PAUSE, RESUME):
            del self._received[: FRAME_HEADER.size]
            if not self.child.ended:
                now = monotonic()
                self.meter.sample(self.family(), now, is_excused=lambda: True)
                # If it is gone already, the sample has missed it, and its final account must count.
                is_there = processes.peak_resident_bytes(self.child.pid) > 0
                self.meter.paused_at = now if mark == PAUSE and is_there else None
        if self._answer is None:
            self._answer = take_frame(self._received)

    def _charged_cpu(self, wall: float) -> float:
        meter = self.meter
        if self.settings["limits_own_memory"]:  # a JVM compiles and collects on other cores
            return max(min(meter.cpu, wall - meter.paused_seconds - meter.asleep), 0.0)
        return meter.cpu

    def facts(self, wall: float) -> dict[str, Any]:
        memory = self.meter.memory
        if self.settings["limits_own_memory"] and memory <= self.settings["resident_bytes"]:
            memory = 0  # its driver knows the heap, which is what counts
        return {
            "cpu_seconds": self._charged_cpu(wall),
            "asleep_seconds": self.meter.asleep,
            "wall_seconds": wall,
            "memory_bytes": memory,
            "exit_status": self.status,
            "prints": self.prints.kept(),
            "output_bytes": self.output_bytes(),
            "payload": self._answer,
        }
