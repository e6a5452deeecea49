"""Prints a problem's statement and examples, or with no name lists the problems.

examples:
  cpjudge show                 the problems in cases/, and the shipped ones
  cpjudge show CardDrawGame
  cpjudge show contest/hello   a folder of tests, or an ICPC package
"""

import sys
from argparse import ArgumentParser, Namespace

from harness.cli.options import problem_name
from harness.commands.show.view import print_problem, print_problem_list
from harness.errors import InputError
from harness.reports.screen import Screen
from harness.runs import Outcome
from harness.sources.classes.catalogue import Catalogue
from harness.sources.finder import find_problem

USAGE = "[PROBLEM]"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", nargs="?", metavar="PROBLEM", help="a problem's folder or class name")
    add("-p", "--problem", help="the same, as a flag")


def main(args: Namespace) -> Outcome:
    if args.name is not None and args.problem is not None:
        raise InputError("name one problem (see cpjudge show --help)")
    name = args.problem if args.name is None else args.name
    if name is None:
        print_problem_list(Screen(sys.stdout), Catalogue().known())
    else:
        print_problem(Screen(sys.stdout), find_problem(problem_name(name), needs_tests=False))
    return Outcome.SUCCESS
