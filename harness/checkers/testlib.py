"""Asks a checker by testlib's protocol: `check INPUT OUTPUT ANSWER`, with a verdict by status."""

import ast
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from harness.checkers.program import (
    CheckerProcess,
    JudgingProgram,
    VerdictStatuses,
    build_judging_program,
    message_in,
)
from harness.errors import InputError
from harness.files.text import read_bytes
from harness.model.content import Content
from harness.model.problem import Case
from harness.model.program import BuildOptions
from harness.model.protocols import Check
from harness.model.results import CheckResult

_POINTS = 7
_ACTIONS = (ast.Call, ast.Raise, ast.Assert, ast.FunctionDef)  # a decorator may run a function


def _describe_status(status: int) -> str:
    if status == _POINTS:
        return "it gives points, and scoring problems are not supported"
    return f"it exited with status {status}"


# It rejects a wrong answer, bad presentation, trailing output, and an early end.
_STATUSES = VerdictStatuses(accepting=(0,), rejecting=(1, 2, 4, 8), describe_other=_describe_status)


def build_testlib_program(path: Path, role: str, cleanup: ExitStack) -> JudgingProgram:
    if path.is_file() and _does_nothing(path):
        cause = f"this {role} runs no code, so it would accept anything"
        raise InputError(f"{cause}; it is run as a program, and rejects by exit status 1", path)
    return JudgingProgram(role, path, build_judging_program([path], role, cleanup), _STATUSES)


def _does_nothing(path: Path) -> bool:
    """Whether it is empty, or is Python that defines functions and calls none."""
    source = read_bytes(path)
    if path.suffix != ".py":
        return not source.strip()
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False  # running it will say what is wrong
    others = [each for each in statements if not _is_plain_function(each)]
    acts = any(isinstance(node, _ACTIONS) for each in others for node in ast.walk(each))
    has_functions = len(others) < len(statements)
    return not statements or (has_functions and not acts)


def _is_plain_function(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef) and not statement.decorator_list


@dataclass(frozen=True)
class TestlibChecker:
    path: Path
    takes_answer: bool = True  # cph's checkers take only the input and the output

    @property
    def description(self) -> str:
        return f"by {self.path.name}"

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        program = build_testlib_program(self.path, "checker", cleanup)
        process = CheckerProcess(program, cleanup)

        def check(case: Case, actual: Content) -> CheckResult:
            files = process.files(case, actual)
            execution = process.run(files if self.takes_answer else files[:2])
            return CheckResult(program.rejection(case, execution, message_in(execution.output)))

        return check
