"""Lets slow work far below a command tell of its progress, without knowing who shows it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

# Takes a label and the number of steps. Its block gets a function to call after each step.
Display = Callable[[str, int], AbstractContextManager[Callable[[], None]]]

# A new thread has none, so the workers of a folder's run leave the screen to its one bar.
display: ContextVar[Display | None] = ContextVar("display", default=None)


def steps(label: str, total: int) -> AbstractContextManager[Callable[[], None]]:
    show = display.get()
    return show(label, total) if show else nullcontext(lambda: None)
