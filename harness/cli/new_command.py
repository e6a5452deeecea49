"""Writes a solution's skeleton, typed and ready to compile. It never overwrites.

examples:
  cpjudge new CardDrawGame                 writes solution.py
  cpjudge new CardDrawGame --lang cpp      writes CardDrawGame.cpp
  cpjudge new CardDrawGame --out try.java  the name gives the language
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from harness.cli import options
from harness.errors import InputError
from harness.interfaces.lookup import find_problem
from harness.languages.table import LANGUAGES, language_of
from harness.model.formatting import printable

USAGE = "PROBLEM [--lang LANGUAGE] [--out FILE]"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="PROBLEM", help="a problem's folder or class name")
    parser.add_argument("--lang", choices=list(LANGUAGES), help="default: python")
    parser.add_argument("--out", metavar="FILE", help="default: solution.py, or the class's name")


def main(args: Namespace) -> int:
    problem = find_problem(args.name)
    if args.out is not None:
        path = Path(args.out)
    elif args.lang in (None, "python"):
        path = Path(options.DEFAULT_SOLUTION)
    else:
        path = Path(problem.name + LANGUAGES[args.lang].suffixes[0])
    language = language_of(path)
    if args.lang not in (None, language.name):
        raise InputError(f"that is not the name of a {args.lang} file", path)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(problem.interface.skeleton(language.name))
    except FileExistsError:
        raise InputError("it is already there; name another file with --out", path) from None
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", path) from None

    args.problem = None if args.name == problem.name else args.name
    words = [] if str(path) == options.DEFAULT_SOLUTION else [path]
    print(printable(f"Wrote {path}. Judge it with: {options.command_line(args, *words)}"))
    return 0
