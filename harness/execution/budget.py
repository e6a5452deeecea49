"""A number of jobs that several threads share, in the way of make's jobserver.

Each thread begins with one job. When it has no more work, its jobs become bytes in a pipe, and
a pool that has cases waiting takes one and starts another server. A second pipe stands in for
Ctrl-C, which Python raises only in the main thread.
"""

import os
import select
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Self

_MOST_SPARE_JOBS = 4096  # they fit in one page, the least that a pipe holds


class Budget:
    def __init__(self, spare_jobs: int) -> None:
        self.spare_source, self._spare_sink = os.pipe()
        self.stop_source, self._stop_sink = os.pipe()
        os.set_blocking(self.spare_source, False)
        os.set_blocking(self._spare_sink, False)
        self.is_stopped = False
        self._release(spare_jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for descriptor in (self.spare_source, self._spare_sink, self.stop_source, self._stop_sink):
            os.close(descriptor)

    def stop(self) -> None:
        """Raises KeyboardInterrupt in each worker, as soon as it waits for a process."""
        self.is_stopped = True
        os.write(self._stop_sink, b".")

    @contextmanager
    def worker(self) -> Iterator[None]:
        """Makes the calling thread a worker. Its jobs go to the others when the block ends."""
        worker = Worker(self)
        earlier = current_worker.set(worker)
        try:
            yield
        finally:
            current_worker.reset(earlier)
            self._release(worker.jobs)

    def _release(self, jobs: int) -> None:
        with suppress(BlockingIOError):
            os.write(self._spare_sink, b"." * min(jobs, _MOST_SPARE_JOBS))


class Worker:
    """One thread's share of a budget."""

    def __init__(self, budget: Budget) -> None:
        self.jobs = 1
        self._budget = budget

    def watch(self, events: "select.poll", wants_job: bool) -> None:
        """Has `events` also wake for a stop and, if one is wanted, for a spare job."""
        events.register(self._budget.stop_source, select.POLLIN)
        events.register(self._budget.spare_source, select.POLLIN if wants_job else 0)

    def take_job(self) -> bool:
        """Takes a spare job, and says whether it got one. Raises KeyboardInterrupt after a stop."""
        if self._budget.is_stopped:
            raise KeyboardInterrupt
        try:
            os.read(self._budget.spare_source, 1)
        except BlockingIOError:  # another worker was quicker
            return False
        self.jobs += 1
        return True


current_worker: ContextVar[Worker | None] = ContextVar("current_worker", default=None)
