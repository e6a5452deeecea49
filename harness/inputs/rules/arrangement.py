"""The rules on how elements stand to each other: repeats, order, brackets and symmetry."""

from itertools import accumulate, pairwise
from typing import Any

from harness.files.yaml_writer import format_label
from harness.inputs.rules.graphs import first_node
from harness.inputs.rules.notation import Entry, spell_items
from harness.inputs.rules.rule import Flag, Needs, Rule, Settings, Stage, Subject
from harness.inputs.values import has_repeats, is_integer_array, is_square, levels_of, present
from harness.model.formatting import show
from harness.model.types import Parameter, Type, Value

ASCENDING, DESCENDING = "ascending", "descending"
_ORDERS = dict.fromkeys(("true", ASCENDING, "increasing"), ASCENDING)
_ORDERS |= dict.fromkeys((DESCENDING, "decreasing"), DESCENDING)


class Distinct(Flag):
    """`distinct: true`."""

    stage = Stage.ORDER
    may_be_in_each = True

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) >= 1

    def violation(self, setting: bool, subject: Subject) -> str | None:
        return _repetition(subject)


class DistinctExcept(Rule[Any]):
    """`distinct_except: -1`: only this value may be repeated."""

    stage = Stage.ORDER

    def applies_to(self, type: Type) -> bool:
        return type.depth == 1

    def read(self, entry: Entry) -> Value:
        return entry.value(entry.type.element)

    def violation(self, setting: Value, subject: Subject) -> str | None:
        return _repetition(subject)


class DistinctWith(Rule[tuple[str, ...]]):
    """`distinct_with: x`, on y: no two positions are alike in both arrays."""

    stage = Stage.ORDER
    absent = ()

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) >= 1

    def read(self, entry: Entry) -> tuple[str, ...]:
        return tuple(item.other_name(self.applies_to) for item in entry.items())

    def spell(self, setting: tuple[str, ...]) -> str:
        return spell_items(list(map(format_label, setting)))

    def needs(self, setting: tuple[str, ...]) -> Needs:
        return Needs(companions=setting)

    def merged(self, old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(old + new))

    def violation(self, setting: tuple[str, ...], subject: Subject) -> str | None:
        if has_repeats(list(zip(subject.value, *(subject.input[name] for name in setting)))):
            return f"repeats an element together with {', '.join(setting)}"
        return None


class Sorted(Rule[str | None]):
    """`sorted: true`, or `sorted: descending`."""

    stage = Stage.ORDER
    may_be_in_each = True

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) >= 1

    def read(self, entry: Entry) -> str | None:
        word = entry.text().lower()
        if word != "false" and word not in _ORDERS:
            raise entry.must(f"be true, {ASCENDING} or {DESCENDING}")
        return _ORDERS.get(word)

    def spell(self, setting: str) -> str:
        return "true" if setting == ASCENDING else setting

    def violation(self, setting: str, subject: Subject) -> str | None:
        elements = present(subject.value)
        ascending = elements if setting == ASCENDING else elements[::-1]
        if any(earlier > later for earlier, later in pairwise(ascending)):
            return f"is not in {setting} order"
        return None


class Permutation(Flag):
    """`permutation: true`: each number once, from `min` up."""

    stage = Stage.ORDER

    def applies_to(self, type: Type) -> bool:
        return is_integer_array(type)

    def violation(self, setting: bool, subject: Subject) -> str | None:
        first = first_node(subject.settings, subject.value)
        last = first + len(subject.value) - 1
        if sorted(present(subject.value)) != list(range(first, last + 1)):
            return f"is not a permutation of {first} to {last}"
        return None


class Balanced(Flag):
    """`balanced: true`: the two characters of the alphabet open and close, as brackets do."""

    stage = Stage.ORDER

    def applies_to(self, type: Type) -> bool:
        return type == Type("String")

    def conflict(self, settings: Settings, variable: Parameter) -> str | None:
        if len(settings.get("alphabet", "")) != 2:
            return 'balanced needs an alphabet of two characters, such as "()"'
        return None

    def violation(self, setting: bool, subject: Subject) -> str | None:
        opening = subject.settings.get("alphabet", "(")[0]
        depths = [0, *accumulate(1 if each == opening else -1 for each in subject.value)]
        return None if min(depths) == depths[-1] == 0 else "is not balanced"


class Symmetric(Flag):
    """`symmetric: true`: a square whose rows equal its columns."""

    stage = Stage.MATRIX

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) == 2

    def violation(self, setting: bool, subject: Subject) -> str | None:
        if not is_square(subject.value):
            return "is not square"
        if list(map(tuple, subject.value)) != list(zip(*subject.value)):
            return "is not symmetric"
        return None


class Diagonal(Rule[Any]):
    """`diagonal: 0`: a square with this on its diagonal, which the rules on elements leave out."""

    stage = Stage.MATRIX

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) == 2

    def read(self, entry: Entry) -> Value:
        return entry.value(entry.scalar_type)

    def violation(self, setting: Value, subject: Subject) -> str | None:
        if not is_square(subject.value):
            return "is not square"
        if any(row[index] != setting for index, row in enumerate(subject.value)):
            return f"has something other than {show(setting)} on its diagonal"
        return None


def _repetition(subject: Subject) -> str | None:
    exception = subject.settings.get("distinct_except")
    counted = [each for each in present(subject.value) if each != exception]
    return "has a repeated element" if has_repeats(counted) else None
