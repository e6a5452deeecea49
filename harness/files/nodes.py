"""YAML as a tree of raw text with line numbers."""

from array import array
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from harness.errors import InputError
from harness.files.text import UNDECODABLE
from harness.model.formatting import did_you_mean, show

MAX_DEPTH = 100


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
        raise type(error)(error.cause, error.path or path, error.line) from None
    except MemoryError:
        raise InputError("it is too large for the memory that cpjudge may use", path) from None
