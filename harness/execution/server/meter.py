"""Measures a process, with all that it starts, from outside.

Its time is its CPU time plus the time that it chose to sleep; a wait for a busy core is neither.
"""

from __future__ import annotations

import sys

from harness.execution.server import processes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from resource import struct_rusage

_LONGEST_NAP = 0.1  # a longer gap between samples means that we were held up ourselves
_LEAST_WORK = 0.002  # without /proc, less CPU time than this between two samples is sleep
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Meter:
    def __init__(self, started: float, cpu_before: float = 0.0) -> None:
        self.started = self.sampled = started
        self.cpu = self.asleep = 0.0
        self.memory = 0
        self.paused_at: float | None = None
        self.paused_seconds = 0.0  # by the clock
        self.is_awake = True
        self._uncharged_cpu = self._last_cpu = cpu_before

    def sample(
        self, family: set[int], now: float, is_excused: Callable[[], bool] | None = None
    ) -> None:
        """Looks at the processes. If they sleep, `is_excused` says whether that is for free."""
        cpu = sum(map(processes.cpu_seconds, family))
        worked, self._last_cpu = max(cpu - self._last_cpu, 0.0), cpu
        elapsed, self.sampled = now - self.sampled, now
        if self.paused_at is not None:
            self._uncharged_cpu += worked
            self.paused_seconds += elapsed
            return
        self.cpu = max(self.cpu, cpu - self._uncharged_cpu)
        # The largest, not the sum: forked processes share most of their pages.
        self.memory = max([self.memory, *map(processes.peak_resident_bytes, family)])
        if processes.HAS_PROC:
            self.is_awake = processes.is_awake(family)
        else:
            self.is_awake = worked > _LEAST_WORK
        if not self.is_awake and not (is_excused and is_excused()):
            self.asleep += max(min(elapsed, _LONGEST_NAP) - worked, 0.0)

    def take_cpu(self, cpu: float) -> None:
        """Takes the process's total CPU time, at the end of a case."""
        if self.paused_at is None:
            self.cpu = max(self.cpu, cpu - self._uncharged_cpu)

    def take_usage(self, usage: struct_rusage, inherited_peak: int) -> None:
        """Takes the system's account of an ended process, whose peak may be its parent's."""
        self.take_cpu(usage.ru_utime + usage.ru_stime)
        peak = usage.ru_maxrss * _MAXRSS_UNIT
        if self.paused_at is None and peak > inherited_peak:
            self.memory = max(self.memory, peak)
