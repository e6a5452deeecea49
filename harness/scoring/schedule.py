"""Judges the cases that a problem's groups ask for, and runs a shared case only once.

The results are those of judging one case after another. Idle jobs work ahead, but what they find
counts only once the rules reach that case, so nothing depends on the number of jobs.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain

from harness.errors import InputError
from harness.model.case import Case
from harness.model.results import CaseResult, Execution
from harness.scoring.groups import Scoring, due_cases


def scheduled_results(
    scoring: Scoring,
    cases: Sequence[Case],
    execute: Callable[[Iterator[Case]], Iterator[tuple[int, Execution]]],
    check: Callable[[Sequence[Case], Execution], Iterable[CaseResult]],
    keeps_going: bool,
    earlier: Iterable[CaseResult],
) -> Iterator[CaseResult]:
    """Yields the results of the chosen cases that are due, and then of those in no group.

    `execute` takes a case whenever a job is free, and yields its number among those taken.
    `earlier` has other cases' results.
    """
    chosen = set(cases)
    grouped = dict.fromkeys(case for case in scoring.root.cases() if case in chosen)
    loose = [case for case in cases if case not in grouped]
    queue = _Queue(scoring, [*grouped, *loose])
    executions = execute(queue.cases_to_run())
    outcomes: dict[Case, CaseResult | InputError] = {}
    results = {result.case.id: result for result in earlier}
    due = grouped if keeps_going else due_cases(scoring.root, results)
    for case in filter(chosen.__contains__, chain(due, loose)):
        checked = queue.wait_for(case)
        while checked not in outcomes:
            number, execution = next(executions)
            served = queue.begun[number]
            try:
                outcomes.update(zip(served, check(served, execution)))
            except InputError as error:  # a fault counts only if the rules reach its case
                outcomes.update(dict.fromkeys(served, error))
        if isinstance(outcome := outcomes[checked], InputError):
            raise outcome
        results[case.id] = outcome._replace(case=case)
        yield results[case.id]


class _Queue:
    """The runs that have not begun, from that of the awaited case on."""

    def __init__(self, scoring: Scoring, cases: Sequence[Case]) -> None:
        self._places = {case: place for place, case in enumerate(cases)}
        self._run_keys = list(map(scoring.run_key, cases))
        self._unstarted: dict[Hashable, dict[Hashable, Case]] = {}
        self._checked_as: dict[Case, Case] = {}
        for case, key in zip(cases, self._run_keys):
            checks = self._unstarted.setdefault(key, {})
            self._checked_as[case] = checks.setdefault(scoring.check_key(case), case)
        self._next = 0
        self.begun: list[list[Case]] = []  # for each run, the cases that it is checked for

    def wait_for(self, case: Case) -> Case:
        """Passes over all that comes before the case. Returns the case that is checked for it."""
        self._next = max(self._next, self._places[case])
        return self._checked_as[case]

    def cases_to_run(self) -> Iterator[Case]:
        while self._next < len(self._run_keys):
            checks = self._unstarted.pop(self._run_keys[self._next], None)
            self._next += 1
            if checks:
                self.begun.append(list(checks.values()))
                yield self.begun[-1][0]
