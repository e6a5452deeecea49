"""The judge's side of running a program on files: the requests, and what an execution means."""

import marshal
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from harness.errors import InputError
from harness.execution.exit_status import describe_exit
from harness.execution.server.protocol import MARSHAL_VERSION
from harness.interfaces.stdio.named_files import NamedFiles as NamedFiles
from harness.languages.command import Command
from harness.model.case import Case
from harness.model.content import Content
from harness.model.program import Program, Runner
from harness.model.results import Ending, Execution, Reply


class Setup(NamedTuple):
    """What a solution gets for one case, beside its input."""

    arguments: Sequence[str] = ()
    folders: Sequence[Path] = ()  # whose contents are copied into its working folder


def file_runner(command: Command, files: NamedFiles, setup: Callable[[Case], Setup]) -> Runner:
    def request(case: Case) -> bytes:
        return encode_request(case, setup(case))

    def read_reply(case: Case, execution: Execution) -> Reply:
        reply = reply_of(command, execution)
        if reply.ending is Ending.ANSWERED and reply.answer is None:
            message = f"it wrote no {files.output or 'output'}"
            return reply._replace(ending=Ending.BAD_ANSWER, message=message)
        return reply

    settings = {
        "input_name": files.input,
        "output_name": files.output,
        "names_are_optional": files.are_optional,
    }
    program = program_of(command, "launcher:FileLauncher", settings)
    return Runner(program, request, read_reply, command.warnings)


def program_of(command: Command, launcher: str, settings: dict[str, Any]) -> Program:
    return Program(
        launcher=f"harness.interfaces.stdio.server.{launcher}",
        settings={
            **settings,
            "command": list(command.words),
            "script": command.script,
            "retry": command.retry,
            "last_words": command.last_words,
        },
        environment=command.environment,
        interpreter=command.words[0] if command.script else None,
        limits_own_memory=command.limits_own_memory,
    )


def encode_request(case: Case, setup: Setup, **more: object) -> bytes:
    request = {
        "input": source_of(case.input),
        "arguments": list(setup.arguments),
        "folders": list(map(os.path.abspath, setup.folders)),
    }
    return marshal.dumps({**request, **more}, MARSHAL_VERSION)


def source_of(content: Content) -> str | bytes:
    """What a request holds for a test: its path, or else its bytes."""
    if content.path is None:
        return content.read()
    if not os.path.isfile(content.path) or not os.access(content.path, os.R_OK):
        raise InputError("it is not a file that can be read", content.path)
    return os.path.abspath(content.path)


def reply_of(command: Command, execution: Execution) -> Reply:
    """Reads how the program ended. Its output is the answer, even after a crash."""
    output = _content_of(execution.payload["output"])
    diagnosis = command.diagnose(execution)
    if execution.exit_status == 0:
        return Reply(Ending.ANSWERED, output, survived=diagnosis)
    reply = diagnosis or Reply(Ending.NO_REPLY)
    message = reply.message or describe_exit(execution.exit_status)
    has_output = output is not None and (output.path or output.data)
    return reply._replace(answer=output if has_output else None, message=message)


def _content_of(handed_over: dict[str, Any] | None) -> Content | None:
    if handed_over is None:
        return None
    path = handed_over["path"]
    return Content(handed_over["head"], path and Path(path), is_verbatim=True)
