"""Takes a call's arguments from a user's code: as Python values, or as printed text."""

from collections.abc import Sequence

from harness.errors import InputError
from harness.files.typed_values import read_typed_text, read_value
from harness.files.yaml_reader import parse
from harness.files.yaml_writer import format_value
from harness.model.formatting import plural, shorten
from harness.model.types import INTEGER_BITS, NODE_LINKS, Parameter, Type, Value, integer_range


def checked_arguments(
    args: object, parameters: Sequence[Parameter], taker: str = "the problem"
) -> tuple[Value, ...]:
    """Checks a sequence of arguments, or a mapping of them by name, against their types."""
    names = [parameter.name for parameter in parameters]
    if isinstance(args, dict) and args.keys() == set(names):
        args = [args[name] for name in names]
    if not isinstance(args, list | tuple) or len(args) != len(names):
        raise InputError(
            f"{taker} takes {plural(len(names), 'argument')} ({', '.join(names)}), "
            f"not {shorten(repr(args), 60)}"
        )
    return tuple(checked_value(arg, each.type, each.name) for arg, each in zip(args, parameters))


def checked_value(value: object, type: Type, what: str) -> Value:
    if type.base == "any" and not type.depth:
        return value
    if type.base in NODE_LINKS and not type.depth:
        if value is None or isinstance(value, list | tuple):
            return read_value(parse(format_value(value or [])), type, what)
    elif type.depth:
        if isinstance(value, list | tuple | range):
            element = type.element
            return [checked_value(each, element, f"an element of {what}") for each in value]
    elif isinstance(value, bool):
        if type.base == "boolean":
            return value
    elif isinstance(value, int) and type.base in INTEGER_BITS:
        if int(value) in integer_range(type.base):
            return int(value)
    elif isinstance(value, int | float) and type.base == "double":
        return float(value)
    elif isinstance(value, str) and (
        type.base == "String" or (type.base, len(value)) == ("char", 1)
    ):
        return str(value)
    raise InputError(f"{what} must be of type {type}, not {shorten(repr(value), 40)}")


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
