"""Values and quantities in words, for messages and reports alike."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from harness.model.types import Value

MB = 1 << 20

_NAMED_WIDTH = 260
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}


def show(value: Value, limit: int | None = None) -> str:
    """Spells a value as a case file would, cut in the middle if longer than the limit."""
    if limit is None:
        return _spelled(value)
    return shorten(_spelled(_ends_of(value, limit)), limit)


def _spelled(value: Value) -> str:
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_spelled, value)) + "]"
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return '"' + "".join(_ESCAPES.get(each) or _visible(each) for each in value) + '"'
    return repr(value)


def _ends_of(value: Value, limit: int) -> Value:
    """Drops the middle of a long value, which would be cut after the work of spelling it."""
    if isinstance(value, str) and len(value) > 2 * limit:
        return value[:limit] + value[-limit:]
    if isinstance(value, list | tuple):
        kept = [*value[:limit], *value[-limit:]] if len(value) > 2 * limit else value
        return [_ends_of(element, limit) for element in kept]
    return value


def shorten(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    tail = (limit - 5) // 3
    return f"{text[: limit - 5 - tail]} ... {text[len(text) - tail :]}"


def printable(text: str) -> str:
    """Spells out control characters, so that text cannot steer a terminal or break XML."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(each if each in "\n\t" else _visible(each) for each in text)


def _visible(character: str) -> str:
    if character.isprintable():
        return character
    code = ord(character)
    if code < 0x100:
        return f"\\x{code:02x}"
    return f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{round(seconds, 2):g} s"
    milliseconds = seconds * 1000
    decimals = 0 if milliseconds >= 9.95 else 1 if milliseconds >= 0.095 else 2
    return f"{milliseconds:.{decimals}f} ms"


def scientific(number: float, digits: int = 2) -> str:
    return f"{number:.{digits}g}".replace("e-0", "e-")


def points(score: float) -> str:
    return f"{score + 0.0:.6f}".rstrip("0").rstrip(".")


def megabytes(size: int) -> str:
    return f"{size / MB:.0f} MB" if size >= 9.95 * MB else f"{size / MB:.1f} MB"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def closest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that the word is probably a slip for."""
    from difflib import get_close_matches  # only errors need it

    by_lower_case = {candidate.lower(): candidate for candidate in candidates}
    matches = get_close_matches(word.lower()[:100], by_lower_case, n=1, cutoff=0.7)
    return by_lower_case[matches[0]] if matches else None


def did_you_mean(word: str, candidates: Iterable[str]) -> str:
    match = closest(word, candidates)
    return f"; did you mean {match}?" if match else ""


def some_of(ids: Sequence[str]) -> str:
    """Lists as many ids as fit on a few lines, and counts the rest."""
    named = max(1, sum(end <= _NAMED_WIDTH for end in accumulate(len(id) + 2 for id in ids)))
    return ", ".join(ids[:named]) + (f" and {len(ids) - named:,} more" if ids[named:] else "")
