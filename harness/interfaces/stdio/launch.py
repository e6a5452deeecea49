"""Lays out a program and one case's files to run in the foreground."""

import os
import shutil
import subprocess
import threading
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from harness.checkers.icpc import read_feedback
from harness.execution.exit_status import describe_exit
from harness.interfaces.stdio.interactor import Interactor
from harness.interfaces.stdio.named_files import NamedFiles
from harness.interfaces.stdio.runner import Setup
from harness.languages.command import Command
from harness.model.case import Case
from harness.model.content import Content
from harness.model.launch import Launch
from harness.model.results import Ending, Execution, Reply
from harness.programs.judging import message_in


def launch_of(
    command: Command,
    solution: Path,
    setup: Setup,
    case: Case,
    folder: Path,
    files: NamedFiles,
) -> Launch:
    for source in setup.folders:
        shutil.copytree(source, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        folder.chmod(0o700)  # it has taken the mode of a folder that may be read-only
    stdin, stdout = Path(os.devnull), None
    if files.input:
        case.input.as_file(folder / files.input)
    if files.are_optional or not files.input:
        stdin = case.input.as_file(folder.with_name("input"))
    if files.are_optional or not files.output:
        stdout = folder.with_name("output")

    def reply(status: int) -> Reply:
        outputs = filter(None, [folder / files.output if files.output else None, stdout])
        output = next((each for each in outputs if each.is_file()), None)
        answer = output and Content(path=output, is_verbatim=True)
        if status:
            shown = answer if answer and answer.size() else None
            return Reply(Ending.NO_REPLY, shown, describe_exit(status))
        if answer is None:
            return Reply(Ending.BAD_ANSWER, message=f"it wrote no {files.output or 'output'}")
        return Reply(Ending.ANSWERED, answer)

    return Launch(
        source=solution,
        words=(*command.words, *setup.arguments),
        environment=command.environment,
        folder=folder,
        function=command.entry_point,
        reply=reply,
        stdin=stdin,
        stdout=stdout,
        warnings=command.warnings,
    )


def with_interactor(
    launch: Launch, interactor: Interactor, case: Case, cleanup: ExitStack
) -> Launch:
    """Starts the interactor, and connects the launch to it by named pipes, which a debugger can
    open as it would files."""
    folder = launch.folder.with_name("interactor")
    folder.mkdir()
    to_solution, to_interactor = folder / "to-solution", folder / "to-interactor"
    conversation = _ForegroundInteractor(interactor, case, folder, cleanup)
    conversation.start(to_interactor, to_solution)
    return replace(launch, stdin=to_solution, stdout=to_interactor, reply=conversation.reply)


def _let_readers_open(pipe: Path, is_over: threading.Event) -> None:
    """Keeps opening a named pipe to write, and closing it.

    Whoever opens it to read waits for a writer, and the interactor may have ended already.
    """
    while not is_over.wait(0.05):
        with suppress(OSError):  # the pipe is being removed
            os.close(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK))


class _ForegroundInteractor:
    def __init__(self, interactor: Interactor, case: Case, folder: Path, cleanup: ExitStack):
        self._interactor = interactor
        self._program = interactor.build(cleanup)
        self._case = case
        self._folder = folder
        self._cleanup = cleanup

    def start(self, heard: Path, said: Path) -> None:
        # Our own ends keep each pipe whole until the solution comes to open it.
        hearing, self._stand_in = self._named_pipe(heard)
        _, speaking = self._named_pipe(said)
        with speaking, (self._folder / "prints").open("wb") as prints:
            self._process = subprocess.Popen(
                [*self._program.command.words, *self._arguments()],
                stdin=hearing,
                stdout=speaking,
                stderr=prints,
                cwd=self._folder,
                env=self._program.command.environment,
                start_new_session=True,  # Ctrl-C is for the debugger
            )
        self._cleanup.callback(self._process.wait)
        self._cleanup.callback(self._process.kill)
        is_over = threading.Event()
        self._cleanup.callback(is_over.set)
        threading.Thread(target=_let_readers_open, args=(said, is_over), daemon=True).start()

    def reply(self, status: int) -> Reply:
        """Ends the conversation, given the solution's exit status."""
        was_first = self._process.poll() is not None
        if status and not was_first:
            return Reply(Ending.NO_REPLY, message=describe_exit(status))
        self._stand_in.close()
        execution = self._wait()
        message = message_in(read_feedback(self._folder) or execution.output)
        if rejection := self._program.rejection(self._case, execution, message):
            return Reply(Ending.REJECTED, message=rejection)
        if status:
            return Reply(Ending.NO_REPLY, message=describe_exit(status))
        output = self._folder / "output"
        written = Content(path=output, is_verbatim=True) if output.is_file() else None
        details = (("interactor", message),) if message else ()
        return Reply(Ending.ANSWERED, self._interactor.answer(written), details=details)

    def _wait(self) -> Execution:
        try:
            status = self._process.wait(self._program.limits.seconds)
        except subprocess.TimeoutExpired:
            return Execution(asleep_seconds=float("inf"))
        return Execution(exit_status=status, prints=(self._folder / "prints").read_bytes())

    def _arguments(self) -> list[str]:
        case, folder = self._case, self._folder
        files = {
            "{input}": str(case.input.as_file(folder / "input")),
            "{answer}": str((case.answer or Content()).as_file(folder / "answer")),
            "{output}": str(folder / "output"),
            "{feedback}": f"{folder}/",
        }
        return [files.get(word, word) for word in self._interactor.arguments(case)]

    def _named_pipe(self, path: Path) -> tuple[BinaryIO, BinaryIO]:
        """Makes a named pipe, and opens its reading and its writing end."""
        os.mkfifo(path)
        reader = os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb")
        os.set_blocking(reader.fileno(), True)
        return self._cleanup.enter_context(reader), self._cleanup.enter_context(path.open("wb"))
