"""Writes a solution's skeleton, ready to compile. It never overwrites.

examples:
  cpjudge new CardDrawGame                 writes solution.py, or if that is
                                           another problem's, CardDrawGame.py
  cpjudge new CardDrawGame --lang cpp      writes CardDrawGame.cpp
  cpjudge new abc300/a --lang rust         writes abc300/a/solution.rs
  cpjudge new CardDrawGame --out try.java  the name gives the language
"""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from harness.cli import flags
from harness.cli.hints import command_line
from harness.cli.options import problem_name
from harness.errors import InputError
from harness.files.text import create_file, display_path, read_bytes
from harness.languages.language import Language
from harness.languages.options import template_for
from harness.languages.table import language_of, languages
from harness.model.formatting import printable
from harness.problem import Problem
from harness.runs import Outcome
from harness.sources.classes.catalogue import classes_of
from harness.sources.finder import find_problem

USAGE = "PROBLEM [--lang LANGUAGE] [--out FILE]"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="PROBLEM", help="a problem's folder or class name")
    help = f"one of {', '.join(languages())} (default: your first template's, or python)"
    parser.add_argument("--lang", choices=list(languages()), metavar="LANGUAGE", help=help)
    parser.add_argument("--out", metavar="FILE", help="the file to write")


def main(args: Namespace) -> Outcome:
    args.name = problem_name(args.name)
    problem = find_problem(args.name, needs_tests=False)
    path = None if args.out is None else Path(args.out)
    name = language_of(path).name if path else args.lang
    if args.lang not in (None, name):
        raise InputError(f"that is not the name of a {args.lang} file", path)
    # A template would lack a class's signature.
    template = None if problem.class_name else template_for(path or problem.folder, name)
    language = language_of(template) if template else languages()[name or "python"]
    skeleton = problem.interface.skeleton(language.name)
    path = path or _default_path(problem, language, skeleton)
    if not create_file(path, read_bytes(template) if template else skeleton.encode()):
        raise InputError("it is already there; name another file with --out", path)

    is_found = _problem_folder_of(path) == problem.folder.resolve()
    args.problem = None if is_found else args.name
    words = [] if str(path) == flags.DEFAULT_SOLUTION else [path]
    print(printable(f"Wrote {path}. Judge it with: {command_line(args, 'run', *words)}"))
    return Outcome.SUCCESS


def _default_path(problem: Problem, language: Language, skeleton: str) -> Path:
    """Chooses a name that no other problem's solution has, and that finds its problem."""
    suffix = language.suffixes[0]
    if not _has_class(skeleton, problem.name):  # then only its place can tell its problem
        return display_path(problem.folder / (language.file_stem + suffix))
    default = Path(flags.DEFAULT_SOLUTION)
    if suffix == default.suffix and not _is_for_another(default, problem):
        return default
    return Path(problem.name + suffix)


def _is_for_another(solution: Path, problem: Problem) -> bool:
    if not solution.is_file() or problem.name in (classes := classes_of(solution)):
        return False
    return bool(classes) or _problem_folder_of(solution) is not None


def _has_class(source: str, name: str) -> bool:
    return bool(re.search(rf"\b(class|struct) +{re.escape(name)}\b", source))


def _problem_folder_of(solution: Path) -> Path | None:
    try:
        return find_problem(None, solution).folder.resolve()
    except InputError:
        return None
