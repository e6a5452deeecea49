"""The flags and arguments that several commands share, and how their values are read."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

from harness.cli.hints import command_line, flag_named
from harness.cli.streams import passing_notice, print_aside
from harness.errors import InputError
from harness.files.nodes import Node
from harness.files.problem_keys import read_tolerance
from harness.files.quantities import parse_memory, parse_seconds
from harness.judge import Judge, Options
from harness.languages.table import language_of, solutions_in
from harness.model.case import Tolerance
from harness.model.formatting import show, some_of
from harness.model.program import BuildOptions
from harness.problem import Problem
from harness.sources.source import Overrides

DEFAULT_SOLUTION = "solution.py"
DEFAULT_HELP = f"{DEFAULT_SOLUTION}, or the only one here"
_HIGHEST_PORT = 65535
T = TypeVar("T")


def add_solution_argument(parser: ArgumentParser) -> None:
    help = f"a source file (default: {DEFAULT_HELP})"
    parser.add_argument("solution", nargs="?", metavar="SOLUTION", help=help)


def add_problem_flag(parser: ArgumentParser) -> None:
    help = "a problem's name, a folder of tests, or an ICPC package (default: the solution's own)"
    parser.add_argument("-p", "--problem", help=help)
    add_checking_flags(parser)


def add_checking_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--tolerance", metavar="1e-6", help="the absolute or relative error that numbers may have")
    add("--ignore-case", action="store_true", help="take YES for Yes in a program's output")
    add("--checker", metavar="FILE", help="judge outputs by this testlib-style checker")
    add(
        "--interactor", metavar="FILE", help="run the program against this testlib-style interactor"
    )


def overrides(args: Namespace) -> Overrides:
    """Reads the flags that replace a problem's own keys."""
    return Overrides(
        tolerance=flag_value(args, "tolerance", _tolerance),
        checker=flag_value(args, "checker", _existing_file),
        interactor=flag_value(args, "interactor", _existing_file),
        ignores_case=getattr(args, "ignore_case", False),
        has_time_limit=getattr(args, "time_limit", None) is not None,
        has_cases=bool(getattr(args, "cases", ())),
        jobs=flag_value(args, "jobs", count),
    )


def _tolerance(text: str) -> Tolerance | None:
    return read_tolerance(Node(1, text, quoted=True))


def _existing_file(name: str) -> Path:
    if not os.path.isfile(name):
        raise InputError(f"there is no file {name}")
    return Path(name)


def add_judging_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-j", "--jobs", metavar="N", help="cases to run at once (default: all cores; in compare, 1)"
    )
    add("--time-limit", metavar="2s", help="instead of the problem's own")
    add("--overtime", metavar="30s", help="let a slow case run on, to see its time and its answer")
    add("--memory-limit", metavar="256MB", help="instead of the problem's own")
    add("--python", metavar="PATH", help="judge Python under this interpreter")
    add("--debug", action="store_true", help="build with sanitizers and assertions")


def judging_options(args: Namespace) -> Options:
    return Options(
        jobs=flag_value(args, "jobs", count),
        seconds=flag_value(args, "time_limit", parse_seconds),
        overtime=flag_value(args, "overtime", parse_seconds) or 0.0,
        memory_bytes=flag_value(args, "memory_limit", parse_memory),
        build=BuildOptions(args.debug, args.python),
    )


def add_narrowing_flags(parser: ArgumentParser, things: str) -> None:
    help = f"only {things} whose sources, headers or tests differ from this git revision"
    parser.add_argument("--changed", metavar="REF", help=help)
    parser.add_argument("--shard", metavar="K/N", help=f"only the Kth of N shares of the {things}")


def flag_value(args: Namespace, name: str, parse: Callable[[str], T]) -> T | None:
    """Parses a flag's value, if it was given. An error names the flag."""
    text = getattr(args, name, None)
    try:
        return None if text is None else parse(text)
    except InputError as error:
        raise InputError(f"{flag_named(name)}: {error.cause}") from None


def count(text: str, least: int = 1) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 21 and int(text) >= least):
        raise InputError(f"expected a whole number from {least} up, not {show(text, 40)}")
    return int(text)


def seed(text: str) -> int:
    return count(text, least=0)


def port(text: str) -> int:
    number = count(text, least=0)
    if number > _HIGHEST_PORT:
        raise InputError(f"a port is at most {_HIGHEST_PORT}, not {number}")
    return number


def read_input(problem: Problem, words: Sequence[str]) -> Any:
    """Reads an input from a command line, with a warning if the problem does not allow it."""
    input = problem.values.read_input(words)
    if fault := problem.inputs.violation(input):
        print_aside(f"Warning: the problem does not allow this input: {fault}")
    return input


def solution_path(name: str | None) -> Path:
    """Finds the file that is named, the task that starts so, or the folder's only solution."""
    path = Path() if name is None else task_path(name)
    if os.path.isdir(path):
        path = _only_solution(path)
    if not os.path.isfile(path):
        raise InputError("there is no such file", path)
    language_of(path)
    return path


def task_path(name: str) -> Path:
    """Takes a name that nothing has for the start of one. A task's folder gives its solution."""
    if os.path.lexists(name) or Path(name).suffix:
        return Path(name)
    from harness.repository.choice import solutions_of, tasks_starting_with

    tasks = tasks_starting_with(Path(name))
    if len(tasks) > 1:
        raise InputError(f"{name} could be any of {some_of(list(map(str, tasks)))}; name one")
    if tasks and tasks[0].is_dir() and len(inside := solutions_of(tasks[0])) == 1:
        return inside[0]
    return tasks[0] if tasks else Path(name)


def _only_solution(folder: Path) -> Path:
    if os.path.isfile(folder / DEFAULT_SOLUTION):
        return folder / DEFAULT_SOLUTION
    from harness.repository.choice import solutions_of

    solutions = solutions_of(folder)
    if len(solutions) == 1:
        return solutions[0]
    place = "here" if folder == Path() else f"in the folder {folder}"
    if solutions:
        names = some_of(list(map(str, solutions)))
        raise InputError(f"there are several solutions {place}; name one of {names}")
    example = next(iter(solutions_in(folder)), "my_solution.py")
    command = command_line(Namespace(), "run", Path(example))
    raise InputError(f"there is no {DEFAULT_SOLUTION} {place}; name a solution, as in: {command}")


def open_judge(cleanup: ExitStack, solution: Path, problem: Problem, options: Options) -> Judge:
    with passing_notice(f"Building {solution}"):
        return cleanup.enter_context(Judge(solution, problem, options))
