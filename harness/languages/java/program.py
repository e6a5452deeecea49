"""Builds a Java program that has its own main(). Each case gets a JVM of its own."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from harness.languages.command import Command
from harness.languages.java.declarations import file_name_of, main_class_of
from harness.languages.java.jdk import Jdk, jvm_flags, serial_heap_flags
from harness.languages.source import Source, read_whole_source
from harness.model.formatting import shorten
from harness.model.problem import MB, Limits
from harness.model.program import BuildOptions
from harness.model.results import Ending, Execution, Reply

_FLAGS = (
    "-DONLINE_JUDGE=true",
    "-XX:MaxJavaStackTraceDepth=64",  # so that a trace fits in what is kept of its prints
    *("-Xlog:disable", "-XX:+DisplayVMOutputToStderr"),  # standard output is the answer
    # These save a fifth of the start: the JDK's archive of classes is mapped where it needs
    # no patching, and code that runs only at the start is not compiled.
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions"),
    *("-XX:ArchiveRelocationMode=0", "-XX:CompileThresholdScaling=4"),
)
_UNCAUGHT = r'Exception in thread "[^\n]*?" (.*)|Exception: (\S+) thrown from the UncaughtExc'
_STACK_TRACE = r'Exception in thread ".*\n(?:(?:\t|Caused by: ).*\n)*'


def build(
    sources: Sequence[Path], limits: Limits, options: BuildOptions, cleanup: ExitStack
) -> Command:
    files = [read_whole_source(path) for path in sources]
    jdk = Jdk(cleanup)
    classes = jdk.classes(files)
    start = str(jdk.java), *jvm_flags(limits, options.debug), *_FLAGS
    main = "-cp", str(classes), main_class_of(files)
    return Command(
        words=(*start, *_quick_heap_flags(limits), *main),
        environment=jdk.builder.environment,
        limits_own_memory=True,
        diagnose=partial(_diagnose, files[0]),
        retry=(b"java.lang.OutOfMemoryError", (*start, *serial_heap_flags(limits), *main)),
    )


def _quick_heap_flags(limits: Limits) -> list[str]:
    """G1 starts in two thirds of the serial collector's time, but wastes room on large arrays."""
    heap = limits.memory_bytes // MB + 8  # the JVM has objects of its own
    return ["-XX:+UseG1GC", f"-Xms{min(heap, 64)}m", f"-Xmx{heap}m"]


def _diagnose(source: Source, execution: Execution) -> Reply | None:
    """Reads the first exception that ended a thread. Unless that is main, the status is 0."""
    uncaught = re.search(_UNCAUGHT, execution.output)
    if uncaught is None:
        return None
    message, stack = uncaught[1] or uncaught[2], execution.output[uncaught.end() :]
    cause = re.search(r"^Caused by: (.*)", stack, re.MULTILINE)
    if cause and message.startswith("java.lang.ExceptionInInitializerError"):
        message, stack = cause[1], stack[cause.end() :]
    frames = re.findall(rf"\tat \S*?([^.\s]+)\({re.escape(file_name_of(source))}:(\d+)\)", stack)
    is_out_of_memory = message.startswith("java.lang.OutOfMemoryError")
    return Reply(
        Ending.OUT_OF_MEMORY if is_out_of_memory else Ending.RAISED,
        message=shorten(message, 1000),
        trace=source.trace((int(line), method) for method, line in frames),
        noise=noise[0] if (noise := re.search(_STACK_TRACE, execution.output)) else "",
    )
