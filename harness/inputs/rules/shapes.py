"""The shape of a string with numbers and words in it, such as "{hour:02}:{minute:02}".

A table of integers, such as a list of edges, has a shape too: its parts are its columns.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from harness.errors import InputError
from harness.files.yaml_writer import format_value
from harness.inputs.rules.notation import Entry, spell_items
from harness.inputs.rules.rule import Rule, Stage, Subject
from harness.model.formatting import plural, show
from harness.model.types import INTEGER_BITS, Parameter, Type, Value

NUMBER, WORD, TOKEN = "number", "word", "token"  # a word has letters, and a token no space
_PART = r"\{([A-Za-z_]\w*)(?::(?:(word|token)|0([1-9])))?(?:(\.\.\.)([^\w{}-]*))?\}"


class Part(NamedTuple):
    """A number or a word in a string, or a list of them if it has a separator."""

    name: str
    kind: str = NUMBER
    digits: int = 0  # that a number is padded to
    separator: str = ""

    def __str__(self) -> str:
        padding = f":0{self.digits}" if self.digits else ""
        kind = padding if self.kind == NUMBER else f":{self.kind}"
        more = "..." + ("" if self.separator == " " else self.separator) if self.separator else ""
        return f"{{{self.name}{kind}{more}}}"

    @property
    def pattern(self) -> str:
        one = {
            NUMBER: f"-?[0-9]{{{self.digits or '1,19'}}}+",
            WORD: "[A-Za-z]++",
            TOKEN: f"[^ {re.escape(self.separator)}]++",
        }[self.kind]
        if not self.separator:
            return f"({one})"
        return f"((?:{one}(?:{re.escape(self.separator)}{one})*)?)"

    def read(self, text: str) -> Value:
        convert = int if self.kind == NUMBER else str
        if self.separator:
            return [convert(each) for each in text.split(self.separator) if each]
        return convert(text)

    def write(self, value: Value) -> str:
        values = value if self.separator else [value]
        return self.separator.join(str(each).zfill(self.digits) for each in values)


Form = tuple[str | Part, ...]


@dataclass(frozen=True)
class Shape:
    """Each string has one of the forms. In an array, a part has a value for every string.

    That value is None where the string's form lacks the part.
    """

    forms: tuple[Form, ...]
    is_joined: bool = False  # the strings of the array are the pieces of one long string
    separator: str = ""  # with this, the long string is a list of records that have the forms
    is_table: bool = False  # the elements are rows of integers, and not strings

    @property
    def key(self) -> str:
        """The rule that states it."""
        return "columns" if self.is_table else "joined_shape" if self.is_joined else "shape"

    @cached_property
    def parts(self) -> list[Part]:
        return [piece for form in self.forms for piece in form if isinstance(piece, Part)]

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        return [
            re.compile("".join(re.escape(e) if isinstance(e, str) else e.pattern for e in form))
            for form in self.forms
        ]

    def texts(self) -> list[str]:
        ending = f"{self.separator}..." if self.separator else ""
        return ["".join(map(_spelled, form)) + ending for form in self.forms]

    def has_rows(self, type: Type) -> bool:
        """Whether each part is an array in a value of this type."""
        return bool(self.separator) or (type.depth > 0 and not self.is_joined)

    def parameters(self, type: Type) -> list[Parameter]:
        """The parts, as they are typed in a value of this type."""
        if self.is_table:
            return [Parameter(part.name, type.element) for part in self.parts]
        depth = int(self.has_rows(type))
        bases = ("long" if part.kind == NUMBER else "String" for part in self.parts)
        return [
            Parameter(part.name, Type(base, depth + bool(part.separator)))
            for part, base in zip(self.parts, bases)
        ]

    def split(self, value: Value) -> tuple[Value, dict[str, Value]] | None:
        """The number of each string's form, and the parts by name. None if it does not fit."""
        if self.separator:
            value = "".join(value).split(self.separator) if "".join(value) else []
        elif isinstance(value, str) or self.is_joined:
            return self._split_one("".join(value))
        rows = [row for text in value if (row := self._split_one(text))]
        if len(rows) < len(value):
            return None
        columns = {part.name: [row[part.name] for _, row in rows] for part in self.parts}
        return [form for form, _ in rows], columns

    def join(self, forms: Value, parts: Mapping[str, Value], piece_length: int) -> Value:
        """The reverse of split."""
        if isinstance(forms, list):
            names = [part.name for part in self.parts]
            rows = zip(forms, *(parts[name] for name in names))
            texts = [self._join_one(form, dict(zip(names, row))) for form, *row in rows]
            if not self.separator:
                return texts
            text = self.separator.join(texts)
        else:
            text = self._join_one(forms, parts)
        if not self.is_joined:
            return text
        return [text[start : start + piece_length] for start in range(0, len(text), piece_length)]

    def _split_one(self, text: Value) -> tuple[int, dict[str, Value]] | None:
        if self.is_table:
            fits = len(text) == len(self.parts)
            return (0, {part.name: each for part, each in zip(self.parts, text)}) if fits else None
        for number, (form, pattern) in enumerate(zip(self.forms, self._patterns)):
            if found := pattern.fullmatch(text):
                parts = [piece for piece in form if isinstance(piece, Part)]
                values = {part.name: part.read(each) for part, each in zip(parts, found.groups())}
                return number, dict.fromkeys(part.name for part in self.parts) | values
        return None

    def _join_one(self, form: int, parts: Mapping[str, Value]) -> Value:
        if self.is_table:
            return [parts[part.name] for part in self.parts]
        pieces = self.forms[form % len(self.forms)]  # an edit may have made it any number
        return "".join(e if isinstance(e, str) else e.write(parts[e.name]) for e in pieces)


