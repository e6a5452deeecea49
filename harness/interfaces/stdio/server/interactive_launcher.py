"""Starts a program and an interactor, with the server between them."""

from __future__ import annotations

import os
from time import monotonic

from harness.execution.server import folders
from harness.execution.server.launchers import spawn
from harness.execution.server.supervisor import Child
from harness.interfaces.stdio.server.channel import Channel
from harness.interfaces.stdio.server.conversation import (
    KEPT_MESSAGE_BYTES,
    ConversationSupervisor,
)
from harness.interfaces.stdio.server.launcher import ProgramLauncher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class InteractiveLauncher(ProgramLauncher):
    """A request adds the answer and the interactor's arguments, which may name its files."""

    def run_once(self, request: dict[str, Any]) -> dict[str, Any]:
        folder = f"{self.server.side_folder}/interactor"
        folders.renew_folder(folder)
        files = {
            "{input}": self.copy_of(request["input"], "input"),
            "{answer}": self.copy_of(request["answer"], "answer"),
            "{output}": f"{folder}/output",
            "{feedback}": f"{folder}/",
        }
        arguments = [files.get(word, word) for word in request["interactor_arguments"]]
        to_solution, to_interactor = Channel(), Channel()
        interactor = self._start_interactor(
            arguments, to_interactor.listener_end, to_solution.speaker_end
        )
        os.chdir(self.server.scratch)
        started = monotonic()
        child = self.start_program(
            to_solution.listener_end, to_interactor.speaker_end, request["arguments"]
        )
        os.close(to_solution.speaker_end)
        os.close(to_interactor.speaker_end)
        conversation = ConversationSupervisor(
            child, started, self, interactor, to_solution, to_interactor
        )
        try:
            facts = conversation.watch()
        finally:
            interactor.close(with_all_others=False)
            child.close()
            to_solution.close()
            to_interactor.close()
        settings = self.settings["interactor"]
        payload = {
            "output": self.hand_over(files["{output}"]),
            "message": next(filter(None, _starts(folder, settings["message_files"]).values()), b""),
            "scores": _starts(folder, settings["score_files"]),
        }
        return {**facts, "payload": {**payload, **conversation.outcome()}}

    def _start_interactor(self, arguments: list[str], stdin: int, stdout: int) -> Child:
        settings = self.settings["interactor"]
        prints, prints_end = os.pipe()
        environment = {**settings["environment"], "TMPDIR": os.getcwd()}
        streams = {0: stdin, 1: stdout, 2: prints_end}
        pid = spawn([*settings["command"], *arguments], environment, streams)
        os.close(prints_end)
        return Child(pid, None, prints)


def _starts(folder: str, names: list[str]) -> dict[str, bytes]:
    """Reads the start of each of these files that the interactor wrote."""
    starts = {}
    for name in names:
        if os.path.isfile(path := f"{folder}/{name}"):
            with open(path, "rb") as file:
                starts[name] = file.read(KEPT_MESSAGE_BYTES)
    return starts
