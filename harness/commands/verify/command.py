"""Checks problems and ICPC packages: each solution must get its folder's verdict.

A problem's cases must also obey its constraints, and its reference must agree
with them. For a package that states no time limit, one is inferred.

examples:
  cpjudge verify                           those in cases/, or else here
  cpjudge verify CardDrawGame
  cpjudge verify contest/ --python pypy3   every package in a folder
  cpjudge verify --changed main            those that differ from a git revision
"""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from harness.cli import flags, narrowing, options
from harness.cli.hints import command_line
from harness.cli.outputs import Outputs
from harness.cli.streams import print_error
from harness.commands.verify import view
from harness.commands.verify.discovery import changed_since, problems_named
from harness.commands.verify.verifier import Verifier
from harness.errors import InputError
from harness.execution.pool import Pools
from harness.judge import Options
from harness.languages.python import find_interpreter
from harness.model.formatting import duration
from harness.reports.markdown import Layout
from harness.reports.progress import Progress
from harness.reports.screen import Screen
from harness.runs import Entry, Outcome, Run, Status, outcome_of
from harness.sources.finder import find_problem

USAGE = "[PROBLEM...] [options]"


def add_arguments(parser: ArgumentParser) -> None:
    help = "folders, folders of them, or class names (default: the nearest)"
    parser.add_argument("problems", nargs="*", default=[], metavar="PROBLEM", help=help)
    parser.add_argument("-p", "--problem", action="append", default=[], help="the same, as a flag")
    flags.add_narrowing_flags(parser, "problems")
    flags.add_checking_flags(parser)
    flags.add_judging_flags(parser)
    flags.add_report_flags(parser)


def main(args: Namespace) -> Outcome:
    settings, outputs = options.judging_options(args), Outputs(args)
    find_interpreter(args.python)  # or a slip in its name would only skip the Python solutions
    options.overrides(args)  # a slip in a flag is no fault of each problem
    names, scope = _narrowed(problems_named(args.problems + args.problem), args)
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
        return Outcome.SUCCESS
    if len(names) > 1 or counts.keys() != {Status.ERROR}:
        view.print_total(outputs.screen, counts, has_judged)
    if counts.keys() <= {Status.SKIPPED}:
        return Outcome.BAD_INPUT
    return outcome_of(counts)


def _narrowed(names: list[Path], args: Namespace) -> tuple[list[Path], str]:
    """Applies --changed and --shard, and says what they left.

    A problem is verified whole or not at all, as its time limit may rest on all its solutions.
    """
    shard, sentences = narrowing.read_shard(args), []
    if args.changed is not None:
        total, names = len(names), changed_since(args.changed, names)
        if names:
            sentences.append(narrowing.describe_changes(args.changed, len(names), total, "problem"))
        else:
            sentences.append(narrowing.describe_no_change(args.changed, total, "problem"))
    if shard:
        total = len(names)
        names = sorted(names, key=os.path.abspath)[shard.number - 1 :: shard.total]
        sentences.append(narrowing.describe_shard(shard, len(names), total, "problem"))
    return names, " ".join(sentences)


def _all_checks(
    names: list[Path], settings: Options, screen: Screen, args: Namespace
) -> Iterator[Entry]:
    """Checks each problem. A broken one ends in an entry that says so, and the others go on."""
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
        view.print_remark(screen, remark)
    warnings = tuple(each for each in problem.warnings if each in verifier.filing.remarks)
    with Progress(screen, None, "Checking") as progress:
        for entry in verifier.checks(progress.describe):
            view.print_check(screen, entry)
            if entry.status is Status.FAILED and entry.run and entry.culprit:
                view.print_rerun(screen, _rerun(args, entry.run, entry.culprit, verifier))
            yield entry._replace(warnings=warnings)


def _rerun(args: Namespace, run: Run, case_id: str, verifier: Verifier) -> str:
    """The command that judges this one case as the check did."""
    flags = vars(args) | {"problem": str(run.problem.folder)}
    if verifier.infers_time_limit:
        flags["time_limit"] = f"{verifier.time_limit:g}s"
    return command_line(Namespace(**flags), "run", run.solution, pattern=case_id)
