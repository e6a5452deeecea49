"""Asks a class for an answer, by calling its method through a driver in its language."""

from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from harness.errors import CompileError, InputError
from harness.execution.exit_status import describe_exit
from harness.interfaces.call import cut_blocks, site
from harness.interfaces.call.signature import Call
from harness.languages.source import Source, read_whole_source
from harness.languages.table import language_of
from harness.model.case import Case, Limits
from harness.model.program import BuildOptions, Runner
from harness.model.results import Ending, Execution, Reply
from harness.model.types import Value

if TYPE_CHECKING:
    from harness.model.launch import Launch

_LANGUAGES = ("python", "cpp", "java")


class _Support(Protocol):
    """What each language's `support` module provides."""

    def build(
        self, source: Source, call: Call, options: BuildOptions, cleanup: ExitStack
    ) -> Runner: ...

    def skeleton(self, call: Call) -> str: ...


class CallInterface:
    name = "call"

    def __init__(self, call: Call) -> None:
        self._call = call

    def build(
        self, solution: Path, limits: Limits, options: BuildOptions, cleanup: ExitStack
    ) -> Runner:
        support = _support(language_of(solution).name)
        source, blocks = cut_blocks.cut(read_whole_source(solution))
        source, call = self._as_judged(source, limits)
        try:
            runner = support.build(source, call, options, cleanup)
        except CompileError as error:
            if call.signature.plan:
                site.check_toolchain(source, str(error))
            raise CompileError(cut_blocks.with_hint(str(error), blocks)) from None

        def read_reply(case: Case, execution: Execution) -> Reply:
            reply = _with_exit_status(runner.reply(case, execution), execution.exit_status)
            if reply.ending in (Ending.RAISED, Ending.UNUSABLE):
                if call.signature.plan:
                    site.check_toolchain(source, reply.message)
                return reply._replace(message=cut_blocks.with_hint(reply.message, blocks))
            return reply

        return runner._replace(reply=read_reply)

    def launch(
        self,
        solution: Path,
        case: Case,
        folder: Path,
        limits: Limits,
        options: BuildOptions,
        cleanup: ExitStack,
    ) -> "Launch":
        from harness.interfaces.call.launch import launch_of

        runner = self.build(solution, limits, options, cleanup)
        _, call = self._as_judged(read_whole_source(solution), limits)
        return launch_of(runner, solution, call, case, folder, cleanup)

    def retain(self, answer: Value, whole: bool) -> Value:
        return answer

    def skeleton(self, language: str) -> str:
        return _support(language).skeleton(self._call)

    def _as_judged(self, source: Source, limits: Limits) -> tuple[Source, Call]:
        call = self._call._replace(limits=limits)
        if not call.signature.plan:
            return source, call
        source = site.submitted(source)
        plan = site.as_declared(call.signature.plan, source)
        return source, call._replace(signature=call.signature._replace(plan=plan))


def _support(language: str) -> _Support:
    """Imports a language's module late, so that no run pays for those that it does not use."""
    if language not in _LANGUAGES:
        raise InputError(f"a class's method can be called in Python, C++ or Java, not {language}")
    return cast(_Support, import_module(f"harness.interfaces.call.{language}.support"))


def _with_exit_status(reply: Reply, status: int) -> Reply:
    """Explains a process that ended without an answer, or badly after it."""
    has_returned = reply.ending in (Ending.ANSWERED, Ending.BAD_ANSWER)
    if reply.ending is Ending.NO_REPLY or (has_returned and status):
        cause = describe_exit(status) + (" and did not return" if status >= 0 else "")
        return reply._replace(ending=Ending.NO_REPLY, message=reply.message or cause)
    return reply
