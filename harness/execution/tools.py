"""Runs tools, such as compilers and checkers, under a server: with limits, and leaving nothing."""

import marshal
import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from harness.execution.pool import Pools
from harness.execution.server.protocol import MARSHAL_VERSION
from harness.model.case import Limits
from harness.model.formatting import MB
from harness.model.program import Program
from harness.model.results import Execution


class Tools:
    def __init__(self, cleanup: ExitStack, environment: Mapping[str, str], limits: Limits) -> None:
        """The server starts when it is first needed, and lasts until `cleanup` closes."""
        program = Program("harness.execution.server.launchers:Tool", {}, environment)
        self._pool = cleanup.enter_context(Pools()).load(program, limits, jobs=1, kept_output=MB)

    @property
    def scratch(self) -> Path:
        """A folder for the tools' files, which is removed however the judge ends."""
        return self._pool.scratch_folder()

    def run(
        self, command: Sequence[str | Path], folder: Path | None = None, input: Path | None = None
    ) -> Execution:
        """Runs a command to its end. Its standard output and error are the execution's output."""
        places = os.path.abspath(folder or "."), os.path.abspath(input or os.devnull)
        request = (list(map(str, command)), *places)
        return self._pool.execute_one(marshal.dumps(request, MARSHAL_VERSION))
