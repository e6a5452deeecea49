"""The rules on what an array, string or grid holds in all: its sum, how often, and at its ends."""

import math
from typing import TypeAlias

from harness.files.yaml_writer import format_value
from harness.inputs.rules.bounds import Range, limits
from harness.inputs.rules.notation import Entry, pairs_of, spell_alphabet, spell_range
from harness.inputs.rules.rule import RangeRule, Rule, Stage, Subject
from harness.inputs.values import is_integer_array, levels_of, scalars
from harness.model.formatting import plural, show
from harness.model.types import INTEGER_BITS, Type, Value

Count: TypeAlias = tuple[Value, float, float]  # a value, and how often at least and at most


class Sum(RangeRule):
    """`sum: 100`, or `sum: [1, n]`."""

    stage = Stage.COUNTS

    def applies_to(self, type: Type) -> bool:
        return is_integer_array(type)

    def read(self, entry: Entry) -> Range:
        return entry.range("long")

    def violation(self, setting: Range, subject: Subject) -> str | None:
        low, high = limits(setting, subject.input)
        if not low <= (total := sum(scalars(subject.value))) <= high:
            return f"adds up to {total}, outside [{low}, {high}]"
        return None


class Total(Rule[int | None]):
    """`total: 200000`: the most that a number, or a length, adds up to over an input's tests."""

    stage = Stage.COUNTS

    def applies_to(self, type: Type) -> bool:
        return bool(levels_of(type)) or type.base in INTEGER_BITS

    def read(self, entry: Entry) -> int:
        return entry.step()

    def violation(self, setting: int, subject: Subject) -> str | None:
        return f"is over its total of {setting}" if amount_of(subject.value) > setting else None


def amount_of(value: Value) -> int:
    """What a value adds to its `total`."""
    return len(value) if isinstance(value, list | str) else value or 0


class Occurs(Rule[tuple[Count, ...]]):
    """`occurs: {S: 1, T: [1, inf]}`."""

    stage = Stage.COUNTS
    absent = ()
    may_be_in_each = True

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) in (1, 2)

    def read(self, entry: Entry) -> tuple[Count, ...]:
        if not entry.node.is_mapping:
            raise entry.must("be a mapping, such as {S: 1, T: [1, inf]}")
        counts = []
        for key, times in pairs_of(entry.node):
            ends = [entry.at(e).value(Type("double")) for e in times.as_list() or [times, times]]
            if len(ends) != 2 or not 0 <= ends[0] <= ends[1] or ends[0] % 1 != 0:
                raise entry.at(times).must("be one number or [least, most], from 0 up")
            most = ends[1] if math.isinf(ends[1]) else int(ends[1])
            counts.append((entry.at(key).value(entry.scalar_type), int(ends[0]), most))
        return tuple(counts)

    def spell(self, setting: tuple[Count, ...]) -> str:
        counts = (f"{format_value(scalar)}: {spell_range(*ends)}" for scalar, *ends in setting)
        return "{" + ", ".join(counts) + "}"

    def merged(self, old: tuple[Count, ...], new: tuple[Count, ...]) -> tuple[Count, ...]:
        joined: dict[Value, Count] = {}
        for scalar, least, most in old + new:
            _, old_least, old_most = joined.get(scalar, (scalar, least, most))
            joined[scalar] = scalar, max(least, old_least), min(most, old_most)
        return tuple(joined.values())

    def violation(self, setting: tuple[Count, ...], subject: Subject) -> str | None:
        found = scalars(subject.value)
        for scalar, least, most in setting:
            if not least <= (count := found.count(scalar)) <= most:
                return f"holds {show(scalar)} {plural(count, 'time')}, outside [{least}, {most}]"
        return None


class _ScalarSet(Rule[tuple[Value, ...] | None]):
    """A rule whose setting is some numbers, or characters that are spelled as an alphabet is."""

    stage = Stage.COUNTS
    may_be_in_each = True

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) in (1, 2)

    def read(self, entry: Entry) -> tuple[Value, ...]:
        if entry.scalar_type == Type("char"):
            return tuple(entry.alphabet())
        return entry.choices(entry.scalar_type)

    def spell(self, setting: tuple[Value, ...]) -> str:
        if isinstance(setting[0], str):
            return spell_alphabet("".join(setting))
        return format_value(list(setting))


class SomeOf(_ScalarSet):
    """`some_of: 0-9`: it holds at least one of these."""

    def violation(self, setting: tuple[Value, ...], subject: Subject) -> str | None:
        if set(scalars(subject.value)).isdisjoint(setting):
            return f"holds none of {show(list(setting), 40)}"
        return None


class First(_ScalarSet):
    """`first: 1-9`."""

    def violation(self, setting: tuple[Value, ...], subject: Subject) -> str | None:
        if (found := scalars(subject.value)) and found[0] not in setting:
            return f"may not begin with {show(found[0])}"
        return None


class Last(_ScalarSet):
    """`last: [0]`."""

    def violation(self, setting: tuple[Value, ...], subject: Subject) -> str | None:
        if (found := scalars(subject.value)) and found[-1] not in setting:
            return f"may not end with {show(found[-1])}"
        return None
