"""Reads a method's arguments from a file of cases, or from the command line."""

from collections.abc import Sequence

from harness.errors import InputError
from harness.files.nodes import Node
from harness.files.typed_values import read_typed_text, read_value
from harness.interfaces.call.signature import Signature
from harness.model.formatting import plural
from harness.model.types import Value


def read_arguments(node: Node, signature: Signature) -> tuple[Value, ...]:
    """Arguments given by name or by position."""
    names = signature.names
    items = node.as_list()
    if items is not None and node.is_mapping and any(_looks_named(item, names) for item in items):
        items = None  # {target:6} or {target, count}: fields() explains what is wrong
    if node.text is not None:
        raise node.error(
            f"args must be a list or a mapping of {', '.join(names)}, not {node.describe()}"
        )
    if items is None:
        fields = node.fields("args", names)
        if missing := [name for name in names if name not in fields]:
            raise node.error(f"args lacks {', '.join(missing)}")
        items = [fields[name] for name in names]
    elif len(items) != len(names):
        is_one_array = len(names) == 1 and signature.parameters[0].type.depth
        raise node.error(
            f"{signature.method} takes {plural(len(names), 'argument')} "
            f"({', '.join(names)}), but args has {len(items)}"
            + ("; an array needs brackets of its own, as in [[1, 2]]" if is_one_array else "")
        )
    return tuple(
        read_value(item, each.type, each.name) for item, each in zip(items, signature.parameters)
    )


def _looks_named(item: Node, names: list[str]) -> bool:
    return item.text is not None and not item.quoted and item.text.split(":")[0] in names


def read_typed_arguments(texts: Sequence[str], signature: Signature) -> tuple[Value, ...]:
    if len(texts) != len(signature.parameters):
        hint = "; put each array in quotes" if len(texts) > len(signature.parameters) else ""
        wanted = plural(len(signature.parameters), "argument")
        raise InputError(f"{signature} takes {wanted}, not {len(texts)}{hint}")
    values = []
    for number, (text, parameter) in enumerate(zip(texts, signature.parameters), 1):
        try:
            values.append(read_typed_text(text, parameter.type, parameter.name))
        except InputError as error:
            raise InputError(f"argument {number}: {error.cause}") from None
    return tuple(values)
