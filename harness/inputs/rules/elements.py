"""The rules on every number, character or string of a variable, however deep in arrays it lies."""

from abc import abstractmethod
from typing import Any, TypeAlias

from harness.files.yaml_writer import format_label, format_value
from harness.inputs.rules.bounds import (
    End,
    Named,
    are_reversed,
    limit,
    step_origin,
    tightest,
    value_of,
)
from harness.inputs.rules.expressions import Bound
from harness.inputs.rules.notation import Entry, spell_alphabet, spell_bound, spell_items
from harness.inputs.rules.rule import Needs, Rule, Setting, Settings, Stage, Subject
from harness.inputs.values import leaves, levels_of, members
from harness.model.formatting import show
from harness.model.types import INTEGER_BITS, Parameter, Type, Value

# Variables, each with a value. The first is the variable that has the rule.
Point: TypeAlias = "tuple[tuple[str, Bound], ...]"


class ElementRule(Rule[Setting]):
    stage = Stage.ELEMENTS

    def applies_to(self, type: Type) -> bool:
        return type.base != "boolean"

    def violation(self, setting: Any, subject: Subject) -> str | None:
        for index, found in subject.leaves_by_position:
            if stray := self.stray(setting, found, subject, index):
                return f"holds {stray}"
        return None

    @abstractmethod
    def stray(self, setting: Any, found: Value, subject: Subject, index: int | None) -> str | None:
        """Names a number or string, of those at this index, that breaks the rule, and says why."""


class _Limit(ElementRule["Bound | None"]):
    end: End

    def applies_to(self, type: Type) -> bool:
        return type.base in ("int", "long", "double")

    def read(self, entry: Entry) -> Bound:
        return entry.bound(entry.type.base)

    def needs(self, setting: Bound) -> Needs:
        return Needs(bounds=(setting,))

    def merged(self, old: Bound, new: Bound) -> "Bound | None":
        return tightest([old, new], self.end)


class Min(_Limit):
    """`min: 1`, or `min: l[i]+1`."""

    end = End.LOW

    def conflict(self, settings: Settings, variable: Parameter) -> str | None:
        if are_reversed(settings["min"], settings.get("max")):
            return f"the min of {variable.name} is above its max"
        return None

    def stray(
        self, setting: Bound, found: Value, subject: Subject, index: int | None
    ) -> str | None:
        low = limit(setting, self.end, subject.input, index)
        return next((f"{n}, below its minimum of {low}" for n in found if not n >= low), None)


class Max(_Limit):
    """`max: 1e9`, or `max: len(a)-1`."""

    end = End.HIGH

    def stray(
        self, setting: Bound, found: Value, subject: Subject, index: int | None
    ) -> str | None:
        high = limit(setting, self.end, subject.input, index)
        return next((f"{n}, above its maximum of {high}" for n in found if not n <= high), None)


class Step(ElementRule[int | None]):
    """`step: 2`, counted from the number in `min`."""

    def applies_to(self, type: Type) -> bool:
        return type.base in INTEGER_BITS

    def read(self, entry: Entry) -> int:
        return entry.step()

    def stray(self, setting: int, found: Value, subject: Subject, index: int | None) -> str | None:
        origin = step_origin(subject.settings.get("min"))
        strays = (number for number in found if (number - origin) % setting)
        return next((f"{number}, which is not in steps of {setting}" for number in strays), None)


class _LetterRule(ElementRule[Setting]):
    """The alphabet and its size are checked together."""

    stage = Stage.MEMBERSHIP

    def applies_to(self, type: Type) -> bool:
        return type.base in ("char", "String")

    def stray(self, setting: Any, found: Value, subject: Subject, index: int | None) -> str | None:
        alphabet, size = subject.settings["alphabet"], subject.settings.get("alphabet_size")
        if strays := set("".join(found)) - set(first_letters(alphabet, size, subject.input)):
            return f"{min(strays)!r}, which is not in its alphabet"
        return None


class Alphabet(_LetterRule[str | None]):
    """`alphabet: a-z`."""

    def read(self, entry: Entry) -> str:
        return entry.alphabet()

    def spell(self, setting: str) -> str:
        return spell_alphabet(setting)

    def merged(self, old: str, new: str) -> str | None:
        return "".join(each for each in old if each in new) or None


class AlphabetSize(_LetterRule["Bound | None"]):
    """`alphabet_size: k`: only the first k characters of the alphabet."""

    def read(self, entry: Entry) -> Bound:
        return entry.bound("int")

    def needs(self, setting: Bound) -> Needs:
        return Needs(bounds=(setting,))

    def conflict(self, settings: Settings, variable: Parameter) -> str | None:
        return None if "alphabet" in settings else "alphabet_size needs an alphabet"


