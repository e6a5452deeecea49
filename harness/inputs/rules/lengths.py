"""The rules on the length of an array or string, and on the lengths of its elements."""

from harness.files.yaml_writer import format_label
from harness.inputs.rules.bounds import Range, limits, step_origin, uses_index
from harness.inputs.rules.notation import Entry
from harness.inputs.rules.rule import Flag, Needs, RangeRule, Rule, Stage, Subject
from harness.inputs.values import levels_of
from harness.model.types import Type


class Length(RangeRule):
    """`length: [1, 50]`, or `length: n`."""

    stage = Stage.LENGTHS

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) >= 1

    def read(self, entry: Entry) -> Range:
        return entry.range("int", least=0)

    def needs(self, setting: Range) -> Needs:
        return Needs()  # a length is drawn in a step of its own, before the value

    def violation(self, setting: Range, subject: Subject) -> str | None:
        low, high = limits(setting, subject.input)
        if not low <= len(subject.value) <= high:
            return f"has length {len(subject.value)}, outside [{low}, {high}]"
        return None


class LengthStep(Rule[int | None]):
    """`length_step: 2`, counted from the least length."""

    stage = Stage.LENGTHS

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) >= 1

    def read(self, entry: Entry) -> int:
        return entry.step()

    def violation(self, setting: int, subject: Subject) -> str | None:
        least, _ = subject.settings.get("length", (None, None))
        if (len(subject.value) - step_origin(least)) % setting:
            return f"has length {len(subject.value)}, which is not in steps of {setting}"
        return None


class SameLengthAs(Rule[str | None]):
    """`same_length_as: a`."""

    stage = Stage.SHARED_LENGTH

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) >= 1

    def read(self, entry: Entry) -> str:
        return entry.other_name(self.applies_to)

    def spell(self, setting: str) -> str:
        return format_label(setting)

    def violation(self, setting: str, subject: Subject) -> str | None:
        if len(subject.value) != len(subject.input[setting]):
            return f"and {setting} differ in length"
        return None


class ElementLength(RangeRule):
    """`element_length: [1, 50]`, or `element_length: i+1` for a triangle."""

    stage = Stage.ELEMENT_LENGTHS

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) >= 2

    def read(self, entry: Entry) -> Range:
        return entry.range("int", least=0)

    def violation(self, setting: Range, subject: Subject) -> str | None:
        low, high = limits(setting, subject.input)
        varies = uses_index(*setting)
        for index, element in enumerate(subject.value):
            if varies:
                low, high = limits(setting, subject.input, index)
            if element is not None and not low <= len(element) <= high:
                return f"has an element of length {len(element)}, outside [{low}, {high}]"
        return None


class Rectangular(Flag):
    """`rectangular: true`: all its elements have one length."""

    stage = Stage.LENGTHS

    def applies_to(self, type: Type) -> bool:
        return levels_of(type) >= 2

    def violation(self, setting: bool, subject: Subject) -> str | None:
        if len(set(map(len, subject.value))) > 1:
            return "has elements of different lengths"
        return None
