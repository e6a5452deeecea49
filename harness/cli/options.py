"""Turns the shared flags and arguments into what the judge takes: options, paths and inputs."""

import os
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from harness.cli.flags import DEFAULT_SOLUTION, count, flag_value
from harness.cli.hints import command_line
from harness.cli.streams import passing_notice, print_aside
from harness.errors import InputError
from harness.files.nodes import Node
from harness.files.problem_keys import read_tolerance
from harness.files.quantities import parse_memory, parse_seconds
from harness.judge import Judge, Options
from harness.languages.table import language_of, solutions_in
from harness.model.case import Tolerance
from harness.model.formatting import some_of
from harness.model.program import BuildOptions
from harness.problem import Problem
from harness.sources.classes.catalogue import Catalogue
from harness.sources.source import Overrides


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


def judging_options(args: Namespace) -> Options:
    return Options(
        jobs=flag_value(args, "jobs", count),
        seconds=flag_value(args, "time_limit", parse_seconds),
        overtime=flag_value(args, "overtime", parse_seconds) or 0.0,
        memory_bytes=flag_value(args, "memory_limit", parse_memory),
        build=BuildOptions(args.debug, args.python),
    )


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


def problem_name(name: str) -> str:
    """Takes a name that no problem has for the start of a task's, as in `cpjudge show A`."""
    return name if name in Catalogue().known() else str(task_path(name))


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
    places = folder, *sorted(folder.glob("[!.]*/"))
    example = next((each for place in places for each in solutions_in(place)), "my_solution.py")
    command = command_line(Namespace(), "run", Path(example))
    raise InputError(f"there is no {DEFAULT_SOLUTION} {place}; name a solution, as in: {command}")


def open_judge(cleanup: ExitStack, solution: Path, problem: Problem, options: Options) -> Judge:
    with passing_notice(f"Building {solution}"):
        return cleanup.enter_context(Judge(solution, problem, options))
