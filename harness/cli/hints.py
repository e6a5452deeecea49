"""Command lines to suggest, which judge as the current one does when they are pasted."""

import os
import re
import shlex
import sys
from argparse import Namespace
from pathlib import Path

from harness.cli.table import COMMANDS

# What a suggested command repeats, by the names that argparse gives the flags.
_REPEATED_VALUES = (
    *("problem", "time_limit", "overtime", "memory_limit", "python"),
    *("tolerance", "checker", "interactor"),
)
_REPEATED_SWITCHES = ("ignore_case", "debug")
_LOOKS_LIKE_A_FLAG = re.compile(r"-[^0-9.]")


def command_line(
    args: Namespace, command: str, *arguments: str | Path, pattern: str | None = None
) -> str:
    """Spells the command with these arguments, with `pattern` for -k and the flags in `args`."""
    start = _own_name() if command == "run" else [*_own_name(), command]
    words = [_as_word(each) for each in arguments]
    flags = [*flag_words("-k", pattern), *_repeated_flags(args)]
    if any(map(_LOOKS_LIKE_A_FLAG.match, words)):
        return shlex.join([*start, *flags, "--", *words])
    return shlex.join([*start, *words, *flags])


def _repeated_flags(args: Namespace) -> list[str]:
    words = []
    for name in _REPEATED_VALUES:
        words += flag_words(
            "-p" if name == "problem" else flag_named(name), getattr(args, name, None)
        )
    for path in getattr(args, "cases", ()):
        words += flag_words("--cases", _as_word(Path(path)))
    return words + [flag_named(name) for name in _REPEATED_SWITCHES if getattr(args, name, False)]


def flag_named(name: str) -> str:
    """Spells the flag that argparse stores under this name, such as --time-limit for time_limit."""
    return "--" + name.replace("_", "-")


def flag_words(flag: str, value: str | None) -> list[str]:
    """Spells a flag with its value, as one word if the value would be taken for another flag."""
    if value is None:
        return []
    if not value.startswith("-"):
        return [flag, value]
    return [f"{flag}={value}" if flag.startswith("--") else flag + value]


def _as_word(argument: str | Path) -> str:
    """A path gets ./ where it would be taken for a flag or a command."""
    word = str(argument)
    is_ambiguous = word.startswith("-") or word in (*COMMANDS, "help")
    return f"./{word}" if isinstance(argument, Path) and is_ambiguous else word


def _own_name() -> list[str]:
    """The words that started this process: cpjudge, its path, or python -m harness."""
    is_module = sys.argv[0].endswith("__main__.py")
    program = sys.executable if is_module else sys.argv[0]
    folder, name = os.path.split(program)
    if folder in os.get_exec_path() and os.path.isabs(folder):
        program = name
    return [program, "-m", "harness"] if is_module else [program]
