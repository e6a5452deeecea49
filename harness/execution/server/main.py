"""The server's life: take a ticket, run that case, report, until the judge is gone."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # signal itself imports much more
import marshal
import os
import resource
import select
import sys

from harness.execution.server import processes
from harness.execution.server.folders import SIDE_FOLDER_SUFFIX, remove_folder
from harness.execution.server.launchers import Launcher
from harness.execution.server.protocol import MARSHAL_VERSION, TICKET, first_frame, send_frame


def main(spool: int, tickets: int, lifeline: int, reports: int) -> None:
    """Serves tickets until the judge, however it ends, closes its end of the lifeline."""
    server = Server(spool, tickets, lifeline, reports)
    try:
        os.makedirs(server.scratch, 0o700, exist_ok=True)
        os.chdir(server.scratch)
        server.serve()
    finally:
        server.close_launcher()
        processes.end_all_children()
        remove_folder(server.scratch)
        remove_folder(server.side_folder)
    os._exit(0)


class Server:
    def __init__(self, spool: int, tickets: int, lifeline: int, reports: int) -> None:
        self.scratch = os.environ["TMPDIR"]  # where cases run
        self.side_folder = self.scratch + SIDE_FOLDER_SUFFIX  # for files that they need not see
        self.spool = spool
        self.lifeline = lifeline
        self._tickets = tickets
        self._reports = reports
        self._launcher: Launcher | None = None
        self._program_number = 0

        self.child_exits, wakeup = os.pipe()  # readable whenever a child has ended
        self.private_fds: tuple[int, ...]
        self.private_fds = spool, tickets, lifeline, reports, self.child_exits, wakeup
        for descriptor in (tickets, lifeline, reports):
            os.set_inheritable(descriptor, False)
        os.set_blocking(wakeup, False)
        _signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
        _signal.signal(_signal.SIGCHLD, _on_child_exit)
        _signal.signal(_signal.SIGTERM, _on_termination)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        processes.adopt_orphans()

    def serve(self) -> None:
        events = select.poll()
        events.register(self._tickets, select.POLLIN)
        events.register(self.lifeline, select.POLLIN)
        while all(descriptor != self.lifeline for descriptor, _ in events.poll()):
            try:
                ticket = os.read(self._tickets, TICKET.size)
            except BlockingIOError:
                continue  # another server was quicker
            if not ticket:
                return
            program_number, index, offset, length = TICKET.unpack(ticket)
            launcher = self._launcher_of(program_number)
            facts = launcher.run(offset, length)
            send_frame(self._reports, marshal.dumps((index, facts), MARSHAL_VERSION))
            launcher.tidy_up()

    def close_launcher(self) -> None:
        if self._launcher:
            self._launcher.close()
            self._launcher = None

    def _launcher_of(self, program_number: int) -> Launcher:
        if self._launcher is None or program_number != self._program_number:
            self.close_launcher()
            settings = marshal.loads(first_frame(self.spool))
            module, name = settings["launcher"].split(":")
            launcher: Launcher = getattr(__import__(module, fromlist=[name]), name)(settings, self)
            self._launcher, self._program_number = launcher, program_number
        return self._launcher


def _on_child_exit(*_: object) -> None:
    """Does nothing: only a signal that has a handler is written to the wake-up pipe."""


def _on_termination(*_: object) -> None:
    sys.exit("it was sent SIGTERM")
