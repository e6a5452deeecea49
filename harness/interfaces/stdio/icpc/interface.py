"""The stdio interface, with what a package adds: its programs, arguments and interactor."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from harness.errors import InputError
from harness.interfaces.stdio.icpc import programs
from harness.interfaces.stdio.icpc.data import PackageData
from harness.interfaces.stdio.icpc.documents import files_under
from harness.interfaces.stdio.icpc.settings import SETTINGS_FILES, PackageSettings
from harness.interfaces.stdio.icpc.submissions import Submissions
from harness.interfaces.stdio.interface import StdioInterface
from harness.interfaces.stdio.runner import Setup
from harness.model.problem import Case
from harness.model.program import BuildOptions

if TYPE_CHECKING:
    from harness.interfaces.stdio.interactor import Interactor

_JUDGING_FOLDERS = ("data", "include", "output_validator", "output_validators")


@dataclass(frozen=True, kw_only=True)
class PackageInterface(StdioInterface):
    package: PackageSettings
    data: PackageData
    submissions: Submissions
    solution_folder: Path | None = None  # copied into the working folder of the one being built

    def prepare(
        self, solution: Path, options: BuildOptions, cleanup: ExitStack
    ) -> tuple[Self, list[Path], BuildOptions]:
        sources, options, folder = self.submissions.prepare(solution, options, cleanup)
        return replace(self, solution_folder=folder), sources, options

    def interactor(self) -> "Interactor | None":
        if self.settings.interactor or not self.package.is_interactive:
            return super().interactor()
        from harness.interfaces.stdio.interactor import Interactor

        validator, *others = programs.output_validators(self.folder)
        if others:
            raise InputError("an interactive problem has only one validator", others[0])
        files = "{input}", "{answer}", "{feedback}"
        return Interactor(
            build=lambda cleanup: programs.build_validator(validator, self.package, cleanup),
            arguments=lambda case: [*files, *self.data.validator_arguments(case)],
            limits_talk=self.package.states_output_limit,
        )

    def setup(self, case: Case) -> Setup:
        folders = filter(None, (self.solution_folder, self.data.given_files(case)))
        return Setup(self.data.solution_arguments(case), list(folders))

    def files(self) -> list[Path]:
        folders = [path for name in _JUDGING_FOLDERS if (path := self.folder / name).is_dir()]
        return [
            *(self.folder / name for name in SETTINGS_FILES),
            *(file for folder in folders for file in files_under(folder)),
            *folders,
            *filter(None, (self.settings.checker, self.settings.interactor)),
        ]

    def save_case(self, case: Case, path: Path) -> str:
        """Within the package, an answer's name ends in .ans."""
        if not path.resolve().is_relative_to(self.data.folder.resolve()):
            return super().save_case(case, path)
        from harness.interfaces.stdio.saving import save_pair

        return save_pair(case, path, f"{case.name}-", ".ans")
