"""Finds a Python interpreter, and gives the command that runs a script under it."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from harness.errors import CompileError, MissingToolchain
from harness.execution.connection import python_environment as python_environment
from harness.files.text import read_bytes
from harness.languages.command import Command
from harness.languages.source import read_whole_source
from harness.languages.table import LANGUAGES
from harness.model.case import Limits
from harness.model.program import BuildOptions
from harness.model.repository import RepositorySettings
from harness.model.results import Ending, Execution, Reply

OLDEST_SERVER = (3, 9)  # the oldest Python that a server runs under

_ABOUT_ITSELF = (
    "import sys; print(sys.executable); print(sys.version_info[0]); print(sys.version_info[1]);"
    "print('__pypy__' in sys.builtin_module_names)"
)
_PYTHON_2_SIGNS = re.compile(
    r"""^\s*print +[^\s(=]|\b(?:xrange|raw_input|unichr)\(|\.(?:iteritems|itervalues|has_key)\("""
    r"""|\b(?:map|filter|zip)\([^()]*(?:\([^()]*\)[^()]*)*\)\[|\bsys\.maxint\b|\b\d+L\b"""
    r"|\A#!.*(?:python2|pypy2)",
    re.MULTILINE,
)
_PYTHON_2_ERRORS = (
    r"Missing parentheses|name '(?:xrange|raw_input|long|unicode|unichr|reduce|cmp)' is not"
    r"|'(?:map|filter|zip|range|dict_[a-z]+)' (?:object )?(?:has no|is not|does)"
    r"|no attribute '(?:iteritems|iterkeys|itervalues|has_key|maxint)'|'cmp' is an invalid keyword"
)
_TRACEBACK = "Traceback (most recent call last):"
_STACK = "Stack (most recent call first):"
_THREAD_DIED = re.compile(r"^(?:Exception in thread|Exception ignored in thread)", re.MULTILINE)


class Interpreter(NamedTuple):
    path: str  # its own, since a shim may pick another one in another folder
    version: tuple[int, int]
    is_pypy: bool


@cache
def find_interpreter(name: str | None) -> Interpreter:
    """Asks the interpreter of --python about itself. None names the judge's own."""
    if name is None:
        return Interpreter(sys.executable, sys.version_info[:2], False)
    try:
        answer = subprocess.run(
            [name, "-c", _ABOUT_ITSELF],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=python_environment(),
            timeout=60,
        )
        path, major, minor, is_pypy = os.fsdecode(answer.stdout).splitlines()[-4:]
        return Interpreter(path, (int(major), int(minor)), is_pypy == "True")
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = getattr(error, "strerror", "it does not answer")
        raise MissingToolchain(f"--python: cannot run {name}: {cause}") from None
    except ValueError:
        raise MissingToolchain(f"--python: {name} is not Python, or does not start") from None


def looks_like_python_2(text: str) -> bool:
    return bool(_PYTHON_2_SIGNS.search(text))


def with_python_2_hint(error: str) -> str:
    """Adds a hint to the first line of an error that a program in Python 2 is apt to get."""
    line, newline, rest = error.partition("\n")
    hint = " (this looks like Python 2)" if re.search(_PYTHON_2_ERRORS, line) else ""
    return f"{line}{hint}{newline}{rest}"


def build(
    sources: Sequence[Path], limits: Limits, options: BuildOptions, cleanup: ExitStack
) -> Command:
    """There is nothing to compile: the interpreter does that, and reports a syntax error."""
    script, interpreter = sources[0], find_interpreter(options.python)
    path, source = os.path.abspath(script), read_bytes(script)
    text = source.decode(errors="replace")
    warnings = ""
    if interpreter.version >= (3, 0) and looks_like_python_2(text):
        warnings = f"{script} looks like Python 2; to run it so, add --python python2"
    can_fork = interpreter.version >= OLDEST_SERVER and not interpreter.is_pypy
    settings, environment = options.settings, python_environment()
    include, limits_int_digits = list(map(str, settings.include)), settings.site.limits_int_digits
    if include:
        environment["PYTHONPATH"] = os.pathsep.join(include)
    if not limits_int_digits:
        environment["PYTHONINTMAXSTRDIGITS"] = "0"
    forked = {
        "path": path,
        "source": source,
        "include": include,
        "limits_int_digits": limits_int_digits,
    }
    return Command(
        words=(interpreter.path, path),
        environment=environment,
        warnings=warnings,
        diagnose=partial(_diagnose, script, path, warnings, settings),
        script=forked if can_fork else None,
    )


def _diagnose(
    script: Path, path: str, hint: str, settings: RepositorySettings, execution: Execution
) -> Reply | None:
    """Reads the traceback that the interpreter printed, or the stack of a stopped script."""
    text = execution.output
    if execution.exit_status == -signal.SIGTERM and _STACK in text:
        stack = text[text.rindex(_STACK) :]
        return Reply(Ending.NO_REPLY, trace=_trace(script, path, stack, False), noise=(stack,))
    is_in_thread = _THREAD_DIED.search(text)
    if _TRACEBACK not in text or not (execution.exit_status == 1 or is_in_thread):
        _raise_syntax_error(script, path, hint, execution)
        return None
    traceback = text[text.rindex(_TRACEBACK) :]
    error = next(iter(re.findall(r"^[A-Za-z_].*", traceback, re.MULTILINE)[1:]), "an exception")
    ending = Ending.OUT_OF_MEMORY if "MemoryError" in error else Ending.RAISED
    trace = _trace(script, path, traceback, True)
    message = error[:1000] if hint else with_python_2_hint(error[:1000])
    if "No module named" in error:
        from harness.languages.python_imports import ImportFinder

        message = ImportFinder(LANGUAGES["python"]).under(settings).with_hint(path, message)
    return Reply(ending, message=message, trace=trace, noise=(traceback,) if trace else ())


def _trace(script: Path, path: str, printed: str, ends_innermost: bool) -> str:
    """Picks the script's own frames out of a printed stack."""
    frames = re.findall(rf'File "{re.escape(path)}", line (\d+),? in (.*)', printed)
    places = [(int(line), function) for line, function in frames]
    return read_whole_source(script).trace(places[::-1] if ends_innermost else places)


def _raise_syntax_error(script: Path, path: str, hint: str, execution: Execution) -> None:
    """A script that does not compile ends with status 1 and an error, but no traceback."""
    error = re.search(r"^(?:Syntax|Indentation|Tab)Error: .*", execution.output, re.MULTILINE)
    if execution.exit_status != 1 or error is None:
        return
    place = re.search(rf'File "{re.escape(path)}", line (\d+)\n((?:    .*\n)*)', execution.output)
    where, excerpt = (f"{script}:{place[1]}", place[2]) if place else (str(script), "")
    raise CompileError(f"{where}: {error[0]}\n{excerpt}{hint}".rstrip())
