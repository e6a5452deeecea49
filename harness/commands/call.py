"""Runs a solution on one input, and prints its answer alone.

A method's answer is printed as JSON, and what it prints goes to standard error.
For a program, each ARG is a line of input; with none, it reads standard input.

examples:
  cpjudge call solution.py 6 '{1, 1, 3}'
  cpjudge call Words.java 'two words' '["a", "b"]'
  cpjudge call main.cpp 3 '1 2 3'
  cpjudge call a.py -- -text-that-looks-like-a-flag
"""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack

from harness.cli import options
from harness.cli.streams import print_aside
from harness.errors import CompileError
from harness.model.formatting import MB
from harness.runs import Outcome
from harness.sources.finder import find_problem

USAGE = "SOLUTION ARG... [options]"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("solution", metavar="SOLUTION", help="a source file")
    help = "the arguments in order, each as in a file of cases; or the input's lines"
    parser.add_argument("values", nargs="*", default=[], metavar="ARG", help=help)
    options.add_problem_flag(parser)
    options.add_judging_flags(parser)


def main(args: Namespace) -> Outcome:
    solution = options.solution_path(args.solution)
    problem = find_problem(args.problem, solution, options.overrides(args), needs_tests=False)
    input = options.read_input(problem, args.values)
    settings = options.judging_options(args)._replace(jobs=1, kept_output=MB, checks_answers=False)
    with ExitStack() as cleanup:
        try:
            result = options.open_judge(cleanup, solution, problem, settings).call(input)
        except CompileError as error:  # standard output is for the answer alone
            print_aside(f"CE: {error}")
            return Outcome.FAILURE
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
