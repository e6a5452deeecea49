"""YAML as a tree of raw text with line numbers.

PyYAML's loaders guess types (NO is False, 010 is 8), drop repeated keys, and crash on deep
nesting. Building the tree from the parser's events avoids all three.
"""

import re
import sys
from array import array
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from harness.errors import InputError
from harness.files.layout import MAX_DEPTH, parser_for, with_plain_layout
from harness.files.text import UNDECODABLE
from harness.model.formatting import did_you_mean, show

MAX_ALIASED_VALUES = 5_000_000

_CHARACTERS_PER_VALUE = 16  # a long string is as much work as many values
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
_STANDARD_TAG = "tag:yaml.org,2002:"


class Node:
    """A scalar (`text`), a list (`items`), or a mapping (`items`, keys and values in turn)."""

    __slots__ = ("_item_lines", "_items", "is_mapping", "line", "quoted", "text")

    def __init__(self, line: int, text: str | None = None, quoted: bool = False) -> None:
        self.line = line
        self.text = text
        self.quoted = quoted  # for a list or mapping: written in brackets or braces
        self.is_mapping = False
        if text is None:
            self._items: list[Node | str] = []
            self._item_lines = array("I")

    def append(self, item: "Node | str", line: int = 0) -> None:
        """Takes a plain scalar as its text and line, for a list may hold millions of them."""
        self._items.append(item)
        self._item_lines.append(line)

    def _each_item(self) -> "Iterator[Node]":
        if self.text is None:
            for item, line in zip(self._items, self._item_lines):
                yield Node(line, item) if isinstance(item, str) else item

    @property
    def items(self) -> "list[Node]":
        return list(self._each_item())

    @property
    def is_empty(self) -> bool:
        return self.text == "" and not self.quoted

    def error(self, cause: str) -> InputError:
        return InputError(cause, line=self.line)

    def describe(self) -> str:
        if self.text is not None:
            return "nothing" if self.is_empty else show(self.text, 40)
        return "a mapping" if self.elements() is None else "a list"

    def elements(self) -> "Iterator[Node] | None":
        """The elements of [1, 2], or of {1, 2}, which YAML takes for keys without values."""
        if self.text is not None:
            return None
        if not self.is_mapping:
            return self._each_item()
        has_values = any(value != "" for value in islice(self._items, 1, None, 2))
        return islice(self._each_item(), 0, None, 2) if self.quoted and not has_values else None

    def plain_texts(self) -> list[str]:
        """The texts of a list's elements if all are plain scalars, and else none."""
        items = self._items[::2] if self.is_mapping else self._items
        texts = [item for item in items if isinstance(item, str)]
        return texts if len(texts) == len(items) else []

    def as_list(self) -> "list[Node] | None":
        elements = self.elements()
        return None if elements is None else list(elements)

    def as_text(self, what: str) -> str:
        if self.text is None:
            raise self.error(f"{what} must be text, not {self.describe()}; put it in quotes")
        return self.text.replace(UNDECODABLE, "\ufffd")

    def fields(self, what: str, known: Collection[str]) -> "dict[str, Node]":
        """Returns the entries of a mapping, each under a known key and none repeated."""
        if not self.is_mapping:
            keys = ", ".join(known)
            raise self.error(f"{what} must be a mapping ({keys}), not {self.describe()}")
        merged: dict[str, Node] = {}
        fields: dict[str, Node] = {}
        items = self._each_item()
        for key, value in zip(items, items):
            name = key.as_text("a key")
            if name == "<<":
                for source in value.as_list() or [value]:
                    merged = source.fields(what, known) | merged
            elif name not in known:
                hint = "; put a space after the colon" if ":" in name else did_you_mean(name, known)
                hint = hint or f"; the keys are {', '.join(known)}"
                raise key.error(f"unknown key {show(name, 40)} in {what}{hint}")
            elif name in fields:
                raise key.error(f"{name} is repeated in {what} (first on line {fields[name].line})")
            else:
                fields[name] = value
        return merged | fields


