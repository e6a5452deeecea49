"""Solutions as pytest files, and their cases as tests."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest

from harness.errors import CompileError, InputError
from harness.judge import Judge, Options
from harness.model.case import Case
from harness.model.formatting import printable
from harness.problem import Problem
from harness.reports.cards import details_text
from harness.repository.plan import SKELETON
from harness.repository.roles import answers_nothing

# Takes a solution, and gives its problem and cases.
Loader = Callable[[Path], tuple[Problem, list[Case]]]


class ProblemWarning(UserWarning):
    """Something is amiss with a problem, such as an input with no answer."""


class Solution(pytest.File):
    def __init__(self, *, load: Loader, options: Options, is_copy: bool, **details: Any) -> None:
        super().__init__(**details)
        self.is_copy = is_copy
        self._load = load
        self._options = options
        self._cleanup = ExitStack()
        self._judge: Judge | None = None
        self.failed_to_compile = False

    def collect(self) -> Iterator[pytest.Item]:
        try:
            self.problem, cases = self._load(self.path)
        except InputError as error:
            raise self.CollectError(printable(str(error))) from None
        for warning in self.problem.warnings:
            self.warn(ProblemWarning(printable(warning)))
        for case in cases:
            yield CaseItem.from_parent(self, name=printable(case.id), solution=self, case=case)

    def judge(self) -> Judge:
        """Builds the solution for the first test that runs. The rest share it."""
        if self._judge is None:
            self._judge = self._cleanup.enter_context(Judge(self.path, self.problem, self._options))
        return self._judge

    def teardown(self) -> None:
        self._judge = None
        self._cleanup.close()


class CaseItem(pytest.Item):
    def __init__(self, *, solution: Solution, case: Case, **details: Any) -> None:
        super().__init__(**details)
        self._solution = solution
        self._case = case

    def runtest(self) -> None:
        if failure := self._failure():
            pytest.fail(printable(failure), pytrace=False)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.nodeid

    def _failure(self) -> str | None:
        if self._solution.failed_to_compile:
            pytest.skip("the solution does not compile")
        try:
            judge = self._solution.judge()
            (result,) = judge.in_order([self._case])
        except InputError as error:
            return f"cannot be judged: {error}"
        except CompileError as error:
            self._solution.failed_to_compile = True
            return f"CE: {error}"
        if result.passed:
            return None
        if self._solution.is_copy and answers_nothing(judge.problem, result):
            pytest.skip(SKELETON)
        return f"{result.verdict}: {result.reason}\n{details_text(judge.problem, result)}"
