"""Precompiles bits/stdc++.h for GCC, which makes a solution's build several times as fast.

That takes seconds, so a process of its own does it, at the lowest priority, and may outlive
the run that started it. Builds go on without the header until it appears in the cache.
"""

import fcntl
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from harness.languages.builder import Builder
from harness.languages.cache import Cache, key_of
from harness.languages.source import Source

_HEADER = "bits/stdc++.h"
_MOST_SECONDS = 600
_IN_BACKGROUND = ("/bin/sh", "-c", '"$@" &', "sh")  # so that it is no child of ours to wait for
_BOOT = f"import sys; sys.path.insert(0, sys.argv[1]); from {__name__} import main; main()"


class PrecompiledHeader:
    def __init__(self, builder: Builder, command: Sequence[str], compiler_key: str) -> None:
        self._builder = builder
        self._command = command
        self._key = key_of(compiler_key, command, _HEADER)

    @staticmethod
    def helps(source: Source) -> bool:
        return bool(re.search(rb'(?m)^\s?[ \t]*#\s*include\s*[<"]bits/stdc\+\+\.h', source.data))

    def find(self) -> Path | None:
        """The folder to search for it, if it is ready."""
        return self._builder.cache.find(self._key)

    def request(self) -> None:
        """Has it made on the second request: whoever builds only once gains nothing from it."""
        builder, first_request = self._builder, key_of(self._key, "requested")
        marker = builder.cache.find(first_request)
        if marker is None:
            builder.built(first_request, lambda folder: [])
            return
        with suppress(OSError), open(marker / "manifest.json") as turn:
            fcntl.flock(turn, fcntl.LOCK_EX | fcntl.LOCK_NB)  # the maker inherits it
            package_parent = str(Path(__file__).parents[3])
            maker = [sys.executable, "-I", "-c", _BOOT, package_parent, self._key, *self._command]
            subprocess.run(
                [*_IN_BACKGROUND, *maker],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[turn.fileno()],
                env=builder.environment,
                start_new_session=True,
            )


def main() -> None:
    """Makes the header. The arguments are the package's place, the key, and the command."""
    key, *command = sys.argv[2:]
    os.nice(19)
    with ExitStack() as cleanup:
        cache = Cache(cleanup)
        if cache.find(key):
            return
        draft = cache.new_draft(cleanup)
        (draft / _HEADER).parent.mkdir()
        # For a second include, and wherever else GCC cannot use the precompiled one.
        (draft / _HEADER).write_text(f"#include_next <{_HEADER}>\n")
        (draft / "all.hpp").write_text(f"#include <{_HEADER}>\n")
        subprocess.run(
            [*command, "-x", "c++-header", "-c", draft / "all.hpp", "-o", draft / f"{_HEADER}.gch"],
            env=os.environ | {"TMPDIR": str(draft)},
            timeout=_MOST_SECONDS,
            check=True,
        )
        cache.publish(key, draft)
