"""Keeps an opponent that is slow, or hangs on some inputs, from using up the search."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from harness.judge import Judge
from harness.model.case import Case
from harness.model.results import CaseResult, Verdict
from harness.workflows.input_sources import Candidate

_SHARE_OF_SEARCH = 0.1  # that the opponent may spend on one input
_LEAST_SECONDS = 0.5
_SLACK = 3  # times its time on a stored case, as it may be slow to start
_BACKOFF = 4  # each time-out puts off this many times more large inputs than the last
_MOST_POSTPONED = 1000


class Pacer:
    """Hands out the inputs, and sets the opponent's time limit.

    After a time-out on an input larger than any that the opponent has answered, smaller inputs
    go first. A large one is still tried now and then, as its size may not have been the cause.
    """

    def __init__(self, opponent: Judge, search_seconds: float) -> None:
        self._opponent = opponent
        self._full_limit = opponent.problem.limits.seconds
        self._limit = max(search_seconds * _SHARE_OF_SEARCH, _LEAST_SECONDS)
        self._largest_answered: tuple[float, ...] | None = None
        self._too_large: tuple[float, ...] | None = None
        self._timeouts = 0
        self._to_postpone = 0
        self._postponed: deque[Candidate] = deque()
        self._returned: deque[Candidate] = deque()

    def note_stored_case(self, result: CaseResult) -> None:
        """Takes the opponent's result on a stored case, which it had its full time for."""
        self._limit = max(self._limit, _SLACK * result.execution.seconds)
        self.note(result)

    def note(self, result: CaseResult) -> None:
        """Takes the opponent's result on an input."""
        size = self._opponent.problem.values.input_size(result.case)
        if result.passed:
            self._largest_answered = max(size, self._largest_answered or size)
            if self._too_large and size >= self._too_large:
                self._too_large = None
        elif result.verdict is Verdict.TLE:
            if self._largest_answered is None:  # it may need this long for any input
                self._limit *= 2
            elif size > self._largest_answered:
                self._too_large = min(size, self._too_large or size)
                self._timeouts += 1
                self._to_postpone = _BACKOFF ** (self._timeouts + 1)

    def is_too_slow(self, result: CaseResult) -> bool:
        """Whether the opponent ran out of time or memory on an input larger than it has answered.

        On a smaller one it more likely hangs because the input is illegal.
        """
        size = self._opponent.problem.values.input_size(result.case)
        is_largest = self._largest_answered is not None and size > self._largest_answered
        return result.verdict in (Verdict.TLE, Verdict.MLE) and is_largest

    def set_limit(self) -> None:
        """Gives the opponent its time limit for the next inputs."""
        limit = min(self._limit, self._full_limit)
        if limit != self._opponent.problem.limits.seconds:
            self._opponent.set_time_limit(limit)

    def put_back(self, candidates: Sequence[Candidate]) -> None:
        self._returned.extendleft(reversed(candidates))

    def next_batch(
        self, stream: Iterator[Candidate], size: int, is_late: Callable[[], bool]
    ) -> list[Candidate]:
        """Takes up to `size` inputs."""
        batch: list[Candidate] = []
        while len(batch) < size and not is_late():
            candidate = self._returned.popleft() if self._returned else next(stream, None)
            if candidate is None:
                if not self._postponed:
                    break
                batch.append(self._postponed.popleft())
            elif self._to_postpone and self._is_too_large(candidate):
                self._to_postpone -= 1
                if len(self._postponed) < _MOST_POSTPONED:
                    self._postponed.append(candidate)
            else:
                batch.append(candidate)
        return batch

    def _is_too_large(self, candidate: Candidate) -> bool:
        size = self._opponent.problem.values.input_size(Case("", candidate.input))
        return self._too_large is not None and size >= self._too_large
