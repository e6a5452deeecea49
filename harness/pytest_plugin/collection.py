"""Cases as pytest items."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from harness.errors import CompileError, InputError
from harness.interfaces.lookup import find_problem
from harness.interfaces.selection import load_cases
from harness.judge import Judge, Options
from harness.languages.table import language_of
from harness.model.formatting import printable
from harness.model.problem import Case
from harness.reports.cards import details_text


class Plugin:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._cleanup = ExitStack()
        config.add_cleanup(self._cleanup.close)
        if config.args_source is not pytest.Config.ArgsSource.ARGS:
            config.args = []  # with no tests named, the cases are all there is to run
        # Arguments such as solution.py::archived/3 are ours: pytest would import the file.
        self._chosen: dict[Path, set[str]] = {
            Path(name).absolute(): set() for name in config.getoption("cpjudge")
        }
        for argument in list(config.args):
            file, _, case_id = argument.partition("::")
            if (ids := self._chosen.get(Path(file).absolute())) is not None:
                config.args.remove(argument)
                ids |= {case_id} - {""}

    @pytest.hookimpl(tryfirst=True)  # before -k and --lf choose among them
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> None:
        for path, ids in self._chosen.items():
            is_inside = path.is_relative_to(self._config.rootpath)
            nodeid = str(path.relative_to(self._config.rootpath) if is_inside else path)
            solution = Solution.from_parent(
                session, path=path, nodeid=nodeid, cleanup=self._cleanup
            )
            items.extend(item for item in session.genitems(solution) if not ids or item.name in ids)


class Solution(pytest.File):
    def __init__(self, *, cleanup: ExitStack, **details: Any) -> None:
        super().__init__(**details)
        self._cleanup = cleanup
        self.failed_to_compile = False

    def collect(self) -> Iterator[pytest.Item]:
        files = [Path(name) for name in self.config.getoption("cpjudge_cases")]
        try:
            language_of(self.path)
            self.problem = find_problem(self.config.getoption("cpjudge_problem"), self.path)
            cases = load_cases(self.problem, files)
        except InputError as error:
            raise self.CollectError(printable(str(error))) from None
        for case in cases:
            yield CaseItem.from_parent(self, name=printable(case.id), solution=self, case=case)

    @cached_property
    def judge(self) -> Judge:
        """Built by the first test that runs, and shared by the rest."""
        return self._cleanup.enter_context(Judge(self.path, self.problem, Options(jobs=1)))


class CaseItem(pytest.Item):
    def __init__(self, *, solution: Solution, case: Case, **details: Any) -> None:
        super().__init__(**details)
        self._solution = solution
        self._case = case

    def runtest(self) -> None:
        if failure := self._failure():
            pytest.fail(printable(failure), pytrace=False)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name

    def _failure(self) -> str | None:
        if self._solution.failed_to_compile:
            pytest.skip("the solution does not compile")
        try:
            judge = self._solution.judge
            (result,) = judge.in_order([self._case])
        except InputError as error:
            return f"cannot be judged: {error}"
        except CompileError as error:
            self._solution.failed_to_compile = True
            return f"CE: {error}"
        if result.passed:
            return None
        return f"{result.verdict}: {result.reason}\n{details_text(judge.problem, result)}"
