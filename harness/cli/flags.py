"""Declares the flags and arguments that several commands share, and parses plain values."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import TypeVar

from harness.cli.hints import flag_named
from harness.errors import InputError
from harness.model.formatting import show
from harness.reports import formats

DEFAULT_SOLUTION = "solution.py"
DEFAULT_HELP = f"{DEFAULT_SOLUTION}, or the only one here"
_HIGHEST_PORT = 65535
T = TypeVar("T")


def add_solution_argument(parser: ArgumentParser) -> None:
    help = f"a source file (default: {DEFAULT_HELP})"
    parser.add_argument("solution", nargs="?", metavar="SOLUTION", help=help)


def add_problem_flag(parser: ArgumentParser) -> None:
    help = "a problem's name, a folder of tests, or an ICPC package (default: the solution's own)"
    parser.add_argument("-p", "--problem", help=help)
    add_checking_flags(parser)


def add_checking_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--tolerance", metavar="1e-6", help="the absolute or relative error that numbers may have")
    add("--ignore-case", action="store_true", help="take YES for Yes in a program's output")
    add("--checker", metavar="FILE", help="judge outputs by this testlib-style checker")
    add(
        "--interactor", metavar="FILE", help="run the program against this testlib-style interactor"
    )


def add_judging_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-j", "--jobs", metavar="N", help="cases to run at once (default: all cores; in compare, 1)"
    )
    add("--time-limit", metavar="2s", help="instead of the problem's own")
    add("--overtime", metavar="30s", help="let a slow case run on, to see its time and its answer")
    add("--memory-limit", metavar="256MB", help="instead of the problem's own")
    add("--python", metavar="PATH", help="judge Python under this interpreter")
    add("--debug", action="store_true", help="build with sanitizers and assertions")


def add_narrowing_flags(parser: ArgumentParser, things: str) -> None:
    help = f"only {things} whose sources, headers or tests differ from this git revision"
    parser.add_argument("--changed", metavar="REF", help=help)
    parser.add_argument("--shard", metavar="K/N", help=f"only the Kth of N shares of the {things}")


def add_report_flags(parser: ArgumentParser) -> None:
    for name in formats.FORMATS:
        help = f"write a {name} report there; - is standard output"
        parser.add_argument(f"--{name}", metavar="FILE", help=help)


def add_run_flags(parser: ArgumentParser) -> None:
    """Adds the flags that run and compare share."""
    add_problem_flag(parser)
    add = parser.add_argument
    help = "judge these cases instead of the problem's own; may be repeated"
    add("--cases", action="append", default=[], metavar="FILE", help=help)
    add("-k", dest="pattern", help="only the case with this id, or else the ids that hold it")
    add("-x", "--fail-fast", action="store_true", help="stop at the first failing case")
    add("-v", "--verbose", action="store_true", help="list every case")
    add("--watch", action="store_true", help="judge again after every save")
    add_judging_flags(parser)
    add_report_flags(parser)


def flag_value(args: Namespace, name: str, parse: Callable[[str], T]) -> T | None:
    """Parses a flag's value, if it was given. An error names the flag."""
    text = getattr(args, name, None)
    try:
        return None if text is None else parse(text)
    except InputError as error:
        raise InputError(f"{flag_named(name)}: {error.cause}") from None


def count(text: str, least: int = 1) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 21 and int(text) >= least):
        raise InputError(f"expected a whole number from {least} up, not {show(text, 40)}")
    return int(text)


def seed(text: str) -> int:
    return count(text, least=0)


def port(text: str) -> int:
    number = count(text, least=0)
    if number > _HIGHEST_PORT:
        raise InputError(f"a port is at most {_HIGHEST_PORT}, not {number}")
    return number
