"""Finds a package's cases, and the arguments that its groups and cases set."""

import os
from pathlib import Path

from harness.errors import InputError
from harness.files.nodes import located, parse
from harness.files.text import read_text
from harness.interfaces.stdio.icpc.documents import fields_of, files_under, words_of
from harness.interfaces.stdio.icpc.settings import PackageSettings
from harness.model.content import Content
from harness.model.problem import Case

_GROUP_FILES = ("testdata.yaml", "test_group.yaml")
_KEYS = (
    *("args", "output_validator_args", "output_validator_flags", "grading", "grader_flags"),
    *("input_validator_args", "input_validator_flags", "answer_validator_args"),
    *("input_visualizer_args", "output_visualizer_args", "full_feedback", "hint", "description"),
    *("on_reject", "accept_score", "reject_score", "range", "max_score", "score_aggregation"),
    *("require_pass", "static_validation_score", "static_validator_args"),
)
# The drafts of 2023-07 kept here what a statement shows in place of the real samples.
_SHOWN_SAMPLES = ("sample/statement", "sample/download")
# These let a submission pass in spite of a failing case.
_LENIENT_GRADER_FLAGS = {"ignore_sample", "accept_if_any_accepted", "always_accept"}

_Arguments = dict[str, list[str]]  # for the solution and for the validator


class PackageData:
    def __init__(self, settings: PackageSettings) -> None:
        self.folder = settings.folder / "data"
        self._settings = settings
        self._read_files: dict[Path, _Arguments] = {}

    def cases(self) -> list[Case]:
        folders = [self.folder / "sample", self.folder / "secret"]
        files = [
            file for folder in folders if os.path.lexists(folder) for file in files_under(folder)
        ]
        inputs = [path for path in files if self._is_input(path)]
        for path in files:
            if path.is_symlink() and not path.exists() and path.suffix in (".in", ".ans", ""):
                raise InputError(f"this link leads nowhere: {os.readlink(path)}", path)
        if not inputs:
            raise InputError("there is no case in sample/ or secret/", self.folder)
        return [self._case(path) for path in sorted(inputs, key=lambda path: path.with_suffix(""))]

    def solution_arguments(self, case: Case) -> list[str]:
        return self._arguments(case).get("solution", [])

    def validator_arguments(self, case: Case) -> list[str]:
        return [*self._settings.validator_flags, *self._arguments(case).get("validator", [])]

    def given_files(self, case: Case) -> Path | None:
        """Finds the folder of files that the solution may read in this case."""
        folder: Path | None = case.input.path and case.input.path.with_suffix(".files")
        return folder if folder and folder.is_dir() else None

    def _is_input(self, path: Path) -> bool:
        if path.suffix != ".in" or _is_given_file(path):
            return False
        return self._settings.is_legacy or self._group_of(path) not in _SHOWN_SAMPLES

    def _group_of(self, path: Path) -> str:
        return path.parent.relative_to(self.folder).as_posix()

    def _case(self, path: Path) -> Case:
        answer = Content(path=path.with_suffix(".ans"))
        if not path.with_suffix(".ans").is_file():
            if not self._settings.is_interactive:
                raise InputError(f"this input has no answer, {path.stem}.ans", path)
            answer = Content()
        return Case(path.stem, Content(path=path), answer, self._group_of(path))

    def _arguments(self, case: Case) -> _Arguments:
        """The nearest setting holds. A case from elsewhere is treated as a secret one."""
        path: Path | None = case.input.path
        if path is None or not path.is_relative_to(self.folder):
            path = None
        group = path.parent.relative_to(self.folder) if path else Path("secret")
        files = [
            self.folder / each / name
            for each in (*group.parents[::-1], group)
            for name in _GROUP_FILES
        ]
        if path and not self._settings.is_legacy:
            files.append(path.with_suffix(".yaml"))
        arguments: _Arguments = {}
        for file in files:
            if file not in self._read_files:
                self._read_files[file] = self._read_arguments(file) if file.is_file() else {}
            arguments |= self._read_files[file]
        return arguments

    def _read_arguments(self, path: Path) -> _Arguments:
        with located(path):
            root = parse(self._settings.with_constants(read_text(path)))
            fields = fields_of(root, path.name, _KEYS)
            for key, node in fields.items():
                if refused := _unsupported(key, node.text or ""):
                    raise node.error(f"{refused} is not supported")
            roles = {
                "args": "solution",
                "output_validator_flags": "validator",
                "output_validator_args": "validator",
            }
            return {
                role: words_of(fields[key], key) for key, role in roles.items() if key in fields
            }


def _is_given_file(path: Path) -> bool:
    """Whether it lies in a CASE.files folder, whose files are for the solution to read."""
    return any(
        folder.suffix == ".files" and folder.with_suffix(".in").exists() for folder in path.parents
    )


def _unsupported(key: str, value: str) -> str:
    """Names a setting that would change verdicts, and that we do not follow."""
    if key == "grading" and value != "default":
        return "a custom grader"
    if key == "grader_flags" and (flags := _LENIENT_GRADER_FLAGS.intersection(value.split())):
        return f"the grader flag {min(flags)}"
    return "static validation" if key.startswith("static_valida") else ""
