"""Makes one file to submit, from a solution and the library that it uses.

The file is judged first, with none of your other files in reach. If it fails,
nothing is printed, written or copied.

examples:
  cpjudge bundle a.cpp --copy           to the clipboard
  cpjudge bundle a.py --out submit.py   to a file
  cpjudge bundle Main.java              to standard output
"""

import os
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from harness.bundling.bundle import Bundle
from harness.cli import flags, options
from harness.cli.hints import command_line
from harness.cli.streams import passing_notice
from harness.commands.bundle import view
from harness.commands.bundle.trial import Examiner, Trial
from harness.errors import CompileError, InputError, NoProblem, NothingToJudge
from harness.files.text import check_writable, write_file
from harness.languages.dependencies import Dependencies
from harness.languages.options import options_for
from harness.languages.source import Source
from harness.runs import Outcome
from harness.sources.finder import find_problem
from harness.sources.folders.test_files import is_test_file

USAGE = "[SOLUTION] [--out FILE] [--copy] [options]"
_CLIPBOARD_LOOKS = 10  # xclip returns a moment before it owns the clipboard


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_solution_argument(parser)
    parser.add_argument("--out", metavar="FILE", help="write the bundle there")
    parser.add_argument("--copy", action="store_true", help="put the bundle on the clipboard")
    flags.add_problem_flag(parser)
    flags.add_judging_flags(parser)


def main(args: Namespace) -> Outcome:
    solution = options.solution_path(args.solution)
    out = None if args.out in (None, "-") else Path(args.out)
    judging = options.judging_options(args)
    judging = judging._replace(build=options_for(solution, judging.build))
    if out:
        _check_may_replace(out, [solution, *Dependencies().named_by(solution)])
        check_writable(out)
    problem, unjudged = None, ""
    with passing_notice(f"Bundling {solution}"):
        try:
            try:
                problem = find_problem(args.problem, solution, options.overrides(args))
                trial = Examiner(solution, problem, problem.chosen_cases(), judging).best_trial()
            except (NoProblem, NothingToJudge) as error:
                unjudged = "it has no tests" if isinstance(error, NoProblem) else error.cause
                trial = Examiner(solution, problem, [], judging).best_trial()
        except CompileError as error:  # standard output is for the bundle alone
            trial = Trial(Bundle(b""), compile_error=str(error), is_solutions_fault=True)
    if trial.run and trial.run.problem_error:
        raise trial.run.problem_error
    if trial.run and trial.run.interrupted:
        return Outcome.INTERRUPTED
    if not trial.passed:
        view.print_failure(trial, command_line(args, "run", solution))
        return Outcome.FAILURE
    places = []
    if out:
        _check_may_replace(out, [*trial.bundle.parts, *(problem.own_programs if problem else ())])
    if args.copy:  # first, as it is the more likely to fail
        _copy(Source(solution, trial.bundle.data).unicode_text)
        places.append("copied to the clipboard")
    if out:
        write_file(out, trial.bundle.data)
        places.append(f"written to {out}")
    if not places or args.out == "-":
        sys.stdout.buffer.write(trial.bundle.data)
        sys.stdout.buffer.flush()
    view.print_success(trial, unjudged, places, judging.build.settings.site)
    return Outcome.SUCCESS


def _check_may_replace(out: Path, sources: Iterable[Path | str]) -> None:
    if not out.is_file():
        return
    if any(os.path.exists(path) and out.samefile(path) for path in sources):
        raise InputError("the bundle cannot replace the solution, or a file that it uses", out)
    if is_test_file(out) or out.suffix == ".yaml":
        raise InputError("the bundle cannot replace a test or a file of settings", out)


def _copy(text: str) -> None:
    """Reads the clipboard back, as pyperclip does not say when xclip or wl-copy fails."""
    import pyperclip

    try:
        pyperclip.copy(text)
        for _ in range(_CLIPBOARD_LOOKS):
            if pyperclip.paste().split() == text.split():  # Windows changes the ends of lines
                return
            time.sleep(0.1)
    except pyperclip.PyperclipException:
        cure = "on a Linux desktop, install wl-clipboard or xclip; elsewhere, use --out FILE"
        raise InputError(f"the bundle passed, but there is no clipboard; {cure}") from None
    raise InputError("the bundle passed, but the clipboard did not take it; use --out FILE")
