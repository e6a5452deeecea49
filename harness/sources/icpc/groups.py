"""Reads the groups of a scoring package, by the rules of its version."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.model.case import Case
from harness.model.formatting import did_you_mean, points, show
from harness.model.results import CaseResult, Credit, Verdict
from harness.scoring.graders import AllOrNothing, DefaultGrader
from harness.scoring.groups import SCORE_DIGITS, Grader, Group, Mark, Scoring
from harness.sources.folders.writing import STAMP
from harness.sources.icpc.data import LEGACY_SCORING_KEYS, NEW_SCORING_KEYS, OWN_GROUP, PackageData
from harness.sources.icpc.documents import Fields, numbers_of, one_of, words_of
from harness.sources.icpc.grader import custom_grader
from harness.sources.icpc.settings import PackageSettings

_ROOT = ""
_ANY_SCORE = (-math.inf, math.inf)


def read_scoring(
    settings: PackageSettings, data: PackageData, cases: Sequence[Case], is_own_checker: bool
) -> Scoring:
    """Reads the groups. The cases that a user has added are in none, and earn nothing."""
    unscored = {id for id in {case.group for case in cases} if _is_added(data, id)}
    cases = [case for case in cases if case.group not in unscored] or cases
    if settings.is_legacy:
        reader = _LegacyReader(settings, data, is_own_checker)
        root = reader.group(_ROOT, cases, {})
        low, high = reader.ranges[_ROOT]
        best = low if settings.is_lower_better else high
    else:
        root = _new_root(data, cases)
        best = root.max_score
    return Scoring(
        root,
        _subtasks(root),
        data.run_key,
        data.check_key,
        best,
        settings.is_lower_better,
        stops_are_rules=settings.is_legacy,
    )


def _is_added(data: PackageData, id: str) -> bool:
    """Whether `add` or `generate` made this folder, and nobody has made a group of it."""
    is_ours = id == OWN_GROUP or (data.folder / id / STAMP).exists()
    return is_ours and not data.group_file(id).is_file()


def _subtasks(root: Group) -> list[str]:
    """Lists sample, the groups of secret, and secret itself if it has cases of its own."""
    ids = []
    for top in (each for each in root.members if isinstance(each, Group)):
        inner = [each.id for each in top.members if isinstance(each, Group) and top.id == "secret"]
        ids += inner if len(inner) == len(top.members) else [*inner, top.id]
    return ids


def _members(id: str, cases: Sequence[Case]) -> list[tuple[str, list[Case]]]:
    """Parts a folder's cases by the subfolder that holds them, which for its own is itself."""
    depth = id.count("/") + 2 if id else 1
    runs = groupby(cases, key=lambda case: "/".join(case.group.split("/")[:depth]))
    return [(folder, list(run)) for folder, run in runs]


def _fields(data: PackageData, id: str, foreign_keys: Sequence[str]) -> Fields:
    """Reads a group's file, and refuses the keys by which the other version scores."""
    path = data.group_file(id)
    fields = data.fields_in(path)
    for key in filter(fields.__contains__, foreign_keys):
        cause = f"{key} has no meaning in this package's problem_format_version"
        raise InputError(cause, path, fields[key].line)
    return fields


def _bounded(grader: Grader, id: str, low: float, high: float, path: Path) -> Grader:
    def grade(marks: Sequence[Mark]) -> Mark:
        mark = grader(marks)
        score = round(mark.score, SCORE_DIGITS)
        if score > high or (score < low and mark.verdict is Verdict.AC):
            allowed = f"its range, {points(low)} to {points(high)}"
            raise InputError(f"{id or 'data'} scores {points(score)}, outside {allowed}", path)
        return mark

    return grade


def _fault(result: CaseResult, cause: str) -> InputError:
    return InputError(f"the validator failed on {result.case.id}: {cause}")


def _worth(credit: Credit, most: float) -> float:
    if credit.points is not None:
        return credit.points
    return most if credit.share is None else most * credit.share


