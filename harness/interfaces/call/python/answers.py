"""Turns whatever a Python solution returns into plain data of the declared type."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BITS = {"int": 32, "long": 64}


class WrongType(Exception):
    def __init__(self, value: Any, fault: str = "") -> None:
        self.value = value
        self.wanted = ""  # the type that belongs in its place
        self.call = ""  # which of a sequence of calls returned it
        self.fault = fault
        self.index = ""  # such as [2][0], filled in on the way out of the arrays

    def describe(self) -> str:
        import reprlib

        value = self.value
        if isinstance(value, int) and value.bit_length() > 200:
            what = f"an int of {value.bit_length()} bits"
        else:
            what = "None" if value is None else f"{type(value).__name__} {reprlib.repr(value)}"
        fault = self.fault or f"where {self.wanted} was expected"
        return f"{self.call}returned {what}{self.index and ' at ' + self.index}, {fault}"


def plain_answer(value: Any, base: str, depth: int) -> Any:
    try:
        return _plain(value, base, depth)
    except WrongType as wrong:
        wrong.wanted = base + "[]" * (depth - wrong.index.count("["))
        raise


def _plain(value: Any, base: str, depth: int) -> Any:
    if not depth:
        return _SCALARS[base](value, base)
    kind = type(value)
    is_sequence = hasattr(kind, "__len__") and hasattr(kind, "__getitem__")
    if not is_sequence or hasattr(kind, "keys") or getattr(value, "ndim", 1) == 0:
        raise WrongType(value)
    if isinstance(value, str) and (base, depth) != ("char", 1):
        raise WrongType(value)
    if kind is list and depth == 1 and _is_plain_already(value, base):
        return value
    elements: list[Any] = []
    try:
        for element in value:
            elements.append(_plain(element, base, depth - 1))
    except WrongType as wrong:
        wrong.index = f"[{len(elements)}]{wrong.index}"
        raise
    return elements


def _is_plain_already(values: list[Any], base: str) -> bool:
    """Checks a list of numbers in a few passes of C, as an answer may have millions."""
    types = set(map(type, values))
    if base in _BITS and types == {int}:
        half = 1 << (_BITS[base] - 1)
        return bool(-half <= min(values) and max(values) < half)
    return base == "double" and types == {float}


def _is_boolean(value: Any) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # numpy's as well


def _integer(value: Any, base: str) -> int:
    if type(value) is not int:
        if _is_boolean(value) or not hasattr(type(value), "__index__") or hasattr(value, "__len__"):
            raise WrongType(value)
        value = int(value)
    if value >> (_BITS[base] - 1) not in (0, -1):
        raise WrongType(value, f"which is past the {_BITS[base]} bits of {base}")
    return int(value)


def _double(value: Any, base: str) -> float:
    if type(value) not in (float, int):
        import numbers

        is_real = isinstance(value, numbers.Real) or type(value).__name__ == "Decimal"
        if _is_boolean(value) or not is_real:
            raise WrongType(value)
    try:
        return float(value)
    except (OverflowError, ValueError):
        raise WrongType(value, "which no double can hold") from None


def _boolean(value: Any, base: str) -> bool:
    if not _is_boolean(value):
        raise WrongType(value)
    return bool(value)


def _string(value: Any, base: str) -> str:
    if not isinstance(value, str) or (base == "char" and len(value) != 1):
        raise WrongType(value)
    return str.__str__(value)  # a subclass may not be sent


_SCALARS = {
    "int": _integer,
    "long": _integer,
    "double": _double,
    "boolean": _boolean,
    "char": _string,
    "String": _string,
}
