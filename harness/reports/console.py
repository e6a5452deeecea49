"""rich's console, set up so that it never takes text for markup."""

import os
from typing import TextIO

from rich.console import Console

from harness.reports.plain_writer import WIDTH_OF_A_FILE


class TextConsole(Console):
    def __init__(self, stream: TextIO) -> None:
        super().__init__(
            file=stream,
            markup=False,
            emoji=False,
            highlight=False,
            color_system=None if os.environ.get("NO_COLOR") else "auto",
            width=None if stream.isatty() or "COLUMNS" in os.environ else WIDTH_OF_A_FILE,
        )

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1, which means that a solution failed
