"""Hunts for an input on which a solution fails, and shrinks it.

Inputs come from the problem's constraints, its statement and its stored cases:
small ones first, and then the extremes. The right answers come from its
reference solution, or from --against. With neither, it hunts for time-outs,
crashes, memory and undefined behaviour.

examples:
  cpjudge stress                            solution.py against reference.py
  cpjudge stress a.cpp --statement -        no opponent; paste the statement
  cpjudge stress Fast.cpp --against slow.py
  cpjudge stress a.cpp --against slow.py --generator gen.py
  cpjudge stress --seconds 60 --save        keep the find as a case of your own
"""

import random
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from harness.cli import flags, options
from harness.cli.hints import command_line
from harness.cli.streams import print_aside
from harness.commands.stress import view
from harness.commands.stress.findings import Findings
from harness.commands.stress.search import Stress
from harness.errors import InputError
from harness.files.quantities import parse_seconds
from harness.files.text import read_text
from harness.inputs.space import InputSpace
from harness.languages.table import is_source
from harness.model.results import CaseResult
from harness.problem import Problem
from harness.reports.progress import Progress
from harness.reports.screen import Screen
from harness.runs import Outcome
from harness.sources.finder import find_problem
from harness.sources.folders.writing import check_can_save, save_pair
from harness.workflows.input_sources import Generator
from harness.workflows.legal_inputs import SAVED_NAME, generating_spaces, stated_space
from harness.workflows.reference import must_compile, source_of_answers
from harness.workflows.validation import Validation, as_text

USAGE = "[SOLUTION] [options]"
_DEFAULT_SECONDS = 10
_LONGEST_COMMAND = 2000  # characters
_FINDS = "finds"  # the folder of --save without a name, for an input that has no answer
_OWN_CASES = object()  # --save without a name


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    flags.add_solution_argument(parser)
    flags.add_problem_flag(parser)
    add("--against", metavar="SOLUTION", help="the opponent (default: the reference, if any)")
    add("--generator", metavar="FILE", help="a program that gets a seed and prints an input")
    add("--statement", metavar="FILE", help="read the bounds from it; - is a paste")
    add("--validator", metavar="FILE", help="a program that exits with 0 or 42 on a legal input")
    add("--seed", metavar="N", help="the same seed gives the same inputs (default: a new one)")
    add("--seconds", metavar="S", help=f"how long to search (default: {_DEFAULT_SECONDS})")
    help = "add the failing input to your own cases, or to this file or folder"
    add("--save", metavar="PATH", nargs="?", const=_OWN_CASES, help=help)
    flags.add_judging_flags(parser)


def main(args: Namespace) -> Outcome:
    if args.solution is None and isinstance(args.save, str) and is_source(Path(args.save)):
        args.solution, args.save = args.save, _OWN_CASES  # as in: stress --save a.cpp
    solution = options.solution_path(args.solution)
    problem = find_problem(args.problem, solution, options.overrides(args), needs_tests=False)
    space = next(other_readings := _readings(args, problem))
    if space.obstacle and args.generator is None:
        raise InputError(space.obstacle, problem.folder)
    problem, readings = _with_limits_of(space, problem), chain([space], other_readings)
    opponent = _opponent(args, problem, solution)
    is_own_opponent = bool(opponent and opponent.samefile(solution))
    settings = options.judging_options(args)
    seed = flags.flag_value(args, "seed", flags.seed)
    seed = random.randrange(1_000_000) if seed is None else seed
    seconds = flags.flag_value(args, "seconds", _parse_duration) or _DEFAULT_SECONDS
    save_path = _save_path(args, problem, opponent)

    screen = Screen(sys.stdout)
    against = f"against {opponent.name}" if opponent else "with no opponent"
    screen.heading(problem.title, f"{solution} {against}", f"seed {seed}")
    for warning in problem.warnings:
        screen.warning(warning)
    if is_own_opponent:
        view.warn_of_own_opponent(screen)
    with ExitStack() as cleanup:
        judge = options.open_judge(cleanup, solution, problem, settings)
        opponent_judge, unchecked = None, settings._replace(checks_answers=False)
        if opponent:
            with must_compile("opponent"):
                opponent_judge = options.open_judge(cleanup, opponent, problem, unchecked)
        generator = None if args.generator is None else Generator(Path(args.generator), cleanup)
        validation = Validation(problem, args.validator, judge.jobs, cleanup)
        for warning in validation.validators.warnings:
            screen.warning(warning)
        progress = cleanup.enter_context(Progress(screen, seconds, "Stressing"))

        def show(findings: Findings) -> None:
            progress.done, progress.status = findings.seconds, view.status(findings)

        stress = Stress(judge, opponent_judge, seed, show, readings, generator, validation)
        findings = stress.run(seconds)

    setting = view.Setting(bool(opponent), is_own_opponent, shows_assumptions=not generator)
    rerun = _rerun_command(args, problem, solution, findings)
    view.print_findings(screen, judge.problem, findings, setting, rerun)
    if findings.failure:
        if save_path:
            screen.paragraph(_save(findings, findings.failure, problem, opponent, save_path))
        elif not rerun:
            screen.paragraph(f"To keep the input, add: --seed {seed} --save")
    elif not findings.interrupted:
        if is_own_opponent:
            raise InputError("nothing was judged: name another opponent with --against", opponent)
        if not findings.tried:
            raise InputError("nothing was judged: no legal input was made in time", problem.folder)
        if opponent and not findings.agreed:
            raise InputError("nothing was compared: the opponent answered no input", opponent)
    return Outcome.of(not findings.failure, findings.interrupted)


