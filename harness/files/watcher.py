"""Notices when files are saved."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

import watchfiles

from harness.errors import JudgeError

_QUIET_MILLISECONDS = 50  # a save may take several steps


class Watcher:
    """Watches folders and not files, so that a save by rename counts like any other."""

    def __init__(self, on_change: Callable[[set[Path]], None]) -> None:
        """`on_change` is called on another thread, with the real paths that have changed."""
        self._on_change = on_change
        self._folders: set[str] = set()
        self._is_replaced = threading.Event()
        self._stamps: dict[str, object] = {}  # of the paths, as they were last reported

    def watch(self, folders: Iterable[Path]) -> None:
        """Returns once these folders are being watched, as well as the earlier ones."""
        new = set(filter(os.path.isdir, map(os.path.realpath, set(folders)))) - self._folders
        if not new:
            return
        # One thread watches them all, as the system grants few watchers. It overlaps the last.
        is_ready: Future[None] = Future()
        stops_the_last, self._is_replaced = self._is_replaced, threading.Event()
        self._folders |= new
        details = list(self._folders), is_ready, self._is_replaced
        threading.Thread(target=self._watch, args=details, daemon=True).start()
        try:
            is_ready.result()
        except OSError as error:
            raise JudgeError(f"cannot watch for changes: {error}") from None
        finally:
            stops_the_last.set()

    def _watch(
        self, folders: list[str], is_ready: Future[None], is_replaced: threading.Event
    ) -> None:
        try:
            while not is_replaced.is_set():
                with suppress(FileNotFoundError):  # a folder went just now
                    self._watch_until(list(filter(os.path.isdir, folders)), is_ready, is_replaced)
        except OSError as error:
            is_ready.set_exception(error)

    def _watch_until(
        self, folders: list[str], is_ready: Future[None], is_replaced: threading.Event
    ) -> None:
        for changes in watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=_QUIET_MILLISECONDS,
            rust_timeout=_QUIET_MILLISECONDS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            if not is_ready.done():
                is_ready.set_result(None)
            if paths := set(filter(self._is_news, (path for _, path in changes))):
                self._folders -= paths  # a folder that was deleted and made again is a new one
                self._on_change(set(map(Path, paths)))
            if is_replaced.is_set():
                return

    def _is_news(self, path: str) -> bool:
        """Tells a save from its echo: two threads may both see it, or one in two batches."""
        stamp: object = "gone"
        with suppress(OSError):
            status = os.stat(path)
            stamp = status.st_ino, status.st_size, status.st_ctime_ns
        last, self._stamps[path] = self._stamps.get(path), stamp
        return stamp != last
