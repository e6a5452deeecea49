"""The table of commands. Only the one that is asked for is imported."""

import argparse
import os
from importlib import import_module
from typing import NoReturn

import harness
from harness.errors import InputError
from harness.model.formatting import closest

# Each is a module here, with its help as docstring, add_arguments(parser) and main(args).
COMMANDS = {
    "run": "judge a solution on a problem's cases (the default command)",
    "call": "print a solution's answer to one input",
    "add": "store a case of your own",
    "debug": "run one case in the foreground, under a debugger or a profiler",
    "compare": "judge several solutions side by side",
    "stress": "hunt for a small input on which a solution fails",
    "generate": "write seeded cases with the reference's answers",
    "verify": "check a problem's cases, reference and solutions",
    "import": "bring in TopCoder problems and tests, or a saved task",
    "listen": "receive tasks from the Competitive Companion browser extension",
    "show": "print a problem's statement and examples, or list the problems",
    "new": "write a solution's skeleton",
}

_OVERVIEW = """\
Judges competitive-programming solutions: classes with one method, as on
TopCoder, and programs that read standard input.

commands (cpjudge COMMAND --help tells more):
{commands}

exit status: 0 all is well, 1 a solution failed, 2 the call or a file is wrong,
3 the judge itself failed, 130 interrupted."""


class Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        from harness.reports.help import help_formatter  # slow to import, and seldom needed

        self.formatter_class = help_formatter
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def dispatch(arguments: list[str]) -> int:
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:2], "--help"]
    is_named = bool(arguments) and arguments[0] in COMMANDS
    name, *rest = arguments if is_named else ["run", *arguments]
    is_a_word = rest and not is_named and rest[0].isalpha() and not os.path.exists(rest[0])
    if is_a_word and (meant := closest(rest[0], COMMANDS)):
        raise InputError(f"there is no command {rest[0]}; did you mean {meant}?")

    command = import_module(f"harness.cli.{name}_command")
    description, _, examples = str(command.__doc__).partition("\n\nexamples:")
    if not is_named:
        listing = "\n".join(f"  {each:10}{summary}" for each, summary in COMMANDS.items())
        description = _OVERVIEW.format(commands=listing)
    parser = Parser(
        prog=f"cpjudge {name}" if is_named else "cpjudge",
        usage="%(prog)s " + (command.USAGE if is_named else f"[COMMAND] {command.USAGE}"),
        description=description,
        epilog=f"examples:{examples}",
        allow_abbrev=False,  # or each new flag could break somebody's script
    )
    parser.add_argument("--version", action="version", version=f"cpjudge {harness.__version__}")
    command.add_arguments(parser)
    try:
        args = parser.parse_intermixed_args(_protect_values(rest))
    except SystemExit:  # after --help or --version
        return 0
    for key, value in vars(args).items():
        setattr(args, key, _unprotect(value))
    status: int = command.main(args)
    return status


def _protect_values(arguments: list[str]) -> list[str]:
    """Marks -1e9, -inf and all that follows --, which argparse would take for flags."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    marked = [
        "\0" + each if each[:1] == "-" and each[1:2] in tuple("0123456789.iI") else each
        for each in arguments[:end]
    ]
    return marked + ["\0" + each for each in arguments[end + 1 :]]


def _unprotect(value: object) -> object:
    if isinstance(value, list):
        return list(map(_unprotect, value))
    return value.removeprefix("\0") if isinstance(value, str) else value
