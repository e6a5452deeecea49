"""What a submission must get: by its folder, by submissions.yaml, or by a tag in its source."""

import re
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.files.text import read_text
from harness.files.yaml_reader import parse
from harness.model.filing import CASE_VERDICTS, Requirement
from harness.model.formatting import did_you_mean, show
from harness.model.results import Verdict
from harness.sources.icpc.documents import Fields, fields_of, numbers_of, words_of
from harness.sources.icpc.settings import PackageSettings

# The format has four verdicts. Too much memory is a crash there, and it leaves open whether too
# much output is a crash or a wrong answer.
_AC = frozenset({Verdict.AC})
_WA = frozenset({Verdict.WA, Verdict.OLE})
_TLE = frozenset({Verdict.TLE})
_RTE = frozenset({Verdict.RE, Verdict.MLE, Verdict.OLE})
_VERDICTS = {"AC": _AC, "WA": _WA, "TLE": _TLE, "RTE": _RTE}

FOLDERS = {
    "accepted": Requirement(_AC),
    "wrong_answer": Requirement(_AC | _WA, _WA),
    "time_limit_exceeded": Requirement(_AC | _TLE, _TLE),
    "run_time_error": Requirement(_AC | _RTE, _RTE),
    "rejected": Requirement(required=_WA | _TLE | _RTE),
    "brute_force": Requirement(_AC | _TLE | _RTE, _TLE | _RTE),
}
PARTIAL = "partially_accepted"
_LEGACY_FOLDERS = FOLDERS | {
    PARTIAL: Requirement(is_partial=True),
    "wrong_answer": Requirement(_AC | _WA, _WA, bounds_time_limit=False),
    "time_limit_exceeded": Requirement(_AC | _WA | _TLE, _TLE),
    "run_time_error": Requirement(required=_RTE),
}
_FOLDERS_WITHOUT_TAGS = ("accepted", "wrong_answer", "time_limit_exceeded", "run_time_error")
_TAG = re.compile(r"@EXPECTED_RESULTS@:[ \t]*([\w, \t-]*)", re.IGNORECASE)
_TAGGED_VERDICTS = {
    **dict.fromkeys(("CORRECT", "ACCEPTED"), _AC),
    **dict.fromkeys(("WRONG-ANSWER", "NO-OUTPUT"), _WA),
    **dict.fromkeys(("TIMELIMIT", "TIME-LIMIT-EXCEEDED"), _TLE),
    **dict.fromkeys(("RUN-ERROR", "RUN-TIME-ERROR"), _RTE),
    **dict.fromkeys(("COMPILER-ERROR", "COMPILE-ERROR"), frozenset({Verdict.CE})),
    "OUTPUT-LIMIT": frozenset({Verdict.OLE}),
}

_VERDICT_KEYS = ("permitted", "required", "message", "use_for_time_limit", "score")
_BUILD_KEYS = ("language", "entrypoint")
_PROGRAM_KEYS = (*_BUILD_KEYS, "authors", "model_solution")


@dataclass(frozen=True)
class _Rule:
    """One entry of submissions.yaml."""

    submissions: re.Pattern[str]
    requirements: tuple[Requirement, ...]
    program: dict[str, str]  # its language and entrypoint


