"""The ways in which a command ends without a verdict for each case."""

from pathlib import Path


class InputError(Exception):
    """The call or a file is wrong, or a compiler is missing. Exit status 2."""

    def __init__(self, cause: str, path: Path | str | None = None, line: int | None = None):
        place = "" if path is None else f"{path}: " if line is None else f"{path}:{line}: "
        super().__init__(place + cause)
        self.cause = cause
        self.path = path
        self.line = line


class MissingToolchain(InputError):
    """A language's compiler or interpreter is not installed."""


class NoProblem(InputError):
    """No problem and no tests could be found for a file."""


class PassedOver(NoProblem):
    """A file is not judged for a known reason, under which a folder's run counts it."""

    def __init__(self, cause: str, path: Path | None = None, reason: str = "") -> None:
        super().__init__(cause, path)
        self.reason = reason or cause


class NothingToJudge(InputError):
    """The problem is sound, but it has no tests yet, or no answers, or no interactor."""


class JudgeError(Exception):
    """The judge itself failed, through no known fault of the solution. Exit status 3."""


class CompileError(Exception):
    """The solution cannot be run at all. The judge turns this into the verdict CE."""
