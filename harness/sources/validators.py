"""Builds an input validator: a program in any language that we run, or a checktestdata script."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from harness.errors import CompileError, InputError, MissingToolchain
from harness.files.text import read_bytes
from harness.interfaces.stdio.named_files import NamedFiles
from harness.interfaces.stdio.runner import Setup, file_runner
from harness.languages.build import build_command
from harness.languages.builder import Builder, first_messages
from harness.languages.cache import key_of
from harness.languages.command import Command
from harness.model.case import Case
from harness.model.program import BuildOptions, Runner
from harness.programs.judging import CHECKER_LIMITS
from harness.programs.validators import InputValidator

CHECKTESTDATA = ".ctd"


def own_validator(path: Path) -> InputValidator:
    """The validator that --validator or problem.yaml names."""

    def build(cleanup: ExitStack) -> Runner:
        if not path.is_file():
            raise InputError("there is no such validator", path)
        source = as_python(read_bytes(path), cleanup) if path.suffix == CHECKTESTDATA else path
        try:
            return runner_of(build_command([source], CHECKER_LIMITS, BuildOptions(), cleanup))
        except MissingToolchain as error:  # the user asked for this one, so it is not skipped
            raise InputError(f"the validator cannot be built: {error.cause}", path) from None

    return InputValidator(path, build)


def runner_of(command: Command, arguments: Callable[[Case], Sequence[str]] | None = None) -> Runner:
    """Runs a validator as a solution is run, so that a script is forked and not started anew."""
    return file_runner(
        command, NamedFiles(), lambda case: Setup(arguments(case) if arguments else ())
    )


def as_python(script: bytes, cleanup: ExitStack) -> Path:
    """Has checktestdata turn a .ctd script into a program, which exits with 42 or 43."""
    from checktestdata.__version__ import __version__

    builder = Builder(cleanup)

    def recipe(folder: Path) -> Sequence[Path]:
        (folder / "validator.ctd").write_bytes(script)
        convert = "-m", "checktestdata", "validator.ctd", "--convert"
        is_built, messages = builder.run(sys.executable, *convert, folder=folder)
        if not is_built:
            raise CompileError(first_messages(messages))
        return ()

    return builder.built(key_of("ctd", __version__, script), recipe) / "validator.py"
