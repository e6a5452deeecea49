"""Lays out one call to run in the foreground, with files in place of a server's pipes."""

import marshal
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from harness.execution.exit_status import describe_exit
from harness.execution.pool import stack_bytes
from harness.execution.server.protocol import MARSHAL_VERSION, PAUSE, RESUME, framed, take_frame
from harness.interfaces.call.plans import calls
from harness.interfaces.call.signature import Call
from harness.languages.table import language_of
from harness.model.case import Case
from harness.model.launch import Launch
from harness.model.program import Runner
from harness.model.results import Ending, Execution, Reply
from harness.model.types import Value

_BYTES_PER_PYTHON_FRAME = 500


def launch_of(
    runner: Runner,
    solution: Path,
    call: Call,
    case: Case,
    folder: Path,
    cleanup: ExitStack,
) -> Launch:
    layout = _Layout(runner, solution, call, case, folder, cleanup)
    by_language = {"python": layout.in_python, "cpp": layout.in_cpp, "java": layout.in_java}
    return by_language[language_of(solution).name]()


@dataclass(frozen=True)
class _Layout:
    runner: Runner
    solution: Path
    call: Call
    case: Case
    folder: Path
    cleanup: ExitStack

    @property
    def request(self) -> Path:
        return self.folder.with_name("request")

    @property
    def answer(self) -> Path:
        return self.folder.with_name("answer")

    @property
    def method(self) -> str:
        """The first to be called after the constructor, where a debugger stops."""
        if plan := self.call.signature.plan:
            first, *_ = [number for number, _ in calls(plan, self.case.input)[1:]] or [-1]
            return plan.methods[first].method
        return self.call.signature.method

    def in_python(self) -> Launch:
        program, call = self.runner.program, self.call
        depth = stack_bytes(call.limits) // _BYTES_PER_PYTHON_FRAME
        args = marshal.loads(self.runner.request(self.case))
        args = _as_tuples(args) if call.python_tuples else args
        request = {**program.settings, "recursion_limit": depth}, args
        self.request.write_bytes(marshal.dumps(request, MARSHAL_VERSION))
        script = Path(__file__).parent / "python" / "one_call.py"
        words = program.interpreter or sys.executable, script, self.request, self.answer

        def reply(status: int) -> Reply:
            if status or not self.answer.exists():
                return Reply(Ending.NO_REPLY, message=f"{describe_exit(status)} and did not return")
            return self._reply(self.answer.read_bytes(), status)

        return self._launch(words, self.method, reply)

    def in_cpp(self) -> Launch:
        size = self.request.write_bytes(self.runner.request(self.case))
        launch = self._launch(
            self.runner.program.settings["command"],
            f"{self.call.class_name}::{self.method}",
            lambda status: self._reply(self._last_frame(), status),
        )
        variables = {
            "CPJUDGE_CASE": f"-1 -1 0 {size} {stack_bytes(self.call.limits)}",
            "CPJUDGE_REQUEST": str(self.request),
            "CPJUDGE_ANSWER": str(self.answer),
        }
        return replace(launch, environment={**launch.environment, **variables})

    def in_java(self) -> Launch:
        self.request.write_bytes(framed(self.runner.request(self.case)))
        descriptors = (
            self.cleanup.enter_context(self.answer.open("wb")).fileno(),
            self.cleanup.enter_context(self.request.open("rb")).fileno(),
        )
        command = self.runner.program.settings["command"]
        class_name = command[command.index("Driver") + 2]  # with its package
        launch = self._launch(
            (*command, *descriptors),
            f"{class_name}.{self.method}",
            lambda status: self._reply(self._last_frame()[1:], status),  # less the fitness byte
        )
        return replace(launch, descriptors=descriptors)

    def _launch(
        self, words: Sequence[object], function: str, reply: Callable[[int], Reply]
    ) -> Launch:
        return Launch(
            source=self.solution,
            words=tuple(map(str, words)),
            environment=self.runner.program.environment,
            folder=self.folder,
            function=function,
            reply=reply,
            warnings=self.runner.warnings,
        )

    def _reply(self, payload: bytes, status: int) -> Reply:
        return self.runner.reply(self.case, Execution(exit_status=status, payload=payload))

    def _last_frame(self) -> bytes:
        data = bytearray(self.answer.read_bytes() if self.answer.exists() else b"")
        last = b""
        while True:
            if data.startswith((PAUSE, RESUME)):
                del data[: len(PAUSE)]
            elif (frame := take_frame(data)) is None:
                return last
            else:
                last = frame


def _as_tuples(value: Value) -> Value:
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value
