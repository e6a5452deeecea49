"""Looks for an input on which a solution and an opponent disagree, and shrinks it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from random import Random

from harness.errors import CompileError, InputError
from harness.inputs.generator import FULL_SIZE, Args, inputs
from harness.inputs.shrinker import Shrinker
from harness.judge import Judge
from harness.model.problem import Case
from harness.model.results import CaseResult, Verdict

SHRINK_SECONDS = 30
_BATCH_SECONDS = 0.2
_FRESH_STARTS = 300


@dataclass
class Findings:
    seed: int
    agreed: int = 0
    skipped: int = 0  # inputs on which the opponent failed
    last_skipped: CaseResult | None = None
    seconds: float = 0.0  # spent searching
    failure: CaseResult | None = None
    shrink_steps: int = 0
    is_minimal: bool = False
    exhausted: bool = False  # the generator had no new input left
    interrupted: bool = False

    @property
    def tried(self) -> int:
        return self.agreed + self.skipped + (self.failure is not None)


class _OutOfTime(Exception):
    pass


@contextmanager
def opponent_faults() -> Iterator[None]:
    """Makes a CE of the opponent an error of the call: it is no verdict on the solution."""
    try:
        yield
    except CompileError as error:
        raise InputError(f"the opponent cannot be run:\n{error}") from None


class Stress:
    """The inputs depend on the seed alone, and the first failure among them is the one taken."""

    def __init__(
        self, solution: Judge, opponent: Judge, seed: int, notify: Callable[[Findings], None]
    ):
        self._solution = solution
        self._opponent = opponent
        self._space = solution.problem.interface.input_space()
        self._notify = notify
        self._findings = Findings(seed)
        self._deadline = 0.0

    def run(self, seconds: float) -> Findings:
        """Raises CompileError if the solution cannot be run."""
        findings = self._findings
        try:
            self._search(seconds)
            if findings.failure:
                self._deadline = time.monotonic() + SHRINK_SECONDS
                with suppress(_OutOfTime):
                    self._shrink(findings.failure)
        except KeyboardInterrupt:
            findings.interrupted = True
        return findings

    def _search(self, seconds: float) -> None:
        findings, started = self._findings, time.monotonic()
        self._deadline = started + seconds
        stream = inputs(self._space, findings.seed, _growing_size)
        batch_size = self._solution.jobs
        while time.monotonic() < self._deadline:
            batch_started = time.monotonic()
            if not (batch := list(islice(stream, batch_size))):
                findings.exhausted = True
                return
            for answer, result in self._duel(batch):
                findings.seconds = time.monotonic() - started
                if result is None:
                    findings.skipped += 1
                    findings.last_skipped = answer
                elif result.passed:
                    findings.agreed += 1
                else:
                    findings.failure = result
                    return
                self._notify(findings)
            is_quick = time.monotonic() - batch_started < _BATCH_SECONDS
            batch_size = 2 * batch_size if is_quick else max(self._solution.jobs, batch_size // 2)

    def _duel(self, batch: list[Args]) -> Iterator[tuple[CaseResult, CaseResult | None]]:
        """The opponent's result and, where it has an answer, the solution's. Stops when late."""
        answers = []
        with opponent_faults():
            for answer in self._opponent.in_order([Case("input", args) for args in batch]):
                answers.append(answer)
                if time.monotonic() > self._deadline:
                    break
        cases = [Case("input", e.case.input, e.reply.answer) for e in answers if e.passed]
        results = self._solution.in_order(cases)
        for answer in answers:
            result = next(results) if answer.passed else None
            yield answer, result
            if time.monotonic() > self._deadline + 1:
                return

    def _shrink(self, failure: CaseResult) -> None:
        findings = self._findings

        def probe(batch: list[Args]) -> int | None:
            self._check_deadline()
            for position, (_, result) in enumerate(self._duel(batch)):
                if result and result.verdict is failure.verdict:  # and not some other bug
                    findings.failure = result
                    findings.shrink_steps += 1
                    self._notify(findings)
                    return position
            self._check_deadline()  # the duel may have been cut short
            return None

        batch = self._solution.jobs * (1 if failure.verdict is Verdict.TLE else 4)
        shrinker = Shrinker(self._space, failure.case.input, probe, batch)
        shrinker.shrink()
        # No small edit helps now, but a quite different input may be smaller still.
        fresh = inputs(
            self._space, findings.seed + 1, lambda _, rng: rng.randint(1, FULL_SIZE // 3)
        )
        candidates = islice(fresh, _FRESH_STARTS)
        while shrinker.consider(candidates) is not None:
            shrinker.shrink()
        findings.is_minimal = True

    def _check_deadline(self) -> None:
        if time.monotonic() > self._deadline:
            raise _OutOfTime


def _growing_size(count: int, rng: Random) -> int:
    """Small inputs come first and stay common: they are cheap, and find most bugs."""
    largest = min(FULL_SIZE, 1 + count // 3)
    return largest if rng.random() < 0.1 else rng.randint(1, rng.randint(1, largest))
