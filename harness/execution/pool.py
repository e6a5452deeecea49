"""Runs requests through a program on several servers at once."""

import marshal
import os
import select
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Self

from harness.execution.budget import current_worker
from harness.execution.connection import Connection, ServerSetup
from harness.execution.server.protocol import MARSHAL_VERSION, TICKET, framed
from harness.model.case import Limits
from harness.model.formatting import MB
from harness.model.program import Program
from harness.model.results import Execution

KEPT_OUTPUT_BYTES = 16 * 1024
_TICKETS_AHEAD = 4096 // TICKET.size  # they fit in one page, the least that a pipe holds
_MOST_IDLE_POOLS = 4

Executions = Iterator[tuple[int, Execution]]


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def stack_bytes(limits: Limits) -> int:
    """As much stack as memory. It stays finite, because threads take it as their own size."""
    return min(max(limits.memory_bytes, 8 * MB), 1024 * MB) // MB * MB


class Pool:
    """Servers that run one program at a time. They start when they are first needed."""

    def __init__(self, setup: ServerSetup, jobs: int) -> None:
        self._setup = setup
        self._jobs = jobs
        self._servers: list[Connection] = []
        self._descriptors: list[int] = []
        self._running = 0
        self._program_number = 0

    def load(self, program: Program, limits: Limits, kept_output: int) -> None:
        """Sets the program that later requests go to."""
        resident_limit = limits.memory_bytes
        if program.limits_own_memory:  # leave room for its stack, its code and its garbage
            resident_limit = 4 * limits.memory_bytes + 512 * MB
        settings = {
            **program.settings,
            "launcher": program.launcher,
            "environment": dict(program.environment),
            "seconds": limits.seconds,
            "memory_bytes": limits.memory_bytes,
            "resident_bytes": resident_limit,
            "limits_own_memory": program.limits_own_memory,
            "stack_bytes": stack_bytes(limits),
            "output_bytes": limits.output_bytes,
            "kept_output_bytes": kept_output,
        }
        self._settings = framed(marshal.dumps(settings, MARSHAL_VERSION))
        self._program_number += 1

    def scratch_folder(self) -> Path:
        """The first server's working folder, which it removes however the judge ends."""
        self.start(1)
        self._servers[0].scratch.mkdir(mode=0o700, exist_ok=True)
        return self._servers[0].scratch

    def execute(self, requests: Iterable[bytes], count: int, on_demand: bool = False) -> Executions:
        """Sets this many requests running at once. Yields (index, execution) as each ends.

        On demand, a request is taken only once a job is free and its last execution was seen.
        """
        self.cancel()  # if the last caller lost interest, its cases may run for long
        self.start(count)
        self._spool_size = 0
        self._append(self._settings)
        waiting = enumerate(requests)
        self._issue(waiting, self._jobs if on_demand else _TICKETS_AHEAD)
        return self._collect(waiting, on_demand)

    def execute_one(self, request: bytes) -> Execution:
        ((_, execution),) = self.execute([request], 1)
        return execution

    def cancel(self) -> None:
        """Kills the requests that are still running."""
        if self._running:
            self.close()

    def close(self) -> None:
        servers, self._servers = self._servers, []
        for server in servers:
            server.hang_up()
        for server in servers:
            if self._running or server.has_reported:
                server.wait()
            else:
                server.dismiss()
        while self._descriptors:
            os.close(self._descriptors.pop())
        self._running = 0

    def start(self, servers: int) -> None:
        """Has this many servers get ready, without waiting for them."""
        if not self._descriptors:
            self._descriptors = [_nameless_file(), *os.pipe()]
            self._spool, self._ticket_source, self._ticket_sink = self._descriptors
            os.set_blocking(self._ticket_source, False)
        while len(self._servers) < min(servers, self._jobs):
            self._add_server()

    def _add_server(self) -> Connection:
        self._servers.append(Connection(self._setup, self._spool, self._ticket_source))
        return self._servers[-1]

    def _collect(self, waiting: Iterator[tuple[int, bytes]], on_demand: bool) -> Executions:
        by_descriptor = {server.reports: server for server in self._servers}
        events = select.poll()
        for descriptor in by_descriptor:
            events.register(descriptor, select.POLLIN)
        worker = current_worker.get()  # None unless many solutions share a budget of jobs
        while self._running:
            if worker:
                worker.watch(events, wants_job=self._running > len(self._servers))
            for descriptor, _ in events.poll():
                if descriptor not in by_descriptor:
                    if worker and worker.take_job():
                        server = self._add_server()
                        by_descriptor[server.reports] = server
                        events.register(server.reports, select.POLLIN)
                    continue
                for index, facts in by_descriptor[descriptor].read_reports():
                    self._running -= 1
                    if not on_demand and self._running <= _TICKETS_AHEAD // 2:
                        self._issue(waiting, _TICKETS_AHEAD)
                    yield index, Execution(**facts)
                    if on_demand:
                        self._issue(waiting, self._jobs)

    def _issue(self, waiting: Iterator[tuple[int, bytes]], most: int) -> None:
        """Tops up the queue of tickets."""
        for index, request in islice(waiting, min(most, _TICKETS_AHEAD) - self._running):
            ticket = TICKET.pack(self._program_number, index, self._append(request), len(request))
            self._running += 1
            os.write(self._ticket_sink, ticket)

    def _append(self, data: bytes) -> int:
        """Adds the data to the spool, and returns its offset."""
        offset = self._spool_size
        while data:
            written = os.pwrite(self._spool, data, self._spool_size)
            self._spool_size += written
            data = data[written:]
        return offset


class Pools:
    """Keeps pools open, so that programs run one after another need not start new servers."""

    def __init__(self) -> None:
        self._pools: dict[tuple[ServerSetup, int], Pool] = {}  # the least recently used first

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        while self._pools:
            self._pools.popitem()[1].close()

    def load(
        self, program: Program, limits: Limits, jobs: int, kept_output: int = KEPT_OUTPUT_BYTES
    ) -> Pool:
        """Returns a pool that runs this program until the next call."""
        pool = self._pool(
            ServerSetup(program.interpreter or sys.executable, stack_bytes(limits)), jobs
        )
        pool.load(program, limits, kept_output)
        return pool

    def warm_up(self, jobs: int | None, servers: int) -> None:
        """Starts servers for the usual limits, which get ready while a problem is still read."""
        setup = ServerSetup(sys.executable, stack_bytes(Limits()))
        self._pool(setup, jobs or available_cores()).start(servers)

    def _pool(self, setup: ServerSetup, jobs: int) -> Pool:
        pool = self._pools.pop((setup, jobs), None) or Pool(setup, jobs)
        if len(self._pools) > _MOST_IDLE_POOLS:
            self._pools.pop(next(iter(self._pools))).close()
        self._pools[setup, jobs] = pool
        return pool


def _nameless_file() -> int:
    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())
