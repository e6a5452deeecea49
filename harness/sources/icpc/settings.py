"""Reads a package's problem.yaml and DOMjudge's files, and refuses what we cannot judge by."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.files.problem_keys import PROBLEM_FILE
from harness.files.text import read_text
from harness.files.yaml_reader import parse
from harness.model.case import Limits
from harness.model.filing import TimingRules
from harness.model.formatting import MB, did_you_mean, show
from harness.sources.icpc.documents import (
    Fields,
    entries_in,
    fields_of,
    one_of,
    positive_number,
    words_of,
)

_DOMJUDGE_FILE = "domjudge-problem.ini"
_TIME_LIMIT_FILE = ".timelimit"
SETTINGS_FILES = (PROBLEM_FILE, _DOMJUDGE_FILE, _TIME_LIMIT_FILE)
_ASSUMED_SECONDS = 10.0

_LEGACY_VERSIONS = ("legacy", "legacy-icpc", "icpc-legacy")
_NEW_VERSIONS = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft")
_UNSUPPORTED_TYPES = ("multi-pass", "submit-answer")
_TYPES = ("pass-fail", "scoring", "interactive", *_UNSUPPORTED_TYPES)

# Packages written during the drafts mix the keys of both versions, which never disagree.
_KEYS = (
    *("problem_format_version", "type", "limits", "validation", "validator_flags"),
    *("languages", "constants", "allow_file_writing", "grading", "scoring"),
    *("name", "uuid", "version", "author", "credits", "source", "source_url", "license"),
    *("rights_owner", "embargo_until", "keywords"),
    *("verified", "comment", "ans_is_output"),  # BAPCtools' own, which change no verdict
)
_LIMIT_KEYS = (
    *("time_limit", "time_resolution", "time_multipliers", "time_multiplier"),
    *("time_safety_margin", "memory", "output", "code", "compilation_time", "compilation_memory"),
    *("validation_time", "validation_memory", "validation_output", "validation_passes"),
    *("generator_time", "visualizer_time"),  # BAPCtools' own
)


@dataclass(frozen=True)
class PackageSettings:
    folder: Path
    is_legacy: bool
    is_interactive: bool
    is_scoring: bool
    is_lower_better: bool
    validator_scores: bool  # in a legacy package: its validator writes score.txt
    has_custom_validator: bool
    validator_flags: tuple[str, ...]
    limits: Limits
    states_output_limit: bool
    validator_limits: Limits
    timing: TimingRules
    code_bytes: int | None
    forbids_writing: bool  # in so many words
    languages: tuple[str, ...]  # the codes of those that are allowed; empty for all
    constants: Mapping[str, str]  # by what stands between the braces

    def with_constants(self, text: str) -> str:
        return re.sub(r"\{\{([\w.]+)\}\}", lambda use: self.constants.get(use[1], use[0]), text)


def read_package_settings(folder: Path) -> PackageSettings:
    path = folder / PROBLEM_FILE
    with located(path):
        root = parse(read_text(path)) if path.exists() else None
        version = fields_of(root, PROBLEM_FILE).get("problem_format_version")
        is_legacy = _is_legacy(version)
        fields = fields_of(root, PROBLEM_FILE, _KEYS)
        types = _read_types(fields.get("type")) | _read_validation(fields.get("validation"))
        if {"pass-fail", "scoring"} <= types:
            raise fields["type"].error("a problem cannot be both pass-fail and scoring")
        if "score" in types and "scoring" not in types:
            raise fields["validation"].error("a validator's score needs type: scoring")
        if entries_in(folder / "static_validator"):
            raise InputError("static validators are not supported", folder / "static_validator")
        limits = fields_of(fields.get("limits"), "limits", _LIMIT_KEYS)
        seconds = _stated_seconds(folder, limits)
        is_custom = bool(types & {"custom", "interactive", "score"})
        _refuse_domjudge_programs(folder, is_custom)
        return PackageSettings(
            folder=folder,
            is_legacy=is_legacy,
            is_interactive="interactive" in types,
            is_scoring="scoring" in types,
            is_lower_better=is_legacy and "scoring" in types and _is_minimised(fields),
            validator_scores="score" in types,
            has_custom_validator=is_custom or (not is_legacy and bool(validator_folder(folder))),
            validator_flags=tuple(words_of(fields.get("validator_flags"), "validator_flags")),
            limits=Limits(
                seconds or _ASSUMED_SECONDS,
                _size(limits, "memory", 2048),
                _size(limits, "output", 8),
            ),
            states_output_limit="output" in limits,
            validator_limits=Limits(
                _number(limits, "validation_time", 60),
                _size(limits, "validation_memory", 2048),
                _size(limits, "validation_output", 8),
            ),
            timing=_read_timing(limits, is_legacy, is_stated=seconds is not None),
            code_bytes=round(_number(limits, "code", 0) * 1024) or None,
            forbids_writing=_says_false(fields.get("allow_file_writing")),
            languages=tuple(
                code for code in words_of(fields.get("languages"), "languages") if code != "all"
            ),
            constants=_read_constants(fields.get("constants")),
        )


def validator_folder(package: Path) -> Path | None:
    """Finds the folder of the output validators, under either version's name."""
    folders = (package / "output_validator", package / "output_validators")
    return next(filter(entries_in, folders), None)


