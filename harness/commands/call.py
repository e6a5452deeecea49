"""Runs a solution on one input, and prints its answer alone.

A method's answer is printed as JSON, and what it prints goes to standard error.
For a program, each ARG is a line of input; with none, it reads standard input.
In an interactive problem with no interactor, you play the judge.

examples:
  cpjudge call solution.py 6 '{1, 1, 3}'
  cpjudge call Words.java 'two words' '["a", "b"]'
  cpjudge call main.cpp 3 '1 2 3'
  cpjudge call 3 '1 2 3'      with solution.py, or the only one here
  cpjudge call a.py -- -text-that-looks-like-a-flag
"""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Protocol, runtime_checkable

from harness.cli import flags, options
from harness.cli.streams import print_aside
from harness.errors import CompileError, InputError
from harness.execution.exit_status import describe_exit
from harness.languages.command import Command
from harness.model.case import Limits
from harness.model.formatting import MB
from harness.model.program import BuildOptions
from harness.problem import Problem
from harness.runs import Outcome
from harness.sources.finder import find_problem

USAGE = "[SOLUTION] [ARG...] [options]"


@runtime_checkable
class _Programs(Protocol):
    """An interface whose solutions can be talked to."""

    def lacks_interactor(self) -> bool: ...

    def command(
        self, solution: Path, limits: Limits, options: BuildOptions, cleanup: ExitStack
    ) -> Command: ...


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_solution_argument(parser)
    help = "the arguments in order, each as in a file of cases; or the input's lines"
    parser.add_argument("values", nargs="*", default=[], metavar="ARG", help=help)
    help = "play the judge: the program gets each line as you type it"
    parser.add_argument("--interactive", action="store_true", help=help)
    flags.add_problem_flag(parser)
    flags.add_judging_flags(parser)


def main(args: Namespace) -> Outcome:
    if args.solution is not None and not _names_a_solution(args.solution):
        args.solution, args.values = None, [args.solution, *args.values]
    solution = options.solution_path(args.solution)
    problem = find_problem(args.problem, solution, options.overrides(args), needs_tests=False)
    interface = problem.interface
    if isinstance(interface, _Programs) and (args.interactive or interface.lacks_interactor()):
        return _play_the_judge(args, solution, problem, interface)
    if args.interactive:
        raise InputError("--interactive is for a program that reads standard input")
    input = options.read_input(problem, args.values)
    settings = options.judging_options(args)._replace(jobs=1, kept_output=MB, checks_answers=False)
    with ExitStack() as cleanup:
        try:
            judge = options.open_judge(cleanup, solution, problem, settings)
            result = judge.call(input)
        except CompileError as error:  # standard output is for the answer alone
            print_aside(f"CE: {error}")
            return Outcome.FAILURE
    for note in judge.notes:
        print_aside(f"warning: {note}")
    if output := result.reply.without_noise(result.execution.output):
        print_aside(output.removesuffix("\n"))
    for _, text in result.reply.details:
        print_aside(text)
    if not result.passed:
        failure = f"{result.verdict}: {result.reason}\n{result.reply.trace}"
        print_aside(failure.rstrip())
        return Outcome.FAILURE
    sys.stdout.buffer.write(problem.values.answer_text(result.reply.answer))
    return Outcome.SUCCESS


def _names_a_solution(word: str) -> bool:
    """Tells a.py, even misspelt, and a task such as A from an input. 1 never means 1700A.py."""
    if os.path.isdir(word) or re.search(r"\w\.[A-Za-z][\w+]*$", word):
        return True
    return not re.fullmatch(r"[\d.]*", word) and os.path.exists(options.task_path(word))


def _play_the_judge(
    args: Namespace, solution: Path, problem: Problem, interface: _Programs
) -> Outcome:
    """Runs the program without limits. It writes to a pipe, so that a missing flush shows."""
    with ExitStack() as cleanup:
        build = options.judging_options(args).build
        try:
            command = interface.command(solution, problem.limits, build, cleanup)
        except CompileError as error:
            print_aside(f"CE: {error}")
            return Outcome.FAILURE
        replies = None
        if args.values not in ([], ["-"]):
            replies = cleanup.enter_context(TemporaryFile())
            replies.write(problem.values.read_input(args.values).read())
            replies.seek(0)
        elif sys.stdin.isatty():
            print_aside("You are the judge: type each line that the program reads. Ctrl-D ends.")
        folder = cleanup.enter_context(TemporaryDirectory())
        process = cleanup.enter_context(
            Popen(command.words, 0, stdin=replies, stdout=PIPE, cwd=folder, env=command.environment)
        )
        cleanup.callback(process.kill)
        while process.stdout and (said := process.stdout.read(MB)):
            sys.stdout.buffer.write(said)
            sys.stdout.buffer.flush()
        if status := process.wait():
            print_aside(f"RE: {describe_exit(status)}")
    return Outcome.of(status == 0)
