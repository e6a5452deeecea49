"""Hunts for an input on which a solution fails, and shrinks it.

Inputs come from the problem's constraints, small ones first. The right answers
come from its reference.py, or from --against.

examples:
  cpjudge stress                            solution.py against reference.py
  cpjudge stress Fast.cpp --against slow.py
  cpjudge stress --seconds 60 --save found.yaml
"""

import random
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from harness.cli import options
from harness.errors import CompileError, InputError
from harness.files.quantities import parse_seconds
from harness.interfaces.lookup import find_problem
from harness.model.problem import Problem
from harness.reports import stress_view
from harness.reports.progress import Progress
from harness.reports.screen import Screen
from harness.workflows.reference import reference_path
from harness.workflows.stress import Findings, Stress, opponent_faults

USAGE = "[SOLUTION] [options]"
_DEFAULT_SECONDS = 10


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_solution_argument(parser)
    options.add_problem_flag(parser)
    add("--against", metavar="SOLUTION", help="the opponent (default: the problem's reference.py)")
    add("--seed", metavar="N", help="the same seed gives the same inputs (default: a new one)")
    add("--seconds", metavar="S", help=f"how long to search (default: {_DEFAULT_SECONDS})")
    add("--save", metavar="FILE", help="add the failing input to this file of cases")
    options.add_judging_flags(parser)


def main(args: Namespace) -> int:
    solution = options.solution_path(args.solution)
    problem = find_problem(args.problem, solution)
    opponent = _opponent(args, problem)
    settings = options.judging_options(args)
    seed = options.flag_value(args, "seed", options.seed)
    seed = random.randrange(1_000_000) if seed is None else seed
    seconds = options.flag_value(args, "seconds", _parse_duration) or _DEFAULT_SECONDS
    if args.save is not None:
        problem.interface.check_can_save(Path(args.save))

    screen = Screen(sys.stdout)
    screen.heading(problem.interface.title, f"{solution} against {opponent.name}", f"seed {seed}")
    stress_view.print_warnings(screen, problem.interface.input_space())
    try:
        with ExitStack() as cleanup:
            judge = options.open_judge(cleanup, solution, problem, settings)
            with opponent_faults():
                unchecked = replace(settings, checks_answers=False)
                rival = options.open_judge(cleanup, opponent, problem, unchecked)
            progress = cleanup.enter_context(Progress(screen, seconds, "Stressing"))

            def show(findings: Findings) -> None:
                progress.done, progress.status = findings.seconds, stress_view.status(findings)

            findings = Stress(judge, rival, seed, show).run(seconds)
    except CompileError as error:
        screen.line(f"\n{error}\n")
        screen.verdict_line("CE: the solution cannot be run")
        return 1

    failure = findings.failure
    rerun = (
        _call_command(args, solution, problem.interface.input_words(failure.case.input))
        if failure
        else ""
    )
    stress_view.print_findings(screen, problem, findings, rerun)
    if failure and args.save is not None:
        note = f"{failure.verdict} under stress with seed {seed}. Expected value by {opponent.name}"
        case = replace(failure.case, name="stress", note=note)
        screen.paragraph(problem.interface.save_case(case, Path(args.save)))
    if findings.interrupted:
        return 130
    if not failure and not findings.agreed:
        raise InputError("nothing was compared: the opponent answered no input", opponent)
    return 1 if failure else 0


def _parse_duration(text: str) -> float:
    return parse_seconds(text + "s" if text[-1:].isdigit() else text)


def _opponent(args: Namespace, problem: Problem) -> Path:
    if args.against is not None:
        return options.solution_path(args.against)
    if not reference_path(problem).is_file():
        raise InputError("it has no reference.py; name an opponent with --against", problem.folder)
    return reference_path(problem)


def _call_command(args: Namespace, solution: Path, words: list[str]) -> str:
    command = options.command_line(args, "call", solution, *words)
    return command if len(command) < 2000 else ""
