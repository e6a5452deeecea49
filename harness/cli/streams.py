"""Standard output and error, without rich."""

import io
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from harness.model.formatting import printable, shorten
from harness.reports.logs import inert


def prepare_streams() -> None:
    """Fills any that are closed, and keeps to ASCII where the locale asks for it."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass  # or one of our pipes would take its number
    os.close(descriptor)
    sys.stdout = sys.stdout or open(1, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or open(2, "w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "ascii" if _locale_is_ascii() else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _locale_is_ascii() -> bool:
    """Python itself overrules the C locale with UTF-8, which such a terminal cannot show."""
    if "PYTHONUTF8" in os.environ or "PYTHONIOENCODING" in os.environ:
        return False
    was_overruled = sys.flags.utf8_mode and not os.environ.get("LC_ALL")
    if was_overruled and os.environ.get("LANG") in ("C", "POSIX"):
        return True
    return locale.getencoding().upper() in ("ANSI_X3.4-1968", "US-ASCII", "ASCII")


def print_error(message: str) -> None:
    print_aside(f"cpjudge: {message}")


def print_aside(text: str) -> None:
    print(inert(text), file=sys.stderr)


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
