"""Runs one case in the foreground without limits, under a debugger or the profiler.

Python gets pdb, C++ and C get gdb or lldb, and Java gets jdb.

examples:
  cpjudge debug -k archived/3                breakpoint() and errors open pdb
  cpjudge debug a.cpp -k sample-1            stopped at your first line
  cpjudge debug Main.java -k 2 --port 5005   wait for an IDE
  cpjudge debug a.py -k big --profile        the hottest functions
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from harness.cli import options
from harness.cli.hints import command_line
from harness.cli.streams import print_aside
from harness.errors import CompileError, InputError
from harness.interfaces.lookup import find_problem
from harness.interfaces.selection import load_cases
from harness.model.formatting import plural, show
from harness.model.problem import Case, Problem
from harness.reports.debug_view import print_debugged
from harness.reports.screen import Screen
from harness.workflows.debug import DebugOptions, debug

USAGE = "[SOLUTION] -k CASE [options]"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_solution_argument(parser)
    parser.add_argument("-k", dest="pattern", metavar="CASE", help="a case's id, or a part of it")
    help = "take the case from this file; may be repeated"
    parser.add_argument("--cases", action="append", default=[], metavar="FILE", help=help)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--profile", action="store_true", help="list the hottest functions of a Python solution")
    add("--debugger", metavar="NAME", help="gdb, lldb or none, instead of the usual one")
    add("--port", metavar="N", help="have Java wait there for an IDE's debugger")
    options.add_problem_flag(parser)
    options.add_judging_flags(parser)


def main(args: Namespace) -> int:
    solution = options.solution_path(args.solution)
    settings = DebugOptions(
        build=options.judging_options(args).build,
        debugger=args.debugger,
        port=options.flag_value(args, "port", _port),
        profiles=args.profile,
    )
    problem = find_problem(args.problem, solution, options.overrides(args))
    case = _one_case(problem, solution, args)
    screen = Screen(sys.stdout)
    screen.heading(problem.interface.title, str(solution), case.id)
    try:
        debugged = debug(solution, problem, case, settings, print_aside)
    except CompileError as error:
        screen.line(str(error))
        screen.verdict_line("CE: the solution cannot be run")
        return 1
    print_debugged(screen, problem, debugged)
    if debugged.interrupted:
        return 130
    return 0 if debugged.result.passed else 1


def _one_case(problem: Problem, solution: Path, args: Namespace) -> Case:
    cases = load_cases(problem, list(map(Path, args.cases)), args.pattern)
    if len(cases) > 1:
        which = f"{show(args.pattern)} matches" if args.pattern else "there are"
        example = command_line(args, "debug", solution, pattern=cases[0].id)
        raise InputError(f"{which} {plural(len(cases), 'case')}; pick one, as in: {example}")
    return cases[0]


def _port(text: str) -> int:
    if (port := options.count(text, least=0)) > 65535:
        raise InputError(f"a port is at most 65535, not {port}")
    return port
