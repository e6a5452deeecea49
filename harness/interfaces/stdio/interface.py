"""Asks a program for an answer: its input and its output are each a Content, most often a file."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from harness.errors import InputError
from harness.files.text import read_bytes
from harness.interfaces.stdio import named_files, runner
from harness.interfaces.stdio.named_files import NamedFiles
from harness.interfaces.stdio.runner import Setup
from harness.languages.build import build_command
from harness.languages.command import Command
from harness.languages.table import languages
from harness.model.case import Case, Limits
from harness.model.content import Content
from harness.model.program import BuildOptions, Runner

if TYPE_CHECKING:
    from harness.interfaces.stdio.interactor import Interactor
    from harness.model.launch import Launch

_KEPT_BYTES = 1 << 13  # of an output, once it is checked


class Prepared(NamedTuple):
    """What a solution is built from, and what it gets beside each input."""

    sources: Sequence[Path]  # the main one first
    options: BuildOptions
    setup: Callable[[Case], Setup] = lambda case: Setup()


def as_it_is(solution: Path, options: BuildOptions, cleanup: ExitStack) -> Prepared:
    return Prepared([solution], options)


class StdioInterface(NamedTuple):
    folder: Path  # of the problem
    find_interactor: Callable[[], "Interactor | None"]
    files: NamedFiles = NamedFiles()
    prepare: Callable[[Path, BuildOptions, ExitStack], Prepared] = as_it_is

    @property
    def name(self) -> str:
        return "stdio"

    def build(
        self, solution: Path, limits: Limits, options: BuildOptions, cleanup: ExitStack
    ) -> Runner:
        prepared = self.prepare(solution, options, cleanup)
        interactor = self.find_interactor()
        command = _command_of(prepared, limits, cleanup)
        if interactor is None:
            hint = named_files.hint(solution, self.files, self.folder)
            command = command._replace(warnings="\n".join(filter(None, [command.warnings, hint])))
            return runner.file_runner(command, self.files, prepared.setup)
        from harness.interfaces.stdio.interactor import InteractiveRunner

        return InteractiveRunner(command, interactor, limits, cleanup).runner(prepared.setup)

    def launch(
        self,
        solution: Path,
        case: Case,
        folder: Path,
        limits: Limits,
        options: BuildOptions,
        cleanup: ExitStack,
    ) -> "Launch":
        from harness.interfaces.stdio.launch import launch_of, with_interactor

        prepared = self.prepare(solution, options, cleanup)
        setup, interactor = prepared.setup(case), self.find_interactor()
        command = _command_of(prepared, limits, cleanup)
        launch = launch_of(command, prepared.sources[0], setup, case, folder, self.files)
        return with_interactor(launch, interactor, case, cleanup) if interactor else launch

    def lacks_interactor(self) -> bool:
        """Whether the problem is interactive, and has no program to play the judge."""
        try:
            self.find_interactor()
        except InputError:
            return True
        return False

    def command(
        self, solution: Path, limits: Limits, options: BuildOptions, cleanup: ExitStack
    ) -> Command:
        """Builds the solution, for someone to talk to."""
        return _command_of(self.prepare(solution, options, cleanup), limits, cleanup)

    def retain(self, answer: Content | None, whole: bool) -> Content | None:
        """Removes the file of a large output, and keeps its start or all of it in memory."""
        if answer is None or (answer.path is None and (whole or len(answer.data) <= _KEPT_BYTES)):
            return answer
        kept = Content(answer.read(None if whole else _KEPT_BYTES), None, True, answer.size())
        if answer.path:
            answer.path.unlink()
        return kept

    def skeleton(self, language: str) -> str:
        return languages()[language].skeleton


def _command_of(prepared: Prepared, limits: Limits, cleanup: ExitStack) -> Command:
    command = build_command(prepared.sources, limits, prepared.options, cleanup)
    if b"OUTPUT_PATH" not in read_bytes(prepared.sources[0]):
        return command
    # HackerRank's programs write to that file. A forked script would not get the variable.
    environment = {**command.environment, "OUTPUT_PATH": "/dev/stdout"}
    return command._replace(environment=environment, script=None)
