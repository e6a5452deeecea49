"""Judges several solutions side by side, and shows the cases on which they differ.

With no solutions named, it takes solution.py and the problem's accepted ones.

examples:
  cpjudge compare                       solution.py and the accepted solutions
  cpjudge compare old.py New.cpp        any mix of languages
  cpjudge compare a.py b.py --repeat 5  with the spread of five rounds
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from harness.cli import options
from harness.cli.invocation import Invocation, add_flags
from harness.errors import InputError
from harness.interfaces.lookup import classes_in, find_problem
from harness.judge import Judge
from harness.languages.table import solutions_in
from harness.model.results import Run
from harness.reports.compare_view import print_comparison
from harness.workflows.compare import compare

USAGE = "[SOLUTION...] [options]"


def add_arguments(parser: ArgumentParser) -> None:
    help = "Python, C++ or Java files"
    parser.add_argument("solutions", nargs="*", default=[], metavar="SOLUTION", help=help)
    parser.add_argument("--repeat", metavar="N", help="time each case this often (default: 1)")
    add_flags(parser)


def main(args: Namespace) -> int:
    solutions = [options.solution_path(name) for name in args.solutions] or _usual_solutions(args)
    repeat = options.flag_value(args, "repeat", options.count) or 1
    return Invocation(args, solutions).carry_out(lambda job: _compare(job, repeat))


def _usual_solutions(args: Namespace) -> list[Path]:
    own = Path(options.DEFAULT_SOLUTION)
    problem = find_problem(args.problem, None if args.problem else options.solution_path(None))
    solutions = [own] if own.is_file() and problem.name in classes_in(own) else []
    solutions += solutions_in(problem.folder / "solutions" / "accepted")
    if not solutions:
        raise InputError("it has no solutions/accepted; name what to compare", problem.folder)
    return solutions


def _compare(job: Invocation, repeat: int) -> Sequence[Run]:
    problem = job.load_problem()
    cases = job.load_cases(problem)
    settings = replace(job.options, jobs=job.options.jobs or 1)  # alone on the machine is fairest
    with ExitStack() as cleanup:
        judges = [Judge(path, problem, settings) for path in job.solutions]
        listener = job.show_progress(cleanup, len(judges) * len(cases) * repeat)
        runs = compare(judges, cases, repeat, job.args.fail_fast, listener)
    reported = job.report(runs)
    print_comparison(job.outputs.screen, reported, job.args.verbose)
    return reported