class OneOf(ElementRule[tuple[Value, ...] | None]):
    """`one_of: [up, down]`."""

    stage = Stage.MEMBERSHIP

    def read(self, entry: Entry) -> tuple[Value, ...]:
        return entry.choices(Type(entry.type.base))

    def spell(self, setting: tuple[Value, ...]) -> str:
        return format_value(list(setting))

    def stray(self, setting: Any, found: Value, subject: Subject, index: int | None) -> str | None:
        if strays := set(found) - set(setting):
            return f"{show(min(strays), 40)}, which is not one of its values"
        return None


class Among(ElementRule[str | None]):
    """`among: a`: an element of that array, or a character of that string."""

    stage = Stage.MEMBERSHIP

    def read(self, entry: Entry) -> str:
        name = entry.text()
        source = entry.types.get(name) if name != entry.name else None
        if not (source and levels_of(source)) or _widest_base(source) != _widest_base(entry.type):
            raise entry.must("name another array or String, of such values")
        return name

    def spell(self, setting: str) -> str:
        return format_label(setting)

    def needs(self, setting: str) -> Needs:
        return Needs(sources=(setting,))

    def stray(self, setting: str, found: Value, subject: Subject, index: int | None) -> str | None:
        if (source := subject.input[setting]) is None:
            return None
        own = "".join(found) if isinstance(source, str) else found
        if strays := set(own) - set(members(source)):
            return f"{show(min(strays), 40)}, which is not in {setting}"
        return None


class _Exclusion(ElementRule[tuple[Setting, ...]]):
    """The rules that bar some values are checked together."""

    absent = ()

    def merged(self, old: tuple[Setting, ...], new: tuple[Setting, ...]) -> tuple[Setting, ...]:
        return tuple(dict.fromkeys(old + new))

    def stray(self, setting: Any, found: Value, subject: Subject, index: int | None) -> str | None:
        settings = subject.settings
        if not (strays := barred(settings, subject.input, index) & set(found)):
            return None
        others = [str(bound) for bound in settings.get("differs_from", ())]
        for point in settings.get("avoids", ()):
            others.append(f"({', '.join(str(bound) for _, bound in point)})")
        return f"{show(min(strays), 40)}, but must differ from {' and '.join(others)}"


class DiffersFrom(_Exclusion[Bound]):
    """`differs_from: [0, "a[i-1]"]`."""

    def read(self, entry: Entry) -> tuple[Bound, ...]:
        return tuple(item.expression(may_be_array=True) for item in entry.items())

    def spell(self, setting: tuple[Bound, ...]) -> str:
        return spell_items(list(map(spell_bound, setting)))

    def needs(self, setting: tuple[Bound, ...]) -> Needs:
        return Needs(bounds=setting)


class Avoids(_Exclusion[Point]):
    """`avoids: {x: 0, y: 0}`: these variables never have these values together."""

    def applies_to(self, type: Type) -> bool:
        return type.base in INTEGER_BITS and type.depth < 2

    def read(self, entry: Entry) -> tuple[Point, ...]:
        return tuple(map(self._point, [entry] if entry.node.is_mapping else entry.items()))

    def _point(self, entry: Entry) -> Point:
        names = [name for name, type in entry.types.items() if self.applies_to(type)]
        fields = entry.node.fields(entry.what, names) if entry.node.is_mapping else {}
        if entry.name not in fields:
            raise entry.must("give its value and others', as in {x: 0, y: 0}")
        own_first = sorted(fields, key=lambda name: name != entry.name)
        return tuple((e, entry.at(fields[e]).expression(may_be_array=True)) for e in own_first)

    def spell(self, setting: tuple[Point, ...]) -> str:
        points = []
        for point in setting:
            pairs = (f"{format_label(name)}: {spell_bound(bound)}" for name, bound in point)
            points.append("{" + ", ".join(pairs) + "}")
        return spell_items(points)

    def needs(self, setting: tuple[Point, ...]) -> Needs:
        names, bounds = zip(*(pair for point in setting for pair in point))
        return Needs(bounds, companions=names)


def first_letters(alphabet: str, size: "Bound | None", values: Named) -> str:
    """The part of an alphabet that `alphabet_size` allows."""
    return alphabet[: int(max(min(limit(size, End.HIGH, values), len(alphabet)), 0))]


def barred(settings: Settings, values: Named, index: int | None) -> set[Value]:
    """The values that `differs_from` and `avoids` rule out at this position."""
    others = [value_of(bound, values, index) for bound in settings.get("differs_from", ())]
    found = set(leaves(others))
    for point in settings.get("avoids", ()):
        beside = [_at(values.get(name), index) for name, _ in point[1:]]
        columns = (leaves(value_of(bound, values, index)) for _, bound in point)
        found |= {own for own, *rest in zip(*columns) if rest == beside}
    return found


def _at(value: Value, index: int | None) -> Value:
    if not isinstance(value, list):
        return value
    return value[index] if index is not None and index < len(value) else None


def _widest_base(type: Type) -> str:
    return {"char": "String", "int": "long"}.get(type.base, type.base)
