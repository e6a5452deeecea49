"""A case, and the limits and the tolerance that it is judged under."""

from collections.abc import Sequence
from enum import Enum
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from harness.errors import InputError
from harness.model.content import Content, as_plain
from harness.model.formatting import MB, show


class Limits(NamedTuple):
    seconds: float = 2.0
    memory_bytes: int = 256 * MB
    output_bytes: int = 64 * MB


class Tolerance(NamedTuple):
    absolute: float = 1e-9
    relative: float = 1e-9


class Order(Enum):
    """Which arrays of an answer may be in any order, as `any_order` spells it."""

    EXACT = "false"
    ANY = "true"  # the outermost
    INNER = "inner"  # those in the outermost
    NESTED = "nested"  # both


class Case(NamedTuple):
    """An input and its right answer. The problem's interface says what those are."""

    name: str
    input: Any
    answer: Any = None  # None where it is not known
    group: str = ""  # its row in the summary table, and the start of its id
    note: str = ""
    line: int = 0

    @property
    def id(self) -> str:
        return f"{self.group}/{self.name}" if self.group else self.name

    @property
    def args(self) -> tuple[Any, ...]:
        """The input as the library's call() takes it."""
        return (self.input.text(),) if isinstance(self.input, Content) else tuple(self.input)

    @property
    def expected(self) -> Any:
        """The answer as the library's call() returns it."""
        return as_plain(self.answer)


def matching(cases: Sequence[Case], pattern: str) -> list[Case]:
    """Picks the cases that -k asks for."""
    # An exact id picks that case alone, so that archived/3 does not bring archived/30.
    chosen = [case for case in cases if case.id == pattern] or [
        case
        for case in cases
        if pattern in case.id or fnmatchcase(case.id, pattern) or fnmatchcase(case.name, pattern)
    ]
    if not chosen:
        raise InputError(f"no case matches {show(pattern)}; ids look like {cases[0].id}")
    return chosen
