"""Ways to start a case. An interface picks one of these, or brings its own."""

from __future__ import annotations

import marshal
import os
import sys
from time import monotonic

from harness.execution.server import folders, processes
from harness.execution.server.protocol import send_frame
from harness.execution.server.supervisor import Child, Supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from harness.execution.server.supervisor import Server

_IGNORED_BY_PYTHON = (13, 25)  # SIGPIPE and SIGXFSZ, which other programs expect to be fatal
_BOOT_SECONDS = 60


class Launcher:
    """Runs each case in a process of its own."""

    def __init__(self, settings: dict[str, Any], server: Server) -> None:
        self.settings = settings
        self.server = server
        variables = {**settings["environment"], "TMPDIR": server.scratch}
        self.environment = {
            os.fsencode(name): os.fsencode(text) for name, text in variables.items()
        }

    def run(self, offset: int, length: int) -> dict[str, Any]:
        """Runs the request at this place in the spool, and returns the facts about it."""
        started = monotonic()
        child = self.open_child(offset, length)
        try:
            return Supervisor(child, started, self.settings, self.server).watch()
        finally:
            child.close()

    def read_request(self, offset: int, length: int) -> bytes:
        return os.pread(self.server.spool, length, offset)

    def open_child(self, offset: int, length: int) -> Child:
        answer, answer_end = os.pipe()
        prints, prints_end = os.pipe()
        pid = self.start(offset, length, answer_end, prints_end)
        os.close(answer_end)
        os.close(prints_end)
        return Child(pid, answer, prints)

    def start(self, offset: int, length: int, answer_fd: int, prints_fd: int) -> int:
        """Starts a process that leads its own group, and returns its id."""
        raise NotImplementedError

    def spawn(self, command: list[str], streams: dict[int, int]) -> int:
        return spawn(command, self.environment, streams)

    def tidy_up(self) -> None:
        """Removes the files that a case has left, so that the next cannot see them."""
        if not folders.is_empty(self.server.scratch):
            self.close()  # a resident process would be left in the deleted folder
            folders.renew_folder(self.server.scratch)

    def close(self) -> None:
        """Ends whatever is kept between cases."""


def spawn(command: list[str], environment: dict[Any, Any], streams: dict[int, int]) -> int:
    """Starts a command. `streams` says which of our descriptors become its 0, 1 and 2."""
    return os.posix_spawn(
        command[0],
        command,
        environment,
        file_actions=[(os.POSIX_SPAWN_DUP2, ours, its) for its, ours in streams.items()],
        setpgroup=0,
        setsigdef=_IGNORED_BY_PYTHON,
    )


def inherited_peak() -> int:
    """The least peak that a spawned process can have: on Linux it takes over the server's."""
    return processes.peak_resident_bytes(os.getpid()) + (1 << 20) if sys.platform == "linux" else 0


class Executable(Launcher):
    """Runs `command` for each case, with CPJUDGE_CASE="ANSWER_FD SPOOL_FD OFFSET LENGTH STACK"."""

    def open_child(self, offset: int, length: int) -> Child:
        child = super().open_child(offset, length)
        child.inherited_peak = inherited_peak()
        return child

    def start(self, offset: int, length: int, answer_fd: int, prints_fd: int) -> int:
        os.set_inheritable(answer_fd, True)
        numbers = answer_fd, self.server.spool, offset, length, self.settings["stack_bytes"]
        self.environment[b"CPJUDGE_CASE"] = b"%d %d %d %d %d" % numbers
        return self.spawn(self.settings["command"], {1: prints_fd, 2: prints_fd})


class Tool(Launcher):
    """Runs tools such as compilers. A request is (command, working folder, standard input)."""

    def start(self, offset: int, length: int, answer_fd: int, prints_fd: int) -> int:
        command, folder, input_path = marshal.loads(self.read_request(offset, length))
        os.chdir(folder)
        with open(input_path, "rb") as input:
            return self.spawn(command, {0: input.fileno(), 1: prints_fd, 2: prints_fd})

    def tidy_up(self) -> None:
        """Keeps the files: one tool's output is the next one's input."""


class Resident(Launcher):
    """Keeps `command ANSWER_FD REQUEST_FD` running, for a runtime that is slow to start.

    The program sends an empty frame once it is ready, and then answers each request with one
    frame. An answer's first byte says whether the program is fit to take another case.
    """

    _child: Child | None = None

    def run(self, offset: int, length: int) -> dict[str, Any]:
        child = self._child = self._child or self._boot()
        send_frame(self._requests, self.read_request(offset, length))
        child.cpu_before = processes.cpu_seconds(child.pid)  # it decodes while we write
        facts = Supervisor(child, monotonic(), self.settings, self.server).watch()
        answer = facts["payload"] or b"\0"
        is_fit = answer[0] and not child.ended
        if not is_fit or len(processes.descendants(os.getpid())) > 1:
            self.close()
        return {**facts, "payload": answer[1:]}

    def start(self, offset: int, length: int, answer_fd: int, prints_fd: int) -> int:
        requests, self._requests = os.pipe()
        os.set_inheritable(answer_fd, True)
        os.set_inheritable(requests, True)
        command = [*self.settings["command"], str(answer_fd), str(requests)]
        pid = self.spawn(command, {1: prints_fd, 2: prints_fd})
        os.close(requests)
        return pid

    def close(self) -> None:
        if self._child:
            self._child.close()
            os.close(self._requests)
            self._child = None

    def _boot(self) -> Child:
        child = self.open_child(0, 0)
        child.stays = True
        settings = {**self.settings, "seconds": _BOOT_SECONDS}
        facts = Supervisor(child, monotonic(), settings, self.server).watch()
        if facts["payload"] is None:
            child.close()
            text = facts["prints"].decode(errors="replace")
            raise SystemExit(f"{self.settings['command'][0]} did not start: {text}")
        return child
