"""What a stdio problem is judged by, and how its problem.yaml says that."""

from pathlib import Path
from typing import Any, NamedTuple

from harness.errors import InputError
from harness.files.nodes import Node
from harness.files.problem_keys import read_limits, read_note, read_tolerance
from harness.files.typed_values import read_value
from harness.interfaces.stdio.named_files import NamedFiles
from harness.model.case import Limits, Tolerance
from harness.model.formatting import show
from harness.model.types import Type
from harness.sources.source import Overrides

_KEYS = (
    *("interface", "name", "url", "note", "limits", "tolerance", "ignore_case"),
    *("checker", "interactor", "interactive", "files", "input", "constraints", "validator"),
)


class Settings(NamedTuple):
    name: str = ""
    note: str = ""
    limits: Limits = Limits()
    states_limits: bool = False
    tolerance: Tolerance | None = None
    ignores_case: bool = False
    checker: Path | None = None
    checker_takes_answer: bool = True
    interactor: Path | None = None
    is_interactive: bool = False
    files: NamedFiles = NamedFiles()
    input_format: Node | None = None  # these two are read only by the commands that make inputs
    constraints: Node | None = None
    validator: Path | None = None

    def overridden(self, overrides: Overrides) -> "Settings":
        settings = self._replace(
            tolerance=overrides.tolerance or self.tolerance,
            ignores_case=overrides.ignores_case or self.ignores_case,
            interactor=overrides.interactor or self.interactor,
        )
        if overrides.checker:
            return settings._replace(checker=overrides.checker, checker_takes_answer=True)
        if overrides.tolerance or overrides.ignores_case:  # they ask for a comparison of tokens
            return settings._replace(checker=None)
        return settings


def read_settings(root: Node, folder: Path, defaults: Settings) -> Settings:
    """Reads problem.yaml. `defaults` is what another tool's files say of the problem."""
    fields = {k: node for k, node in root.fields("a problem", _KEYS).items() if not node.is_empty}
    given: dict[str, Any] = {
        "limits": read_limits(fields.get("limits"), defaults.limits),
        "states_limits": "limits" in fields,
        "tolerance": read_tolerance(fields.get("tolerance")) or defaults.tolerance,
        "name": read_note(fields.get("name")) or defaults.name,
        "note": read_note(fields.get("note")) or defaults.note,
        "input_format": fields.get("input"),
        "constraints": fields.get("constraints"),
    }
    for key, attribute in (("ignore_case", "ignores_case"), ("interactive", "is_interactive")):
        if key in fields:
            given[attribute] = read_value(fields[key], Type("boolean"), key)
    for key in ("checker", "interactor", "validator"):
        if key in fields:
            given[key] = _program(fields[key], key, folder)
    if "checker" in fields:
        given["checker_takes_answer"] = True
    if "files" in fields:
        given["files"] = _named_files(fields["files"])
    return defaults._replace(**given)


def plain_file_name(name: str) -> str:
    if name in ("", ".", "..") or "/" in name or "\0" in name or len(name.encode()) > 255:
        raise InputError(f"{show(name, 40)} must be a file's name, with no folder")
    return name


def _program(node: Node, role: str, folder: Path) -> Path:
    path = folder / node.as_text(role).strip().replace("\\", "/")
    if "\0" in str(path) or not path.is_file():
        raise node.error(f"there is no {role} {path}")
    return path


def _named_files(node: Node) -> NamedFiles:
    fields = node.fields("files", ("input", "output", "input_pattern"))
    pattern = fields.pop("input_pattern", None)
    if pattern and "input" not in fields:
        raise pattern.error("name a file that fits this pattern, as in: files: {input: NAME}")
    try:
        names = {key: plain_file_name(each.as_text(key).strip()) for key, each in fields.items()}
    except InputError as error:
        raise node.error(error.cause) from None
    if len(set(names.values())) < len(names):
        raise node.error("the input and the output need different names")
    return NamedFiles(names.get("input"), names.get("output"))
