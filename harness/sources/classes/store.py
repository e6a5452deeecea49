"""Keeps a class's cases in the YAML files of its problem's folder."""

from collections.abc import Sequence
from pathlib import Path

from harness.model.case import Case
from harness.problem import GeneratedCases
from harness.sources.classes import case_file
from harness.sources.classes.catalogue import is_shipped
from harness.sources.classes.problem_file import CallProblem


class CaseFiles:
    """A class's store of cases. Its writers are imported late, as a plain run needs none."""

    needs_answers = True

    def __init__(self, stated: CallProblem, additions: Sequence[Path]) -> None:
        self._stated = stated
        self._additions = additions

    def load(self, paths: Sequence[Path]) -> list[Case]:
        return case_file.read_all_cases(self._stated, paths or self._case_files())

    def files(self) -> list[Path]:
        folder = self._stated.folder
        return [folder / "problem.yaml", folder / "problem.py", *self._case_files()]

    def own_path(self) -> Path:
        """Returns mine.yaml. For a shipped problem, that lies in the user's own cases/."""
        folder = self._stated.folder
        if is_shipped(folder):
            folder = self._additions[0] if self._additions else Path("cases", folder.name)
        return folder / "mine.yaml"

    def check_can_save(self, path: Path) -> None:
        from harness.sources.classes import case_writer

        if path.parent.exists() or path != self.own_path():
            case_writer.check_can_save(path, self._stated.signature)

    def save(self, case: Case, path: Path) -> str:
        from harness.sources.classes import case_writer

        if path == self.own_path():
            path.parent.mkdir(parents=True, exist_ok=True)
        homes = [self.own_path().parent, *self._additions]
        is_added = path.parent.resolve() in map(Path.resolve, homes)
        home = path.parent if is_added else self._stated.folder
        return case_writer.save_case(case, path, self._stated._replace(folder=home))

    def generated(self) -> GeneratedCases:
        from harness.sources.classes.generated import GeneratedFile

        return GeneratedFile(self._stated.name, self._stated.folder, self._stated.signature)

    def _case_files(self) -> list[Path]:
        folders = self._stated.folder, *self._additions
        return [path for folder in folders for path in case_file.case_files(folder)]
