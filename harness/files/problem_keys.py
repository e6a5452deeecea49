"""Reads the keys of problem.yaml that mean the same for every interface.

Each reader takes None for a key that is left out.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.files.quantities import parse_memory, parse_seconds
from harness.files.text import read_text
from harness.files.typed_values import read_value
from harness.files.yaml_reader import parse
from harness.model.case import Limits, Tolerance
from harness.model.formatting import show
from harness.model.types import Type

PROBLEM_FILE = "problem.yaml"

T = TypeVar("T")


def is_problem(folder: Path) -> bool:
    return os.path.isfile(folder / PROBLEM_FILE)


def read_problem_file(folder: Path) -> Node:
    with located(folder / PROBLEM_FILE):
        return parse(read_text(folder / PROBLEM_FILE))


def interface_of(root: Node) -> str:
    """Returns call or stdio: as problem.yaml states it, or else by whether it names a class."""
    entries = dict(zip((key.text for key in root.items[::2]), root.items[1::2]))
    if "interface" in entries:
        name = entries["interface"].as_text("interface").strip().lower()
        if name not in ("call", "stdio"):
            raise entries["interface"].error(f"interface is call or stdio, not {show(name, 40)}")
        return name
    if root.is_mapping and entries.keys().isdisjoint(("class", "signature")):
        return "stdio"
    return "call"


def as_folder(name: Path) -> Path:
    """Returns the folder that a name means: people name a problem by its problem.yaml too."""
    return name.parent if name.name == PROBLEM_FILE else name


def read_scalar(node: Node, what: str, read: Callable[[str], T]) -> T:
    """Parses a node's text, and gives any error the node's line."""
    try:
        return read(node.as_text(what).strip())
    except InputError as error:
        raise node.error(error.cause) from None


def read_limits(node: Node | None, default: Limits | None = None) -> Limits:
    fields = node.fields("limits", ("time", "memory")) if node else {}
    limits = default or Limits()
    if "time" in fields:
        limits = limits._replace(seconds=read_scalar(fields["time"], "time", parse_seconds))
    if "memory" in fields:
        limits = limits._replace(memory_bytes=read_scalar(fields["memory"], "memory", parse_memory))
    return limits


def read_tolerance(node: Node | None) -> Tolerance | None:
    if node is None:
        return None
    if node.text is not None:
        return Tolerance(_allowed_error(node), _allowed_error(node))
    fields = node.fields("tolerance", ("absolute", "relative"))
    if not fields:
        raise node.error("tolerance needs absolute, relative or both")
    # Whoever names only one kind of error does not mean to allow the other.
    return Tolerance(0, 0)._replace(**{key: _allowed_error(fields[key]) for key in fields})


def read_sentences(node: Node | None) -> tuple[str, ...]:
    if node is None:
        return ()
    items = node.as_list()
    return tuple(item.as_text("a constraint") for item in ([node] if items is None else items))


def read_note(node: Node | None) -> str:
    return " ".join(node.as_text("note").split()) if node else ""


def _allowed_error(node: Node) -> float:
    error: float = read_value(node, Type("double"), "tolerance")
    if not 0 <= error < 1:
        hint = "; is a minus missing from the exponent?" if "e" in str(node.text).lower() else ""
        raise node.error(f"tolerance must be at least 0 and below 1, not {node.text}{hint}")
    return error
