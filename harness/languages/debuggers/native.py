"""Runs a compiled program under gdb or lldb, stopped at the solution's first line."""

import re
import shlex
import shutil
import signal
import sys
from pathlib import Path

from harness.errors import InputError
from harness.languages.cpp.diagnosis import SANITIZER_OPTIONS
from harness.languages.debuggers.foreground import LEFT, Exit, is_attended, run_debugger
from harness.model.launch import Launch

_PREFERRED = ("lldb", "gdb") if sys.platform == "darwin" else ("gdb", "lldb")
_INSTALL = "Debian, Ubuntu: apt install gdb; macOS: xcode-select --install"
_NO_EXIT = 255  # what gdb returns for a program that did not exit by itself
# A sanitizer that exited after its report would leave no stack to look at.
_ABORTING = {name: f"{each}:abort_on_error=1" for name, each in SANITIZER_OPTIONS.items()}
_CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGABRT)


def find_debugger(name: str | None) -> str:
    names = [name] if name else _PREFERRED
    for each in names:
        if shutil.which(each):
            return each
    raise InputError(
        f"there is no {' or '.join(names)}; install one ({_INSTALL}), or add --debugger none"
    )


def run_under_gdb(launch: Launch) -> Exit:
    arguments = f"{shlex.join(launch.words[1:])} < {shlex.quote(str(launch.stdin))}"
    if launch.stdout:
        arguments += f" > {shlex.quote(str(launch.stdout))}"
    commands = [
        "set confirm off",
        "set print thread-events off",
        "skip -rfunction ^(std|__gnu_cxx)::",  # so that `step` stays in the user's code
        f"set args {arguments}",
        f"tbreak {launch.function}",
        "run",
    ]
    # gdb's exit status does not tell a crash from being left early, so a file gets the signal.
    script, crash = launch.folder.with_name("gdb-commands"), launch.folder.with_name("signal")
    script.write_text(
        f"catch signal {' '.join(each.name for each in _CRASHES)}\n"
        f"commands\ndump binary value ../{crash.name} $_siginfo.si_signo\nend\n"
    )
    flags = ["-quiet", "-return-child-result", "-directory", str(Path.cwd()), "-x", str(script)]
    if not is_attended():
        flags.append("-batch")
        commands += ["continue", "thread apply all -q backtrace 20"]
    for command in commands:
        flags += ["-ex", command]
    # It gives the arguments to $SHELL, which must know this quoting.
    status = run_debugger(["gdb", *flags, launch.words[0]], launch, SHELL="/bin/sh", **_ABORTING)
    if status != _NO_EXIT:
        return Exit(status)
    return _unfinished(int.from_bytes(crash.read_bytes(), sys.byteorder) if crash.exists() else 0)


def run_under_lldb(launch: Launch) -> Exit:
    log = launch.folder.with_name("lldb.log")
    commands = [
        "settings set auto-confirm true",
        f"settings set target.input-path {_quoted(launch.stdin)}",
        # lldb has no way to pass an exit status on, but its protocol's packets hold it.
        f"log enable -f {_quoted(log)} gdb-remote packets",
        f"breakpoint set --one-shot true --name {launch.function}",
    ]
    if launch.stdout:
        commands.append(f"settings set target.output-path {_quoted(launch.stdout)}")
    script = launch.folder.with_name("lldb-commands")
    script.write_text("\n".join(commands), encoding="utf-8")
    # It is named relatively, as lldb misreads a path here that has spaces and quotes.
    flags = ["--source-quietly", "--source", f"../{script.name}", "--one-line", "process launch"]
    if not is_attended():
        flags += ["--batch", "--one-line", "continue"]
        flags += ["--one-line-on-crash", "bt 20", "--one-line-on-crash", "quit"]
    run_debugger(["lldb", *flags, "--", *launch.words], launch, **_ABORTING)
    # W gives the exit status, and T the signal of a stop.
    events = re.findall(
        rb"read packet: \$([WT])([0-9a-f]{2})", log.read_bytes() if log.exists() else b""
    )
    kind, number = events[-1] if events else (b"T", b"00")
    return Exit(int(number, 16)) if kind == b"W" else _unfinished(int(number, 16))


def _unfinished(last_signal: int) -> Exit:
    """How a program ended that did not exit by itself."""
    if last_signal in _CRASHES:
        return Exit(-last_signal)
    return LEFT if is_attended() else Exit(-signal.SIGKILL, "it stopped before its end")


def _quoted(path: Path) -> str:
    return '"' + re.sub(r'["\\`]', r"\\\g<0>", str(path)) + '"'
