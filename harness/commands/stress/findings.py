"""What a stress run found, and how much that is worth."""

from dataclasses import dataclass, field

from harness.inputs.generation.generator import InputTally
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
    stored_failure: CaseResult | None = None  # on a stored case, and therefore certain
    stored_cases_left: int = 0  # not judged, for lack of time or after that failure
    case_failed_by_opponent: Case | None = None  # a stored one, which discredits its answers

    tally: InputTally = field(default_factory=InputTally)
    compared: int = 0  # inputs that both the opponent and the solution met
    agreed: int = 0
    skipped: int = 0  # inputs on which the opponent failed
    last_skipped: CaseResult | None = None
    reach: Reach | None = None
    answers_vary: bool = False
    seconds: float = 0.0  # spent searching
    exhausted: bool = False  # the generator had no new input left
    interrupted: bool = False

    failure: CaseResult | None = None  # on the smallest input so far
    generator_seed: int | None = None  # with which a user's generator made it, before shrinking
    can_shrink: bool = True
    shrink_steps: int = 0
    is_minimal: bool = False
    doubts: tuple[str, ...] = ()  # why its input may be illegal

    @property
    def tried(self) -> int:
        return self.compared + self.skipped

    @property
    def is_stored(self) -> bool:
        """Whether the failure to show is that on a stored case, with its input as it is stored."""
        return self.failure is not None and self.failure is self.stored_failure

    def weaknesses(self, rules_are_assumed: bool) -> list[str]:
        """Why finding no difference means little, if it does."""
        reasons = []
        is_every_input = self.exhausted and self.agreed > 1 and not rules_are_assumed
        if self.agreed < _FEW_INPUTS and not is_every_input:
            reasons.append(f"only {plural(self.agreed, 'input')} could be compared")
        if self.tally.dropped_share > _HIGH_SHARE:
            reasons.append(f"{self.tally.dropped_share:.0%} of the inputs made were dropped")
        if self.skipped > _HIGH_SHARE * self.tried:
            reasons.append(f"the opponent failed on {self.skipped / self.tried:.0%} of the inputs")
        if self.agreed > 1 and not self.answers_vary:
            reasons.append("every input had the same answer")
        if self.reach and self.reach.allowed and 10 * self.reach.reached < self.reach.allowed:
            reasons.append(f"{self.reach.measure} stayed far below its bound")
        return reasons
