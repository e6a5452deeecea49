"""Checks a problem, or every problem in cases/.

Its cases must obey its constraints, reference.py must agree with them, and each
file in solutions/ must get the verdict that its folder names.

examples:
  cpjudge verify
  cpjudge verify CardDrawGame
"""

import sys
from argparse import ArgumentParser, Namespace

from harness.cli import options
from harness.errors import InputError
from harness.interfaces.lookup import cases_folders, find_problem, problems_in
from harness.model.formatting import plural
from harness.reports.annotations import annotation
from harness.reports.logs import under_github_actions
from harness.reports.progress import Progress
from harness.reports.screen import Screen, verdict_style
from harness.workflows.verify import verify

USAGE = "[PROBLEM...] [options]"


def add_arguments(parser: ArgumentParser) -> None:
    help = "folders or class names (default: all in the nearest cases/)"
    parser.add_argument("problems", nargs="*", default=[], metavar="PROBLEM", help=help)
    parser.add_argument("-p", "--problem", action="append", default=[], help="the same, as a flag")
    options.add_judging_flags(parser)


def main(args: Namespace) -> int:
    settings = options.judging_options(args)
    nearest = next(filter(None, map(problems_in, cases_folders())), [])
    problems = [find_problem(name) for name in args.problems + args.problem or nearest]
    if not problems:
        raise InputError("there is no problem to verify")
    screen = Screen(sys.stdout)
    checks = []
    for problem in problems:
        screen.heading(problem.name, str(problem.folder))
        with Progress(screen, None, "Checking") as progress:
            for check in verify(problem, settings, progress.describe):
                checks.append(check)
                mark = "ok" if check.passed else "FAIL"
                text = f"{check.subject}: {check.detail}"
                screen.paragraph(text, label=f"  {mark:6}", label_style=verdict_style(mark))
                if not check.passed and under_github_actions():
                    print(annotation(problem.folder / "problem.yaml", check.subject, check.detail))
    passed = sum(check.passed for check in checks)
    opening = "ok" if passed == len(checks) else "Failed"
    screen.verdict_line(f"{opening}: {passed} of {plural(len(checks), 'check')} passed")
    return 0 if passed == len(checks) else 1
