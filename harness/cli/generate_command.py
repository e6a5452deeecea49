"""Writes seeded cases with the answers of the problem's reference.py.

The command is recorded at the top of the file, less its --out, and gives the
same cases again.

examples:
  cpjudge generate -p CardDrawGame             into its generated.yaml
  cpjudge generate -p CardDrawGame --count 1000 --seed 7 --out more.yaml
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from harness.cli import options
from harness.errors import InputError
from harness.files.text import MAX_FILE_BYTES, check_writable, write_file
from harness.interfaces.lookup import find_problem, is_installed
from harness.model.formatting import plural
from harness.model.problem import MB
from harness.reports.progress import Progress
from harness.reports.screen import Screen
from harness.workflows.generate import command_behind, generate

USAGE = "-p PROBLEM [options]"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-p", "--problem", help="a problem's folder or class name")
    add("--count", metavar="N", default="100", help="how many cases (default: 100)")
    add("--seed", metavar="N", default="0", help="default: 0")
    add("--out", metavar="FILE", help="default: the problem's generated.yaml; - is standard output")
    options.add_judging_flags(parser)


def main(args: Namespace) -> int:
    problem = find_problem(args.problem)
    count = options.flag_value(args, "count", options.count) or 0
    seed = options.flag_value(args, "seed", options.seed) or 0
    if args.out is None and is_installed(problem):
        raise InputError(f"{problem.name} is installed with cpjudge; name a file with --out")
    path = problem.folder / "generated.yaml" if args.out is None else Path(args.out)
    replaced = None
    if args.out != "-":
        check_writable(path)
        replaced = command_behind(path, problem)

    screen = Screen(sys.stderr if args.out == "-" else sys.stdout)
    with Progress(screen, count, "Generating") as progress:
        text, made = generate(problem, count, seed, options.judging_options(args), progress.count)
    data = text.encode()
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"the file would be over {MAX_FILE_BYTES // MB} MB; lower --count")
    if args.out == "-":
        sys.stdout.buffer.write(data)
    else:
        write_file(path, data)
        screen.paragraph(f"Wrote {plural(made, 'case')} to {path}.")
    if replaced and not text.startswith(f"# {replaced}\n"):
        screen.paragraph(f"They replace those of: {replaced}")
    if made < count:
        screen.paragraph(f"Only {plural(made, 'different input')} could be found.")
    return 0