@contextmanager
def located(path: Path | str) -> Iterator[None]:
    """Gives errors raised inside it the name of the file that they are about."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, error.path or path, error.line) from None
    except MemoryError:
        raise InputError("it is too large for the memory that cpjudge may use", path) from None


def parse(text: str) -> Node:
    """Returns the tree of a text that holds one document."""
    documents = list(_Builder(text).documents(split_lists=False))
    if len(documents) > 1:
        raise documents[1].error("a second YAML document begins here; remove the ---")
    return documents[0] if documents else Node(1, "")


def parse_list(text: str) -> Iterator[Node]:
    """Yields the items of a top-level list, so that a large file needs little memory."""
    return _Builder(text).documents(split_lists=True)


class _Builder:
    def __init__(self, text: str) -> None:
        self._text = with_plain_layout(text)
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # node, size, height
        self._values = 0
        self._aliased_values = 0
        self._deepest = 0

    def documents(self, split_lists: bool) -> Iterator[Node]:
        try:
            parser = parser_for(self._text)(self._text)
            self._next_event: Any = parser.get_event
            while event := self._next_event():
                if not isinstance(event, yaml.NodeEvent):
                    continue
                if split_lists and isinstance(event, yaml.SequenceStartEvent):
                    while type(event := self._next_event()) is not yaml.SequenceEndEvent:
                        yield self._node(event, 1)
                elif not (root := self._node(event, 0)).is_empty:
                    if split_lists:
                        raise root.error(
                            f"expected a list, with '- ' before each case, not {root.describe()}"
                        )
                    yield root
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.reader.ReaderError as error:
            line = self._text.encode().count(b"\n", 0, error.position) + 1
            cause = f"control character U+{error.character:04X}; write it as an escape in quotes"
            raise InputError(cause, line=line) from None

    def _node(self, event: Any, depth: int) -> Node:
        kind, line = type(event), event.start_mark.line + 1
        if kind is yaml.AliasEvent:
            return self._alias(event.anchor, line, depth)
        if event.tag and not event.tag.startswith(_STANDARD_TAG):
            raise InputError(f"YAML reads {event.tag} as a tag; put the text in quotes", line=line)
        if event.anchor:
            name, event.anchor = event.anchor, None
            values, deepest, self._deepest = self._values, self._deepest, depth
            node = self._node(event, depth)
            self._anchors[name] = node, self._values - values, self._deepest - depth
            self._deepest = max(deepest, self._deepest)
            return node
        if kind is yaml.ScalarEvent:
            self._values += 1 + len(event.value) // _CHARACTERS_PER_VALUE
            return Node(line, event.value, bool(event.style))

        self._values += 1
        self._reach(depth + 1, line)
        node = Node(line, None, bool(event.flow_style))
        node.is_mapping = kind is yaml.MappingStartEvent
        end = yaml.MappingEndEvent if node.is_mapping else yaml.SequenceEndEvent
        while type(event := self._next_event()) is not end:
            is_scalar = type(event) is yaml.ScalarEvent
            if is_scalar and not (event.style or event.tag or event.anchor):
                text = event.value
                self._values += 1 + len(text) // _CHARACTERS_PER_VALUE
                node.append(sys.intern(text) if len(text) < 5 else text, event.start_mark.line + 1)
            else:
                node.append(self._node(event, depth + 1))
        return node

    def _alias(self, name: str, line: int, depth: int) -> Node:
        if name not in self._anchors:
            cause = f"*{name} refers to no anchor above it; if it is text, put it in quotes"
            raise InputError(cause, line=line)
        node, size, height = self._anchors[name]
        self._reach(depth + height, line)
        self._values += size
        self._aliased_values += size
        if self._aliased_values > MAX_ALIASED_VALUES:
            cause = f"aliases expand to more than the limit of {MAX_ALIASED_VALUES:,} values"
            raise InputError(cause, line=line)
        return node

    def _reach(self, depth: int, line: int) -> None:
        if depth > self._deepest:
            self._deepest = depth
            if depth > MAX_DEPTH:
                raise InputError(_TOO_DEEP, line=line)

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> InputError:
        lines = self._text.split("\n")
        line = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
        cause = f"not valid YAML: {error.problem}"
        if error.context and error.context_mark and error.context_mark.line != line:
            cause += f" ({error.context} that begins on line {error.context_mark.line + 1})"
        if re.match(r"[ -]*\t", lines[line]):
            cause = "this line is indented with a tab; YAML needs spaces"
        elif re.search(r"\w:[\[{\"']", lines[line]):
            cause += "; put a space after each colon"
        elif "nesting depth" in cause:  # libyaml looks ahead, and may reach its own limit first
            cause = _TOO_DEEP
        elif "mapping values" in cause:
            cause += "; check the indentation, and put text that holds ': ' in quotes"
        elif "escape" in cause:
            cause += "; inside double quotes, write a backslash as \\\\"
        return InputError(cause, line=line + 1)
