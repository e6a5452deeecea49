"""Holds a solution's results against what it is filed to get."""

from collections.abc import Iterable
from itertools import takewhile

from harness.model.case import Case
from harness.model.filing import CASE_VERDICTS, FiledSolution, Requirement
from harness.model.formatting import scientific, show
from harness.model.results import CaseResult, Verdict


class Tally:
    def __init__(self, solution: FiledSolution, has_score: bool = False) -> None:
        self.solution = solution
        self._has_score = has_score
        self.results: list[CaseResult] = []
        self.forbidden: CaseResult | None = None  # the first result that is not permitted
        self._lacking_verdict = [each for each in solution.requirements if each.required]
        self._lacking_message = [each for each in solution.requirements if each.message]
        self._witness: CaseResult | None = None  # the last failure that was required

    def add(self, result: CaseResult) -> None:
        self.results.append(result)
        for requirement in self.solution.requirements:
            if not requirement.covers(result.case):
                continue
            if result.verdict not in requirement.permitted:
                self.forbidden = self.forbidden or result
            if requirement in self._lacking_verdict and result.verdict in requirement.required:
                self._lacking_verdict.remove(requirement)
                self._witness = self._witness if result.passed else result
            if requirement in self._lacking_message and requirement.message in _said_of(result):
                self._lacking_message.remove(requirement)

    @property
    def passed(self) -> bool:
        return not (self.forbidden or self._lacking_verdict or self._lacking_message)

    @property
    def is_settled(self) -> bool:
        """Whether no further case could change the outcome."""
        if self._has_score:
            return False
        if self.forbidden:
            return True
        permits_all = all(each.permitted >= CASE_VERDICTS for each in self.solution.requirements)
        return self.passed and permits_all and bool(self.results)

    def passes_at_first_failure(self, cases: Iterable[Case]) -> bool:
        """Whether it would pass if these cases were judged in order, up to the first failure."""
        results = {result.case.id: result for result in self.results}
        shorter = Tally(self.solution)
        for case in takewhile(lambda case: case.id in results, cases):
            shorter.add(results[case.id])
            if not results[case.id].passed:
                return shorter.passed
        return False

    def results_under(self, requirement: Requirement) -> list[CaseResult]:
        return [result for result in self.results if requirement.covers(result.case)]

    def describe(self) -> str:
        if result := self.forbidden:
            text = (
                f"{_verdict_on(result)}: {result.reason}" if result.reason else _verdict_on(result)
            )
            return f"{_verdict_on(self._witness)}, but {text}" if self._witness else text
        if self._lacking_verdict:
            return self._describe_lacking_verdict(self._lacking_verdict[0])
        if self._lacking_message:
            return f"the checker never said {show(self._lacking_message[0].message, 60)}"
        return _verdict_on(self._witness) if self._witness else self._describe_passes()

    def _describe_lacking_verdict(self, requirement: Requirement) -> str:
        where = f" on {requirement.scope}" if requirement.scope else ""
        seen = _listed((result.verdict for result in self.results_under(requirement)), ", ")
        instead = f"only {seen}" if seen else "which names no case"
        return f"never {_listed(_chief(requirement.required), ' or ')}{where}, {instead}"

    def _describe_passes(self) -> str:
        passes = [result for result in self.results if result.passed]
        text = f"AC on all {len(self.results):,}"
        if len(passes) < len(self.results):
            failures = _listed((each.verdict for each in self.results if not each.passed), " or ")
            text = f"AC on {len(passes):,} of {len(self.results):,}, else {failures}"
        errors = [result.error for result in passes if result.error is not None]
        return f"{text}, worst error {scientific(max(errors))}" if errors else text


def _verdict_on(result: CaseResult) -> str:
    return f"{result.verdict} on {result.case.id}"


def _said_of(result: CaseResult) -> str:
    return "\n".join([result.reason, *(text for _, text in result.details)])


def _chief(verdicts: frozenset[Verdict]) -> frozenset[Verdict]:
    """Leaves out the verdicts that merely count as one of the others."""
    return verdicts - {Verdict.MLE, Verdict.OLE} or verdicts


def _listed(verdicts: Iterable[Verdict], separator: str) -> str:
    return separator.join(sorted(set(verdicts)))
