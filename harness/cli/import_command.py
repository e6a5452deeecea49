"""Brings in TopCoder problems and their tests, from saved or copied statements,
gettc folders, System Test Results pages and bare lists of examples.

examples:
  cpjudge import page.html               then: cpjudge new ClassName
  cpjudge import - < copied.txt          from standard input
  cpjudge import saved/ --into archive   every statement in a folder
  cpjudge import results.html -p Name    tests for a problem that you have
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from harness.errors import InputError
from harness.importers.topcoder.batch import ImportResult, Target, import_sources
from harness.importers.topcoder.sources import find_sources
from harness.reports.import_view import print_import
from harness.reports.progress import Progress
from harness.reports.screen import Screen

USAGE = "SOURCE... [--into DIR] [-p PROBLEM]"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="+", metavar="SOURCE", help="a file, a folder, or - for standard input")
    add("--into", metavar="DIR", help="the folder of problems (default: cases)")
    add("-p", "--problem", help="the problem that takes tests without a signature")


def main(args: Namespace) -> int:
    if "" in (*args.sources, args.into, args.problem):
        raise InputError("a name is empty (see cpjudge import --help)")
    target = Target(Path(args.into) if args.into else None, args.problem)
    if target.into and os.path.lexists(target.into) and not os.path.isdir(target.into):
        raise InputError("--into needs a folder, and this is not one", target.into)
    sources, screen = find_sources(args.sources), Screen(sys.stdout)
    is_pasting = "-" in args.sources and os.isatty(0)
    if is_pasting:
        print("Paste the text, then press Ctrl-D on a new line.", file=sys.stderr)

    results: list[ImportResult] = []
    progress = Progress(screen, len(sources), "Importing")
    try:
        with ExitStack() as cleanup:
            if len(sources) > 1 and not is_pasting:
                cleanup.enter_context(progress)
            for result in import_sources(sources, target):
                results.append(result)
                progress.done += 1
    except KeyboardInterrupt:
        if results:
            print_import(screen, results)
        screen.verdict_line("Interrupted; the same command takes up the rest.")
        return 130

    if len(results) == 1 and results[0].error:
        raise results[0].error
    print_import(screen, results)
    has_failed = any(each.error for each in results)
    return 2 if has_failed or not any(each.stored for each in results) else 0
