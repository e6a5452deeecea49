"""Asks a problem's validators about the inputs that we make."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from harness.inputs.generation.generator import InputTally
from harness.model.case import Case
from harness.model.content import Content
from harness.problem import Problem
from harness.programs.validators import Validators
from harness.sources.validators import own_validator
from harness.workflows.input_sources import Candidate
from harness.workflows.legal_inputs import small_trusted_cases

_SAMPLES_TRIED = 8
_LARGEST_BATCH = 32
_BATCH_SIZE = 50_000  # values or bytes; a batch is full once it holds this many
_PATIENCE = 2000  # rejections in a row, after which there are taken to be no more legal inputs


class Validation:
    """The validator that the user has named, or else the problem's own, if it has any."""

    def __init__(self, problem: Problem, named: str | None, jobs: int, cleanup: ExitStack) -> None:
        self._problem = problem
        self.tally = InputTally()
        chosen = [own_validator(Path(named))] if named else problem.inputs.validators()
        self.validators = Validators(chosen, jobs, cleanup)
        if self.validators:
            samples = small_trusted_cases(problem)[:_SAMPLES_TRIED]
            self.validators.try_on([e._replace(input=as_text(problem, e.input)) for e in samples])

    def rejections(self, inputs: Sequence[Any]) -> list[str]:
        """For each input, why it is illegal; empty if no validator says that it is."""
        if not self.validators:
            return [""] * len(inputs)
        return self.validators.rejections([Case("", as_text(self._problem, e)) for e in inputs])

    def accepted(
        self, candidates: Iterator[Candidate], is_late: Callable[[], bool] = lambda: False
    ) -> Iterator[Candidate]:
        """Passes on the candidates that no validator rejects, and counts the others."""
        if not self.validators:
            yield from candidates
            return
        wanted, in_a_row = 1, 0
        while in_a_row < _PATIENCE and not is_late() and (batch := self._batch(candidates, wanted)):
            wanted = min(2 * wanted, _LARGEST_BATCH)
            for candidate, why in zip(batch, self.rejections([each.input for each in batch])):
                in_a_row = in_a_row + 1 if why else 0
                if why:
                    self.tally.drop(why)
                else:
                    self.tally.legal += 1
                    yield candidate

    def _batch(self, candidates: Iterator[Candidate], wanted: int) -> list[Candidate]:
        batch, size = [], 0.0
        for candidate in candidates:
            batch.append(candidate)
            size += self._problem.values.input_size(Case("", candidate.input))[0]
            if len(batch) == wanted or size > _BATCH_SIZE:
                break
        return batch


def as_text(problem: Problem, input: Any) -> Content:
    """An input as a program reads it. A method's arguments get a line each."""
    if isinstance(input, Content):
        return input
    return Content("".join(word + "\n" for word in problem.values.input_words(input)).encode())
