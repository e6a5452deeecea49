"""Judges solutions on their problems' cases, and prints a summary table.

examples:
  cpjudge                          judge solution.py
  cpjudge A                        the one task whose name starts so
  cpjudge Fast.cpp -x              stop at the first failure
  cpjudge -k archived/3            one case alone
  cpjudge a.py --cases mine.yaml   your own cases
  cpjudge .                        every solution in this folder and below
  cpjudge . --changed main         those that differ from a git revision
  cpjudge --json report.json       keep every result
"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from harness.cli import options
from harness.cli.hints import command_line
from harness.cli.invocation import Invocation, add_flags
from harness.cli.streams import passing_notice
from harness.cli.table import COMMANDS
from harness.errors import InputError
from harness.execution.pool import Pools
from harness.judge import Judge, Options, run_cases
from harness.model.results import Verdict
from harness.reports.markdown import Layout
from harness.reports.summary import (
    MOST_TIMEOUTS,
    TIMEOUTS_NOTICE,
    has_timed_out_too_often,
    smallest_failures,
)
from harness.runs import Outcome, Run

USAGE = "[PATH...] [options]"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    help = f"solutions, and folders of them (default: {options.DEFAULT_HELP})"
    add("paths", nargs="*", default=[], metavar="PATH", help=help)
    add_flags(parser)
    options.add_narrowing_flags(parser, "solutions")
    help = f"do not stop a failed subtask, or a solution after {MOST_TIMEOUTS} time-outs"
    add("--keep-going", action="store_true", help=help)


def main(args: Namespace) -> Outcome:
    is_narrowed = args.changed is not None or args.shard is not None
    paths = list(map(_path, args.paths))
    if not paths:
        paths = [Path() if is_narrowed else options.solution_path(None)]
    job = Invocation(args, paths)
    if len(paths) == 1 and not paths[0].is_dir() and not is_narrowed:
        return job.carry_out(_judge_one)
    return job.carry_out(_watch_many) if args.watch else _judge_many(job)


def _path(name: str) -> Path:
    if os.path.isdir(name):
        return Path(name)
    if name in COMMANDS:
        raise InputError(f"the command comes first, as in: cpjudge {name} ...")
    path = options.task_path(name)
    return path if path.is_dir() else options.solution_path(str(path))


def _most_timeouts(job: Invocation) -> int | None:
    return MOST_TIMEOUTS if job.outputs.is_terminal_only and not job.args.keep_going else None


def _judge_one(job: Invocation) -> Sequence[Run]:
    args, solution = job.args, job.solutions[0]
    with ExitStack() as cleanup:
        pools = cleanup.enter_context(Pools())
        # Servers get ready while we read, and one after the other, so that we keep a core.
        pools.warm_up(job.options.jobs, servers=1)
        problem = job.load_problem()
        cases = job.load_cases(problem)
        pools.warm_up(job.options.jobs, servers=min(len(cases), 2))
        cleanup.enter_context(passing_notice(f"Building {solution}"))
        keeps_prints = args.verbose and len(cases) == 1
        settings = job.options._replace(keeps_prints=keeps_prints, pools=pools)
        judge = Judge(solution, problem, settings)
        listen = partial(job.show_progress, cleanup, len(cases))
        run = run_cases(judge, cases, args.fail_fast, listen, _most_timeouts(job))
        if run.failures:
            run = _with_failing_tests(run, settings)
    (run,) = job.report([run], Layout.ONE)

    from harness.commands.run.view import print_run

    def command_for(command: str, case_id: str) -> str:
        return command_line(args, command, solution, pattern=case_id)

    hints = {"rerun": partial(command_for, "run"), "debug": partial(command_for, "debug")}
    print_run(job.outputs.screen, run, args.verbose, hints, args.watch)
    if has_timed_out_too_often(run):
        job.outputs.screen.paragraph(TIMEOUTS_NOTICE)
    return [run]


def _with_failing_tests(run: Run, settings: Options) -> Run:
    """Looks into the failures that get a card, if their outputs were compared as text."""
    shown = smallest_failures(run)
    wrong = [each for each in shown if each.verdict is Verdict.WA and each.parting]
    wrong = [each for each in wrong if not each.reply.details]  # which a conversation has
    if not wrong or run.interrupted:
        return run
    from harness.commands.run.failing_test import with_failing_tests

    return with_failing_tests(run, wrong, settings)


def _judge_many(job: Invocation) -> Outcome:
    from harness.commands.run.many import run_many

    return run_many(job, _most_timeouts(job))


def _watch_many(job: Invocation) -> Sequence[Run]:
    """Judges once for --watch. It returns no runs, so cases keep their order between saves."""
    if _judge_many(job) is Outcome.INTERRUPTED:
        raise KeyboardInterrupt
    return []
