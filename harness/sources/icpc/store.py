"""Keeps a package's cases in its data/ folder."""

from pathlib import Path

from harness.model.case import Case
from harness.problem import GeneratedCases
from harness.sources.folders.store import PairFiles
from harness.sources.folders.writing import GeneratedFolder, save_pair
from harness.sources.icpc.documents import files_under
from harness.sources.icpc.settings import SETTINGS_FILES

_JUDGING_FOLDERS = ("data", "graders", "include", "output_validator", "output_validators")


class PackageFiles(PairFiles):
    """Pairs of files whose answers' names end in .ans."""

    def files(self) -> list[Path]:
        folders = [path for name in _JUDGING_FOLDERS if (path := self.folder / name).is_dir()]
        return [
            *(self.folder / name for name in SETTINGS_FILES),
            *(file for folder in folders for file in files_under(folder)),
            *folders,
            *self.other_files,
        ]

    def save(self, case: Case, path: Path) -> str:
        if path.resolve().is_relative_to((self.folder / "data").resolve()):
            return save_pair(case, path, f"{case.name}-", ".ans")
        return super().save(case, path)

    def generated(self) -> GeneratedCases:
        data = self.folder / "data"
        return GeneratedFolder(data / "secret/generated", data, [data], ".ans")
