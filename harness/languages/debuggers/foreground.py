"""Starts processes that share the user's terminal."""

import os
import resource
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from harness.model.launch import FunctionTime, Launch

Process = subprocess.Popen[bytes]


@dataclass(frozen=True)
class Exit:
    """How the solution's process ended."""

    status: int  # negative: the signal that ended it
    cause: str = ""  # of a failure, where the debugger knows more than the status says
    profile: tuple[FunctionTime, ...] = ()
    was_left: bool = False  # the user left the debugger first, which is no fault of the solution


LEFT = Exit(-signal.SIGKILL, "the debugger was left before the solution ended", was_left=True)


def is_attended() -> bool:
    """Whether commands for a debugger can come. They cannot in CI, where input is /dev/null."""
    return not os.path.samestat(os.fstat(0), os.stat(os.devnull))


@contextmanager
def room_to_debug(stack_bytes: int) -> Iterator[None]:
    """Gives the processes started in this block a large stack, and leaves Ctrl-C to them."""
    usual = resource.getrlimit(resource.RLIMIT_STACK)[0]
    _limit_stack(stack_bytes)
    handler = signal.signal(signal.SIGINT, lambda *_: None)  # they would inherit SIG_IGN
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        _limit_stack(usual)


def _limit_stack(size: int) -> None:
    with suppress(ValueError, OSError):  # some builds of Python on macOS refuse any change
        hard_limit = resource.getrlimit(resource.RLIMIT_STACK)[1]
        resource.setrlimit(resource.RLIMIT_STACK, (size, hard_limit))


@contextmanager
def started(launch: Launch) -> Iterator[Process]:
    """Starts the launch, and kills it if it outlasts the block."""
    with ExitStack() as files:
        stdin = files.enter_context(launch.stdin.open("rb"))
        stdout = files.enter_context(launch.stdout.open("wb")) if launch.stdout else None
        process = subprocess.Popen(
            launch.words,
            stdin=stdin,
            stdout=stdout,
            cwd=launch.folder,
            env=launch.environment,
            pass_fds=launch.descriptors,
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def run_alone(launch: Launch) -> Exit:
    with started(launch) as process:
        return Exit(process.wait())


def run_debugger(words: Sequence[str | Path], launch: Launch, **variables: str) -> int:
    """Hands the terminal to a debugger, and returns its exit status."""
    return subprocess.call(words, cwd=launch.folder, env={**launch.environment, **variables})
