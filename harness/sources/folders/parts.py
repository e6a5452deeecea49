"""Makes the parts of a program's problem that follow from its settings."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from harness.checkers.tokens import TokenChecker
from harness.errors import NothingToJudge
from harness.files.text import read_text
from harness.model.case import Case, Limits
from harness.model.checking import Checker
from harness.model.content import Content
from harness.sources.folders.settings import Settings

if TYPE_CHECKING:
    from harness.inputs.space import InputSpace
    from harness.interfaces.stdio.interactor import Interactor
    from harness.programs.validators import InputValidator

STATEMENT_FILES = tuple(f"statement.{suffix}" for suffix in ("md", "txt", "tex", "html"))
NO_INTERACTOR = (
    "the problem is interactive; name an interactor with --interactor, or in problem.yaml, "
    "or play the judge with cpjudge call"
)


class TextRules:
    """The format and the constraints of a program's input: stated, or inferred from its cases."""

    def __init__(
        self,
        folder: Path,
        settings: Settings,
        cases: Sequence[Case],
        takes_rules: bool = True,
        package_validators: "Callable[[], Sequence[InputValidator]]" = tuple,
    ) -> None:
        self.folder = folder
        self.settings = settings
        self.cases = cases
        self.takes_rules = takes_rules  # whether its problem.yaml has a place for them
        self.package_validators = package_validators

    @property
    def are_stated(self) -> bool:
        return self.settings.input_format is not None

    def violation(self, input: Content) -> str | None:
        return self._space.input_violation(input) if self.are_stated else None

    def validators(self) -> "Sequence[InputValidator]":
        from harness.sources.validators import own_validator

        path = self.settings.validator
        return [own_validator(path)] if path else self.package_validators()

    def space(self) -> "InputSpace":
        from harness.inputs.space import InputSpace
        from harness.inputs.text_format.codec import TextCodec

        if not (self.settings.is_interactive or self.settings.interactor):
            return self._space
        why = "an interactive problem's inputs can only come from stress --generator"
        return InputSpace((), self.folder, codec=TextCodec(None), obstacle=why, is_interactive=True)

    @cached_property
    def _space(self) -> "InputSpace":
        from harness.inputs.text_format.space import input_space
        from harness.programs.hooks import load_hooks

        rules = self.settings.input_format, self.settings.constraints
        hooks = load_hooks(self.folder / "problem.py")
        return input_space(self.folder, *rules, list(self.cases), hooks, self.takes_rules)


def interactor_of(settings: Settings, origin: Path) -> "Interactor | None":
    if settings.interactor:
        from harness.interfaces.stdio.interactor import testlib_interactor

        return testlib_interactor(settings.interactor)
    if settings.is_interactive:
        raise NothingToJudge(NO_INTERACTOR, origin)
    return None


def checker_of(settings: Settings) -> Checker:
    if settings.checker:
        from harness.checkers.testlib import TestlibChecker

        return TestlibChecker(settings.checker, settings.checker_takes_answer)
    tokens = TokenChecker(settings.tolerance, settings.ignores_case)
    if settings.interactor:
        from harness.checkers.interaction import InteractionChecker

        return InteractionChecker(tokens)
    return tokens


def with_stated_tolerance(settings: Settings, statements: list[Path]) -> tuple[Settings, list[str]]:
    """Takes the statement's tolerance where nothing else says how to check, with a note of that."""
    path = next(filter(os.path.isfile, statements), None)
    if not path or settings.tolerance or settings.checker or settings.interactor:
        return settings, []
    from harness.inputs.statements.judging import stated_tolerance

    if not (tolerance := stated_tolerance(read_text(path))):
        return settings, []
    note = f"the tolerance is read from {path}; tolerance: in problem.yaml would replace it"
    return settings._replace(tolerance=tolerance), [note]


def with_room_for_answers(limits: Limits, cases: Sequence[Case]) -> Limits:
    """Raises the output limit where a right answer would come near it."""
    paths = [case.answer.path for case in cases if case.answer and case.answer.path]
    largest = max((os.path.getsize(path) for path in paths if os.path.isfile(path)), default=0)
    return limits._replace(output_bytes=max(limits.output_bytes, 2 * largest))
