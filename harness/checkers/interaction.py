"""Checks the file that a testlib interactor wrote, where the problem names no checker."""

from contextlib import ExitStack
from dataclasses import dataclass

from harness.checkers.tokens import TokenChecker
from harness.model.case import Case
from harness.model.checking import Check
from harness.model.content import Content
from harness.model.program import BuildOptions
from harness.model.results import CheckResult

NOT_WRITTEN = Content()  # stands for that file where the interactor has no use for one


@dataclass(frozen=True)
class InteractionChecker:
    """Compares that file with the answer. Without one or the other, the interactor has decided."""

    tokens: TokenChecker

    @property
    def description(self) -> str:
        return self.tokens.description

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        return self.check

    def check(self, case: Case, written: Content) -> CheckResult:
        if written is NOT_WRITTEN or _is_blank(case.answer or Content()):
            return CheckResult()
        found = self.tokens.check(case, written)
        if not found.reason:
            return found
        return found._replace(
            reason=f"the interactor's output file is not the answer: {found.reason}"
        )


def _is_blank(content: Content) -> bool:
    return all(chunk.isspace() for chunk in content.chunks())
