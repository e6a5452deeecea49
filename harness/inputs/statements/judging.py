"""Reads a statement's limits and tolerance. It takes any markup as it is, to spare `run` time."""

import re

from harness.model.case import Tolerance

_TAG = re.compile(r"</?\w+[^<>]*>|[${}*\\]")
_TIME = re.compile(r"time limit(?: per test)?\W{0,9}(\d{1,4}(?:\.\d+)?) ?(ms|s)", re.IGNORECASE)
_MEMORY = re.compile(r"memory limit(?: per test)?\W{0,9}(\d{1,4}) ?(m|g)", re.IGNORECASE)
_ERROR = r"(?:absolute|relative)(?: (?:or|and) \w+)? (?:error|precision|tolerance)"
_SMALL = r"(?<![\w.])(?:10 ?\^? ?\(?|1e) ?[-\u2212] ?(\d{1,2})\b"
_TOLERANCE = re.compile(rf"{_ERROR}[^.]{{0,120}}?{_SMALL}|{_SMALL}[^.]{{0,40}}?{_ERROR}", re.I)


def stated_limits(statement: str) -> dict[str, str]:
    """The time and the memory, where they are given, as problem.yaml spells them."""
    text = _words(statement)
    time, memory = _TIME.search(text), _MEMORY.search(text)
    limits = {"time": f"{float(time[1]):g}{time[2].lower()}"} if time else {}
    return limits | ({"memory": f"{memory[1]}{memory[2].upper()}B"} if memory else {})


def stated_tolerance(statement: str) -> Tolerance | None:
    """Reads "with an absolute or relative error of at most 10^-6"."""
    found = _TOLERANCE.search(_words(statement))
    if not found or not int(found[1] or found[2]):
        return None
    error = float(f"1e-{found[1] or found[2]}")
    return Tolerance(*(error * (kind in found[0].lower()) for kind in ("absolute", "relative")))


def _words(statement: str) -> str:
    return " ".join(_TAG.sub(" ", statement).replace("&minus;", "-").split())
