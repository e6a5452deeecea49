"""Looks for an input on which a solution fails, and shrinks it."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import islice, takewhile
from typing import Any

from harness.commands.stress.bench import Attempt, Bench
from harness.commands.stress.excuses import TOO_COSTLY, Excuses
from harness.commands.stress.extremes import Extremes, Shape, shapes
from harness.commands.stress.findings import Findings, Reach
from harness.commands.stress.pacing import Pacer
from harness.commands.stress.tiers import Tier, tiers_of
from harness.errors import InputError
from harness.inputs.generation.generator import InputTally
from harness.inputs.generation.scaling import Scale
from harness.inputs.shrinking.shrinker import shrink_input
from harness.inputs.space import Args, InputSpace
from harness.inputs.variables import MOST_ELEMENTS
from harness.judge import Judge
from harness.model.case import Case
from harness.model.results import CaseResult, Verdict
from harness.workflows.input_sources import Candidate, Generator, drawn_inputs
from harness.workflows.legal_inputs import (
    generating_space,
    learned_spaces,
    small_trusted_cases,
    trusted_cases,
)
from harness.workflows.reference import must_compile
from harness.workflows.validation import Validation

SHRINK_SECONDS = 30
_BATCH_SECONDS = 0.2
_KEPT_INPUTS = 60  # of a generator that is not ours, to learn from before shrinking
_LARGE = 5000  # values or bytes; such an input is slow to make, to check and to learn from
_TRIAL_CASES = 4
_LEAST_STORED_SECONDS = 2  # for the stored cases, which otherwise get half as long as the search
_READABLE_SIZE = 200  # values or bytes; a stored case up to this size is small enough to show
_READINGS, _INPUTS_PER_READING = 4, 40
# Random inputs come first, for this share of the search or this many inputs; then the extremes.
_FIRST_AGAINST_OPPONENT, _FIRST_ALONE = (0.5, 20_000), (0.15, 300)
# In each tier: how long the shapes are, how many at most, and their share of its time.
_SHAPE_ROUNDS = ((5, 40, 0.15), (MOST_ELEMENTS, 60, 0.85))


class _OutOfTime(Exception):
    pass


class Stress:
    """One search. Its inputs depend on the seed alone, and it takes the first that fails."""

    def __init__(
        self,
        solution: Judge,
        opponent: Judge | None,
        seed: int,
        notify: Callable[[Findings], None],
        readings: Iterable[InputSpace] = (),
        generator: Generator | None = None,
        validation: Validation | None = None,
    ) -> None:
        """`readings` are the spaces that the inputs may come from, the likeliest first."""
        self._solution = solution
        self._opponent = opponent
        self._problem = problem = solution.problem
        self._readings = iter(readings)
        space = next(self._readings, None) or generating_space(problem)
        self._generator = generator
        self._draws_inputs = not (generator or space.hooks.generate)
        self._validation = validation or Validation(problem, None, solution.jobs, ExitStack())
        self._notify = notify
        self._findings = findings = Findings(seed, space, self._validation.tally)
        findings.needs_no_answers = space.is_interactive or not problem.cases.needs_answers
        self._cleanup = ExitStack()
        self._bench = Bench(solution, opponent, findings, self._cleanup)
        self._excuses = Excuses(solution, findings, self._cleanup)
        self._pacer: Pacer | None = None
        self._started = self._deadline = self._end = self._latest_end = 0.0
        self._kept_inputs: list[Any] = []
        self._first_answer: Any = None
        self._scale: Scale | None = None
        self._tier = Tier(space)
        self._too_long_for_opponent = MOST_ELEMENTS + 1  # the length of shapes that it is spared

    def run(self, seconds: float) -> Findings:
        """Judges the stored cases, searches for this long, and shrinks what fails."""
        findings = self._findings
        with self._cleanup:
            try:
                self._judge_stored_cases(max(seconds / 2, _LEAST_STORED_SECONDS))
                if self._opponent:
                    self._pacer = Pacer(self._opponent, seconds)
                    self._try_opponent(self._opponent, self._pacer)
                if not self._is_readable(findings.stored_failure):
                    self._choose_reading()
                    self._search(seconds)
                findings.failure = findings.failure or findings.stored_failure
                if findings.failure:
                    self._deadline = time.monotonic() + SHRINK_SECONDS
                    with suppress(_OutOfTime):
                        self._shrink(findings.failure)
            except KeyboardInterrupt:
                findings.interrupted = True
                findings.failure = findings.failure or findings.stored_failure
        if findings.is_stored:
            findings.doubts = ()
        elif findings.failure and findings.tiers:
            findings.tier = self._tier_of(findings.failure.case).name
        return findings

    # Before the search

    def _judge_stored_cases(self, seconds: float) -> None:
        """Judges them from the smallest up, until one fails or the time is spent."""
        findings, deadline = self._findings, time.monotonic() + seconds
        cases = trusted_cases(self._problem)
        findings.stored_cases_left = len(cases)
        for result in self._solution.in_order(cases) if cases else ():
            findings.stored_cases_left -= 1
            if not result.passed:
                findings.stored_failure = result
            elif len(findings.passed_inputs) < _TRIAL_CASES:
                findings.passed_inputs.append(result.case.input)
            if findings.stored_failure or time.monotonic() > deadline:
                break
        self._solution.stop()

    def _try_opponent(self, opponent: Judge, pacer: Pacer) -> None:
        """Looks for a small stored case that the opponent answers wrongly."""
        cases = [case for case in small_trusted_cases(self._problem) if case.answer is not None]
        with ExitStack() as cleanup, must_compile("opponent"):
            check = self._problem.checker.open(opponent.options.build, cleanup)
            for case in cases[:_TRIAL_CASES]:
                result = opponent.call(case.input, case.answer)
                if not result.passed:  # a brute force may be too slow for this and larger ones
                    return
                pacer.note_stored_case(result)
                if check(case, result.reply.answer).reason:
                    self._findings.case_failed_by_opponent = case
                    return

    def _choose_reading(self) -> None:
        """Takes the next format that fits the samples, if most inputs in this one are refused."""
        findings = self._findings
        is_guess = self._draws_inputs and findings.space.inferred_format
        if is_guess and self._is_mostly_refused(findings.space):
            for space in islice(self._readings, _READINGS):
                with suppress(InputError):  # it may allow no input
                    if not self._is_mostly_refused(space):
                        findings.space, self._tier = space, Tier(space)
                        break
        findings.doubts = self._doubts(findings.space, self._draws_inputs)
        with suppress(InputError):  # an input need have nothing that grows
            self._scale = scale = Scale(findings.space)
            findings.reach = Reach(scale.measure, scale.most if scale.is_stated else None)

    def _is_mostly_refused(self, space: InputSpace) -> bool:
        if space.read and self._validation.validators:  # they filter what the statement allows
            return False
        if not (self._pacer or self._validation.validators):
            return False
        stream = drawn_inputs(space, self._findings.seed, InputTally())
        inputs = [each.input for each in islice(stream, _INPUTS_PER_READING)]
        legal = self._legal(inputs)
        refused = len(inputs) - len(legal)
        if self._pacer:
            self._pacer.set_limit()
            answers = self._bench.answers(legal, lambda each: each.verdict is Verdict.TLE)
            refused += sum(each.verdict is Verdict.RE for each in answers)
        return 2 * refused > len(inputs)

    def _doubts(self, space: InputSpace, is_ours: bool) -> tuple[str, ...]:
        """A user's generator is trusted with all but the rules that nothing can check."""
        if self._validation.validators.are_conclusive:
            return ()
        return space.doubts if is_ours else space.unchecked_constraints

    # The search

    def _search(self, seconds: float) -> None:
        findings = self._findings
        if not self._opponent:
            self._bench.prepare_sanitizers()  # which is no part of the search's time
        self._started = time.monotonic()
        self._end, self._latest_end = self._started + seconds, self._started + 2 * seconds
        source = self._generator.inputs if self._generator else drawn_inputs
        made = source(findings.space, findings.seed, findings.tally)
        stream = self._validation.accepted(made, lambda: time.monotonic() > self._end)
        if self._draws_inputs:
            share, most = _FIRST_AGAINST_OPPONENT if self._opponent else _FIRST_ALONE
            self._try_stream(stream, self._started + share * seconds, most)
            if not findings.failure:
                self._try_extremes()
        if not (findings.failure or findings.exhausted):
            self._tier = Tier(findings.space)
            self._try_stream(stream, self._end)
        findings.seconds = time.monotonic() - self._started

    def _try_stream(self, stream: Iterator[Candidate], until: float, most: float = 1e18) -> None:
        findings, batch_size = self._findings, self._solution.jobs
        self._deadline = until
        while not (self._is_late() or findings.failure or findings.tried >= most):
            started = time.monotonic()
            if self._pacer:
                batch = self._pacer.next_batch(stream, batch_size, self._is_late)
            else:
                batch = list(islice(stream, min(batch_size, 32)))
            if not batch:
                findings.exhausted = not self._is_late()
                return
            self._try(batch)
            is_quick = time.monotonic() - started < _BATCH_SECONDS
            batch_size = 2 * batch_size if is_quick else max(self._solution.jobs, batch_size // 2)

    def _try(self, batch: list[Candidate]) -> None:
        inputs = [each.input for each in batch]
        attempts = self._attempts(inputs, bool(self._pacer), stops_at_timeout=True)
        for done, attempt in enumerate(attempts, start=1):
            self._record(batch[done - 1], self._after_opponent(attempt))
            if self._findings.failure:
                return
            if self._pacer and attempt.answer and attempt.answer.verdict is Verdict.TLE:
                self._pacer.put_back(batch[done:])

    def _try_extremes(self) -> None:
        """Tries the shapes in each tier: small ones, which are quick, and then the largest."""
        findings = self._findings
        tiers = tiers_of(findings.space, self._validation.validators.are_conclusive)
        findings.tiers = tiers if len(tiers) > 1 else []
        if findings.exhausted and not findings.tiers:
            return
        for number, self._tier in enumerate(tiers):
            now, extremes = time.monotonic(), Extremes(self._tier.space)
            seconds = (self._end - now) / (len(tiers) - number)
            seen: set[int] = set()
            for longest, most, share in _SHAPE_ROUNDS:
                self._deadline = time.monotonic() + share * seconds
                chosen = islice(shapes(findings.seed), most)
                for shape in takewhile(lambda _: not self._is_late(), chosen):
                    if tests := extremes.tests(shape, longest):
                        self._try_shape(shape, longest, tests, seen)
                    if findings.failure:
                        return
                    findings.tier = self._tier.name

    def _try_shape(self, shape: Shape, longest: int, tests: list[Args], seen: set[int]) -> None:
        findings, space = self._findings, self._tier.space
        input = space.codec.input_of(tests)
        if (key := hash(repr(input))) in seen:
            return
        seen.add(key)
        # A large input keeps the rules that it was drawn by, so they are checked only if it fails.
        is_checked = bool(space.hooks.valid) or not self._is_large(input)
        if is_checked and space.violation(tests[0]):
            return
        candidate = Candidate(input, tests, origin=shape.description)
        if not list(self._validation.accepted(iter([candidate]))):
            return
        asks_opponent = self._pacer is not None and longest < self._too_long_for_opponent
        for attempt in self._attempts([input], asks_opponent):
            if self._pacer and attempt.answer and self._pacer.is_too_slow(attempt.answer):
                self._too_long_for_opponent = longest
            attempt = self._after_opponent(attempt)
            if attempt.result and not attempt.result.passed:
                is_expected = attempt.result.verdict in TOO_COSTLY and not self._tier.judges_time
                if is_expected or (not is_checked and space.violation(tests[0])):
                    return
            self._record(candidate, attempt)
            findings.shape = shape if findings.failure else None

    def _attempts(
        self, inputs: list[Any], asks_opponent: bool, stops_at_timeout: bool = False
    ) -> Iterator[Attempt]:
        """Runs the inputs in order. It may stop short, when the time is spent."""

        def stop(answer: CaseResult) -> bool:
            return self._is_late() or (stops_at_timeout and answer.verdict is Verdict.TLE)

        if asks_opponent and self._pacer:
            self._pacer.set_limit()
            attempts = self._bench.compared(self._bench.answers(inputs, stop))
        else:
            attempts = self._alone(inputs)
        for attempt in attempts:
            yield attempt
            if time.monotonic() > self._deadline + 1:
                return

    def _alone(self, inputs: list[Any]) -> Iterator[Attempt]:
        started = time.monotonic()
        self._bench.prepare_sanitizers()
        self._allow(time.monotonic() - started)
        return self._bench.alone(inputs)

    def _after_opponent(self, attempt: Attempt) -> Attempt:
        """Tries an input alone if it is too large for the opponent, and else skips its failure."""
        if not (self._pacer and (answer := attempt.answer)):
            return attempt
        is_too_slow = self._pacer.is_too_slow(answer)
        self._pacer.note(answer)
        if answer.verdict is Verdict.TLE:
            self._allow(answer.execution.wall_seconds)
        return next(self._alone([answer.case.input])) if is_too_slow else attempt

    def _allow(self, seconds: float) -> None:
        """Makes up for a wait, until the search has taken twice its time."""
        seconds = max(min(seconds, self._latest_end - self._end), 0)
        self._end += seconds
        self._deadline += seconds

    def _record(self, candidate: Candidate, attempt: Attempt) -> None:
        findings, result = self._findings, attempt.result
        findings.seconds = time.monotonic() - self._started
        if result is None:
            findings.skipped += 1
            findings.last_skipped = attempt.answer
        else:
            findings.count(result, attempt.is_compared, candidate.origin)
            if self._scale and findings.reach and candidate.tests:
                sizes = map(self._scale.size_of, candidate.tests[:5])
                findings.reach.reached = max(findings.reach.reached, *sizes)
            if result.passed:
                self._learn_from(candidate, attempt)
            elif excuse := self._excuses.of(attempt, candidate.tests, self._tier):
                findings.remarks.setdefault(excuse, result)
                findings.excused += 1
            else:
                findings.failure, findings.generator_seed = result, candidate.seed
                findings.is_sanitized = attempt.is_sanitized
        self._notify(findings)

    def _learn_from(self, candidate: Candidate, attempt: Attempt) -> None:
        findings, same_answers = self._findings, self._problem.values.same_answers
        if attempt.answer and findings.agreed == 1:
            self._first_answer = attempt.answer.reply.answer
        elif attempt.answer and not findings.answers_vary:
            findings.answers_vary = not same_answers(
                self._first_answer, attempt.answer.reply.answer
            )
        if len(self._kept_inputs) < _KEPT_INPUTS and not self._is_large(candidate.input):
            self._kept_inputs.append(candidate.input)

    # After a find

    def _shrink(self, failure: CaseResult) -> None:
        findings, space = self._findings, self._tier.space
        if not self._draws_inputs:
            inputs = [failure.case.input, *self._kept_inputs]
            space = next(learned_spaces(self._problem, space.statement, inputs))
        doubts = self._doubts(space, is_ours=True)
        if failure is findings.stored_failure and doubts and self._is_readable(failure):
            return  # it is certain as it is, and a smaller input might be illegal
        if findings.shape and failure.verdict in TOO_COSTLY and self._is_large(failure.case.input):
            findings.why_not_shrunk = "it fails by its size"
            return
        if not space.parameters or space.input_violation(failure.case.input):
            findings.why_not_shrunk = "it fits no known format"
            return
        is_compared = failure.case.answer is not None and self._opponent is not None
        if failure.verdict is Verdict.WA and not (is_compared or findings.needs_no_answers):
            findings.why_not_shrunk = "no opponent gives answers"
            return

        def first_failing(batch: list[list[Args]]) -> int | None:
            self._check_deadline()
            inputs = [space.codec.input_of(tests) for tests in batch]
            legal = self._legal(inputs)
            for input, attempt in zip(legal, self._attempts(legal, is_compared)):
                result = attempt.result
                if result and result.verdict is failure.verdict:  # and not some other bug
                    findings.failure, findings.doubts = result, doubts
                    findings.is_sanitized = attempt.is_sanitized
                    findings.shrink_steps += 1
                    self._notify(findings)
                    return inputs.index(input)
            self._check_deadline()  # the batch may have been cut short
            return None

        batch_size = self._solution.jobs * (1 if failure.verdict is Verdict.TLE else 4)
        tests = self._least_of_shape(space, first_failing) or space.codec.tests_of(
            failure.case.input
        )
        findings.is_minimal = shrink_input(
            space, tests, first_failing, batch_size, findings.seed + 1, self._check_deadline
        )

    def _least_of_shape(
        self, space: InputSpace, first_failing: Callable[[list[list[Args]]], int | None]
    ) -> list[Args] | None:
        """Makes a large find's shape again at growing lengths, which is quicker than cutting it."""
        shape, failure = self._findings.shape, self._findings.failure
        if not (shape and failure and self._is_large(failure.case.input)):
            return None
        extremes = Extremes(space)
        for longest in (4**power for power in range(1, 9)):
            tests = extremes.tests(shape, longest)
            if tests and not space.violation(tests[0]) and first_failing([tests]) is not None:
                return tests
        return None

    def _tier_of(self, case: Case) -> Tier:
        """The first tier that holds the input, which may have been shrunk since it was found."""
        if self._is_large(case.input):
            return self._tier
        holding = (e for e in self._findings.tiers if not e.space.input_violation(case.input))
        return next(holding, self._tier)

    def _legal(self, inputs: list[Any]) -> list[Any]:
        return [each for each, why in zip(inputs, self._validation.rejections(inputs)) if not why]

    def _size_of(self, input: Any) -> float:
        return self._problem.values.input_size(Case("", input))[0]

    def _is_large(self, input: Any) -> bool:
        return self._size_of(input) > _LARGE

    def _is_readable(self, failure: CaseResult | None) -> bool:
        """Whether there is a failure, on an input small enough to work through by hand."""
        return failure is not None and self._size_of(failure.case.input) <= _READABLE_SIZE

    def _is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def _check_deadline(self) -> None:
        if self._is_late():
            raise _OutOfTime
