"""Builds a C++ program that has its own main()."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from harness.execution.pool import stack_bytes
from harness.languages.command import Command
from harness.languages.cpp.compiler import Compiler, Target
from harness.languages.cpp.diagnosis import (
    SANITIZER_OPTIONS,
    freopen_warning,
    read_sanitizer_report,
)
from harness.languages.installed import clean_environment
from harness.languages.source import read_whole_source
from harness.model.case import Limits
from harness.model.program import BuildOptions
from harness.model.results import Ending, Execution, Reply

_START = Path(__file__).with_name("start.cpp")
_CRASH = r"\ncpjudge: (out of memory|crashed): (.*)\n"  # as start.cpp writes it


def build(
    sources: Sequence[Path], limits: Limits, options: BuildOptions, cleanup: ExitStack
) -> Command:
    files = [read_whole_source(path) for path in sources]
    target = Target(files, _START, macros=options.macros)
    executable, warnings = Compiler(target, options, cleanup).build()
    warnings = f"{warnings}\n{freopen_warning(files[0], executable)}".strip()

    def diagnose(execution: Execution) -> Reply | None:
        if execution.exit_status == 0:
            return None
        report = read_sanitizer_report(execution.output, files[0]) if options.debug else None
        crash = re.search(_CRASH, execution.output)
        if crash is None:
            return report
        ending = Ending.OUT_OF_MEMORY if crash[1] == "out of memory" else Ending.RAISED
        noise = (execution.output[crash.start() :],)
        return Reply(ending, message=crash[2], trace=report.trace if report else "", noise=noise)

    environment = clean_environment() | {"CPJUDGE_STACK": str(stack_bytes(limits))}
    return Command((str(executable),), environment | SANITIZER_OPTIONS, warnings, diagnose=diagnose)


def shortfall(options: BuildOptions, cleanup: ExitStack) -> str:
    return Compiler(Target([], _START), options, cleanup).shortfall()
