"""Runs a JVM that waits for a debugger: jdb, or the user's IDE."""

import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from harness.errors import InputError
from harness.languages.debuggers.foreground import (
    LEFT,
    Exit,
    Process,
    run_debugger,
    started,
)
from harness.languages.java.declarations import file_name_of, package_of
from harness.languages.source import read_whole_source
from harness.model.launch import Launch

_HOST = "127.0.0.1"  # whoever can reach the port can run any code


def run_under_jdb(launch: Launch) -> Exit:
    jdb = Path(launch.words[0]).with_name("jdb")
    if not jdb.exists():
        raise InputError(f"there is no {jdb}; add --port for an IDE, or --debugger none")
    # Unlike cont, resume works even before jdb has heard that the JVM has started.
    commands = f"stop in {launch.function}\ncatch java.lang.RuntimeException\nresume\n"
    (launch.folder / ".jdbrc").write_text(commands, encoding="utf-8")
    sources = _source_tree(launch.source, launch.folder.with_name("sources"))
    with _waiting_jvm(launch, 0) as (jvm, port):
        run_debugger([jdb, "-sourcepath", sources, "-attach", f"{_HOST}:{port}"], launch)
        try:
            return Exit(jvm.wait(2))  # once jdb has left, it runs on
        except subprocess.TimeoutExpired:
            return LEFT


def run_for_ide(launch: Launch, port: int, tell: Callable[[str], None]) -> Exit:
    with _waiting_jvm(launch, port) as (jvm, port):
        tell(f"Waiting for a debugger on {_HOST}:{port}. Set a breakpoint, then attach.")
        return Exit(jvm.wait())


@contextmanager
def _waiting_jvm(launch: Launch, port: int) -> Iterator[tuple[Process, int]]:
    """Starts the JVM, and yields it with its port once it listens. 0 asks for a free port."""
    # The agent would print its port into the answer. It can pass it to a command instead.
    launch.folder.with_name("save-port").write_text('echo "$2" > ../port\n')
    agent = f"transport=dt_socket,server=y,address={_HOST}:{port},launch=/bin/sh ../save-port"
    java, *arguments = launch.words
    saved = launch.folder.with_name("port")
    with started(replace(launch, words=(java, f"-agentlib:jdwp={agent}", *arguments))) as jvm:
        while not (saved.exists() and (found := re.search(r"(\d+)\n", saved.read_text()))):
            if jvm.poll() is not None:
                raise InputError(f"the JVM cannot wait for a debugger on port {port}")
            time.sleep(0.01)
        yield jvm, int(found[1])


def _source_tree(solution: Path, root: Path) -> Path:
    """Copies the solution to where jdb looks for it: under its package and its class's name."""
    source = read_whole_source(solution)
    folder = root.joinpath(*package_of(source).split("."))
    folder.mkdir(parents=True)
    (folder / file_name_of(source)).write_text(source.unicode_text, encoding="utf-8")
    return root
