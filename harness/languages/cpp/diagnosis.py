"""Reads what a C++ compiler, a linker or a sanitizer printed."""

import re
from pathlib import Path

from harness.errors import MissingToolchain
from harness.languages.builder import first_messages
from harness.languages.source import Source
from harness.model.results import Ending, Reply

SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": (
        "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=16:print_legend=0"
    ),
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
# The first that matches says best what went wrong.
_CAUSES = (
    r"runtime error: (.*)",
    r"(Assertion .* failed)",
    r"(assertion .* failed.*)",
    r"SUMMARY: (AddressSanitizer: [\w-]+)",
    r"ERROR: (AddressSanitizer: [\w-]+)",
)
# Lines that come before a report. What the solution printed may lie between them and it.
_PRELUDE = r"(?m)AddressSanitizer:DEADLYSIGNAL\n|={65}\n|^/\S+:\d+: .*[Aa]ssertion .* failed.*\n"
_REPORT_START = r"==\d+==|(?:%s|/\S{1,200})[:\d]+ runtime error"


def first_error(messages: str) -> str:
    """The place and the words of a compiler's first error, or nothing."""
    error = re.search(r":\d+: (?:fatal )?error: .*", messages)
    if error is None:
        return ""
    line_start = messages.rfind("\n", 0, error.start()) + 1
    return messages[line_start : error.end()].partition("; did you mean")[0]


def telling_warnings(messages: str) -> str:
    """The warnings that often explain a wrong answer: a missing return, or a swallowed line."""
    warnings = []
    for line in messages.split("\n"):
        if "[-Wreturn-type]" in line:
            warnings.append(line)
        elif "multi-line" in line and "[-Wcomment]" in line:
            cause = "it ends in a backslash, or in a Shift-JIS character that holds one"
            warnings.append(f"{line}\n  The next line is part of this comment: {cause}.")
    return "\n".join(warnings[:5])


def freopen_warning(source: Source, executable: Path) -> str:
    """Points at a freopen that takes a program's input or output away from the judge."""
    if b"freopen" not in source.data:
        return ""
    call = re.search(r"\bfreopen\s*\([^;]*\bstd(in|out)\b", source.code)
    if call is None or b"freopen" not in executable.read_bytes():  # an #if has left it out
        return ""
    line = source.code.count("\n", 0, call.start()) + 1
    return (
        f"{source.path}:{line}: freopen puts a file in place of std{call[1]}. Name that file under "
        "files: in problem.yaml, or put the call under #ifndef ONLINE_JUDGE."
    )


def check_libraries(source: Source, messages: str) -> None:
    """Raises MissingToolchain if all that is wrong may be a library that contests supply."""
    if re.search(r"fatal error: '?atcoder/", messages):
        raise MissingToolchain(
            "it needs the AtCoder Library; clone atcoder/ac-library beside it or into a folder "
            "above it, or name the clone in CPLUS_INCLUDE_PATH or under include in cpjudge.yaml",
            source.path,
        )


def why_unlinkable(source: Source, messages: str) -> str:
    """Rewords a linker's errors, which blame our own files."""
    if "relocation truncated" in messages or "relocation overflow" in messages:
        return f"{source.path}: its global arrays are too large to link (over 2 GB)"
    found = re.findall(r"undefined reference to .(.*)'|\"(.*)\", referenced from", messages)
    names = dict.fromkeys(gnu or apple for gnu, apple in found)
    if names.keys() & {"main", "__real_main", "_main"}:
        return f"{source.path}: it has no main()"
    lines = [f"{source.path}: undefined reference to `{name}'" for name in names]
    return first_messages("\n".join(lines) or messages)


def read_sanitizer_report(output: str, source: Source) -> Reply | None:
    """Draws the cause and the solution's own lines out of a debug build's report."""
    start = re.search(_REPORT_START % re.escape(str(source.path)), output)
    if start is None:
        return None
    report = output[start.start() :]
    noise = (report, *re.findall(_PRELUDE, output[: start.start()]))
    cause = next((found[1] for each in _CAUSES if (found := re.search(each, output))), "")
    if "allocation-size-too-big" in cause or "out-of-memory" in cause:
        return Reply(Ending.OUT_OF_MEMORY, message=cause, noise=noise)
    name = re.escape(source.path.name)
    first_stack = report.partition("#0 ")[2].partition("\n\n")[0]
    file = rf"(?:{re.escape(str(source.path))}|/.*/{name}|{name})"  # which may hold spaces
    frames = re.findall(rf" in ([^(\n]*?)(?:\(.*?)? {file}:(\d+)", first_stack)
    places = [(int(line), function) for function, line in frames]
    places = places or [(int(n), "?") for n in re.findall(rf"{name}:(\d+):.*runtime error", output)]
    return Reply(Ending.RAISED, message=cause, trace=source.trace(places), noise=noise)
