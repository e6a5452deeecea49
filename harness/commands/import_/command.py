"""Brings in TopCoder problems and their tests, from saved or copied statements,
gettc folders, System Test Results pages and bare lists of examples; LeetCode
pages, as text, HTML, Markdown or JSON; and tasks from Competitive Companion.

examples:
  cpjudge import page.html               then: cpjudge new ClassName
  cpjudge import - < copied.txt          from standard input
  cpjudge import saved/ --into archive   every statement in a folder
  cpjudge import results.html -p Name    tests for a problem that you have
  cpjudge import task.json --lang cpp    its samples, and a skeleton
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from harness.cli.receiving import add_template_flags, read_template, receive
from harness.commands.import_.view import print_import
from harness.errors import InputError
from harness.importers.batch import Destination, ImportResult, import_sources
from harness.importers.sources import find_sources
from harness.reports.progress import Progress
from harness.reports.screen import Screen
from harness.runs import Outcome

USAGE = "SOURCE... [--into DIR] [-p PROBLEM]"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="+", metavar="SOURCE", help="a file, a folder, or - for standard input")
    add("--into", metavar="DIR", help="the folder of problems (default: cases; for tasks, .)")
    add("-p", "--problem", help="the problem that takes tests without a signature")
    add_template_flags(parser)


def main(args: Namespace) -> Outcome:
    if "" in (*args.sources, args.into, args.problem):
        raise InputError("a name is empty (see cpjudge import --help)")
    destination = Destination(Path(args.into) if args.into else None, args.problem)
    if args.into and os.path.lexists(args.into) and not os.path.isdir(args.into):
        raise InputError("--into needs a folder, and this is not one", destination.into)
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
            for result in import_sources(sources, destination):
                results.append(_with_tasks_stored(result, args, screen))
                progress.done += 1
    except KeyboardInterrupt:
        if results:
            print_import(screen, results)
        screen.verdict_line("Interrupted; the same command takes up the rest.")
        return Outcome.INTERRUPTED

    if len(results) == 1 and results[0].error:
        raise results[0].error
    print_import(screen, results)
    has_failed = any(each.error for each in results)
    has_imported = any(each.stored or each.tasks for each in results)
    return Outcome.SUCCESS if has_imported and not has_failed else Outcome.BAD_INPUT


def _with_tasks_stored(result: ImportResult, args: Namespace, screen: Screen) -> ImportResult:
    try:
        for task in result.tasks:
            receive(task, Path(args.into or "."), read_template(args), screen)
    except InputError as error:
        return replace(result, tasks=(), error=error)
    return result
