"""Tells which of pytest's arguments are solutions.

After `--cpjudge sol/*.py` the shell has left all files but the first as plain arguments, among
which there may also be real tests.
"""

import os
import re
from fnmatch import fnmatch
from pathlib import Path

import pytest

from harness.errors import InputError, NoProblem
from harness.files.text import read_text
from harness.languages.table import language_of
from harness.repository.plan import Problems
from harness.repository.scan import Scan

_DEFINES_TESTS = re.compile(r"^\s*(?:(?:async +)?def test|class Test)|\bTestCase\)", re.MULTILINE)


class Arguments:
    def __init__(self, config: pytest.Config, problems: Problems) -> None:
        self.paths: list[Path] = []  # solutions, and folders of them
        self.case_ids: dict[str, set[str]] = {}  # by absolute path, where only some are wanted
        self.for_pytest: list[str] = []
        self._test_names: list[str] = config.getini("python_files")
        self._problems = problems
        for value in config.getoption("cpjudge"):
            name, _, case_id = value.partition("::")
            self._add(Path(name), case_id)
        self._flagged = set(map(os.path.abspath, self.paths))
        self._has_folder = any(map(os.path.isdir, self.paths))
        if config.args_source is pytest.Config.ArgsSource.ARGS:  # or they are only defaults
            for argument in config.args:
                self._sort(argument)

    def _sort(self, argument: str) -> None:
        name, _, case_id = argument.partition("::")
        path = Path(name)
        if os.path.isdir(path):
            has_tests = any(all(self._signs_of_tests(file.path)) for file in Scan([path]).files)
            if has_tests:
                self.for_pytest.append(argument)
            if self._has_folder or not has_tests:
                self.paths.append(path)
        elif os.path.abspath(path) in self._flagged or self._is_solution(path):
            self._add(path, case_id)
        else:
            self.for_pytest.append(argument)

    def _add(self, path: Path, case_id: str) -> None:
        self.paths.append(path)
        if case_id:
            self.case_ids.setdefault(os.path.abspath(path), set()).add(case_id)

    def is_test_file(self, path: Path) -> bool:
        return path.name == "conftest.py" or all(self._signs_of_tests(path))

    def _is_solution(self, path: Path) -> bool:
        """Whether a file is ours to judge, as primality_test.py or one with def testcase() is."""
        try:
            language_of(path)
        except InputError:
            return False
        if not os.path.isfile(path) or self.is_test_file(path):
            return False
        return not any(self._signs_of_tests(path)) or self._has_problem(path)

    def _signs_of_tests(self, path: Path) -> tuple[bool, bool]:
        """Whether the file has a name such as test_a.py, and whether it defines a test."""
        try:
            text = read_text(path) if path.suffix == ".py" else ""
        except InputError:
            text = ""
        has_the_name = any(fnmatch(path.name, pattern) for pattern in self._test_names)
        return has_the_name, bool(_DEFINES_TESTS.search(text))

    def _has_problem(self, path: Path) -> bool:
        try:
            self._problems.of(path)
        except InputError as error:
            return not isinstance(error, NoProblem)
        return True
