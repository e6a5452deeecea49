"""Writes YAML that a person would edit, and that any YAML reader reads as the same values."""

import math
import re
from collections.abc import Mapping

from harness.model.formatting import show
from harness.model.types import Value

_RESERVED = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


def format_value(value: Value) -> str:
    """One line of flow YAML. Strings are always quoted."""
    if isinstance(value, Mapping):
        pairs = (f"{format_label(key)}: {format_value(each)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(format_value, value)) + "]"
    if isinstance(value, float):
        if not math.isfinite(value):
            return {"inf": ".inf", "-inf": "-.inf", "nan": ".nan"}[repr(value)]
        return re.sub(r"^(-?\d)e", r"\1.0e", repr(value))  # YAML 1.1 needs the point
    return show(value)


def format_label(text: str) -> str:
    """A name, key or note: without quotes where no reader could mistake it."""
    plain = re.fullmatch(r"0|[1-9][0-9]*|[A-Za-z][A-Za-z0-9 _.()/+=-]*(?<! )", text)
    return text if plain and text.lower() not in _RESERVED else show(text)
