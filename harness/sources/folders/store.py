"""Keeps a program's cases as pairs of files."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness.errors import InputError, NothingToJudge
from harness.model.case import Case
from harness.model.formatting import some_of
from harness.problem import GeneratedCases
from harness.sources.folders import doubts, layouts


class NewTests(NamedTuple):
    """Where `add` saves a test, and under which name, so that it is for the same programs."""

    folder: Path
    prefix: str | None = None  # None: the case's own name
    answer_suffix: str = ".out"


class PairFiles(NamedTuple):
    """A program's store of cases. Its writers are imported late, as a plain run needs none."""

    folder: Path
    cases: Sequence[Case]  # with the inputs that have no answer
    new_tests: NewTests
    origin: Path  # the file that holds the cases which have none of their own
    needs_answers: bool = True
    other_files: Sequence[Path] = ()  # that verdicts depend on
    remedy: str = ""  # what to do first, if there are no tests
    rerun: doubts.Rerun | None = None  # for a hint

    def load(self, paths: Sequence[Path]) -> list[Case]:
        cases = [case for path in paths for case in self._cases_at(path)] or list(self.cases)
        if not cases:
            where = f"here and in {'/, '.join(layouts.TEST_FOLDERS)}/"
            cause = f"there are no tests; looked {where} for {layouts.PATTERNS}"
            cause = f"{self.remedy}. Also, {cause}" if self.remedy else cause
            raise NothingToJudge(cause, self.folder)
        judged = [case for case in cases if case.answer or not self.needs_answers]
        if not judged or (paths and len(judged) < len(cases)):
            raise self._lack_of_answers([case for case in cases if not case.answer])
        by_id: dict[str, Case] = {}
        for case in judged:
            if (other := by_id.setdefault(case.id, case)).input != case.input:
                raise InputError(f"it would share an id with {other.input.path}", case.input.path)
        return list(by_id.values())

    def files(self) -> list[Path]:
        contents = [each for case in self.cases for each in (case.input, case.answer) if each]
        tests = [each.path for each in contents if each.path]
        folders = {path.parent for path in tests} - {self.folder}
        return [*self.other_files, *tests, *sorted(folders)]

    def own_path(self) -> Path:
        return self.new_tests.folder

    def check_can_save(self, path: Path) -> None:
        from harness.sources.folders.writing import check_can_save

        check_can_save(path)

    def save(self, case: Case, path: Path) -> str:
        from harness.sources.folders.writing import save_pair

        own_folder, prefix, answer_suffix = self.new_tests
        is_own = path.resolve() == own_folder.resolve()
        if is_own and prefix:
            return save_pair(case, path, prefix, answer_suffix)
        said = save_pair(case, path, f"{case.name}-", ".out")
        if is_own or layouts.is_searched(path, self.folder) or not self.rerun:
            return said
        command = self.rerun("--cases", path)
        return f"{said} It is not among the problem's own tests, so judge it with: {command}"

    def generated(self) -> GeneratedCases:
        from harness.sources.folders.writing import GeneratedFolder

        searched = [self.folder / name for name in layouts.TEST_FOLDERS]
        return GeneratedFolder(self.folder / "generated", self.folder, searched, ".out")

    def _cases_at(self, path: Path) -> list[Case]:
        """Reads the tests of --cases. The problem's own keep their ids."""
        if not (pairs := layouts.pairs_at(path)):
            raise InputError(f"there is no test there; tests are {layouts.PATTERNS}", path)
        own = {os.path.abspath(case.input.path): case for case in self.cases if case.input.path}
        return [own.get(os.path.abspath(pair.input)) or pair.case() for pair in pairs]

    def _lack_of_answers(self, cases: Sequence[Case]) -> InputError:
        names = some_of([str(case.input.path or case.id) for case in cases])
        if all(case.input.path for case in cases):
            return NothingToJudge(f"there is no answer, such as NAME.out, for {names}")
        return NothingToJudge(f"there is no answer for {names}", self.origin)
