"""Judges several solutions side by side: who is faster, where, and how they scale.

With no solutions named, it takes solution.py, those in the problem's folder,
and the problem's accepted ones.

examples:
  cpjudge compare                       solution.py and the accepted solutions
  cpjudge compare old.py New.cpp -v     with each case's time
  cpjudge compare a.py b.py --repeat 5  with the spread of five rounds
  cpjudge compare a.py b.py --scale --plot scale.svg
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from harness.cli import flags, options
from harness.cli.invocation import Invocation
from harness.commands.compare.lineup import common_problem, usual_solutions
from harness.commands.compare.summary import markdown_page
from harness.commands.compare.turns import compare
from harness.commands.compare.view import print_comparison
from harness.errors import InputError
from harness.files.quantities import parse_seconds
from harness.files.text import check_writable, write_file
from harness.judge import Judge
from harness.problem import Problem
from harness.reports.formats import FORMATS
from harness.reports.progress import Progress
from harness.reports.summary import MOST_TIMEOUTS
from harness.runs import Outcome, Run
from harness.sources.finder import ProblemFinder

USAGE = "[SOLUTION...] [options]"
_SCALE_SECONDS = 18.0
_SCALE_ROUNDS = 5


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("solutions", nargs="*", default=[], metavar="SOLUTION", help="files in any languages")
    add("--repeat", metavar="N", help="time each case this often (default: 1)")
    add("--scale", action="store_true", help="time them on inputs of growing size")
    add("--scale-by", metavar="NAME", help="the same, with this length or number as the size")
    add("--seconds", metavar="S", help=f"how long --scale may take (default: {_SCALE_SECONDS:g})")
    add("--plot", metavar="FILE.svg", help="save a chart of the times")
    flags.add_run_flags(parser)


def main(args: Namespace) -> Outcome:
    scales = args.scale or args.scale_by is not None
    _check_flags(args, scales)
    repeat = flags.flag_value(args, "repeat", flags.count)
    solutions = list(map(_solution_path, args.solutions)) or _usual_solutions(args)
    job = Invocation(args, solutions)
    if scales:
        return _scale(job, repeat or _SCALE_ROUNDS)
    return job.carry_out(lambda job: _compare(job, repeat or 1))


def _check_flags(args: Namespace, scales: bool) -> None:
    for flag in ("watch", *FORMATS):
        if scales and getattr(args, flag):
            raise InputError(f"--{flag} does not go with --scale")
    if args.seconds is not None and not scales:
        raise InputError("--seconds goes with --scale")
    if args.plot is not None:
        if Path(args.plot).suffix.lower() != ".svg":
            raise InputError("--plot writes SVG, so the name must end in .svg", args.plot)
        check_writable(Path(args.plot))


def _solution_path(name: str) -> Path:
    if Path(name).is_dir():
        raise InputError("it is a folder; name the files in it, or a problem with -p", name)
    return options.solution_path(name)


def _usual_solutions(args: Namespace) -> list[Path]:
    finder, default = ProblemFinder(options.overrides(args)), Path(flags.DEFAULT_SOLUTION)
    if args.problem is None and not default.is_file():
        try:
            finder.find(Path())
        except InputError as error:
            raise InputError(f"name the solutions to compare, as {error.cause}") from None
        args.problem = "."
    return usual_solutions(finder.find(args.problem, default), default, finder)


def _load_problem(job: Invocation) -> Problem:
    if job.args.problem is not None or not job.args.solutions:
        return job.load_problem()
    problem = common_problem(job.solutions, ProblemFinder(options.overrides(job.args)))
    job.follow_files(problem.cases.files())
    return problem


def _compare(job: Invocation, repeat: int) -> Sequence[Run]:
    problem = _load_problem(job)
    cases = job.load_cases(problem)
    settings = job.options._replace(jobs=job.options.jobs or 1)  # alone on the machine is fairest
    with ExitStack() as cleanup:
        judges = [Judge(path, problem, settings) for path in job.solutions]
        listener = job.show_progress(cleanup, len(judges) * len(cases) * repeat)
        runs = compare(judges, cases, repeat, job.args.fail_fast, MOST_TIMEOUTS, listener)
    reported = job.report(runs, markdown_page)
    print_comparison(job.outputs.screen, reported, job.args.verbose)
    if job.args.plot:
        from harness.commands.compare.plots import plot_cases

        write_file(Path(job.args.plot), plot_cases(reported))
    return reported


def _scale(job: Invocation, rounds: int) -> Outcome:
    from harness.commands.compare.scale_view import print_scaling
    from harness.commands.compare.scaling import Scaler
    from harness.inputs.generation.scaling import Scale
    from harness.workflows.legal_inputs import learned_space

    args, screen = job.args, job.outputs.screen
    seconds = flags.flag_value(args, "seconds", parse_seconds) or _SCALE_SECONDS
    problem = _load_problem(job)
    cases, space = job.load_cases(problem), learned_space(problem)
    if space.obstacle:
        cause = "--scale makes its own inputs, and cannot for this problem; cpjudge stress says why"
        raise InputError(cause, problem.folder)
    scale = Scale(space, args.scale_by)
    for warning in (*problem.warnings, *space.doubts):
        screen.warning(warning)
    with Progress(screen, None, "Scaling") as progress:
        scaler = Scaler(problem, scale, progress.describe)
        scaling = scaler.measure(job.solutions, cases, job.options, seconds, rounds)
    print_scaling(screen, scaling, args.verbose)
    if args.plot:
        from harness.commands.compare.plots import plot_scaling

        write_file(Path(args.plot), plot_scaling(scaling))
    return Outcome.of(scaling.passed, scaling.interrupted)
