"""What a stress run found, and how much that is worth."""

from dataclasses import dataclass, field
from typing import Any

from harness.commands.stress.extremes import Shape
from harness.commands.stress.tiers import Tier
from harness.inputs.generation.generator import InputTally
from harness.inputs.space import InputSpace
from harness.model.case import Case
from harness.model.formatting import plural
from harness.model.results import CaseResult

_FEW_INPUTS = 100
_HIGH_SHARE = 0.5


@dataclass
class Reach:
    """How far the compared inputs went, in the problem's main measure of size."""

    measure: str
    allowed: int | None  # None if no rule says
    reached: int = 0


@dataclass
class Findings:
    seed: int
    space: InputSpace  # the reading of the input that was searched
    validated: InputTally  # what the validators made of the inputs
    needs_no_answers: bool = False  # an interactor or a checker judges without them
    warnings: list[str] = field(default_factory=list)
    stored_failure: CaseResult | None = None  # on a stored case, and therefore certain
    passed_inputs: list[Any] = field(default_factory=list)  # of the smallest stored cases
    stored_reports: list[CaseResult] = field(default_factory=list)  # of the sanitizers, on those
    stored_cases_left: int = 0  # not judged, for lack of time or after that failure
    case_failed_by_opponent: Case | None = None  # a stored one, which discredits its answers

    tally: InputTally = field(default_factory=InputTally)
    compared: int = 0  # inputs that both the opponent and the solution met
    agreed: int = 0
    alone: int = 0  # inputs that only the solution met
    skipped: int = 0  # inputs on which the opponent failed
    last_skipped: CaseResult | None = None
    reach: Reach | None = None
    slowest: tuple[float, str] = (0.0, "")  # the solution's longest time, and that input's shape
    tiers: list[Tier] = field(default_factory=list)  # none if no bound was widened
    tier: str = ""  # that of the failure, or else the widest that was tried
    used_sanitizers: bool = False
    answers_vary: bool = False
    seconds: float = 0.0  # spent searching
    exhausted: bool = False  # the generator had no new input left
    interrupted: bool = False

    remarks: dict[str, CaseResult] = field(default_factory=dict)  # the first for each excuse
    excused: int = 0  # failures that are only remarked on
    failure: CaseResult | None = None  # on the smallest input so far
    generator_seed: int | None = None  # with which a user's generator made it, before shrinking
    shape: Shape | None = None  # that it had before shrinking, if it is one of the extremes
    is_sanitized: bool = False  # only the sanitizers see it
    why_not_shrunk: str = ""
    shrink_steps: int = 0
    is_minimal: bool = False
    doubts: tuple[str, ...] = ()  # why a new input may be illegal

    @property
    def tried(self) -> int:
        return self.compared + self.alone + self.skipped

    def count(self, result: CaseResult, is_compared: bool, shape: str) -> None:
        """Takes the solution's result on a new input."""
        self.compared += is_compared
        self.agreed += is_compared and result.passed
        self.alone += not is_compared
        self.slowest = max(self.slowest, (result.execution.seconds, shape))

    @property
    def is_stored(self) -> bool:
        """Whether the failure to show is that on a stored case, with its input as it is stored."""
        return self.failure is not None and self.failure is self.stored_failure

    def weaknesses(self, has_opponent: bool) -> list[str]:
        """Why finding no failure means little, if it does."""
        reasons = []
        is_every_input = self.exhausted and self.agreed > 1 and not self.space.assumed
        if has_opponent and self.agreed < _FEW_INPUTS and not is_every_input:
            reasons.append(f"only {plural(self.agreed, 'input')} could be compared")
        if self.validated.dropped_share > _HIGH_SHARE:
            reasons.append(f"{self.validated.dropped_share:.0%} of the inputs were rejected")
        if self.tally.dropped_share > _HIGH_SHARE:
            reasons.append(f"{self.tally.dropped_share:.0%} of the inputs made were dropped")
        if self.skipped > _HIGH_SHARE * self.tried:
            reasons.append(f"the opponent failed on {self.skipped / self.tried:.0%} of the inputs")
        if self.agreed > 1 and not (self.answers_vary or self.space.is_interactive):
            reasons.append("every input had the same answer")
        if self.reach and self.reach.allowed and 10 * self.reach.reached < self.reach.allowed:
            reasons.append(f"{self.reach.measure} stayed far below its bound")
        return reasons
