"""The inputs that a problem allows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from harness.errors import InputError
from harness.inputs.arguments import read_printed_arguments
from harness.inputs.rules.constraints import broken_total, violation
from harness.inputs.rules.table import Constraint
from harness.model.types import Parameter, Value
from harness.programs.hooks import Hooks

Args = tuple[Value, ...]  # one test's values, in the order of the parameters
REFUSED_BY_HOOK = "valid() in problem.py refuses it"


class Codec(Protocol):
    """Converts between typed values and the input of a case."""

    @property
    def test_counts(self) -> range:
        """How many tests one input may hold."""

    def tests_of(self, input: Any) -> list[Args]:
        """Raises InputError if the input does not fit."""

    def input_of(self, tests: Sequence[Args]) -> Any: ...

    def fault(self, args: Args) -> str | None:
        """Says why these values cannot be written as an input, if they cannot."""

    def printed_input(self, data: bytes, parameters: Sequence[Parameter]) -> Any:
        """Reads what a user's generator printed."""


class ArgumentsCodec:
    """For inputs that are their typed values already."""

    test_counts = range(1, 2)

    def tests_of(self, input: Args) -> list[Args]:
        return [input]

    def input_of(self, tests: Sequence[Args]) -> Args:
        return tests[0]

    def fault(self, args: Args) -> None:
        return None

    def printed_input(self, data: bytes, parameters: Sequence[Parameter]) -> Args:
        return read_printed_arguments(data.decode(errors="replace"), parameters)


@dataclass(frozen=True)
class InputSpace:
    parameters: tuple[Parameter, ...]
    folder: Path  # of the problem, for messages
    constraints: Mapping[str, Constraint] = field(default_factory=dict)
    unchecked_constraints: tuple[str, ...] = ()  # sentences that no rule expresses
    hooks: Hooks = Hooks()
    codec: Codec = field(default_factory=ArgumentsCodec)
    inferred_format: tuple[str, ...] = ()  # the lines of an `input:` that nobody has confirmed
    obstacle: str = ""  # why no input can be made, if none can
    preamble: tuple[str, ...] = ()  # a statement's limits and tolerance, as problem.yaml has them
    takes_rules: bool = True  # in its problem.yaml, as an ICPC package does not
    refitted: "Callable[[Sequence[Any]], InputSpace] | None" = None  # infers it from other inputs
    statement: str | None = None  # as it was given, with its markup
    read: Mapping[str, Constraint] = field(default_factory=dict)  # a statement's `constraints`
    limits: Mapping[str, Any] = field(default_factory=dict)  # the fields that a statement gives
    is_interactive: bool = False  # an interactor reads the input, and judges without an answer
    settled: frozenset[str] = frozenset()  # variables of which the examples are to teach nothing
    # These are set by learning.
    examples: tuple[Args, ...] = ()
    assumed: Mapping[str, Constraint] = field(default_factory=dict)  # the learned `constraints`
    stated: Mapping[str, Constraint] = field(default_factory=dict)  # the user's `constraints`
    held: frozenset[str] = frozenset()  # parameters that take only the examples' values
    reorderable: frozenset[str] = frozenset()  # held ones whose elements may change places
    may_lose_elements: frozenset[str] = frozenset()  # reorderable ones that may be shortened
    doubts: tuple[str, ...] = ()  # why an input that keeps every rule may be illegal still

    @property
    def names(self) -> list[str]:
        return [parameter.name for parameter in self.parameters]

    def assumed_in_full(self) -> dict[str, Constraint]:
        """All the rules of each value about which something was assumed, stated ones too."""
        return {name: self.constraints.get(name, rule) for name, rule in self.assumed.items()}

    def broken_rule(self, args: Args) -> str | None:
        """Says which of the constraints these values break, if any."""

        return violation(self.constraints, dict(zip(self.names, args)))

    def violation(self, args: Args) -> str | None:
        """Says why these values are not a legal input, by the constraints or by valid()."""
        if fault := self.broken_rule(args) or self.codec.fault(args):
            return fault
        if self.hooks.valid and not self.hooks.valid(*args):
            return REFUSED_BY_HOOK
        return None

    def broken_total(self, tests: Sequence[Args]) -> str | None:
        """Says which bound on a sum over one input's tests these break, if any."""
        return broken_total(self.constraints, self.names, tests)

    def input_violation(self, input: Any) -> str | None:
        """Says why the input of a case is not legal, if any of its tests is not."""
        try:
            tests = self.codec.tests_of(input)
        except InputError as error:
            return error.cause
        return next(filter(None, map(self.violation, tests)), None) or self.broken_total(tests)
