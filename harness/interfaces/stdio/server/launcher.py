"""Wires a program to a case's files.

A request names the input: a path, or the bytes themselves. Standard input and output are regular
files, as under `< in > out`, since some programs ask their size or map them into memory.
A program only ever gets a copy of a test: even a descriptor that is open for reading can be
opened again for writing, as /dev/stdin.
"""

from __future__ import annotations

import marshal
import os
import resource
import stat
from time import monotonic

from harness.execution.server.launchers import Launcher, inherited_peak
from harness.execution.server.supervisor import Child, Supervisor
from harness.line_endings import clean_chunks, is_clean, raw_chunks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from harness.execution.server.supervisor import Server

# This much of an output travels in the report. It is as much as a pipe holds, so a server with
# larger outputs, which wait on disk, cannot run far ahead of the judge.
HEAD_BYTES = 1 << 16
_SIGXFSZ = 25


class ProgramLauncher(Launcher):
    """What the launchers of stdio programs share."""

    def __init__(self, settings: dict[str, Any], server: Server) -> None:
        super().__init__(settings, server)
        self._script = None
        if settings["script"]:
            from harness.interfaces.stdio.server.script import forkable_script

            self._script = forkable_script(settings["script"], settings["stack_bytes"])
        os.makedirs(server.side_folder, 0o700, exist_ok=True)

    def run(self, offset: int, length: int) -> dict[str, Any]:
        """Runs the case, and once more by the language's second command if that is called for."""
        self._command = self.settings["command"]
        facts = self.run_once(self._begin_case(offset, length))
        sign, second_command = self.settings["retry"] or (None, None)
        if sign and sign in facts["prints"]:
            self.tidy_up()
            self._command = second_command
            facts = self.run_once(self._begin_case(offset, length))
        return facts

    def run_once(self, request: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def start_program(self, stdin: int, stdout: int | None, arguments: list[str]) -> Child:
        """Starts the solution. With no `stdout`, what it writes there counts as prints."""
        prints, prints_end = os.pipe()
        streams = {0: stdin, 1: prints_end if stdout is None else stdout, 2: prints_end}
        # The child inherits this cap on a file's size, so a flood cannot fill the disk.
        usual, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
        cap = self.settings["output_bytes"] + 1
        resource.setrlimit(resource.RLIMIT_FSIZE, (cap if usual < 0 else min(cap, usual), hard))
        try:
            if self._script:
                child = Child(self._script.start(streams, arguments), None, prints)
            else:
                pid = self.spawn([*self._command, *arguments], streams)
                child = Child(pid, None, prints)
                child.inherited_peak = inherited_peak()
            return child
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, (usual, hard))
            os.close(prints_end)

    def _begin_case(self, offset: int, length: int) -> dict[str, Any]:
        """Reads the request, and puts the files that it names into the working folder."""
        request: dict[str, Any] = marshal.loads(self.read_request(offset, length))
        for folder in request["folders"]:
            import shutil  # few problems need it

            shutil.copytree(folder, ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
            os.chmod(".", 0o700)  # it has taken the mode of a folder that may be read-only
        return request

    def side_file(self, name: str) -> str:
        """Returns a free path outside the solution's working folder."""
        path = f"{self.server.side_folder}/{name}"
        if os.path.lexists(path):
            os.unlink(path)  # truncating it would make ext4 write it out
        return path

    def copy_of(self, test: str | bytes, name: str) -> str:
        """Returns the path of a new copy of a test's file."""
        return write_copy(test, self.side_file(name))

    def hand_over(self, path: str) -> dict[str, Any] | None:
        """Returns an output's start and, if there is more, a file that the judge will remove."""
        if not _size_of(path):
            return {"head": b"", "path": None} if os.path.isfile(path) else None
        with open(path, "rb", buffering=0) as file:
            head = file.read(HEAD_BYTES)
        if len(head) < HEAD_BYTES or _size_of(path) > self.settings["output_bytes"]:
            return {"head": head, "path": None}
        kept = self.side_file(os.urandom(8).hex())
        os.rename(path, kept)
        return {"head": head, "path": kept}


class FileLauncher(ProgramLauncher):
    """Gives the program its input, and collects its output: by stream, or in named files."""

    def run_once(self, request: dict[str, Any]) -> dict[str, Any]:
        input_name, output_name = self.settings["input_name"], self.settings["output_name"]
        has_streams = self.settings["names_are_optional"]
        if input_name:
            write_copy(request["input"], input_name)
        if has_streams or not input_name:
            input_path = self.copy_of(request["input"], "input")
            stdin = os.open(input_path, os.O_RDONLY)
            os.unlink(input_path)  # so that it is freed with the case, and never written out
        else:
            stdin = os.open(os.devnull, os.O_RDONLY)
        outputs = [os.path.abspath(output_name)] if output_name else []
        stdout = None
        if has_streams or not output_name:
            outputs.append(self.side_file("output"))
            stdout = os.open(outputs[-1], os.O_WRONLY | os.O_CREAT, 0o600)

        started = monotonic()
        child = self.start_program(stdin, stdout, request["arguments"])
        os.close(stdin)
        if stdout is not None:
            os.close(stdout)
        try:
            facts = _FileSupervisor(child, started, self, outputs).watch()
        finally:
            child.close()
        return {**facts, "payload": {"output": self.hand_over(_first_written(outputs))}}


class ProgramSupervisor(Supervisor):
    def facts(self, wall: float) -> dict[str, Any]:
        facts = super().facts(wall)
        if not facts["memory_bytes"] or self.meter.memory <= self.child.inherited_peak:
            # A JVM keeps to its limit by itself. A small program may have ended between two looks,
            # so all that is known is that it took no more than the server.
            known = max(self.meter.memory, self.child.inherited_peak)
            facts["memory_bytes"] = min(known, self.settings["memory_bytes"])
        return facts


class _FileSupervisor(ProgramSupervisor):
    def __init__(
        self, child: Child, started: float, launcher: Launcher, outputs: list[str]
    ) -> None:
        super().__init__(child, started, launcher.settings, launcher.server)
        self._outputs = outputs

    def output_bytes(self) -> int:
        """Counts the output alone: standard error never fails a case."""
        if self.status == -_SIGXFSZ:
            return int(self.settings["output_bytes"]) + 1
        return _size_of(_first_written(self._outputs))


def write_copy(test: str | bytes, path: str) -> str:
    """Writes a test's bytes, or its file without a BOM and CRs."""
    with open(path, "wb") as copy:
        if isinstance(test, bytes):
            copy.write(test)
        else:
            with open(test, "rb", buffering=0) as file:
                chunks = raw_chunks if is_clean(file) else clean_chunks
                file.seek(0)
                copy.writelines(chunks(file))
    return path


def _first_written(outputs: list[str]) -> str:
    """Picks the named file where a program has made it, and else its standard output."""
    return outputs[0] if len(outputs) == 1 or os.path.isfile(outputs[0]) else outputs[1]


def _size_of(path: str) -> int:
    """The size of a regular file. Anything else there is as good as nothing."""
    try:
        status = os.lstat(path)
    except OSError:
        return 0
    return status.st_size if stat.S_ISREG(status.st_mode) else 0