class ShapeRule(Rule[Shape | None]):
    """`shape: "{hour:02}:{minute:02}"`, or a list of such forms."""

    stage = Stage.SHAPE

    def applies_to(self, type: Type) -> bool:
        return type.base == "String" and type.depth < 2

    def read(self, entry: Entry) -> Shape:
        items = [entry] if entry.node.is_mapping else entry.items()
        texts = [item.node.as_text(f"the {self.key}") for item in items]
        try:
            shape = self.parse(texts)
        except InputError as error:
            raise entry.node.error(error.cause) from None
        if shape.separator and entry.type.depth and not shape.is_joined:
            raise entry.node.error("a list of records needs a String, or a joined_shape")
        return shape

    def parse(self, texts: Sequence[str]) -> Shape:
        return _parse_shape(texts, is_joined=False)

    def spell(self, setting: Shape) -> str:
        return spell_items([format_value(text) for text in setting.texts()])

    def violation(self, setting: Shape, subject: Subject) -> str | None:
        if setting.split(subject.value) is None:
            return f"is not of the shape {' or '.join(map(show, setting.texts()))}"
        return None


class JoinedShape(ShapeRule):
    """`joined_shape: "{x...}"`: the shape of an array's strings once they are concatenated."""

    def applies_to(self, type: Type) -> bool:
        return type == Type("String", 1)

    def parse(self, texts: Sequence[str]) -> Shape:
        return _parse_shape(texts, is_joined=True)


class Columns(ShapeRule):
    """`columns: [u, v]`: each row of a table has an integer for each of these names."""

    def applies_to(self, type: Type) -> bool:
        return type.base in INTEGER_BITS and type.depth == 2

    def parse(self, texts: Sequence[str]) -> Shape:
        return table_of(texts)

    def spell(self, setting: Shape) -> str:
        return f"[{', '.join(part.name for part in setting.parts)}]"

    def violation(self, setting: Shape, subject: Subject) -> str | None:
        if setting.split(subject.value) is None:
            return f"has a row without {plural(len(setting.parts), 'column')}"
        return None


def _parse_shape(texts: Sequence[str], is_joined: bool) -> Shape:
    if len(texts) == 1 and (records := re.fullmatch(r"(.+)([,;])\.\.\.", texts[0])):
        return Shape((_form(records[1]),), is_joined, separator=records[2])
    return Shape(tuple(map(_form, texts)), is_joined)


def table_of(columns: Sequence[str]) -> Shape:
    if not all(name.isidentifier() for name in columns):
        raise InputError("columns must be a list of names, such as [u, v]")
    return Shape((tuple(map(Part, columns)),), is_table=True)


def _form(text: str) -> Form:
    pieces: list[str | Part] = []
    for token in re.findall(r"\{\{|\}\}|\{[^{}]*\}|[^{}]+|[{}]", text):
        if found := re.fullmatch(_PART, token):
            name, kind, digits, dots, separator = found.groups()
            pieces.append(
                Part(name, kind or NUMBER, int(digits or 0), (separator or " ") if dots else "")
            )
        elif token in ("{{", "}}"):
            pieces.append(token[0])
        elif "{" in token or "}" in token:
            parts = "{x}, {x:02}, {x:word}, {x:token} or {x...}"
            raise InputError(f"{show(token, 40)} is not a part of a shape, such as {parts}")
        else:
            pieces.append(token)
    return tuple(pieces)


def _spelled(piece: str | Part) -> str:
    return piece.replace("{", "{{").replace("}", "}}") if isinstance(piece, str) else str(piece)
