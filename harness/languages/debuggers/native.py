"""Runs a compiled program under gdb or lldb, stopped at the solution's first line."""

import re
import shlex
import shutil
import sys
from pathlib import Path

from harness.errors import InputError
from harness.languages.debuggers.foreground import UNFINISHED, Exit, is_attended, run_debugger
from harness.model.launch import Launch

_PREFERRED = ("lldb", "gdb") if sys.platform == "darwin" else ("gdb", "lldb")
_INSTALL = "Debian, Ubuntu: apt install gdb; macOS: xcode-select --install"
_NO_EXIT = 255  # what gdb returns for a program that did not exit by itself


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
    flags = ["-quiet", "-return-child-result", "-directory", str(Path.cwd())]
    if not is_attended():
        flags.append("-batch")
        commands += ["continue", "thread apply all -q backtrace 20"]
    for command in commands:
        flags += ["-ex", command]
    # It gives the arguments to $SHELL, which must know this quoting.
    status = run_debugger(["gdb", *flags, launch.words[0]], launch, SHELL="/bin/sh")
    return UNFINISHED if status == _NO_EXIT else Exit(status)


def run_under_lldb(launch: Launch) -> Exit:
    log = launch.folder.with_name("lldb.log")
    commands = [
        "settings set auto-confirm true",
        f"settings set target.input-path {_quoted(launch.stdin)}",
        # lldb has no way to pass an exit status on, but its protocol's W packet holds it.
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
    run_debugger(["lldb", *flags, "--", *launch.words], launch)
    endings = re.findall(rb"read packet: \$([WX])(\w\w)", log.read_bytes() if log.exists() else b"")
    if not endings or endings[-1][0] != b"W":
        return UNFINISHED
    return Exit(int(endings[-1][1], 16))


def _quoted(path: Path) -> str:
    return '"' + re.sub(r'["\\`]', r"\\\g<0>", str(path)) + '"'
