"""Judges several solutions in turns, so that a change in the machine's pace hits all alike."""

from collections.abc import Sequence
from contextlib import ExitStack

from harness.errors import InputError, MissingToolchain
from harness.judge import Judge, Listener, without_prints
from harness.model.case import Case
from harness.model.results import CaseResult, Verdict
from harness.runs import Run


class _Entrant:
    """One solution in a comparison, with its results so far."""

    def __init__(self, judge: Judge, fail_fast: bool, most_timeouts: int) -> None:
        self.judge = judge
        self.results: dict[str, CaseResult] = {}
        self._fail_fast = fail_fast
        self._most_timeouts = most_timeouts
        self._failures = self._timeouts = 0

    def build(self, cleanup: ExitStack) -> None:
        try:
            with self.judge.noting_compile_error():
                cleanup.enter_context(self.judge)
        except MissingToolchain as error:  # of several solutions, say which one needs it
            raise MissingToolchain(error.cause, error.path or self.judge.solution) from None

    def take_turn(self, cases: Sequence[Case], listener: Listener) -> None:
        if self.judge.compile_error is None and not self._has_dropped_out():
            with self.judge.noting_compile_error():
                self._judge(cases, listener)

    def _has_dropped_out(self) -> bool:
        is_endless = self._timeouts >= self._most_timeouts and not self.judge.problem.scoring
        return is_endless or (self._fail_fast and self._failures > 0)

    def _judge(self, cases: Sequence[Case], listener: Listener) -> None:
        # A failure is final, even one that comes only in a later round.
        due = [
            case for case in cases if case.id not in self.results or self.results[case.id].passed
        ]
        for result in self.judge.by_groups(due, self.results.values()):
            listener(result)
            earlier = self.results.get(result.case.id)
            timings = (*(earlier.timings if earlier else ()), result.own_seconds)
            self.results[result.case.id] = without_prints(result)._replace(timings=timings)
            self._failures += not result.passed
            self._timeouts += result.verdict is Verdict.TLE
            if self.judge.problem.scoring and self._has_dropped_out():
                break
        self.judge.stop()  # it may have worked ahead


def compare(
    judges: Sequence[Judge],
    cases: Sequence[Case],
    repeat: int,
    fail_fast: bool,
    most_timeouts: int,
    listener: Listener,
) -> list[Run]:
    """Builds the solutions, and has them take turns of as many cases as a judge has jobs.

    One drops out after `most_timeouts`, or an endless loop would hold the rest for minutes.
    In a scoring problem a turn is a whole round, and only its groups' rules leave cases out.
    Ctrl-C gives the results so far, and so does a fault of the problem.
    """
    entrants = [_Entrant(judge, fail_fast, most_timeouts) for judge in judges]
    step = len(cases) if judges[0].problem.scoring else judges[0].jobs
    turns = [cases[start : start + step] for start in range(0, len(cases), step)]
    interrupted, problem_error = False, None
    with ExitStack() as cleanup:
        for entrant in entrants:
            entrant.build(cleanup)
        try:
            for round in range(repeat):
                for number, turn in enumerate(turns):
                    first = (round + number) % len(entrants)  # nobody always goes first
                    for entrant in entrants[first:] + entrants[:first]:
                        entrant.take_turn(turn, listener)
        except KeyboardInterrupt:
            interrupted = True
        except InputError as error:
            problem_error = error
    return [
        each.judge.record(each.results.values(), len(cases), interrupted, problem_error)
        for each in entrants
    ]
