"""Checks problems and ICPC packages: each solution must get its folder's verdict.

A problem's cases must also obey its constraints, and its reference must agree
with them. For a package that states no time limit, one is inferred.

examples:
  cpjudge verify                           those in cases/, or else here
  cpjudge verify CardDrawGame
  cpjudge verify contest/ --python pypy3   every package in a folder
  cpjudge verify --changed main            those that differ from a git revision
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from harness.cli import options
from harness.cli.hints import command_line
from harness.cli.outputs import Outputs, add_report_flags
from harness.cli.streams import print_error
from harness.errors import InputError
from harness.execution.pool import Pools
from harness.interfaces.lookup import find_problem
from harness.judge import Options
from harness.languages.python import find_interpreter
from harness.model.entry import Entry, Status, exit_status
from harness.model.formatting import duration
from harness.model.results import Run
from harness.reports import verify_view
from harness.reports.formats import Layout
from harness.reports.progress import Progress
from harness.reports.screen import Screen
from harness.workflows.verify.discovery import narrowed, problems_named
from harness.workflows.verify.verifier import Verifier

USAGE = "[PROBLEM...] [options]"


def add_arguments(parser: ArgumentParser) -> None:
    help = "folders, folders of them, or class names (default: the nearest)"
    parser.add_argument("problems", nargs="*", default=[], metavar="PROBLEM", help=help)
    parser.add_argument("-p", "--problem", action="append", default=[], help="the same, as a flag")
    options.add_narrowing_flags(parser, "problems")
    options.add_checking_flags(parser)
    options.add_judging_flags(parser)
    add_report_flags(parser)


def main(args: Namespace) -> int:
    settings, outputs = options.judging_options(args), Outputs(args)
    find_interpreter(args.python)  # or a slip in its name would only skip the Python solutions
    options.overrides(args)  # a slip in a flag is no fault of each problem
    shard = options.flag_value(args, "shard", options.shard)
    names, scope = narrowed(problems_named(args.problems + args.problem), args.changed, shard)
    counts: Counter[Status] = Counter()
    has_judged = False
    with outputs.reports(Layout.CHECKS, scope) as reports, Pools() as pools:
        for entry in _all_checks(names, settings._replace(pools=pools), outputs.screen, args):
            reports.add(entry)
            counts[entry.status] += 1
            has_judged = has_judged or entry.run is not None
    if scope:
        outputs.screen.paragraph(scope)
    if not names:
        return 0
    if len(names) > 1 or counts.keys() != {Status.ERROR}:
        verify_view.print_total(outputs.screen, counts, has_judged)
    return exit_status(counts) or (0 if counts[Status.PASSED] else 2)


def _all_checks(
    names: list[Path], settings: Options, screen: Screen, args: Namespace
) -> Iterator[Entry]:
    """A broken problem ends in an entry that says so, and does not stop the others."""
    for name in names:
        title = name.absolute().name
        try:
            yield from _checks(name, settings, screen, args)
        except InputError as error:
            print_error(str(error))
            yield Entry(name, Status.ERROR, str(error), title, check="problem")
        except KeyboardInterrupt:
            yield Entry(name, Status.INTERRUPTED, "interrupted", title, check="problem")
            return


def _checks(name: Path, settings: Options, screen: Screen, args: Namespace) -> Iterator[Entry]:
    problem = find_problem(name, overrides=options.overrides(args))
    verifier = Verifier(problem, settings)
    limit = [] if verifier.infers_time_limit else [f"time limit {duration(verifier.time_limit)}"]
    screen.heading(problem.name, str(problem.folder), *limit)
    for remark in verifier.filing.remarks:
        verify_view.print_remark(screen, remark)
    warnings = tuple(each for each in problem.warnings if each in verifier.filing.remarks)
    with Progress(screen, None, "Checking") as progress:
        for entry in verifier.checks(progress.describe):
            verify_view.print_check(screen, entry)
            if entry.status is Status.FAILED and entry.run and entry.run.failures:
                verify_view.print_rerun(screen, _rerun(args, entry.run, verifier))
            yield entry._replace(warnings=warnings)


def _rerun(args: Namespace, run: Run, verifier: Verifier) -> str:
    """The command that judges the case on which the check ended."""
    flags = vars(args) | {"problem": str(run.problem.folder)}
    if verifier.infers_time_limit:
        flags["time_limit"] = f"{verifier.time_limit:g}s"
    return command_line(Namespace(**flags), "run", run.solution, pattern=run.failures[-1].case.id)