def _credit_of(result: CaseResult) -> Credit:
    """Returns what the validator wrote for a right answer, unless neither version allows that."""
    credit = result.credit or Credit()
    numbers = [number for number in credit if number is not None]
    if len(numbers) > 1:
        raise _fault(result, "it wrote both score.txt and score_multiplier.txt")
    if not all(map(math.isfinite, numbers)):
        raise _fault(result, "the score that it wrote is not a number")
    if credit.share is not None and not 0 <= credit.share <= 1:
        raise _fault(result, f"its score multiplier, {credit.share:g}, is not from 0 to 1")
    return credit


class _LegacyReader:
    def __init__(self, settings: PackageSettings, data: PackageData, is_own_checker: bool) -> None:
        self.ranges: dict[str, tuple[float, float]] = {}  # by the ids of the groups read
        self._settings = settings
        self._data = data
        self._is_own_checker = is_own_checker

    def group(self, id: str, cases: Sequence[Case], inherited: Fields) -> Group:
        """Inherited keys were checked with the ancestor, so an error lies in this group's file."""
        path, own = self._data.group_file(id), _fields(self._data, id, NEW_SCORING_KEYS)
        fields = inherited | own
        with located(path):
            (accept,) = numbers_of(fields.get("accept_score"), "accept_score", 1) or [1.0]
            (reject,) = numbers_of(fields.get("reject_score"), "reject_score", 1) or [0.0]
            low, high = numbers_of(fields.get("range"), "range", 2) or _ANY_SCORE
            stops = one_of(fields.get("on_reject"), "on_reject", ("break", "continue")) == "break"
            is_custom = one_of(fields.get("grading"), "grading", ("default", "custom")) == "custom"
            flags = words_of(fields.get("grader_flags"), "grader_flags")
            if is_custom:
                grader = custom_grader(self._settings, flags, id)
            else:  # ignore_sample is inherited like the rest, but is only for the root
                grader = DefaultGrader([f for f in flags if f != "ignore_sample" or id == _ROOT])
        self.ranges[id] = low, high
        members: list[Group | Case] = []
        for folder, held in _members(id, cases):
            members += held if folder == id else [self.group(folder, held, fields)]
        most = high
        if not is_custom and ("range" not in own or math.isinf(high)):
            of_case = math.inf if self._settings.validator_scores else max(accept, reject)
            tops = [each.max_score if isinstance(each, Group) else of_case for each in members]
            most = min(high, grader([Mark(Verdict.AC, top) for top in tops]).score)
        score_of = partial(self._case_score, accept, reject)
        return Group(id, members, _bounded(grader, id, low, high, path), score_of, most, stops)

    def _case_score(self, accept: float, reject: float, result: CaseResult) -> float:
        if not result.passed:  # older validators write a score.txt even then
            return reject
        credit = _credit_of(result)
        if self._is_own_checker and self._settings.validator_scores and credit.points is None:
            raise _fault(result, "it wrote no score.txt, which validation: custom score promises")
        if self._is_own_checker and not self._settings.validator_scores and result.credit:
            raise _fault(result, "it wrote a score, which needs validation: custom score")
        return _worth(credit, accept)


def _new_root(data: PackageData, cases: Sequence[Case]) -> Group:
    """Reads the groups of 2025-09, where the samples earn nothing and the score is secret's."""
    tops = dict(_members(_ROOT, cases))
    members: list[Group] = []
    for id in (_ROOT, "sample"):
        _fields(data, id, (*LEGACY_SCORING_KEYS, *NEW_SCORING_KEYS))
    if "sample" in tops:
        members.append(Group("sample", tops["sample"], AllOrNothing(0), lambda result: 0, 0))
    if "secret" in tops:
        members.append(_new_group(data, "secret", tops["secret"], members[:]))

    def grader(marks: Sequence[Mark]) -> Mark:
        return Mark(Verdict.AC, marks[-1].score) if marks[-1].score else marks[-1]

    return Group(_ROOT, members, grader, lambda result: 0, members[-1].max_score)


