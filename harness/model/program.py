"""How a solution is to be built, and what running it takes once it is."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from harness.model.case import Case
from harness.model.repository import RepositorySettings
from harness.model.results import Execution, Reply


class BuildOptions(NamedTuple):
    debug: bool = False
    python: str | None = None
    debugger: bool = False  # with what gdb, lldb or jdb need
    settings: RepositorySettings = RepositorySettings()  # see languages/options.py
    defines_local: bool = True  # whether a build for debugging may define LOCAL
    local_macros: tuple[str, ...] | None = None  # in place of the site's; see languages/local.py

    @property
    def macros(self) -> tuple[str, ...]:
        """The names to define, such as ONLINE_JUDGE."""
        return self.settings.site.macros if self.local_macros is None else self.local_macros


class Program(NamedTuple):
    """What a server needs to start a process for each request."""

    launcher: str  # module:class of a Launcher, which the server imports
    settings: Mapping[str, Any]  # for that launcher; plain data
    environment: Mapping[str, str]  # of a process that is spawned; a fork has the server's
    interpreter: str | None = None  # of the server; None for the judge's own
    limits_own_memory: bool = False  # as a JVM does: resident size is then only a backstop


class Runner(NamedTuple):
    """A built solution: its program, and how to ask it about a case."""

    program: Program
    request: Callable[[Case], bytes]
    reply: Callable[[Case, Execution], Reply]
    warnings: str = ""  # of the compiler, to show if a case fails
