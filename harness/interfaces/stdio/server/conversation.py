"""Supervises a program and an interactor, and passes on what each says.

Because the server stands between them, it knows who said what, and it decides when each side
sees the end of the other's output: only once that side has been reaped. So a solution that dies
of a closed pipe is known to have outlived the interactor's verdict. The one exception is an
interactor that has closed its output and waits for a reply.
"""

from __future__ import annotations

import os
import select
from time import monotonic

from harness.execution.server import processes
from harness.execution.server.meter import Meter
from harness.execution.server.supervisor import CHUNK, LAST_READS, Child, Excerpt
from harness.interfaces.stdio.server.channel import Channel
from harness.interfaces.stdio.server.launcher import ProgramLauncher, ProgramSupervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KEPT_TURNS = 40
_KEPT_TURN_BYTES = 2000
KEPT_MESSAGE_BYTES = 4096
_TALKING_SECONDS = 2  # since the last words, within which the two count as still talking
_DEADLOCK_SECONDS = 0.5  # of both sides waiting on a pipe, with nothing on its way
_FEW_QUESTIONS = 1000  # up to here, an interactor's time is its own doing
_CLOCK_ALLOWANCE = 3  # a talk may last this many times as long by the clock as by the interactor


class ConversationSupervisor(ProgramSupervisor):
    def __init__(
        self,
        child: Child,
        started: float,
        launcher: ProgramLauncher,
        interactor: Child,
        to_solution: Channel,
        to_interactor: Channel,
    ) -> None:
        super().__init__(child, started, launcher.settings, launcher.server)
        self._interactor = interactor
        self._interactor_meter = Meter(started)
        self._interactor_prints = Excerpt(KEPT_MESSAGE_BYTES)
        self._interactor_status = 0
        self._interactor_was_first = False
        self._interactor_was_let_down = False  # it waited for a solution that had failed
        self._to_solution, self._to_interactor = to_solution, to_interactor
        self._channels: dict[int, Channel] = {}
        for channel in (to_solution, to_interactor):
            self._channels[channel.source] = self._channels[channel.sink] = channel
            self.events.register(channel.source, select.POLLIN)
        self.events.register(interactor.prints_fd, select.POLLIN)
        self._turns: list[tuple[bool, bytes]] = []  # whether the solution spoke, and its words
        self._last_activity = self._last_heard = started
        self._standstill = ""  # why we stopped it: both were reading or writing, or it was endless
        self._may_be_deadlocked = False

    def outcome(self) -> dict[str, Any]:
        meter = self._interactor_meter
        return {
            "interactor": {
                "cpu_seconds": meter.cpu,
                "asleep_seconds": meter.asleep,
                "memory_bytes": 0 if self._is_jvm() else meter.memory,
                "exit_status": self._interactor_status,
                "prints": self._interactor_prints.kept(),
            },
            "interactor_was_first": self._interactor_was_first,
            "interactor_was_let_down": self._interactor_was_let_down,
            "standstill": self._standstill,
            "may_be_deadlocked": self._may_be_deadlocked,
            "turns": self._turns[-_KEPT_TURNS:],
        }

    def is_done(self) -> bool:
        return self.child.ended and self._interactor.ended

    def output_bytes(self) -> int:
        return self._to_interactor.size if self.settings["interactor"]["limits_talk"] else 0

    def family(self) -> set[int]:
        return super().family() - self._interactor_family()

    def stop(self) -> None:
        is_napping = "timer" in processes.waits_of(self.family())
        self._may_be_deadlocked = not (is_napping or self._interactor.ended)
        self._relay(self._to_interactor)  # the last words that were said in time
        super().stop()

    def serve(self, descriptor: int) -> None:
        if descriptor in self._channels:
            channel = self._channels[descriptor]
            if channel.is_ending:
                self._end(channel)
            else:
                self._relay(channel)
        elif descriptor == self.child.prints_fd:
            super().serve(descriptor)
        elif descriptor == self._interactor.prints_fd:
            chunk = os.read(descriptor, CHUNK)
            self._interactor_prints.add(chunk)
            if not chunk:
                self.events.unregister(descriptor)

    def reap(self) -> None:
        super().reap()
        if self.child.ended and self._to_solution.unsent:
            self._relay(self._to_solution)  # frees an interactor that is blocked writing to it
        if (status := self._interactor.reap(self._interactor_meter)) is not None:
            self._interactor_status = status
            self._interactor_was_first = not (self._to_interactor.is_ending or self.was_stopped)
            if status not in self.settings["interactor"]["accepting"] and not self.child.ended:
                processes.send_signal(self.child.pid, processes.SIGKILL)  # its fate is settled
            self._end(self._to_solution)
            self._relay(self._to_interactor)
        if self.child.ended and self.status == 0 and not self.was_stopped:
            self._end(self._to_interactor)

    def sample(self, now: float) -> None:
        if not self._interactor.ended:
            self._sample_interactor(now)
            if self._to_solution.is_closed and self._is_interactor_reading():
                self._end(self._to_solution)
        if not self.child.ended:
            self.meter.sample(self.family(), now, is_excused=self._is_others_turn)
            self._stop_deadlock(now)
            self._stop_endless_talk(now)
            self.enforce_limits()
            return
        self.meter.sampled = now
        # A solution has failed. An interactor that rejects what it has already heard should
        # count as first however slow it is, so it learns of the end only once it waits.
        is_busy = self._interactor_meter.is_awake or self._is_interactor_napping()
        is_busy = is_busy or self._is_interactor_working()  # its nap may have ended just now
        if not is_busy and not self.events.poll(0):
            if not (self._to_interactor.is_ending or self._interactor.ended):
                self._interactor_was_let_down = True
            self._end(self._to_interactor)

    def _relay(self, channel: Channel) -> bool:
        """Passes on one chunk, if there is one. While the listener takes no more, none is read."""
        was_blocked = bool(channel.unsent)
        chunk = channel.unsent or self._hear(channel)
        listener = self.child if channel is self._to_solution else self._interactor
        channel.unsent = b"" if listener.ended else channel.send(chunk)
        if channel.unsent and not was_blocked:
            self.events.unregister(channel.source)
            self.events.register(channel.sink, select.POLLOUT)
        elif was_blocked and not channel.unsent:
            self.events.unregister(channel.sink)
            self.events.register(channel.source, select.POLLIN)
        return bool(chunk)

    def _end(self, channel: Channel) -> None:
        """Passes on a speaker's last words, and once they are through, the end of its output."""
        channel.is_ending = True
        for _ in range(LAST_READS):
            if not self._relay(channel) or channel.unsent:
                break
        if not channel.unsent and not channel.has_ended:
            del self._channels[channel.sink]
            channel.end()

    def _hear(self, channel: Channel) -> bytes:
        if channel.is_closed:
            return b""
        chunk = channel.receive()
        if channel.is_closed:
            self.events.unregister(channel.source)
        if not chunk or self.was_stopped:  # a solution may flush its output as we stop it
            return b""
        self._last_activity = self._last_heard = monotonic()
        self._turns.append((channel is self._to_interactor, chunk[-_KEPT_TURN_BYTES:]))
        if len(self._turns) > 2 * _KEPT_TURNS:
            del self._turns[:_KEPT_TURNS]
        return chunk

    def _interactor_family(self) -> set[int]:
        return {self._interactor.pid, *processes.descendants(self._interactor.pid)}

    def _is_jvm(self) -> bool:
        return bool(self.settings["interactor"]["limits_own_memory"])

    def _sample_interactor(self, now: float) -> None:
        """Measures the interactor, which may wait for the solution for free, and limits it."""
        meter, limits = self._interactor_meter, self.settings["interactor"]
        meter.sample(self._interactor_family(), now, is_excused=self._awaits_solution)
        is_too_large = meter.memory > limits["memory_bytes"] and not self._is_jvm()
        if meter.cpu + meter.asleep > limits["seconds"] or is_too_large:
            processes.send_signal(self._interactor.pid, processes.SIGKILL)

    def _is_interactor_reading(self) -> bool:
        if processes.HAS_PROC:
            return "pipe" in processes.waits_of(self._interactor_family())
        return not self._interactor_meter.is_awake

    def _is_interactor_working(self) -> bool:
        if processes.HAS_PROC:
            return processes.is_awake(self._interactor_family())
        return self._interactor_meter.is_awake

    def _is_interactor_napping(self) -> bool:
        return processes.waits_of(self._interactor_family()) == {"timer"}

    def _awaits_solution(self) -> bool:
        """Whether an interactor that is asleep is held up by the solution, for all we can tell."""
        if self.child.ended:
            return False
        return "timer" not in processes.waits_of(self._interactor_family())

    def _is_others_turn(self) -> bool:
        """Whether a solution that is asleep is waiting for the interactor, or for us."""
        if self._interactor.ended:
            return False
        is_working = self._is_interactor_working()
        return is_working or not self._awaits_solution() or bool(self.events.poll(0))

    def _stop_deadlock(self, now: float) -> None:
        if self.meter.is_awake or self._interactor_meter.is_awake or self._interactor.ended:
            self._last_activity = now
        elif now - self._last_activity > _DEADLOCK_SECONDS and not self.was_stopped:
            sides = processes.waits_of(self.family()), processes.waits_of(self._interactor_family())
            if sides == ({"pipe"}, {"pipe"}):
                is_clogged = self._to_solution.unsent and self._to_interactor.unsent
                self._standstill = "writing" if is_clogged else "reading"
                self.stop()

    def _stop_endless_talk(self, now: float) -> None:
        """Stops a solution that keeps a slow interactor busy, and so uses little time itself.

        The clock is the backstop: neither short naps nor waits for a core show on a meter.
        """
        meter, allowed = self._interactor_meter, self.settings["interactor"]["talking_seconds"]
        is_talking = self._to_interactor.unsent or now - self._last_heard < _TALKING_SECONDS
        spent = meter.cpu + meter.asleep if self._to_interactor.lines > _FEW_QUESTIONS else 0
        is_long = spent > allowed or now - meter.started > _CLOCK_ALLOWANCE * allowed
        if is_talking and is_long and not (self.was_stopped or self._interactor.ended):
            self._standstill = "endless"
            self.stop()
