"""Reads the arguments of a call from the text that a user's generator printed."""

from collections.abc import Sequence

from harness.errors import InputError
from harness.files.nodes import parse
from harness.files.typed_values import read_typed_text, read_value
from harness.model.formatting import plural
from harness.model.types import Parameter, Value


def read_printed_arguments(text: str, parameters: Sequence[Parameter]) -> tuple[Value, ...]:
    """Takes one argument on each line, or else all of them in one list or mapping, as in JSON."""
    lines = text.removesuffix("\n").split("\n")
    if len(lines) != len(parameters):
        return _from_collection(text, parameters)
    try:
        return tuple(
            read_typed_text(line.removesuffix("\r"), each.type, each.name)
            for line, each in zip(lines, parameters)
        )
    except InputError as error:
        try:
            return _from_collection(text, parameters)
        except InputError:
            raise error from None


def _from_collection(text: str, parameters: Sequence[Parameter]) -> tuple[Value, ...]:
    root, names = parse(text), [each.name for each in parameters]
    nodes = root.as_list() or []
    if root.is_mapping and not nodes:
        fields = root.fields("the arguments", names)
        nodes = [fields[name] for name in names if name in fields]
    if len(nodes) != len(names):
        wanted = f"{plural(len(names), 'argument')} ({', '.join(names)})"
        raise InputError(f"expected {wanted}, each on a line or all in one list")
    return tuple(read_value(node, each.type, each.name) for node, each in zip(nodes, parameters))