def _readings(args: Namespace, problem: Problem) -> Iterator[InputSpace]:
    """The spaces that the inputs may come from."""
    statement = _statement(args.statement)
    if args.generator is None:
        return generating_spaces(problem, statement)
    return iter([stated_space(problem, statement)])


def _statement(name: str | None) -> str | None:
    if name != "-":
        return None if name is None else read_text(Path(name))
    if sys.stdin.isatty():
        print_aside("Paste the statement, then press Ctrl-D on a new line.")
    return sys.stdin.buffer.read().decode(errors="replace")


def _with_limits_of(space: InputSpace, problem: Problem) -> Problem:
    """Takes the statement's limits where the problem has only the defaults."""
    if not problem.assumes_limits:
        return problem
    limits = problem.limits._replace(**space.limits)
    return problem._replace(limits=limits, assumes_limits="seconds" not in space.limits)


def _save(
    findings: Findings, failure: CaseResult, problem: Problem, opponent: Path | None, path: Path
) -> str:
    """Stores the failing input, with the opponent's answer if any, and says what was done."""
    if findings.is_stored:
        return "Nothing was saved, as the case is stored already."
    case = failure.case._replace(name=SAVED_NAME)
    if opponent is None or case.answer is None:
        is_own = path == problem.cases.own_path()
        if is_own and findings.needs_no_answers:
            return problem.cases.save(case, path)
        # Without an answer it is no test, and among the tests it would get in their way.
        folder = (
            problem.folder / _FINDS if is_own else path.with_name(path.name.removesuffix(".yaml"))
        )
        return save_pair(
            case._replace(input=as_text(problem, case.input)), folder, f"{SAVED_NAME}-", ""
        )
    note = f"{failure.verdict} under stress with seed {findings.seed}"
    note += f". Expected value by {opponent.name}"
    if findings.doubts:
        note += ". The input may be illegal"
    return problem.cases.save(case._replace(note=note), path)


def _parse_duration(text: str) -> float:
    return parse_seconds(text + "s" if text[-1:].isdigit() else text)


def _opponent(args: Namespace, problem: Problem, solution: Path) -> Path | None:
    if args.against is not None:
        return options.solution_path(args.against)
    return source_of_answers(problem, other_than=solution)


def _save_path(args: Namespace, problem: Problem, opponent: Path | None) -> Path | None:
    if args.save is None:
        return None
    path = problem.cases.own_path() if args.save is _OWN_CASES else Path(args.save)
    if opponent or args.save is _OWN_CASES:
        problem.cases.check_can_save(path)
    else:
        check_can_save(path)
    return path


def _rerun_command(args: Namespace, problem: Problem, solution: Path, findings: Findings) -> str:
    """The command that runs the failing input again, unless that is too long to paste."""
    if not (failure := findings.failure):
        return ""
    if findings.is_stored:
        return command_line(args, "run", solution, pattern=failure.case.id)
    if findings.space.is_interactive:  # `call` would talk to the keyboard
        return ""
    args = Namespace(**{**vars(args), "debug": args.debug or findings.is_sanitized})
    words = problem.values.input_words(failure.case.input)
    command = command_line(args, "call", solution, *words)
    return command if words and len(command) < _LONGEST_COMMAND else ""
