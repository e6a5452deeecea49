"""Precompiles bits/stdc++.h and atcoder/all for GCC, which makes builds several times as fast.

That takes seconds, so a process of its own, the maker, does it and may outlive the run that
started it. It has no terminal and none of the user's pipes, and gives up after a time. Builds go
on without the header until it appears in the cache.
"""

import fcntl
import os
import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from harness.languages.builder import Builder, read_dependencies
from harness.languages.cache import Cache, Inputs, key_of
from harness.languages.cpp.headers import search_path_of
from harness.languages.source import Source

_INCLUDE = r'#[ \t]*include[ \t]*[<"](bits/stdc\+\+\.h|atcoder/all)[>"]\s*'
_MOST_SECONDS = 300
_NICENESS = 5  # any nicer, and it would starve behind a folder of solutions that all need it
_LOCK_FILE = "turn"  # its lock keeps a second maker from starting
_IN_BACKGROUND = ("/bin/sh", "-c", '"$@" &', "sh")  # so that it is no child of ours to wait for
_BOOT = f"import sys; sys.path.insert(0, sys.argv[1]); from {__name__} import main; main()"


def large_headers_of(source: Source) -> list[str]:
    """The first headers worth precompiling that the source includes, one right after another."""
    lines = re.search(rf"(?m)^[ \t]*(?:{_INCLUDE})+", source.text)
    return list(dict.fromkeys(re.findall(_INCLUDE, lines[0]))) if lines else []


class PrecompiledHeader:
    """Stands in for the first of some headers, and holds them all."""

    def __init__(
        self, builder: Builder, headers: Sequence[str], command: Sequence[str], compiler_key: str
    ) -> None:
        self._builder = builder
        self._key = key_of(compiler_key, headers, command)
        self._arguments = [self._key, " ".join(headers), *command]

    def find(self) -> Path | None:
        """The folder to search for it, if it is ready."""
        return self._builder.cache.find(self._key)

    def request(self) -> None:
        """Starts the maker on the second request: whoever builds only once would gain nothing."""
        builder, first_request = self._builder, key_of(self._key, "requested")
        marker = builder.cache.find(first_request)
        if marker is None:
            builder.built(first_request, _make_marker)
            return
        with suppress(OSError), open(marker / _LOCK_FILE) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # the maker inherits the lock
            package_parent = str(Path(__file__).parents[3])
            maker = [sys.executable, "-I", "-c", _BOOT, package_parent, *self._arguments]
            subprocess.run(
                [*_IN_BACKGROUND, *maker],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[lock.fileno()],
                env=builder.environment | {"CPJUDGE_CACHE": str(builder.cache.folder.parent)},
                start_new_session=True,
            )


def _make_marker(folder: Path) -> list[Path]:
    (folder / _LOCK_FILE).touch()
    return []


def main() -> None:
    """Makes a header. The arguments: the package's place, the key, the headers, the command."""
    key, names, *command = sys.argv[2:]
    headers = names.split()
    os.nice(_NICENESS)
    with ExitStack() as cleanup:
        cache = Cache(cleanup)
        if not cache.folder.is_dir() or cache.find(key):  # a removed cache stays removed
            return
        draft = cache.new_draft(cleanup)
        stand_in, unit, rules = draft / headers[0], draft / "unit.hpp", draft / "unit.d"
        stand_in.parent.mkdir()
        # For a second include, and wherever else GCC cannot use the precompiled one.
        stand_in.write_text(f"#pragma GCC system_header\n#include_next <{headers[0]}>\n")
        unit.write_text("".join(f"#include <{header}>\n" for header in headers))
        outputs = "-o", f"{stand_in}.gch", "-MF", rules, "-MD"
        if _succeeds_in_time([*command, "-x", "c++-header", "-c", unit, *outputs], draft):
            read = [path for path in read_dependencies(rules) if not path.is_relative_to(draft)]
            if search := search_path_of([*command, "-x", "c++"]):
                cache.publish(key, draft, Inputs(read, search.rivals_of(read)))


def _succeeds_in_time(command: Sequence[str | Path], scratch: Path) -> bool:
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(command, env=environment, process_group=0) as compiler:
        try:
            return compiler.wait(_MOST_SECONDS) == 0
        except subprocess.TimeoutExpired:
            os.killpg(compiler.pid, signal.SIGKILL)  # g++ leaves the work to a child
            return False
