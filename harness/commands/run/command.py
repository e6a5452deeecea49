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
from pathlib import Path

from harness.cli import flags
from harness.cli.table import COMMANDS
from harness.errors import InputError
from harness.execution.pool import Pools
from harness.reports.summary import (
    MOST_TIMEOUTS,
)
from harness.runs import Outcome

USAGE = "[PATH...] [options]"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    help = f"solutions, and folders of them (default: {flags.DEFAULT_HELP})"
    add("paths", nargs="*", default=[], metavar="PATH", help=help)
    flags.add_run_flags(parser)
    flags.add_narrowing_flags(parser, "solutions")
    help = f"do not stop a failed subtask, or a solution after {MOST_TIMEOUTS} time-outs"
    add("--keep-going", action="store_true", help=help)


def main(args: Namespace) -> Outcome:
    is_narrowed = args.changed is not None or args.shard is not None
    with Pools() as pools:
        if not is_narrowed and len(args.paths) <= 1 and not any(map(os.path.isdir, args.paths)):
            # A server takes as long to get ready as all the rest takes to import.
            pools.warm_up(flags.flag_value(args, "jobs", flags.count), servers=1)
        from harness.cli.invocation import Invocation

        paths = _paths(args.paths) if args.paths or not is_narrowed else [Path()]
        job = Invocation(args, paths)
        if len(paths) == 1 and not paths[0].is_dir() and not is_narrowed:
            from harness.commands.run.one import run_one

            return job.carry_out(lambda job: run_one(job, pools))
    from harness.commands.run.many import run_many, watch_many

    return job.carry_out(watch_many) if args.watch else run_many(job)


def _paths(names: Sequence[str]) -> list[Path]:
    from harness.cli.options import solution_path, task_path

    def path_of(name: str) -> Path:
        if os.path.isdir(name):
            return Path(name)
        if name in COMMANDS:
            raise InputError(f"the command comes first, as in: cpjudge {name} ...")
        path = task_path(name)
        return path if path.is_dir() else solution_path(str(path))

    return list(map(path_of, names)) or [solution_path(None)]
