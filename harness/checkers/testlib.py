"""Asks a checker by testlib's protocol: `check INPUT OUTPUT ANSWER`, with a verdict by status."""

import ast
import re
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from harness.errors import InputError
from harness.files.text import read_bytes
from harness.model.case import Case
from harness.model.checking import Check
from harness.model.content import Content
from harness.model.program import BuildOptions
from harness.model.results import CheckResult, Credit, Execution
from harness.programs.judging import (
    CheckerProcess,
    JudgingProgram,
    VerdictStatuses,
    build_judging_program,
    hosted,
    message_in,
)

_POINTS_STATUS = 7
_POINTS = re.compile(r"^points (points_info=|\d)", re.MULTILINE)
_POINTS_GIVEN = re.compile(r"^points (\d+(?:\.\d+)?)", re.MULTILINE)
_PARTIAL_CREDIT = re.compile(r"partially correct \((\d{1,10})\)")
_PARTIAL_CREDIT_BASES = (0, 50)  # the status is one of these plus the credit
_ACTIONS = (ast.Call, ast.Raise, ast.Assert, ast.FunctionDef)  # a decorator may run a function


def _gave_score(execution: Execution, uses_testlib: bool) -> bool:
    """Tells quitp() and quitf(_pc(N)). The status alone cannot, as that of _pc(0) is 0."""
    status, output = execution.exit_status, execution.output
    if status == _POINTS_STATUS:
        return True
    if status == 0 and uses_testlib and _POINTS.search(output):  # some versions end so
        return True
    credits = map(int, _PARTIAL_CREDIT.findall(output))
    return any(status == (base + each) % 256 for each in credits for base in _PARTIAL_CREDIT_BASES)


def _credit_in(output: str) -> Credit | None:
    """Reads quitp(X) as X points, and _pc(N) as N percent. Nothing at all is no credit."""
    if (given := _PARTIAL_CREDIT.search(output)) and int(given[1]):
        return Credit(share=int(given[1]) / 100)
    if (given := _POINTS_GIVEN.search(output)) and float(given[1]):
        return Credit(points=float(given[1]))
    return None


def build_testlib_program(path: Path, role: str, cleanup: ExitStack) -> JudgingProgram:
    if path.is_file() and _does_nothing(path):
        cause = f"this {role} runs no code, so it would accept anything"
        raise InputError(f"{cause}; it is run as a program, and rejects by exit status 1", path)
    command = hosted(build_judging_program([path], role, cleanup), accepting_status=0)
    if path.suffix == ".java":  # a checker's asserts must count, though a solution's do not
        words = tuple("-ea" if word == "-da" else word for word in command.words)
        command = command._replace(words=words)
    statuses = VerdictStatuses(
        accepting=(0,),
        rejecting=(1, 2, 4, 8),  # a wrong answer, bad presentation, trailing output, an early end
        describe_other=lambda status: f"it exited with status {status}",
        gave_score=partial(_gave_score, uses_testlib=b"testlib" in read_bytes(path)),
    )
    return JudgingProgram(role, path, command, statuses)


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
    takes_answer: bool = True  # cph's take none, and any failure of theirs is a WA
    gives_credit: bool = False  # in a scoring problem; elsewhere partial credit is a WA

    @property
    def description(self) -> str:
        return f"by {self.path.name}"

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        program = build_testlib_program(self.path, "checker", cleanup)
        program = replace(program, rejects_by_failing=not self.takes_answer)
        process = CheckerProcess(program, cleanup)

        def check(case: Case, actual: Content) -> CheckResult:
            files = process.files(case, actual)
            execution = process.run(files if self.takes_answer else files[:2])
            reason = program.rejection(case, execution, message_in(execution.output))
            has_score = self.gives_credit and program.statuses.gave_score(execution)
            credit = _credit_in(execution.output) if has_score else None
            return CheckResult(credit=credit) if credit else CheckResult(reason)

        return check