class Expectations:
    def __init__(self, submissions: Path, settings: PackageSettings) -> None:
        self._is_scoring = settings.is_scoring
        self._folders = dict(_LEGACY_FOLDERS if settings.is_legacy else FOLDERS)
        self._rules: dict[str, _Rule] = {}
        if (path := submissions / "submissions.yaml").is_file():
            with located(path):
                for glob, node in fields_of(parse(read_text(path)), path.name).items():
                    self._rules[glob] = self._read_rule(glob, node)

    def requirements(self, name: str, source: Path) -> tuple[Requirement, ...]:
        """`name` is a path in submissions/. There are none if nothing says what it must get."""
        folder = name.partition("/")[0]
        by_folder = self._folders.get(folder)
        if folder not in _FOLDERS_WITHOUT_TAGS:
            by_folder = _tagged_requirement(source) or by_folder
        by_rules = [each for rule in self._rules_for(name) for each in rule.requirements]
        if folder == PARTIAL and self._is_scoring and not (by_folder or by_rules):
            by_folder = _LEGACY_FOLDERS[PARTIAL]  # 2025-09 gives the name no meaning of its own
        return (by_folder, *by_rules) if by_folder else tuple(by_rules)

    def program_setting(self, name: str, key: str) -> str:
        values = [rule.program[key] for rule in self._rules_for(name) if key in rule.program]
        return values[-1] if values else ""

    def unused_globs(self, names: list[str]) -> list[str]:
        return [
            glob
            for glob, rule in self._rules.items()
            if not any(map(rule.submissions.match, names))
        ]

    def _rules_for(self, name: str) -> list[_Rule]:
        return [rule for rule in self._rules.values() if rule.submissions.match(name)]

    def _read_rule(self, glob: str, node: Node) -> _Rule:
        fields = fields_of(node, glob)
        program = {key: fields[key].as_text(key) for key in _BUILD_KEYS if key in fields}
        requirements = []
        if glob in self._folders:  # a folder's bare name changes its rule; a glob adds one
            self._folders[glob] = _read_requirement(fields, self._folders[glob])
        elif fields.keys() & _VERDICT_KEYS:
            requirements.append(_read_requirement(fields, Requirement()))
        for key, value in fields.items():
            if key in (*_VERDICT_KEYS, *_PROGRAM_KEYS):
                continue
            if not value.is_mapping:
                hint = did_you_mean(key, (*_VERDICT_KEYS, *_PROGRAM_KEYS))
                raise value.error(f"the key {show(key, 40)} is not supported{hint}")
            scoped = Requirement(cases=_pattern_of(key, value), scope=key)
            requirements.append(_read_requirement(fields_of(value, key, _VERDICT_KEYS), scoped))
        return _Rule(_pattern_of(glob, node), tuple(requirements), program)


def _read_requirement(fields: Fields, default: Requirement) -> Requirement:
    permitted = _read_verdicts(fields.get("permitted")) or default.permitted
    required = _read_verdicts(fields.get("required")) or default.required
    message = fields["message"].as_text("message") if "message" in fields else ""
    use = fields.get("use_for_time_limit")
    bound = use.as_text("use_for_time_limit").lower() if use else "true"
    if use and bound not in ("true", "false", "lower", "upper"):
        raise use.error(f"use_for_time_limit is true, false, lower or upper, not {use.describe()}")
    return default._replace(
        permitted=permitted & (CASE_VERDICTS - _TLE) if bound == "lower" else permitted,
        required=_TLE if bound == "upper" else required,
        message=message,
        score=_read_score(fields.get("score")),
        bounds_time_limit=default.bounds_time_limit and bound != "false",
    )


def _read_score(node: Node | None) -> tuple[float, float] | None:
    if node is None:
        return None
    numbers = numbers_of(node, "score", 1 if node.text is not None else 2)
    return numbers[0], numbers[-1]


def _read_verdicts(node: Node | None) -> frozenset[Verdict]:
    words = words_of(node, "the verdicts")
    if node and (unknown := [word for word in words if word not in _VERDICTS]):
        raise node.error(f"a verdict is one of {', '.join(_VERDICTS)}, not {show(unknown[0], 40)}")
    return frozenset(verdict for word in words for verdict in _VERDICTS[word])


def _pattern_of(glob: str, node: Node) -> re.Pattern[str]:
    """Translates a glob, which also matches whatever lies below a match."""
    if "**" in glob or "[" in glob:
        raise node.error(f"a glob may use * and {{a,b}}, but not ** or [...]: {show(glob, 60)}")
    pattern, depth = "", 0
    for character in re.sub(r"\s*([{,}])\s*", r"\1", glob).rstrip("/"):
        depth += (character == "{") - (character == "}")
        special = {"*": "[^/]*", "{": "(?:", "}": ")", ",": "|" if depth else ","}
        pattern += special.get(character) or re.escape(character)
    try:
        return re.compile(pattern + "(?:/|$)")
    except re.error:
        raise node.error(f"the braces do not pair up in {show(glob, 60)}") from None


def _tagged_requirement(source: Path) -> Requirement | None:
    """Reads DOMjudge's list of the verdicts that a submission may get."""
    text = read_text(source) if source.is_file() else ""
    if not (tag := _TAG.search(text)):
        return None
    names = tag[1].upper().replace("_", "-").replace(",", " ").split()
    if not names or not set(names) <= _TAGGED_VERDICTS.keys():
        cause = f"its @EXPECTED_RESULTS@ is no list of verdicts: {show(tag[1].strip(), 60)}"
        raise InputError(cause)
    verdicts = frozenset(verdict for name in names for verdict in _TAGGED_VERDICTS[name])
    return Requirement(verdicts | _AC, verdicts, bounds_time_limit=False)
