"""The inputs that a problem allows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from harness.files.hooks import Hooks
from harness.inputs.constraints import Constraint, violation
from harness.model.types import Parameter, Value


@dataclass(frozen=True)
class InputSpace:
    parameters: tuple[Parameter, ...]
    folder: Path  # of the problem, for messages
    constraints: Mapping[str, Constraint] = field(default_factory=dict)
    unchecked_constraints: tuple[str, ...] = ()  # sentences that no rule expresses
    hooks: Hooks = Hooks()

    @property
    def names(self) -> list[str]:
        return [parameter.name for parameter in self.parameters]

    def violation(self, args: tuple[Value, ...]) -> str | None:
        """Says why these values are not a legal input, if they are not."""
        if fault := violation(self.constraints, dict(zip(self.names, args))):
            return fault
        if self.hooks.valid and not self.hooks.valid(*args):
            return "valid() in problem.py refuses it"
        return None
