"""Runs one case in the foreground, without limits, and checks its answer."""

import os
import signal
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.errors import InputError
from harness.judge import Judge, Options, run_cases
from harness.languages.debuggers import foreground, java, native, python
from harness.languages.debuggers.foreground import Exit
from harness.languages.installed import usable_stack
from harness.languages.local import build_for_debugging, fallback_note
from harness.languages.options import options_for
from harness.languages.table import language_of
from harness.model.case import Case, Limits
from harness.model.launch import FunctionTime, Launch
from harness.model.program import BuildOptions
from harness.model.results import CaseResult, Ending, Execution, Reply
from harness.problem import Problem
from harness.verdict import decide

_NO_DEBUGGER = "none"
_HINTS = {
    "pdb": "breakpoint(), an exception or Ctrl-C opens pdb.",
    "gdb": "In gdb: next, step, print X, bt, up. continue and then quit shows the answer.",
    "lldb": "In lldb: next, step, p X, bt, up. continue and then quit shows the answer.",
    "jdb": "In jdb: next, step, list, locals, print X, where. cont runs on to the answer.",
}
_STOPPED_BY_CTRL_C = (-signal.SIGINT, 128 + signal.SIGINT)

Tell = Callable[[str], None]


@dataclass(frozen=True)
class DebugOptions:
    build: BuildOptions = BuildOptions()
    debugger: str | None = None  # None: the language's usual one
    port: int | None = None  # for an IDE to attach to
    profiles: bool = False


@dataclass(frozen=True)
class Debugged:
    result: CaseResult
    profile: tuple[FunctionTime, ...]
    warnings: str  # of the compiler
    interrupted: bool
    was_left: bool  # the user left the debugger before the solution ended


def debug(
    solution: Path, problem: Problem, case: Case, options: DebugOptions, tell: Tell
) -> Debugged:
    """Builds the solution, runs the case, and decides its verdict. Raises CompileError.

    `tell` shows the user a line before the solution starts.
    """
    run, hint = _choose_how_to_run(solution, options, tell)
    build = options_for(solution, options.build)._replace(debugger=True)
    all_memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    limits = Limits(memory_bytes=all_memory)  # for a runtime that must be told a heap's size
    with ExitStack() as cleanup:
        check = problem.checker.open(options.build, cleanup)
        folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="cpjudge-")), "work")
        folder.mkdir()

        def lay_out(build: BuildOptions) -> Launch:
            return problem.interface.launch(solution, case, folder, limits, build, cleanup)

        launch, is_local, note = build_for_debugging(solution, build, lay_out)
        if note:
            tell(f"warning: {note}")
        if hint and foreground.is_attended():
            tell(hint)
        with foreground.room_to_debug(usable_stack(limits)):
            exit = run(launch)
        reply = launch.reply(exit.status)
        if exit.cause and reply.ending is Ending.NO_REPLY:
            reply = reply._replace(message=exit.cause)
        elif exit.cause:  # a thread died, which counts if the answer is wrong
            reply = reply._replace(survived=Reply(Ending.RAISED, message=exit.cause))
        result = decide(case, Execution(exit_status=exit.status), reply, limits, check)
        answer = problem.interface.retain(reply.answer, whole=False)
    result = result._replace(reply=reply._replace(answer=answer))
    interrupted = exit.status in _STOPPED_BY_CTRL_C
    if is_local and not (result.passed or interrupted or exit.was_left):
        usual = Options(jobs=1, build=options.build._replace(defines_local=False))
        for again in run_cases(Judge(solution, problem, usual), [case]).results:
            if again.passed:
                tell(f"warning: {fallback_note(build.macros)}")
                result = again
    return Debugged(result, exit.profile, launch.warnings, interrupted, exit.was_left)


def _choose_how_to_run(
    solution: Path, options: DebugOptions, tell: Tell
) -> tuple[Callable[[Launch], Exit], str]:
    """Returns the function that runs the launch, and a line on how to use its debugger."""
    choices = language_of(solution).debuggers
    if options.profiles:
        if "pdb" not in choices:
            raise InputError("--profile is for solutions in Python", solution)
        return python.run_under_profiler, ""
    if options.port is not None:
        if "jdb" not in choices:
            raise InputError("--port is for solutions in Java", solution)
        return partial(java.run_for_ide, port=options.port, tell=tell), ""
    if options.debugger not in (None, _NO_DEBUGGER, *choices):
        raise InputError(
            f"--debugger can be {' or '.join([*choices, _NO_DEBUGGER])} here", solution
        )
    if options.debugger == _NO_DEBUGGER or not choices:
        return foreground.run_alone, ""
    if "pdb" in choices:
        return python.run_under_pdb, _HINTS["pdb"]
    if "jdb" in choices:
        if not foreground.is_attended():
            return foreground.run_alone, ""
        return java.run_under_jdb, _HINTS["jdb"]
    name = native.find_debugger(options.debugger)
    return (native.run_under_gdb if name == "gdb" else native.run_under_lldb), _HINTS[name]
