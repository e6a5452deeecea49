"""Puts a process's exit status into words."""

import signal

_CAUSES = {
    "SIGSEGV": "segmentation fault",
    "SIGBUS": "bus error",
    "SIGFPE": "arithmetic error, such as a division by zero",
    "SIGABRT": "aborted, as by a failed assertion",
    "SIGILL": "illegal instruction, as when a function ends without a return",
    "SIGTRAP": "trap, as when a function ends without a return",
}


def describe_exit(status: int) -> str:
    """A negative status is the signal that ended the process."""
    if status >= 0:
        return f"it exited with status {status}"
    name = next((each.name for each in signal.Signals if each == -status), f"signal {-status}")
    return f"{_CAUSES.get(name, 'killed')} ({name})"
