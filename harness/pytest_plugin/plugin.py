"""Chooses the solutions, hands them to xdist's workers, and adds their cases to the tests."""

import os
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from harness.execution.pool import Pools
from harness.files.text import display_path
from harness.judge import Options
from harness.languages.table import language_of
from harness.model.case import Case
from harness.model.formatting import printable
from harness.problem import Problem
from harness.pytest_plugin.arguments import Arguments
from harness.pytest_plugin.items import Solution
from harness.reports import overview
from harness.repository.plan import Problems, Task, make_plan

_FLAGS = ("--cpjudge", "--cpjudge-problem", "--cpjudge-cases")


@dataclass(frozen=True)
class Choice:
    """One solution to judge, as plain data that xdist can send."""

    path: str  # from the working folder if it is in the checkout, which a worker has elsewhere
    node_id: str
    case_ids: list[str]  # empty for all
    is_copy: bool  # it may be the user's template


class Plugin:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._remarks: list[str] = []
        cleanup = ExitStack()
        config.add_cleanup(cleanup.close)
        self._options = Options(jobs=1, pools=cleanup.enter_context(Pools()))
        if sent := getattr(config, "workerinput", {}).get("cpjudge"):
            self._choices = [Choice(**choice) for choice in sent["choices"]]
            self._folder = _folder_on_worker(self._choices, sent["folders"])
            tests = [argument for argument in config.args if argument not in sent["ours"]]
            config.args = tests if sent["has_tests"] else []
        else:
            self._folder = Path.cwd()
            self._choices = self._choose()
        if len(self._choices) > 1:  # one broken problem does not stop the rest
            config.option.continue_on_collection_errors = True

    @pytest.hookimpl(tryfirst=True)  # before -k and --lf choose among them
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> None:
        for choice in self._choices:
            solution = Solution.from_parent(
                session,
                path=Path(os.path.abspath(self._folder / choice.path)),
                nodeid=choice.node_id,
                load=self._load,
                options=self._options,
                is_copy=choice.is_copy,
            )
            cases = list(session.genitems(solution))
            if cases and (unknown := set(choice.case_ids) - {case.name for case in cases}):
                raise pytest.UsageError(f"not found: {choice.node_id}::{min(unknown)}")
            items += (case for case in cases if case.name in choice.case_ids or not choice.case_ids)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self, specs: list[Any]) -> None:
        """Hides our paths from xdist, which refuses any that it did not copy to a far worker."""
        if all(spec.popen and not spec.chdir for spec in specs):
            return
        config, ours = self._config, self._our_arguments()
        words, kept = iter(map(str, config.invocation_params.args)), []
        for word in words:
            if word in _FLAGS:
                kept.append(f"{word}={next(words)}")
            elif word not in ours:
                kept.append(word)
        config.invocation_params = replace(config.invocation_params, args=tuple(kept))

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        """Tells a worker what to judge, and where it may find the files."""
        here = Path.cwd()
        copied = filter(here.is_relative_to, node.nodemanager.roots)  # by --rsyncdir
        copies = [here.relative_to(root.parent) for root in copied]
        node.workerinput["cpjudge"] = {
            "choices": list(map(asdict, self._choices)),
            "folders": [".", *map(str, copies), str(here)],
            "ours": self._our_arguments(),
            "has_tests": bool(self._config.args),
        }

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for remark in self._remarks:
            terminalreporter.write_line(printable(remark))

    def _our_arguments(self) -> set[str]:
        """The plain arguments that were taken from pytest."""
        return set(self._config.option.file_or_dir) - set(self._config.args)

    def _choose(self) -> list[Choice]:
        """Takes the solutions out of pytest's own arguments, and looks into the folders."""
        config = self._config
        arguments = Arguments(config, self._problems)
        config.args = arguments.for_pytest
        plan = make_plan(arguments.paths, self._problems)
        tasks = [
            task
            for task in plan.tasks
            if task.is_named or not arguments.is_test_file(task.solution)
        ]
        self._remarks += plan.warnings
        if config.option.verbose > 0:
            self._remarks += (f"passed over {each.path}: {each.detail}" for each in plan.skipped)
        if plan.skipped:
            self._remarks.append(overview.skipped_line(list(map(overview.digest_of, plan.skipped))))
        if not tasks:
            message = f"--cpjudge: there is no solution to judge in {arguments.paths[0]}"
            raise pytest.UsageError(printable("\n".join([message, *self._remarks])))
        return [self._choice(task, arguments) for task in tasks]

    def _choice(self, task: Task, arguments: Arguments) -> Choice:
        path, root = Path(os.path.abspath(task.solution)), self._config.rootpath
        case_ids = sorted(arguments.case_ids.get(str(path), ()))
        if not path.is_relative_to(root):
            return Choice(str(path), str(path), case_ids, task.is_copy)
        return Choice(os.path.relpath(path), str(path.relative_to(root)), case_ids, task.is_copy)

    @cached_property
    def _problems(self) -> Problems:
        name = self._config.getoption("cpjudge_problem")
        if name and os.path.exists(self._folder / name):
            name = self._folder / name
        return Problems(name)

    def _load(self, solution: Path) -> tuple[Problem, list[Case]]:
        language_of(solution)
        problem = self._problems.of(solution)
        paths = [
            display_path(self._folder / name) for name in self._config.getoption("cpjudge_cases")
        ]
        return problem, problem.chosen_cases(paths)


def _folder_on_worker(choices: list[Choice], candidates: list[str]) -> Path:
    """Finds what stands for the working folder: the worker's own, xdist's copy, or the original."""
    folders = [Path(candidate).absolute() for candidate in candidates]
    return next((each for each in folders if (each / choices[0].path).exists()), folders[0])
