"""The judge's end of one server: starting it, reading its reports, and cleaning up after it."""

import marshal
import os
import resource
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from harness.errors import JudgeError
from harness.execution.server.folders import SIDE_FOLDER_SUFFIX, remove_folder
from harness.execution.server.processes import HAS_PROC
from harness.execution.server.protocol import take_frame

# Finds this package without leaving its folder on the path, where solutions would see it.
# The server's own modules are cached, though its environment says not to cache a solution's.
_BOOT = (
    "import sys; sys.dont_write_bytecode = False;"
    "sys.path[:] = [sys.argv[1], *filter(None, sys.path)]; import harness;"
    "del sys.path[0]; from harness.execution.server.main import main;"
    "main(*map(int, sys.argv[2:]))"
)
_PACKAGE_PARENT = str(Path(__file__).parents[2])


def python_environment() -> dict[str, str]:
    """The environment of a server, and so of a Python solution: the same on every machine."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PYTHON") or name == "PYTHONHOME"
    }
    return kept | {
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "1",  # no litter beside a solution's own modules
        "LD_BIND_NOW": "1",  # or every forked child looks up the same library functions again
    }


class ServerSetup(NamedTuple):
    """What is fixed when a server starts. Programs that agree on it can share the server."""

    interpreter: str
    stack_bytes: int


class Connection:
    def __init__(self, setup: ServerSetup, spool: int, tickets: int) -> None:
        # The name is short, as multiprocessing puts a socket below it, whose path has 104 bytes.
        self.scratch = Path(tempfile.gettempdir(), f"cpjudge-{os.urandom(5).hex()}")
        self.has_reported = False
        self._buffer = bytearray()
        lifeline, self._lifeline = os.pipe()
        self.reports, reports = os.pipe()
        descriptors = spool, tickets, lifeline, reports
        try:
            self._process = subprocess.Popen(
                [*_server_command(setup), *map(str, descriptors)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=descriptors,
                env={**python_environment(), "TMPDIR": str(self.scratch)},
                start_new_session=True,  # Ctrl-C is for the judge, not for a solution
            )
        except OSError as error:
            self.hang_up()
            raise JudgeError(f"cannot start a server: {error}") from None
        finally:
            os.close(lifeline)
            os.close(reports)

    def read_reports(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Yields the index and the facts of each request that has ended."""
        chunk = os.read(self.reports, 1 << 16)
        if not chunk:
            self._process.wait()
            self._clean_up_after_crash()
            said = self._process.communicate()[0].decode(errors="replace").strip()
            raise JudgeError(f"a server ended with status {self._process.returncode}. {said}")
        self.has_reported = True
        self._buffer += chunk
        while (frame := take_frame(self._buffer)) is not None:
            yield marshal.loads(frame)

    def hang_up(self) -> None:
        """Tells the server to kill its case and go."""
        os.close(self._lifeline)
        os.close(self.reports)

    def wait(self) -> None:
        self._process.send_signal(signal.SIGCONT)  # a solution may have stopped it
        if self._process.wait() < 0:
            self._clean_up_after_crash()
        if self._process.stdout:
            self._process.stdout.close()

    def dismiss(self) -> None:
        """Ends a server that never took a case, and does not wait for it to finish starting."""
        self._process.kill()
        self._process.communicate()
        remove_folder(str(self.scratch))

    def _clean_up_after_crash(self) -> None:
        for pid in _all_pids():
            with suppress(OSError):
                if os.getsid(pid) == self._process.pid:
                    os.kill(pid, signal.SIGKILL)
        remove_folder(str(self.scratch))
        remove_folder(f"{self.scratch}{SIDE_FOLDER_SUFFIX}")


def _server_command(setup: ServerSetup) -> list[str]:
    stack, hard_limit = setup.stack_bytes, resource.getrlimit(resource.RLIMIT_STACK)[1]
    if hard_limit != resource.RLIM_INFINITY:
        stack = min(stack, hard_limit)
    # The stack's room is laid out at exec, so the limit must be raised before that.
    shell = ["/bin/sh", "-c", f'ulimit -S -s {stack >> 10} 2>/dev/null; exec "$@"', "sh"]
    return [*shell, setup.interpreter, "-c", _BOOT, _PACKAGE_PARENT]


def _all_pids() -> list[int]:
    if HAS_PROC:
        return [int(name) for name in os.listdir("/proc") if name.isdigit()]
    import psutil

    return psutil.pids()