def _new_group(data: PackageData, id: str, cases: list[Case], earlier: list[Group]) -> Group:
    """Reads secret or one of its groups. `earlier` has the pass-fail groups that it may require."""
    path, fields = data.group_file(id), _fields(data, id, LEGACY_SCORING_KEYS)
    modes = ("sum", "pass-fail", "min") if id == "secret" else ("pass-fail", "sum", "min")
    with located(path):
        mode = one_of(fields.get("score_aggregation"), "score_aggregation", modes)
        most = _max_score(fields.get("max_score"), 100 if id == "secret" else math.inf)
        if mode == "pass-fail" and math.isinf(most):
            raise InputError("a pass-fail group needs a max_score")
        requires = _required(fields.get("require_pass"), [each.id for each in earlier])
    groups = _new_subgroups(data, cases, earlier, mode, most) if id == "secret" else []
    if not groups:
        for folder in {case.group for case in cases} - {id}:
            _fields(data, folder, (*LEGACY_SCORING_KEYS, *NEW_SCORING_KEYS))
    grader: Grader = AllOrNothing(most)
    if mode != "pass-fail":
        grader = _bounded(DefaultGrader(["first_error", mode]), id, 0, most, path)
    score_of = partial(_new_case_score, mode, most / len(cases) if mode == "sum" else most)
    stops = mode != "sum" and not groups
    group = Group(id, groups or cases, grader, score_of, most, stops, requires)
    if mode == "pass-fail":
        earlier.append(group)
    return group


def _new_subgroups(
    data: PackageData, cases: list[Case], earlier: list[Group], mode: str, most: float
) -> list[Group]:
    """Reads the groups of secret, which has this mode and maximum. It may have none."""
    folders = _members("secret", cases)
    loose = [held for id, held in folders if id == "secret" or not data.group_file(id).is_file()]
    if len(loose) == len(folders):
        return []
    if loose:
        cause = "secret has groups, so each case must lie in a folder with a test_group.yaml"
        raise InputError(cause, loose[0][0].input.path)
    groups = [_new_group(data, id, held, earlier) for id, held in folders]
    for group in groups:
        path = data.group_file(group.id)
        if math.isinf(group.max_score) and math.isfinite(most):
            raise InputError("it needs a max_score, unless that of secret is unbounded", path)
        if mode == "pass-fail" and not isinstance(group.grader, AllOrNothing):
            raise InputError("its score_aggregation must be pass-fail, as that of secret is", path)
    return groups


def _max_score(node: Node | None, default: float) -> float:
    if node is None or node.text == "unbounded":
        return math.inf if node else default
    (most,) = numbers_of(node, "max_score", 1)
    if most < 0:
        raise node.error("max_score must not be negative")
    return most


def _required(node: Node | None, allowed: list[str]) -> list[str]:
    ids = words_of(node, "require_pass")
    for id in ids:
        if node and id not in (*allowed, "sample"):
            hint = did_you_mean(id, allowed)
            cause = f"require_pass takes sample or an earlier pass-fail group, not {show(id, 40)}"
            raise node.error(cause + hint)
    return [id for id in ids if id in allowed]  # there may be no samples


def _new_case_score(mode: str, most: float, result: CaseResult) -> float:
    if result.credit and result.verdict is Verdict.WA:
        raise _fault(result, "it gives a score to an answer that it rejects")
    if not result.passed:
        return 0
    credit = _credit_of(result)
    if mode == "pass-fail" and result.credit:
        raise _fault(result, "it gives a score in a pass-fail group")
    if math.isinf(most) and credit.points is None:
        raise _fault(result, "it wrote no score.txt, which an unbounded group needs")
    score = _worth(credit, most)
    if not 0 <= round(score, SCORE_DIGITS) <= round(most, SCORE_DIGITS):
        raise _fault(result, f"its score, {points(score)}, is not from 0 to {points(most)}")
    return score
