"""Picks the command that a command line names, and reads its flags."""

import argparse
import os
import re
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NoReturn

import harness
from harness.cli.table import COMMANDS
from harness.errors import InputError
from harness.model.formatting import closest
from harness.runs import Outcome

_OVERVIEW = """\
Judges competitive-programming solutions: classes, as on TopCoder and
LeetCode, and programs that read standard input.

commands (cpjudge COMMAND --help tells more):
{commands}

exit status: 0 all is well, 1 a solution failed, 2 the call or a file is wrong,
3 the judge itself failed, 130 interrupted."""

_VALUE_WITH_A_DASH = re.compile(r"-[0-9.iI]")  # such as -1e9 and -inf
_VALUE_MARK = "\0"  # no real argument can hold it


class Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        from harness.reports.screen import help_formatter  # slow to import, and seldom needed

        self.formatter_class = help_formatter
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def dispatch(arguments: list[str]) -> Outcome:
    """Carries out the command that the first argument names, or else run."""
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:2], "--help"]
    name = None
    if arguments and arguments[0] in COMMANDS:
        name, *arguments = arguments
    elif arguments:
        _refuse_misspelt_command(arguments[0])

    command = import_module(f"harness.commands.{COMMANDS[name or 'run'].module}")
    try:
        args = _parser_of(command, name).parse_intermixed_args(_marked(arguments))
    except SystemExit:  # after --help or --version
        return Outcome.SUCCESS
    for key, value in vars(args).items():
        setattr(args, key, _unmarked(value))
    outcome: Outcome = command.main(args)
    return outcome


def _refuse_misspelt_command(word: str) -> None:
    if word.isalpha() and not os.path.exists(word) and (meant := closest(word, COMMANDS)):
        from harness.repository.choice import tasks_starting_with

        if not tasks_starting_with(Path(word)):
            raise InputError(f"there is no command {word}; did you mean {meant}?")


def _parser_of(command: ModuleType, name: str | None) -> Parser:
    """Where no command was named, the help lists them all above the flags of run."""
    description, _, examples = str(command.__doc__).partition("\n\nexamples:")
    if name is None:
        listing = "\n".join(f"  {each:10}{row.summary}" for each, row in COMMANDS.items())
        description = _OVERVIEW.format(commands=listing)
    parser = Parser(
        prog=f"cpjudge {name}" if name else "cpjudge",
        usage="%(prog)s " + (command.USAGE if name else f"[COMMAND] {command.USAGE}"),
        description=description,
        epilog=f"examples:{examples}",
        allow_abbrev=False,  # or each new flag could break somebody's script
    )
    parser.add_argument("--version", action="version", version=f"cpjudge {harness.__version__}")
    command.add_arguments(parser)
    return parser


def _marked(arguments: list[str]) -> list[str]:
    """Marks negative numbers and all that follows --, which argparse would take for flags."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    before, after = arguments[:end], arguments[end + 1 :]
    marked = [_VALUE_MARK + each if _VALUE_WITH_A_DASH.match(each) else each for each in before]
    return marked + [_VALUE_MARK + each for each in after]


def _unmarked(value: object) -> object:
    if isinstance(value, list):
        return list(map(_unmarked, value))
    return value.removeprefix(_VALUE_MARK) if isinstance(value, str) else value
