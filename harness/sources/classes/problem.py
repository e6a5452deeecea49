"""Puts a class's problem together from what its folder holds."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, NamedTuple

from harness.checkers import tolerance
from harness.checkers.hook import HookChecker
from harness.checkers.values import ValueChecker
from harness.errors import InputError
from harness.interfaces.call.interface import CallInterface
from harness.interfaces.call.signature import Call, Plan, types_of_answers
from harness.interfaces.call.values import Args, TypedValues
from harness.model.case import Order
from harness.model.checking import Checker
from harness.problem import Problem
from harness.programs.hooks import Hooks, load_hooks
from harness.sources.classes import case_file
from harness.sources.classes.problem_file import CallProblem
from harness.sources.classes.store import CaseFiles
from harness.sources.filing import not_meant_to_pass, read_filing
from harness.sources.source import Overrides

if TYPE_CHECKING:
    from harness.checkers.answers import AnswerChecker
    from harness.inputs.space import InputSpace
    from harness.programs.validators import InputValidator

_FREE_ORDERS = {
    Order.ANY: "any order",
    Order.INNER: "any order within each array",
    Order.NESTED: "any order, also within each array",
}


class _ArgumentRules(NamedTuple):
    """The constraints of problem.yaml, and valid() of problem.py."""

    stated: CallProblem
    hooks: Hooks

    @property
    def are_stated(self) -> bool:
        return bool(self.stated.constraints or self.stated.sentences or self.hooks.valid)

    def violation(self, input: Args) -> str | None:
        return self.space().input_violation(input)

    def validators(self) -> "list[InputValidator]":
        from harness.sources.validators import own_validator

        return [own_validator(self.stated.validator)] if self.stated.validator else []

    def space(self) -> "InputSpace":
        return self.stated.input_space(self.hooks)


def make_problem(
    stated: CallProblem,
    overrides: Overrides,
    additions: Sequence[Path],
    cases: CaseFiles | None = None,
) -> Problem:
    """`additions` are folders elsewhere that hold more cases and solutions for it."""
    _refuse_what_would_be_ignored(stated.folder, overrides, additions)
    stated = stated._replace(tolerance=overrides.tolerance or stated.tolerance)
    folder, folders = stated.folder, (stated.folder, *additions)
    hooks = load_hooks(folder / "problem.py")
    searched = () if overrides.has_cases else folders  # --cases may name just the unread files
    warnings = tuple(warning for each in searched for warning in _unread_files(each))
    plan = stated.signature.plan
    answers = _answer_checker(stated, plan) if plan else None
    title = stated.name if plan and plan.is_sequence else f"{stated.name}.{stated.signature.method}"
    programs = folder / "problem.py", folder / "reference.py", stated.validator
    return Problem(
        name=(stated.title or folder.absolute().name) if plan else stated.name,
        title=f"{stated.title} ({title})" if stated.title else title,
        class_name=stated.name,
        folder=folder,
        interface=CallInterface(Call(stated.name, stated.signature, stated.python_tuples)),
        values=TypedValues(stated.signature, stated.tolerance, answers.same if answers else None),
        cases=cases or CaseFiles(stated, additions),
        inputs=_ArgumentRules(stated, hooks),
        checker=answers if answers and not hooks.check else _checker_of(stated, hooks),
        filing=lambda: read_filing(folders, warnings),
        limits=stated.limits,
        note=stated.note,
        note_is_about=_ids_noted(stated),
        warnings=warnings,
        advice={} if hooks.check else stated.advice,
        own_programs=(*filter(None, programs), *not_meant_to_pass(folder)),
    )


def _refuse_what_would_be_ignored(
    folder: Path, overrides: Overrides, additions: Sequence[Path]
) -> None:
    if overrides.checker or overrides.interactor or overrides.ignores_case:
        flags = "--checker, --interactor and --ignore-case"
        cause = f"{flags} are for programs that read standard input"
        raise InputError(f"{cause}; for a class, write check() in problem.py", folder)
    for hook_file in (each / "problem.py" for each in additions):
        if hook_file.exists():
            raise InputError("it would be ignored; copy problem.yaml beside it", hook_file)


def _checker_of(stated: CallProblem, hooks: Hooks) -> Checker:
    if hooks.check:
        return HookChecker(hooks.check)
    if stated.signature.returns.base == "double":
        return ValueChecker(stated.tolerance, tolerance.describe(stated.tolerance))
    return ValueChecker(stated.tolerance)


def _answer_checker(stated: CallProblem, plan: Plan) -> "AnswerChecker":
    from harness.checkers.answers import AnswerChecker

    has_doubles = any(each.base == "double" for each in types_of_answers(stated.signature))
    rules = [tolerance.describe(stated.tolerance)] if has_doubles else []
    if stated.order is not Order.EXACT:
        rules.append(_FREE_ORDERS[stated.order])
    advice = f"several answers may be right, if the order is free; {stated.offer_of_check}"
    returns, description = stated.signature.returns, ", ".join(rules)
    return AnswerChecker(
        returns, stated.tolerance, stated.order, plan.is_sequence, advice, description
    )


def _unread_files(folder: Path) -> Iterator[str]:
    for path in case_file.misnamed_case_files(folder):
        yield f"{path} is not judged, as the name of a file of cases ends in .yaml"
    for path in case_file.case_files_below(folder):
        flag = f"--cases {quote(str(path))}"
        yield f"{path} lies in a subfolder, so it is not judged; move it up, or give run {flag}"


def _ids_noted(stated: CallProblem) -> frozenset[str]:
    """The ids of the cases that the problem's note is about."""
    if not stated.note_about:
        return frozenset()
    try:
        cases = case_file.read_cases(stated.folder / stated.note_about, stated.signature)
    except InputError:  # a run that needs the file will say so
        return frozenset()
    return frozenset(case.id for case in cases)
