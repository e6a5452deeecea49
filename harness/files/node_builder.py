"""Builds the tree of a YAML text from the parser's events.

PyYAML's own loaders guess types (NO is False, 010 is 8), drop repeated keys, and crash on deep
nesting.
"""

import re
import sys
from collections.abc import Iterator
from typing import Any

import yaml

from harness.errors import InputError
from harness.files.nodes import MAX_DEPTH, Node
from harness.files.pasted_yaml import parser_for, with_plain_layout

MAX_ALIASED_VALUES = 5_000_000

_CHARACTERS_PER_VALUE = 16  # a long string is as much work as many values
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
_STANDARD_TAG = "tag:yaml.org,2002:"


class NodeBuilder:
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
