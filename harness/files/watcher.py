"""Notices when files are saved."""

import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

import watchfiles

_QUIET_MILLISECONDS = 50  # a save may take several steps


class Watcher:
    """Watches folders and not files, so that a save by rename counts like any other."""

    def __init__(self, on_change: Callable[[set[Path]], None]) -> None:
        """`on_change` is called on another thread, with the real paths that have changed."""
        self._on_change = on_change
        self._folders: set[str] = set()

    def watch_beside(self, files: Iterable[Path]) -> None:
        """Returns once the folders that these files lie in are being watched."""
        folders = {os.path.dirname(os.path.realpath(file)) for file in files}
        if new := set(filter(os.path.isdir, folders - self._folders)):
            self._folders |= new
            is_ready = threading.Event()
            threading.Thread(target=self._watch, args=(new, is_ready), daemon=True).start()
            is_ready.wait()

    def _watch(self, folders: set[str], is_ready: threading.Event) -> None:
        try:
            for changes in watchfiles.watch(
                *folders,
                watch_filter=None,
                recursive=False,
                step=_QUIET_MILLISECONDS,
                rust_timeout=_QUIET_MILLISECONDS,
                yield_on_timeout=True,
            ):
                is_ready.set()
                if changes:
                    self._on_change({Path(path) for _, path in changes})
        finally:
            is_ready.set()
