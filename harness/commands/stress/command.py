"""Hunts for an input on which a solution fails, and shrinks it.

Inputs come from the problem's constraints and from what its stored cases show,
small ones first. The right answers come from its reference solution, or from
--against.

examples:
  cpjudge stress                            solution.py against reference.py
  cpjudge stress Fast.cpp --against slow.py
  cpjudge stress a.cpp --against slow.py --generator gen.py
  cpjudge stress --seconds 60 --save        keep the find as a case of your own
"""

import random
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from harness.cli import options
from harness.cli.hints import command_line
from harness.commands.stress import view
from harness.commands.stress.findings import Findings
from harness.commands.stress.search import Stress
from harness.errors import InputError
from harness.files.quantities import parse_seconds
from harness.inputs.space import InputSpace
from harness.languages.table import is_source
from harness.model.results import CaseResult
from harness.problem import Problem
from harness.reports.assumptions import print_assumptions
from harness.reports.progress import Progress
from harness.reports.screen import Screen
from harness.runs import Outcome
from harness.sources.finder import find_problem
from harness.workflows.input_sources import Generator
from harness.workflows.legal_inputs import SAVED_NAME, generating_space, stated_space
from harness.workflows.reference import must_compile, source_of_answers

USAGE = "[SOLUTION] [options]"
_DEFAULT_SECONDS = 10
_LONGEST_COMMAND = 2000  # characters
_OWN_CASES = object()  # --save without a name


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_solution_argument(parser)
    options.add_problem_flag(parser)
    add("--against", metavar="SOLUTION", help="the opponent (default: the problem's reference)")
    add("--generator", metavar="FILE", help="a program that gets a seed and prints an input")
    add("--seed", metavar="N", help="the same seed gives the same inputs (default: a new one)")
    add("--seconds", metavar="S", help=f"how long to search (default: {_DEFAULT_SECONDS})")
    help = "add the failing input to your own cases, or to this file or folder"
    add("--save", metavar="PATH", nargs="?", const=_OWN_CASES, help=help)
    options.add_judging_flags(parser)


def main(args: Namespace) -> Outcome:
    if args.solution is None and isinstance(args.save, str) and is_source(Path(args.save)):
        args.solution, args.save = args.save, _OWN_CASES  # as in: stress --save a.cpp
    solution = options.solution_path(args.solution)
    problem = find_problem(args.problem, solution, options.overrides(args), needs_tests=False)
    space = _input_space(args, problem)
    opponent = _opponent(args, problem, solution)
    is_own_opponent = opponent.samefile(solution)
    settings = options.judging_options(args)
    seed = options.flag_value(args, "seed", options.seed)
    seed = random.randrange(1_000_000) if seed is None else seed
    seconds = options.flag_value(args, "seconds", _parse_duration) or _DEFAULT_SECONDS
    save_path = _save_path(args, problem)

    screen = Screen(sys.stdout)
    screen.heading(problem.title, f"{solution} against {opponent.name}", f"seed {seed}")
    for warning in problem.warnings:
        screen.warning(warning)
    if args.generator is None:
        print_assumptions(screen, space)
    if is_own_opponent:
        view.warn_of_own_opponent(screen)
    with ExitStack() as cleanup:
        judge = options.open_judge(cleanup, solution, problem, settings)
        with must_compile("opponent"):
            unchecked = settings._replace(checks_answers=False)
            opponent_judge = options.open_judge(cleanup, opponent, problem, unchecked)
        generator = None if args.generator is None else Generator(Path(args.generator), cleanup)
        progress = cleanup.enter_context(Progress(screen, seconds, "Stressing"))

        def show(findings: Findings) -> None:
            progress.done, progress.status = findings.seconds, view.status(findings)

        findings = Stress(judge, opponent_judge, seed, show, space, generator).run(seconds)

    rerun = _rerun_command(args, problem, solution, findings)
    view.print_findings(screen, problem, space, findings, rerun, is_own_opponent)
    if save_path and findings.failure:
        screen.paragraph(_save(findings, findings.failure, problem, opponent, save_path))
    if not (findings.failure or findings.interrupted):
        if is_own_opponent:
            raise InputError("nothing was judged: name another opponent with --against", opponent)
        if not findings.agreed:
            raise InputError("nothing was compared: the opponent answered no input", opponent)
    return Outcome.of(not findings.failure, findings.interrupted)


def _input_space(args: Namespace, problem: Problem) -> InputSpace:
    if args.generator is not None:
        return stated_space(problem)
    space = generating_space(problem)
    if space.obstacle:
        raise InputError(space.obstacle, problem.folder)
    return space


def _save(
    findings: Findings, failure: CaseResult, problem: Problem, opponent: Path, path: Path
) -> str:
    """Stores the failing input with the opponent's answer, and says what was done."""
    if findings.is_stored:
        return "Nothing was saved, as the case is stored already."
    note = f"{failure.verdict} under stress with seed {findings.seed}"
    note += f". Expected value by {opponent.name}"
    if findings.doubts:
        note += ". The input may be illegal"
    return problem.cases.save(replace(failure.case, name=SAVED_NAME, note=note), path)


def _parse_duration(text: str) -> float:
    return parse_seconds(text + "s" if text[-1:].isdigit() else text)


def _opponent(args: Namespace, problem: Problem, solution: Path) -> Path:
    if args.against is not None:
        return options.solution_path(args.against)
    if not (source := source_of_answers(problem, other_than=solution)):
        cause = "it has no reference.py or accepted solution; name an opponent with --against"
        raise InputError(cause, problem.folder)
    return source


def _save_path(args: Namespace, problem: Problem) -> Path | None:
    if args.save is None:
        return None
    path = problem.cases.own_path() if args.save is _OWN_CASES else Path(args.save)
    problem.cases.check_can_save(path)
    return path


def _rerun_command(args: Namespace, problem: Problem, solution: Path, findings: Findings) -> str:
    """The command that runs the failing input again, unless that is too long to paste."""
    if not (failure := findings.failure):
        return ""
    if findings.is_stored:
        return command_line(args, "run", solution, pattern=failure.case.id)
    words = problem.values.input_words(failure.case.input)
    command = command_line(args, "call", solution, *words)
    return command if words and len(command) < _LONGEST_COMMAND else ""
