"""Judges a solution on a problem's cases, and prints a summary table.

examples:
  cpjudge                          judge solution.py
  cpjudge Fast.cpp -x              stop at the first failure
  cpjudge -k archived/3            one case alone
  cpjudge a.py --cases mine.yaml   your own cases
  cpjudge --json report.json       keep every result
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack

from harness.cli import options
from harness.cli.invocation import Invocation, add_flags
from harness.cli.streams import passing_notice
from harness.judge import Judge, run_cases
from harness.model.results import Run
from harness.reports.formats import Layout

USAGE = "[SOLUTION] [options]"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_solution_argument(parser)
    add_flags(parser)


def main(args: Namespace) -> int:
    return Invocation(args, [options.solution_path(args.solution)]).carry_out(_judge)


def _judge(job: Invocation) -> Sequence[Run]:
    args, solution, problem = job.args, job.solutions[0], job.load_problem()
    cases = job.load_cases(problem)
    with ExitStack() as cleanup:
        cleanup.enter_context(passing_notice(f"Building {solution}"))
        judge = Judge(solution, problem, job.options)
        run = run_cases(
            judge, cases, args.fail_fast, lambda: job.show_progress(cleanup, len(cases))
        )
    (run,) = job.report([run], Layout.ONE)

    from harness.reports.run_view import print_run

    print_run(job.outputs.screen, run, args.verbose, lambda id: options.rerun(args, solution, id))
    return [run]
