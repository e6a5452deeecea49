"""Writes seeded cases with the answers of the problem's reference solution.

The command is recorded with the cases, less its --out, and gives the same cases
again.

examples:
  cpjudge generate -p CardDrawGame             into its generated.yaml
  cpjudge generate -p CardDrawGame --count 1000 --seed 7 --out more.yaml
  cpjudge generate -p abc300/c                 pairs of files, into generated/
"""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, suppress
from pathlib import Path

from harness.cli import flags, options
from harness.cli.hints import flag_words
from harness.commands.generate.cases import answered, legal_cases, seeded_inputs
from harness.errors import InputError
from harness.execution.pool import available_cores
from harness.files.locks import locked
from harness.files.text import make_folders
from harness.inputs.generation.generator import InputTally
from harness.model.formatting import plural, printable
from harness.problem import Problem
from harness.reports.assumptions import print_assumptions
from harness.reports.progress import Progress
from harness.reports.screen import Screen
from harness.runs import Outcome
from harness.sources.finder import find_problem, is_installed
from harness.workflows.input_sources import Generator
from harness.workflows.legal_inputs import generating_space, stated_space
from harness.workflows.reference import source_of_answers
from harness.workflows.validation import Validation

USAGE = "[-p PROBLEM] [options]"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-p",
        "--problem",
        help="a problem's name, a folder of tests, or an ICPC package (default: .)",
    )
    add("--count", metavar="N", default="100", help="how many cases (default: 100)")
    add("--seed", metavar="N", default="0", help="default: 0")
    add("--generator", metavar="FILE", help="a program that gets a seed and prints an input")
    add("--validator", metavar="FILE", help="a program that exits with 0 or 42 on a legal input")
    help = "default: the problem's generated.yaml, or its generated/; - is standard output"
    add("--out", metavar="PATH", help=help)
    flags.add_judging_flags(parser)


def main(args: Namespace) -> Outcome:
    problem = _problem(args.problem)
    count = flags.flag_value(args, "count", flags.count) or 0
    seed = flags.flag_value(args, "seed", flags.seed) or 0
    if args.out is None and is_installed(problem):
        raise InputError(f"{problem.name} is installed with cpjudge; name a file with --out")
    store = problem.cases.generated()
    path = store.default_path if args.out is None else Path(args.out)
    if args.out != "-":
        store.command_behind(path)  # refuses before the work, and not only after it
    generator = None if args.generator is None else Path(args.generator)
    space = stated_space(problem) if generator else generating_space(problem)
    if space.is_interactive:
        raise InputError(space.obstacle, problem.folder)
    if not (source := source_of_answers(problem)):
        cause = "generate needs this file, or an accepted solution, for the expected values"
        raise InputError(cause, problem.folder / "reference.py")

    screen = Screen(sys.stderr if args.out == "-" else sys.stdout)
    if not generator:
        print_assumptions(screen, space)
    settings = options.judging_options(args)
    with ExitStack() as cleanup:
        validation = Validation(
            problem, args.validator, settings.jobs or available_cores(), cleanup
        )
        for warning in validation.validators.warnings:
            screen.warning(warning)
        progress = cleanup.enter_context(Progress(screen, count, "Generating"))
        if generator:
            made = Generator(generator, cleanup).inputs(space, seed, InputTally())
        else:
            made = seeded_inputs(space, count, seed)
        cases = legal_cases(made, count, validation)
        cases = answered(problem, cases, source, settings, progress.count)
    command = _recorded_command(problem, args, count, seed)
    if args.out == "-":
        sys.stdout.buffer.write(store.text(cases, command, source.name))
    else:
        make_folders(path.parent)
        with locked(path.parent):
            replaced = store.command_behind(path)
            store.write(path, cases, command, source.name)
        screen.paragraph(f"Wrote {plural(len(cases), 'case')} to {path}.")
        if replaced not in (None, command):
            screen.line(f"They replace those of: {replaced}")
    if len(cases) < count:
        screen.paragraph(f"Only {plural(len(cases), 'different input')} could be found.")
    if (tally := validation.tally).dropped:
        left_out = f"Left out {plural(tally.dropped, 'input')} as invalid"
        screen.paragraph(f"{left_out}; the last: {tally.last_fault}")
    is_vouched_for = generator or space.hooks.generate or validation.validators.are_conclusive
    if space.doubts and not is_vouched_for:
        screen.paragraph("Warning: some of these inputs may be illegal.", "yellow")
    return Outcome.SUCCESS


def _problem(name: str | None) -> Problem:
    """The named problem, or else that of this folder's tests."""
    if name is None:
        with suppress(InputError):
            return find_problem(Path())
    return find_problem(name, needs_tests=False)


def _recorded_command(problem: Problem, args: Namespace, count: int, seed: int) -> str:
    """Calls the problem by its name if that finds it, and else as the user did."""
    name = args.problem or "."
    with suppress(InputError):
        if find_problem(problem.name).folder.samefile(problem.folder):
            name = problem.name
    words = ["cpjudge", "generate", "-p", name, "--count", str(count), "--seed", str(seed)]
    words += flag_words("--generator", args.generator) + flag_words("--validator", args.validator)
    return printable(shlex.join(words)).replace("\n", "\\n")
