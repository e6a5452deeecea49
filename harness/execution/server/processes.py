"""Asks the operating system about processes, and ends them.

Linux answers through /proc. Elsewhere psutil does, where the interpreter can import it.
"""

from __future__ import annotations

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The variable lets Linux try the code that macOS runs.
HAS_PROC = os.path.exists("/proc/self/task") and not os.environ.get("CPJUDGE_NO_PROC")
SIGKILL, SIGTERM = 9, 15  # importing the signal module would add a third to our size
_PR_SET_CHILD_SUBREAPER = 36
_TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")


def adopt_orphans() -> None:
    """Keeps a process that detaches itself among our descendants, where we can find it."""
    if sys.platform == "linux":
        try:
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        except (ImportError, OSError):
            return  # killing the process group still gets all but the detached


def descendants(pid: int) -> list[int]:
    if not HAS_PROC:
        process = _psutil_process(pid)
        return [child.pid for child in process.children(recursive=True)] if process else []
    children = [
        int(child)
        for thread in _threads(pid)
        for child in _read(f"/proc/{pid}/task/{thread}/children").split()
    ]
    return children + [later for child in children for later in descendants(child)]


def cpu_seconds(pid: int) -> float:
    """The time of all its threads, and of the children that it has waited for."""
    try:
        if not HAS_PROC:
            process = _psutil_process(pid)
            return float(sum(process.cpu_times()[:4])) if process else 0.0
        children_ticks = sum(map(int, _stat(f"/proc/{pid}/stat")[13:15]))
        process_clock = (~pid << 3) | 2  # what clock_getcpuclockid(3) gives
        return time.clock_gettime(process_clock) + children_ticks / _TICKS_PER_SECOND
    except Exception:  # it has just ended
        return 0.0


def peak_resident_bytes(pid: int) -> int:
    """The most bytes that it has had resident; without /proc, how many it has now."""
    try:
        if not HAS_PROC:
            return int(_psutil_process(pid).memory_info().rss)
        return int(_read(f"/proc/{pid}/status").partition(b"VmHWM:")[2].split(None, 1)[0]) << 10
    except Exception:  # it has just ended
        return 0


def is_awake(pids: set[int]) -> bool:
    """Whether a thread runs, or waits for a core or a disk. Having ended is not sleeping."""
    paths = (f"/proc/{pid}/task/{thread}/stat" for pid in pids for thread in _threads(pid))
    states = {state for path in paths for state in _stat(path)[:1]} - {b"Z", b"X"}
    return not states or not states.isdisjoint({b"R", b"D"})


def waits_of(pids: set[int]) -> set[str]:
    """Says what the threads of these processes sleep on, as far as Linux tells: pipe, timer."""
    paths = (f"/proc/{pid}/task/{thread}/wchan" for pid in pids for thread in _threads(pid))
    functions = b" ".join(map(_read, paths)) if HAS_PROC else b""
    return {
        kind for kind, sign in (("pipe", b"pipe_"), ("timer", b"nanosleep")) if sign in functions
    }


def send_signal(pid: int, number: int) -> None:
    """A negative pid names a process group."""
    try:
        os.kill(pid, number)
    except (ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
        return


def end_all_children() -> None:
    """Kills and reaps every descendant. With none, it costs one system call."""
    try:
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                survivors = descendants(os.getpid())
                if not survivors:
                    return  # this system cannot list them
                for pid in survivors:
                    send_signal(pid, SIGKILL)
                os.waitpid(-1, 0)
    except ChildProcessError:
        return


def _threads(pid: int) -> list[str]:
    try:
        return os.listdir(f"/proc/{pid}/task")
    except OSError:
        return []


def _stat(path: str) -> list[bytes]:
    """The fields from the state on. The name before them may hold any character."""
    return _read(path).rpartition(b")")[2].split()


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""


def _psutil_process(pid: int) -> Any:
    try:
        import psutil

        return psutil.Process(pid)
    except Exception:  # no psutil for this interpreter, or no such process
        return None
