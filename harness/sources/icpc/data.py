"""Finds a package's cases, and the arguments that its groups and cases set."""

import os
import re
from collections.abc import Hashable
from functools import cached_property
from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.files.text import read_bytes, read_text
from harness.files.yaml_reader import parse
from harness.model.case import Case
from harness.model.content import Content
from harness.model.formatting import plural, show, some_of
from harness.sources.icpc.documents import (
    NAME_RULE,
    Fields,
    fields_of,
    files_under,
    misnamed_under,
    words_of,
)
from harness.sources.icpc.programs import output_validators
from harness.sources.icpc.settings import PackageSettings

OWN_GROUP = "secret/mine"  # where `add` stores cases
_GROUP_FILES = ("testdata.yaml", "test_group.yaml")
LEGACY_SCORING_KEYS = (
    "on_reject",
    "accept_score",
    "reject_score",
    "range",
    "grading",
    "grader_flags",
)
NEW_SCORING_KEYS = ("max_score", "score_aggregation", "require_pass")
_KEYS = (
    *("args", "output_validator_args", "output_validator_flags"),
    *("input_validator_args", "input_validator_flags", "answer_validator_args"),
    *("input_visualizer_args", "output_visualizer_args", "full_feedback", "hint", "description"),
    *(*LEGACY_SCORING_KEYS, *NEW_SCORING_KEYS, "static_validation_score", "static_validator_args"),
)
# The drafts of 2023-07 kept here what a statement shows in place of the real samples.
_SHOWN_SAMPLES = ("sample/statement", "sample/download")
_INVALID_FOLDERS = ("invalid_input", "invalid_inputs")  # the second in those drafts
# Generators may write this key on two lines in a row, of which other tools take the last.
_OVERRIDDEN_FLAGS = re.compile(
    r"^input_validator_flags:.*(?=\ninput_validator_flags:)", re.MULTILINE
)
# These let a submission pass in spite of a failing case.
_LENIENT_GRADER_FLAGS = {"ignore_sample", "accept_if_any_accepted", "always_accept"}

_ALL = "*"  # stands for every input validator

# The words for "solution" and "validator", and "validator_name"; and under "input_validators",
# the words for each of those by its name.
_Arguments = dict[str, Any]


