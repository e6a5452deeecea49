"""Reads limits such as 2s and 256MB, for problem.yaml and the command line alike."""

import re

from harness.errors import InputError
from harness.model.formatting import MB, show

_SECONDS = {"": 1, "s": 1, "sec": 1, "secs": 1, "second": 1, "seconds": 1, "ms": 0.001}
_SECONDS |= {"min": 60, "m": 60}
_BYTES = {
    letter + ending: size
    for letter, size in {"k": MB >> 10, "m": MB, "g": MB << 10}.items()
    for ending in ("", "b", "ib")
} | {"": MB, "megabytes": MB}


def parse_seconds(text: str) -> float:
    number, unit = _split(text)
    if unit not in _SECONDS or not 0.001 <= number * _SECONDS[unit] <= 3600:
        raise InputError(f"a time is from 1ms to 3600s, such as 2s or 500ms, not {show(text, 40)}")
    if not unit and number >= 100:
        raise InputError(f"the time {text} may be seconds or milliseconds; add s or ms")
    return number * _SECONDS[unit]


def parse_memory(text: str) -> int:
    number, unit = _split(text)
    if unit not in _BYTES or not MB <= number * _BYTES[unit] <= 65536 * MB:
        raise InputError(f"a memory limit is from 1MB to 64GB, such as 256MB, not {show(text, 40)}")
    return round(number * _BYTES[unit])


def _split(text: str) -> tuple[float, str]:
    parts = re.fullmatch(r"(\d+(?:\.\d*)?|\.\d+)\s*([a-z]*)", text.strip().lower())
    return (float(parts[1]), parts[2]) if parts else (0.0, "?")