def _is_legacy(node: Node | None) -> bool:
    if node is None:
        return True
    version = node.as_text("problem_format_version")
    if version not in (*_LEGACY_VERSIONS, *_NEW_VERSIONS):
        raise node.error(
            f"format version {show(version, 40)} is not supported, only legacy and 2025-09"
        )
    return version in _LEGACY_VERSIONS


def _is_minimised(fields: Fields) -> bool:
    """Reads the objective. Other keys that old packages had beside it would change the score."""
    node = fields.get("scoring") or fields.get("grading")
    grading = fields_of(node, "grading")
    for key in sorted(grading.keys() & {"on_reject", "accept_score", "reject_score", "range"}):
        raise grading[key].error(f"{key} is not supported here; put it in data/testdata.yaml")
    grading = fields_of(node, "grading", ("objective", "show_test_data_groups"))
    return one_of(grading.get("objective"), "objective", ("max", "min")) == "min"


def _says_false(node: Node | None) -> bool:
    return node is not None and (node.text or "").lower() in ("false", "no")


def _read_types(node: Node | None) -> set[str]:
    return _checked_words(node, "type", _TYPES)


def _read_validation(node: Node | None) -> set[str]:
    return _checked_words(
        node, "validation", ("default", "custom", "interactive", "score", "multi-pass")
    )


def _checked_words(node: Node | None, what: str, known: tuple[str, ...]) -> set[str]:
    if node is None:
        return set()
    words = words_of(node, what)
    for word in words:
        if word not in known:
            hint = did_you_mean(word, known) or f"; it may be {', '.join(known)}"
            raise node.error(f"unknown {what} {show(word, 40)}{hint}")
        if word in _UNSUPPORTED_TYPES:
            raise node.error(f"{word} problems are not supported")
    return set(words)


def _number(fields: Fields, key: str, default: float) -> float:
    node = fields.get(key)
    return positive_number(node.as_text(key), key, node.line) if node else default


def _size(limits: Fields, key: str, default_megabytes: int) -> int:
    return round(_number(limits, key, default_megabytes) * MB)


def _read_timing(limits: Fields, is_legacy: bool, is_stated: bool) -> TimingRules:
    keys = ("ac_to_time_limit", "time_limit_to_tle")
    multipliers = fields_of(limits.get("time_multipliers"), "time_multipliers", keys)
    multiplier = _number(limits, "time_multiplier", 5 if is_legacy else 2)
    margin = _number(limits, "time_safety_margin", 2 if is_legacy else 1.5)
    return TimingRules(
        is_stated=is_stated,
        multiplier=max(_number(multipliers, "ac_to_time_limit", multiplier), 1),
        margin=max(_number(multipliers, "time_limit_to_tle", margin), 1),
        resolution=_number(limits, "time_resolution", 1),
        insists_on_margin=not is_legacy,
    )


def _stated_seconds(folder: Path, limits: Fields) -> float | None:
    """Reads the time limit from the first of the three places that has one."""
    if node := limits.get("time_limit"):
        return _seconds(node.as_text("time_limit"), node.line)
    if (path := folder / _TIME_LIMIT_FILE).is_file():
        with located(path):
            return _seconds(read_text(path), 1)
    if setting := _domjudge_setting(folder, "timelimit"):
        with located(folder / _DOMJUDGE_FILE):
            return _seconds(*setting)
    return None


def _seconds(text: str, line: int) -> float:
    seconds = positive_number(text, "the time limit", line)
    if seconds > 3600:
        raise InputError(
            f"a time limit is in seconds, and at most 3600, not {seconds:g}", line=line
        )
    return seconds


def _domjudge_setting(folder: Path, key: str) -> tuple[str, int] | None:
    """Returns a key's value and its line."""
    path = folder / _DOMJUDGE_FILE
    lines = read_text(path).split("\n") if path.is_file() else []
    for number, line in enumerate(lines, 1):
        name, _, rest = line.partition("=")
        value = re.split("[;#]", rest)[0].strip().strip("'\"")
        if name.strip().lower() == key and value:
            return value, number
    return None


def _refuse_domjudge_programs(folder: Path, has_own_validator: bool) -> None:
    """These keys name programs that are installed on a DOMjudge server, not in the package."""
    for key in ("special_run", "special_compare", "special_compare_args"):
        if (setting := _domjudge_setting(folder, key)) and not has_own_validator:
            cause = f"{key} is not supported; set validation or validator_flags in {PROBLEM_FILE}"
            raise InputError(cause, folder / _DOMJUDGE_FILE, setting[1])


def _read_constants(node: Node | None) -> dict[str, str]:
    constants: dict[str, str] = {}
    for name, value in fields_of(node, "constants").items():
        variants = fields_of(value, name) if value.is_mapping else {"value": value}
        if "value" not in variants:
            raise value.error(f"the constant {name} needs a value")
        constants |= {f"{name}.{key}": each.as_text(name) for key, each in variants.items()}
        constants[name] = constants[f"{name}.value"]
    return constants