class PackageData:
    def __init__(self, settings: PackageSettings) -> None:
        self.folder = settings.folder / "data"
        self._groups = [self.folder / "sample", self.folder / "secret"]
        self._settings = settings
        self._read_files: dict[Path, _Arguments] = {}

    def cases(self) -> list[Case]:
        inputs = self._case_files(".in")
        for path in self._files:
            if path.is_symlink() and not path.exists() and path.suffix in (".in", ".ans", ""):
                raise InputError(f"this link leads nowhere: {os.readlink(path)}", path)
        if not inputs:
            causes = "there is no case in sample/ or secret/", *self.left_out()
            raise InputError("; ".join(causes), self.folder)
        return [self._case(path) for path in sorted(inputs, key=lambda path: path.with_suffix(""))]

    def invalid_inputs(self) -> list[Case]:
        """Lists the inputs to be rejected. They are held as bytes, so no line ending is mended."""
        folders = filter(Path.is_dir, (self.folder / name for name in _INVALID_FOLDERS))
        return [
            Case(path.stem, Content(read_bytes(path), is_verbatim=True), None, self._group_of(path))
            for folder in folders
            for path in files_under(folder)
            if path.suffix == ".in"
        ]

    def left_out(self) -> list[str]:
        """Names what looks like a case and is none: a lone answer, or a name that is ignored."""
        inputs = set(self._case_files(".in"))
        lone = [path for path in self._case_files(".ans") if path.with_suffix(".in") not in inputs]
        misnamed = [path for group in self._groups for path in misnamed_under(group)]
        misnamed = [path for path in misnamed if path.is_dir() or path.suffix in (".in", ".ans")]
        warnings = []
        if lone:
            count = plural(len(lone), "answer")
            warnings.append(f"{count} with no input, and so not judged: {self._listed(lone)}")
        if misnamed:
            warnings.append(f"not judged, as {NAME_RULE}: {self._listed(misnamed)}")
        return warnings

    def solution_arguments(self, case: Case) -> list[str]:
        return list(self._arguments(case).get("solution", []))

    def validator_arguments(self, case: Case) -> list[str]:
        return [*self._settings.validator_flags, *self._arguments(case).get("validator", [])]

    def input_validator_arguments(self, validator: Path, case: Case) -> list[str]:
        by_name: dict[str, list[str]] = self._arguments(case).get("input_validators", {})
        own = next((by_name[name] for name in (*_names_of(validator), _ALL) if name in by_name), [])
        return [*own, *self.solution_arguments(case)]

    def uses_validator(self, case: Case, validator: Path) -> bool:
        """Whether a validator judges this case. All do, unless its group names one."""
        names = self._arguments(case).get("validator_name")
        return not names or names[0] in _names_of(validator)

    def given_files(self, case: Case) -> Path | None:
        """Finds the folder of files that the solution may read in this case."""
        folder: Path | None = case.input.path and case.input.path.with_suffix(".files")
        return folder if folder and folder.is_dir() else None

    def run_key(self, case: Case) -> Hashable:
        """All that a solution meets in this case. Links to one file are one input."""
        files = self.given_files(case)
        key = _identity(case.input), *self.solution_arguments(case), files and files.resolve()
        return (key, self.check_key(case)) if self._settings.is_interactive else key

    def check_key(self, case: Case) -> Hashable:
        """All that a validator meets in this case, beside the input and the output."""
        names = tuple(self._arguments(case).get("validator_name", ()))
        return _identity(case.answer), names, *self.validator_arguments(case)

    def group_file(self, group: str) -> Path:
        """Finds a group's settings under either name, or else where they would be."""
        paths = [self.folder / group / name for name in _GROUP_FILES]
        return next(filter(Path.is_file, paths), paths[0 if self._settings.is_legacy else 1])

    def fields_in(self, path: Path) -> Fields:
        """Reads the settings of a group or a case, if it has any."""
        if not path.is_file():
            return {}
        with located(path):
            root = parse(_OVERRIDDEN_FLAGS.sub("", self._settings.with_constants(read_text(path))))
            fields = fields_of(root, path.name, _KEYS)
            for key, node in fields.items():
                if key.startswith("static_valida"):
                    raise node.error("static validation is not supported")
                if not self._settings.is_scoring and (
                    refused := _for_scoring(key, node.text or "")
                ):
                    raise node.error(f"{refused} is not supported in a pass-fail problem")
            return fields

    @cached_property
    def _files(self) -> list[Path]:
        groups = filter(os.path.lexists, self._groups)
        return [file for group in groups for file in files_under(group)]

    def _case_files(self, suffix: str) -> list[Path]:
        paths = [path for path in self._files if path.suffix == suffix and not _is_given_file(path)]
        if self._settings.is_legacy:
            return paths
        return [path for path in paths if self._group_of(path) not in _SHOWN_SAMPLES]

    def _listed(self, paths: list[Path]) -> str:
        return some_of([path.relative_to(self.folder).as_posix() for path in paths])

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
        if path is None and case.group.startswith(_INVALID_FOLDERS):
            path = self.folder / f"{case.id}.in"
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
                self._read_files[file] = self._read_arguments(file)
            arguments |= self._read_files[file]
        return arguments

    def _read_arguments(self, path: Path) -> _Arguments:
        fields = self.fields_in(path)
        with located(path):
            arguments: _Arguments = {}
            if flags := fields.get("output_validator_flags"):
                arguments = self._read_validator_flags(flags)
            for key, role in (("args", "solution"), ("output_validator_args", "validator")):
                if key in fields:
                    arguments[role] = words_of(fields[key], key)
            for key in fields.keys() & {"input_validator_args", "input_validator_flags"}:
                arguments["input_validators"] = _words_by_validator(fields[key], key)
            return arguments

    def _read_validator_flags(self, node: Node) -> _Arguments:
        """Reads a map of name and flags, or a string.

        By the specification a string is a validator's name, but most packages put flags there.
        """
        settings, key = self._settings, "output_validator_flags"
        validators = output_validators(settings.folder) if settings.has_custom_validator else []
        known = {name for path in validators for name in _names_of(path)}
        if node.is_mapping:
            fields = fields_of(node, key, ("name", "flags"))
            name = [fields["name"].as_text("name")] if "name" in fields else []
            if name and known and name[0] not in known:
                there_are = ", ".join(path.name for path in validators)
                raise node.error(f"there is no validator {show(name[0], 40)}, only {there_are}")
            return {"validator_name": name, "validator": words_of(fields.get("flags"), "flags")}
        if node.text in known:
            return {"validator_name": words_of(node, key), "validator": []}
        return {"validator_name": [], "validator": words_of(node, key)}


def _words_by_validator(node: Node, key: str) -> dict[str, list[str]]:
    """Reads words for all input validators, a map by their names, or one of name and flags."""
    if not node.is_mapping:
        return {_ALL: words_of(node, key)}
    fields = fields_of(node, key)
    if key == "input_validator_flags" and fields.keys() <= {"name", "flags"}:
        name = fields["name"].as_text("name") if "name" in fields else _ALL
        return {name: words_of(fields.get("flags"), "flags")}
    return {name: words_of(words, name) for name, words in fields.items()}


def _names_of(program: Path) -> tuple[str, str]:
    return program.name, program.stem


def _is_given_file(path: Path) -> bool:
    """Whether it lies in a CASE.files folder, whose files are for the solution to read."""
    return any(
        folder.suffix == ".files" and folder.with_suffix(".in").exists() for folder in path.parents
    )


def _identity(content: Content | None) -> Hashable:
    """Is the same for all links to a file."""
    if content is None or content.path is None or not content.path.is_file():
        return content
    status = content.path.stat()
    return status.st_dev, status.st_ino


def _for_scoring(key: str, value: str) -> str:
    """Names a setting that would change verdicts, and that we follow only with scores."""
    if key == "grading" and value != "default":
        return "a custom grader"
    if key == "grader_flags" and (flags := _LENIENT_GRADER_FLAGS.intersection(value.split())):
        return f"the grader flag {min(flags)}"
    return ""
