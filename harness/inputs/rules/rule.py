"""What every rule must say about itself, and what it is given to check."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import Enum, auto
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from harness.inputs.rules.bounds import End, Named, Range, tightest, uses_index
from harness.inputs.rules.expressions import Bound
from harness.inputs.rules.notation import Entry, spell_bound, spell_range
from harness.inputs.values import leaves, off_diagonal
from harness.model.types import Parameter, Type, Value

Setting = TypeVar("Setting")  # what stands after a rule's key, once it is read
Settings = Mapping[str, Any]  # of all the rules on one variable, by key


class Stage(Enum):
    """Rules are checked in this order, so one may count on the earlier ones being kept."""

    SHAPE = auto()
    SHARED_LENGTH = auto()
    LENGTHS = auto()
    ELEMENT_LENGTHS = auto()
    MATRIX = auto()
    MEMBERSHIP = auto()
    ELEMENTS = auto()
    ORDER = auto()
    COUNTS = auto()
    ROWS = auto()
    GRAPH = auto()


class Needs(NamedTuple):
    """What must be drawn before a variable that has the rule."""

    bounds: "tuple[Bound, ...]" = ()  # all that these name
    companions: tuple[str, ...] = ()  # variables that are read at the same position
    sources: tuple[str, ...] = ()  # variables that it takes its values from


class Subject:
    """A value that is being checked, with all the rules on it and the rest of its input."""

    def __init__(self, value: Value, settings: Settings, input: Named) -> None:
        self.value = value
        self.settings = settings
        self.input = input

    @cached_property
    def leaves_by_position(self) -> list[tuple[int | None, list[Value]]]:
        """Its numbers or strings, less a stated diagonal. In one lot, if no rule reads i."""
        value = off_diagonal(self.value) if "diagonal" in self.settings else self.value
        if isinstance(value, list | str) and varies_by_position(self.settings):
            return list(enumerate(map(leaves, value)))
        return [(None, leaves(value))]


class _HasSettings(Protocol):
    @property
    def settings(self) -> Settings: ...


class Rule(ABC, Generic[Setting]):
    """One key of `constraints`. The name of its row in `Constraint` is its key."""

    key: str
    stage: Stage
    absent: Any = None  # the setting of a variable that lacks the rule
    may_be_in_each = False  # whether `each` takes it, for every row of a grid

    def __set_name__(self, owner: type, name: str) -> None:
        self.key = name

    def __get__(self, constraint: _HasSettings, owner: type) -> Setting:
        """Makes `constraint.length` the setting of the rule `length`."""
        setting: Setting = constraint.settings.get(self.key, self.absent)
        return setting

    @abstractmethod
    def applies_to(self, type: Type) -> bool:
        """Whether a variable of this type may have the rule."""

    @abstractmethod
    def read(self, entry: Entry) -> Setting:
        """Reads the setting from problem.yaml, or raises InputError."""

    @abstractmethod
    def violation(self, setting: Any, subject: Subject) -> str | None:
        """Says how a value breaks the rule, in words that follow its name: "is not square"."""

    def spell(self, setting: Any) -> str:
        """Writes the setting so that `read` gives it back."""
        return spell_bound(setting)

    def needs(self, setting: Any) -> Needs:
        return Needs()

    def merged(self, old: Any, new: Any) -> Setting:
        """One setting that says both. Where they cannot be joined, it is the new one."""
        setting: Setting = new
        return setting

    def conflict(self, settings: Settings, variable: Parameter) -> str | None:
        """Says why the rule makes no sense beside the variable's other rules, if it does not."""
        return None


class Flag(Rule[bool]):
    """A rule that is true or false."""

    absent = False

    def read(self, entry: Entry) -> bool:
        return bool(entry.value(Type("boolean")))


class RangeRule(Rule["Range | None"]):
    """A rule that keeps some figure of a value, such as its length, between two bounds."""

    def spell(self, setting: Range) -> str:
        return spell_range(*setting)

    def needs(self, setting: Range) -> Needs:
        return Needs(bounds=setting)

    def merged(self, old: Any, new: Any) -> Any:
        return tightest([old[0], new[0]], End.LOW), tightest([old[1], new[1]], End.HIGH)


def varies_by_position(settings: Settings) -> bool:
    """Whether what an element may be depends on where it stands, as with `max: i`."""
    bounds = settings.get("min"), settings.get("max"), *settings.get("differs_from", ())
    return "avoids" in settings or uses_index(*bounds)
