"""Looks for an input on which a solution and an opponent disagree, and shrinks it."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from textwrap import indent
from typing import Any

from harness.commands.stress.findings import Findings, Reach
from harness.commands.stress.pacing import Pacer
from harness.errors import InputError
from harness.inputs.generation.scaling import Scale
from harness.inputs.shrinking.shrinker import shrink_input
from harness.inputs.space import Args, InputSpace
from harness.judge import Judge
from harness.model.case import Case
from harness.model.results import CaseResult, Verdict
from harness.workflows.input_sources import Candidate, Generator, drawn_inputs
from harness.workflows.legal_inputs import (
    generating_space,
    learned_space,
    small_trusted_cases,
    trusted_cases,
)
from harness.workflows.reference import must_compile

SHRINK_SECONDS = 30
_BATCH_SECONDS = 0.2
_KEPT_INPUTS = 60  # of a generator that is not ours, to learn from before shrinking
_LARGEST_KEPT = 5000
_TRIAL_CASES = 4
_LEAST_STORED_SECONDS = 2  # for the stored cases, which otherwise get half as long as the search
_READABLE_SIZE = 200  # values or bytes; a stored case up to this size is small enough to show
_CASE_NAME = "new-input"


class _OutOfTime(Exception):
    pass


class Stress:
    """One search. Its inputs depend on the seed alone, and it takes the first that fails."""

    def __init__(
        self,
        solution: Judge,
        opponent: Judge,
        seed: int,
        notify: Callable[[Findings], None],
        space: InputSpace | None = None,
        generator: Generator | None = None,
    ) -> None:
        self._solution = solution
        self._opponent = opponent
        self._problem = solution.problem
        self._space = space or generating_space(self._problem)
        self._generator = generator
        self._draws_inputs = not (generator or self._space.hooks.generate)
        self._notify = notify
        self._findings = Findings(seed)
        self._deadline = 0.0
        self._kept_inputs: list[Any] = []
        self._first_answer: Any = None
        self._scale: Scale | None = None
        with suppress(InputError):  # an input need have nothing that grows
            self._scale = scale = Scale(self._space)
            self._findings.reach = Reach(scale.measure, scale.most if scale.is_stated else None)

    def run(self, seconds: float) -> Findings:
        """Judges the stored cases, searches for this long, and shrinks what fails."""
        findings = self._findings
        try:
            self._judge_stored_cases(max(seconds / 2, _LEAST_STORED_SECONDS))
            pacer = Pacer(self._opponent, seconds)
            self._try_opponent(pacer)
            if not self._is_readable(findings.stored_failure):
                self._search(pacer, seconds)
            if findings.failure:
                findings.doubts = self._doubts_about_new_inputs()
            findings.failure = findings.failure or findings.stored_failure
            if findings.failure:
                self._deadline = time.monotonic() + SHRINK_SECONDS
                with suppress(_OutOfTime):
                    self._shrink(findings.failure)
        except KeyboardInterrupt:
            findings.interrupted = True
            findings.failure = findings.failure or findings.stored_failure
        return findings

    def _judge_stored_cases(self, seconds: float) -> None:
        """Judges them from the smallest up, until one fails or the time is spent."""
        findings, deadline = self._findings, time.monotonic() + seconds
        cases = trusted_cases(self._problem)
        findings.stored_cases_left = len(cases)
        for result in self._solution.in_order(cases) if cases else ():
            findings.stored_cases_left -= 1
            if not result.passed:
                findings.stored_failure = result
            if findings.stored_failure or time.monotonic() > deadline:
                break
        self._solution.stop()

    def _try_opponent(self, pacer: Pacer) -> None:
        """Looks for a small stored case that the opponent answers wrongly."""
        cases = [case for case in small_trusted_cases(self._problem) if case.answer is not None]
        with ExitStack() as cleanup, must_compile("opponent"):
            check = self._problem.checker.open(self._opponent.options.build, cleanup)
            for case in cases[:_TRIAL_CASES]:
                result = self._opponent.call(case.input)
                if not result.passed:  # a brute force may be too slow for this and larger ones
                    return
                pacer.note_stored_case(result)
                if check(case, result.reply.answer).reason:
                    self._findings.case_failed_by_opponent = case
                    return

    def _doubts_about_new_inputs(self) -> tuple[str, ...]:
        """A user's generator is trusted with all but the rules that nothing can check."""
        return self._space.doubts if self._draws_inputs else self._space.unchecked_constraints

    def _is_readable(self, failure: CaseResult | None) -> bool:
        """Whether there is a failure, on an input small enough to work through by hand."""
        input_size = self._problem.values.input_size
        return failure is not None and input_size(failure.case)[0] <= _READABLE_SIZE

    def _search(self, pacer: Pacer, seconds: float) -> None:
        findings, started = self._findings, time.monotonic()
        self._deadline = started + seconds
        source = self._generator.inputs if self._generator else drawn_inputs
        stream = source(self._space, findings.seed, findings.tally)
        batch_size = self._solution.jobs
        while not self._is_late():
            batch_started = time.monotonic()
            batch = pacer.next_batch(stream, batch_size, self._is_late)
            if not batch:
                findings.exhausted = not self._is_late()
                return
            pairs = self._run_both([each.input for each in batch], stops_at_timeout=True)
            for done, (answer, result) in enumerate(pairs, start=1):
                findings.seconds = time.monotonic() - started
                self._record(batch[done - 1], answer, result)
                if findings.failure:
                    return
                pacer.note(answer)
                if answer.verdict is Verdict.TLE:
                    pacer.put_back(batch[done:])
                    # The wait is made up for, until the search has taken twice its time.
                    made_up = self._deadline + answer.execution.wall_seconds
                    self._deadline = min(made_up, started + 2 * seconds)
                self._notify(findings)
            is_quick = time.monotonic() - batch_started < _BATCH_SECONDS
            batch_size = 2 * batch_size if is_quick else max(self._solution.jobs, batch_size // 2)

    def _record(self, candidate: Candidate, answer: CaseResult, result: CaseResult | None) -> None:
        findings, values = self._findings, self._problem.values
        if result is None:
            findings.skipped += 1
            findings.last_skipped = answer
            return
        if self._scale and findings.reach and candidate.tests:
            findings.reach.reached = max(
                findings.reach.reached, *map(self._scale.size_of, candidate.tests)
            )
        findings.compared += 1
        if not result.passed:
            findings.failure, findings.generator_seed = result, candidate.seed
            return
        findings.agreed += 1
        if findings.agreed == 1:
            self._first_answer = answer.reply.answer
        elif not findings.answers_vary:
            findings.answers_vary = not values.same_answers(self._first_answer, answer.reply.answer)
        is_small = values.input_size(answer.case)[0] <= _LARGEST_KEPT
        if is_small and len(self._kept_inputs) < _KEPT_INPUTS:
            self._kept_inputs.append(candidate.input)

    def _run_both(
        self, batch: list[Any], stops_at_timeout: bool = False
    ) -> Iterator[tuple[CaseResult, CaseResult | None]]:
        """Yields the opponent's result on each input and, where it answered, the solution's."""
        answers = []
        with must_compile("opponent"):
            for answer in self._opponent.in_order([Case(_CASE_NAME, input) for input in batch]):
                answers.append(answer)
                if self._is_late() or (stops_at_timeout and answer.verdict is Verdict.TLE):
                    self._opponent.stop()
                    break
        results = self._judged(
            [replace(each.case, answer=each.reply.answer) for each in answers if each.passed]
        )
        for answer in answers:
            result = next(results) if answer.passed else None
            yield answer, result
            if time.monotonic() > self._deadline + 1:
                return

    def _judged(self, cases: list[Case]) -> Iterator[CaseResult | None]:
        """The solution's results. If the checker fails, it goes one by one to learn on which."""
        waiting = deque(cases)
        with suppress(InputError):
            for result in self._solution.in_order(cases):
                waiting.popleft()
                yield result
        for case in waiting:
            try:
                (result,) = self._solution.in_order([case])
            except InputError as error:
                if not self._findings.failure:
                    raise self._with_input(error, case) from None
                yield None  # a smaller input that cannot be checked must not cost the find
            else:
                yield result

    def _with_input(self, error: InputError, case: Case) -> InputError:
        fields = self._problem.values.input_fields(case, 2000)
        lines = [f"{label}:\n{indent(text, '  ')}" for label, text in fields]
        doubt = ", and may be illegal" if self._space.doubts else ""
        lines.insert(0, f"It was made with --seed {self._findings.seed}{doubt}.")
        return InputError("\n".join([error.cause, *lines]), error.path, error.line)

    def _shrink(self, failure: CaseResult) -> None:
        findings, space = self._findings, self._space
        if not self._draws_inputs:
            space = learned_space(self._problem, [failure.case.input, *self._kept_inputs])
        if failure is findings.stored_failure and space.doubts and self._is_readable(failure):
            return  # it is certain as it is, and a smaller input might be illegal
        if space.input_violation(failure.case.input) or not space.parameters:
            findings.can_shrink = False
            return

        def first_failing(batch: list[list[Args]]) -> int | None:
            self._check_deadline()
            inputs = [space.codec.input_of(tests) for tests in batch]
            for position, (_, result) in enumerate(self._run_both(inputs)):
                if result and result.verdict is failure.verdict:  # and not some other bug
                    findings.failure, findings.doubts = result, space.doubts
                    findings.shrink_steps += 1
                    self._notify(findings)
                    return position
            self._check_deadline()  # the batch may have been cut short
            return None

        batch_size = self._solution.jobs * (1 if failure.verdict is Verdict.TLE else 4)
        tests = space.codec.tests_of(failure.case.input)
        shrink_input(
            space, tests, first_failing, batch_size, findings.seed + 1, self._check_deadline
        )
        findings.is_minimal = True

    def _is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def _check_deadline(self) -> None:
        if self._is_late():
            raise _OutOfTime
