"""Standard output and error, for messages that come before or instead of a report."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from harness.model.formatting import printable, shorten
from harness.reports.logs import inert


def prepare_streams() -> None:
    """Opens any stream that is closed, and writes in the locale's encoding."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass  # or one of our pipes would take its number
    os.close(descriptor)
    sys.stdout = sys.stdout or open(1, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or open(2, "w")  # noqa: SIM115
    is_chosen = "PYTHONUTF8" in os.environ or "PYTHONIOENCODING" in os.environ
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if is_chosen else "locale", errors="backslashreplace")


def print_error(message: str) -> None:
    print_aside(f"cpjudge: {message}")


def print_compile_error(messages: str) -> None:
    from harness.reports.screen import Screen  # slow, and nothing else here needs it

    screen = Screen(sys.stdout)
    screen.block(messages)
    screen.verdict_line("CE: the solution cannot be run")


def print_aside(text: str) -> None:
    print(inert(text), file=sys.stderr)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Shows a bar on standard error. The block calls the function after each step."""
    from harness.reports.progress import Progress
    from harness.reports.screen import Screen

    with Progress(Screen(sys.stderr), total, label) as progress:
        yield progress.step


@contextmanager
def passing_notice(text: str) -> Iterator[None]:
    """Shows a line in a terminal for as long as the block lasts."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield
        return
    line = shorten(printable(text), 60)
    print(line, end="\r", file=sys.stderr, flush=True)
    try:
        yield
    finally:
        print("\x1b[K", end="", file=sys.stderr, flush=True)
