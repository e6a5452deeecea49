"""The flags that several commands share."""

import os
import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from harness.cli.streams import passing_notice
from harness.errors import InputError
from harness.files.quantities import parse_memory, parse_seconds
from harness.judge import Judge, Options
from harness.languages.table import language_of, solutions_in
from harness.model.formatting import show
from harness.model.problem import Problem
from harness.model.program import BuildOptions

DEFAULT_SOLUTION = "solution.py"
T = TypeVar("T")


def add_solution_argument(parser: ArgumentParser) -> None:
    help = f"a Python, C++ or Java file (default: {DEFAULT_SOLUTION})"
    parser.add_argument("solution", nargs="?", metavar="SOLUTION", help=help)


def add_problem_flag(parser: ArgumentParser) -> None:
    help = "a problem's folder or class name (default: the solution's class)"
    parser.add_argument("-p", "--problem", help=help)


def add_judging_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-j", "--jobs", metavar="N", help="cases to run at once (default: all cores; in compare, 1)"
    )
    add("--time-limit", metavar="2s", help="instead of the problem's own")
    add("--memory-limit", metavar="256MB", help="instead of the problem's own")
    add("--python", metavar="PATH", help="judge Python under this interpreter")
    add("--debug", action="store_true", help="build with sanitizers and assertions")


def judging_options(args: Namespace) -> Options:
    return Options(
        jobs=flag_value(args, "jobs", count),
        seconds=flag_value(args, "time_limit", parse_seconds),
        memory_bytes=flag_value(args, "memory_limit", parse_memory),
        build=BuildOptions(args.debug, args.python),
    )


def flag_value(args: Namespace, name: str, parse: Callable[[str], T]) -> T | None:
    text = getattr(args, name)
    try:
        return None if text is None else parse(text)
    except InputError as error:
        raise InputError(f"--{name.replace('_', '-')}: {error}") from None


def count(text: str, least: int = 1) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 21 and int(text) >= least):
        raise InputError(f"expected a whole number from {least} up, not {show(text, 40)}")
    return int(text)


def seed(text: str) -> int:
    return count(text, least=0)


def solution_path(name: str | None) -> Path:
    path = Path(DEFAULT_SOLUTION if name is None else name)
    if name is None and not path.exists():
        example = next(iter(solutions_in(Path())), "my_solution.py")
        command = shlex.join(["cpjudge", str(example)])
        raise InputError(f"there is no {DEFAULT_SOLUTION} here; name a solution, as in: {command}")
    if not os.path.isfile(path):
        raise InputError("it is a folder" if os.path.isdir(path) else "there is no such file", path)
    language_of(path)
    return path


def open_judge(cleanup: ExitStack, solution: Path, problem: Problem, options: Options) -> Judge:
    with passing_notice(f"Building {solution}"):
        return cleanup.enter_context(Judge(solution, problem, options))


def rerun(args: Namespace, solution: Path, case_id: str) -> str:
    """The command that judges one case alone."""
    selection = [f"-k{case_id}"] if case_id.startswith("-") else ["-k", case_id]
    return command_line(args, solution, *selection)


def command_line(args: Namespace, *words: str | Path) -> str:
    """A command, under the name that we were started by, that judges as this one does."""
    command = [*_own_name(), *(_as_argument(word) for word in words)]
    for name in ("problem", "time_limit", "memory_limit", "python"):
        if (value := getattr(args, name, None)) is not None:
            command += ["-p" if name == "problem" else "--" + name.replace("_", "-"), value]
    for path in getattr(args, "cases", ()):
        command += ["--cases", _as_argument(Path(path))]
    return shlex.join(command + ["--debug"] * getattr(args, "debug", False))


def _as_argument(word: str | Path) -> str:
    return f"./{word}" if isinstance(word, Path) and str(word).startswith("-") else str(word)


def _own_name() -> list[str]:
    is_module = sys.argv[0].endswith("__main__.py")
    program = Path(sys.executable if is_module else sys.argv[0])
    name = program.name if str(program.parent) in os.get_exec_path() else str(program)
    return [name, "-m", "harness"] if is_module else [name]
