"""Checks values that come from Python code, as those from a file are checked."""

from collections.abc import Sequence

from harness.errors import InputError
from harness.model.formatting import plural, shorten
from harness.model.types import INTEGER_BITS, Parameter, Type, Value, integer_range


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
    return tuple(_checked(arg, each.type, each.name) for arg, each in zip(args, parameters))


def _checked(value: object, type: Type, what: str) -> Value:
    if type.depth:
        if isinstance(value, list | tuple | range):
            element = type.element
            return [_checked(each, element, f"an element of {what}") for each in value]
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
