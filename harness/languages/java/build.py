"""Builds a Java program that has its own main(). Each case gets a JVM of its own."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from harness.errors import CompileError
from harness.languages.cache import Inputs
from harness.languages.command import Command
from harness.languages.java.declarations import file_name_of, main_class_of
from harness.languages.java.helpers import ClassFinder
from harness.languages.java.jdk import Jdk, jvm_flags, serial_heap_flags
from harness.languages.source import Source, read_whole_source
from harness.languages.table import LANGUAGES
from harness.model.case import Limits
from harness.model.formatting import MB, shorten
from harness.model.program import BuildOptions
from harness.model.repository import RepositorySettings
from harness.model.results import Ending, Execution, Reply

_FLAGS = (
    *("-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"),
    "-XX:MaxJavaStackTraceDepth=64",  # so that a trace fits in what is kept of its prints
    *("-Xlog:disable", "-XX:+DisplayVMOutputToStderr"),  # standard output is the answer
    # These save a fifth of the start: the JDK's archive of classes is mapped where it needs
    # no patching, and code that runs only at the start is not compiled.
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions"),
    *("-XX:ArchiveRelocationMode=0", "-XX:CompileThresholdScaling=4"),
)
# Each matches a stack trace, and has the exception in its first group.
_UNCAUGHT = r'Exception in thread ".*?" (.*)\n(?:(?:\t|Caused by: ).*\n)*'
_UNCAUGHT_IN_FULL_HEAP = r"Exception: (\S+) thrown from the UncaughtExceptionHandler.*"
_PRINTED = r"(?m)^([\w.$]+(?:Error|Exception)\b.*)\n(?:(?:\t|Caused by: ).*\n)+"


def build(
    sources: Sequence[Path], limits: Limits, options: BuildOptions, cleanup: ExitStack
) -> Command:
    jdk = Jdk(cleanup)
    classes, files = _compile(jdk, list(map(read_whole_source, sources)), options.settings)
    start = str(jdk.java), "-cp", str(classes), main_class_of(files)
    name = file_name_of(files[0])
    return jvm_command(start, jdk.builder.environment, files[0], name, limits, options)


def jvm_command(
    start: Sequence[str],
    environment: Mapping[str, str],
    source: Source,
    compiled_as: str,
    limits: Limits,
    options: BuildOptions,
) -> Command:
    """`start` is java and the words that name the class. `compiled_as` names it in a trace."""
    java, *main = start
    properties = [f"-D{macro}=true" for macro in options.macros]
    flags = (
        *jvm_flags(limits, options.debug),
        *properties,
        *_FLAGS,
        *options.settings.site.jvm_flags,
    )
    return Command(
        words=(java, *flags, *_quick_heap_flags(limits), *main),
        environment=environment,
        limits_own_memory=True,
        entry_point=f"{main[-1]}.main",
        diagnose=partial(_diagnose, source, compiled_as),
        retry=(b"java.lang.OutOfMemoryError", (java, *flags, *serial_heap_flags(limits), *main)),
    )


def classes_with_library(jdk: Jdk, source: Source, settings: RepositorySettings) -> Path:
    """Compiles a class. It stands alone, unless the repository names a library."""
    return _compile(jdk, [source], settings)[0] if settings.include else jdk.classes([source])


def _compile(
    jdk: Jdk, sources: Sequence[Source], settings: RepositorySettings
) -> tuple[Path, list[Source]]:
    """Returns the folder of a program's classes, and its sources with their evident helpers."""
    finder = ClassFinder(LANGUAGES["java"]).under(settings)
    given = [os.path.abspath(source.path) for source in sources]
    evident = finder.evident_helpers_of(given)
    files = [*sources, *(read_whole_source(Path(path)) for path in evident)]

    def wider() -> Inputs:
        helpers = [each for each in finder.helpers_of(given[0]) if each not in given + evident]
        return Inputs(list(map(Path, helpers)), finder.named_by(given[0]))

    try:
        return jdk.classes(files, wider, settings.include), files
    except CompileError as error:
        raise CompileError(finder.with_hint(given[0], str(error))) from None


def _quick_heap_flags(limits: Limits) -> list[str]:
    """G1 starts in two thirds of the serial collector's time, but wastes room on large arrays."""
    heap = limits.memory_bytes // MB + 8  # the JVM has objects of its own
    return ["-XX:+UseG1GC", f"-Xms{min(heap, 64)}m", f"-Xmx{heap}m"]


def _diagnose(source: Source, compiled_as: str, execution: Execution) -> Reply | None:
    """Reads the first exception that ended a thread. Unless that is main, the status is 0."""
    patterns = [_UNCAUGHT, _UNCAUGHT_IN_FULL_HEAP]
    if execution.exit_status == 1:  # many templates catch everything, print it and exit so
        patterns.append(_PRINTED)
    output = execution.output
    found = next(filter(None, (re.search(pattern, output) for pattern in patterns)), None)
    if found is None:
        return None
    message, stack = found[1], output[found.start() :]
    cause = re.search(r"^Caused by: (.*)", stack, re.MULTILINE)
    if cause and message.startswith("java.lang.ExceptionInInitializerError"):
        message, stack = cause[1], stack[cause.end() :]
    frames = re.findall(rf"\tat \S*?([^.\s]+)\({re.escape(compiled_as)}:(\d+)\)", stack)
    is_out_of_memory = message.startswith("java.lang.OutOfMemoryError")
    return Reply(
        Ending.OUT_OF_MEMORY if is_out_of_memory else Ending.RAISED,
        message=shorten(message, 1000),
        trace=source.trace((int(line), method) for method, line in frames),
        noise=(found[0],),
    )
