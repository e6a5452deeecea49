"""Runs one case in the foreground without limits, under a debugger or the profiler.

Python gets pdb, C++ and C get gdb or lldb, and Java gets jdb.

examples:
  cpjudge debug -k archived/3                breakpoint() and errors open pdb
  cpjudge debug a.cpp -k sample-1            stopped at your first line
  cpjudge debug Main.java -k 2 --port 5005   wait for an IDE
  cpjudge debug a.py -k big --profile        the hottest functions
"""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from harness.cli import flags, options
from harness.cli.hints import flag_words
from harness.cli.streams import print_aside
from harness.commands.debug.launching import DebugOptions, debug
from harness.commands.debug.view import print_debugged
from harness.errors import InputError
from harness.model.case import Case
from harness.model.formatting import plural, show
from harness.problem import Problem
from harness.reports.screen import Screen
from harness.runs import Outcome
from harness.sources.finder import find_problem

USAGE = "[SOLUTION] -k CASE [options]"


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_solution_argument(parser)
    parser.add_argument("-k", dest="pattern", metavar="CASE", help="a case's id, or a part of it")
    help = "take the case from this file; may be repeated"
    parser.add_argument("--cases", action="append", default=[], metavar="FILE", help=help)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--profile", action="store_true", help="list the hottest functions of a Python solution")
    add("--debugger", metavar="NAME", help="gdb, lldb or none, instead of the usual one")
    add("--port", metavar="N", help="have Java wait there for an IDE's debugger")
    flags.add_problem_flag(parser)
    flags.add_judging_flags(parser)


def main(args: Namespace) -> Outcome:
    solution = options.solution_path(args.solution)
    settings = DebugOptions(
        build=options.judging_options(args).build,
        debugger=args.debugger,
        port=flags.flag_value(args, "port", flags.port),
        profiles=args.profile,
    )
    problem = find_problem(args.problem, solution, options.overrides(args))
    case = _one_case(problem, args)
    screen = Screen(sys.stdout)
    screen.heading(problem.title, str(solution), case.id)
    debugged = debug(solution, problem, case, settings, print_aside)
    print_debugged(screen, problem, debugged)
    return Outcome.of(debugged.result.passed, debugged.interrupted)


def _one_case(problem: Problem, args: Namespace) -> Case:
    cases = problem.chosen_cases(list(map(Path, args.cases)), args.pattern)
    if len(cases) > 1:
        which = f"{show(args.pattern)} matches" if args.pattern else "there are"
        example = shlex.join(flag_words("-k", cases[0].id))
        raise InputError(f"{which} {plural(len(cases), 'case')}; pick one, as in: {example}")
    return cases[0]
