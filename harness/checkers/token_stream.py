"""Splits output of any size into tokens, a chunk at a time, and finds a token's place again."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from harness.line_endings import CHUNK_BYTES
from harness.model.results import Excerpt

# A longer token comes in pieces, each but the last ending in a space, so memory stays bounded.
_LONGEST_PIECE = 4 * CHUNK_BYTES
_PIECE = re.compile(rb"\S{1,%d}" % _LONGEST_PIECE)
_CONTEXT_BYTES = 2000  # looked at on either side of a difference
_CONTEXT_LINES = 3
_SHOWN_CHARACTERS = 120  # of a line
_END = "(end)"


class Place(NamedTuple):
    token: int  # in its line, from 1; past the last token, 0
    excerpt: Excerpt


def token_lists(chunks: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Yields the tokens in lists, none of them empty."""
    return (tokens for _, tokens in _blocks(chunks) if tokens)


def place_of(chunks: Iterable[bytes], index: int, offset: int | None = None) -> Place:
    """Finds the token with this index, or else the end. It marks the character at `offset` in
    the token, or else all of it."""
    line, earlier_in_line, before = 1, 0, b""
    blocks = _blocks(chunks)
    for block, tokens in blocks:
        match = next(islice(_PIECE.finditer(block), index, None)) if index < len(tokens) else None
        passed = block[: match.start()] if match else block
        if b"\n" in passed:
            line += passed.count(b"\n")
            earlier_in_line = len(passed.rpartition(b"\n")[2].split())
        else:
            earlier_in_line += sum(not token.endswith(b" ") for token in tokens[:index])
        if match:
            start = match.start() + (offset or 0)
            before = (before + block[:start])[-_CONTEXT_BYTES:]
            after = block[start:] + b"".join(each for each, _ in islice(blocks, 2))
            excerpt = _excerpt(line, before, after[:_CONTEXT_BYTES], offset is None)
            return Place(earlier_in_line + 1, excerpt)
        index -= len(tokens)
        before = (before + block)[-_CONTEXT_BYTES:]
    said = before.rstrip()
    line -= before.count(b"\n", len(said))
    return Place(0, _excerpt(line, said, b"", True))


def at_end(excerpt: Excerpt, opens_line: bool) -> Excerpt:
    """Marks the end of an output, on a line of its own if the other output opens one there."""
    if opens_line and excerpt.head:
        above = (*excerpt.above, excerpt.head)[-_CONTEXT_LINES:]
        return Excerpt(excerpt.line + 1, above, "", _END, "", ())
    return excerpt._replace(head=excerpt.head and excerpt.head + " ", marked=_END)


def _blocks(chunks: Iterable[bytes]) -> Iterator[tuple[bytes, list[bytes]]]:
    """Cuts the stream anew between tokens, and yields each block with its tokens."""
    unfinished = b""
    for chunk in chunks:
        block = unfinished + chunk
        tokens = block.split()
        if tokens and len(tokens[0]) > _LONGEST_PIECE:
            piece, block = block[:_LONGEST_PIECE], block[_LONGEST_PIECE:]
            yield piece, [piece + b" "]
            tokens[0] = tokens[0][_LONGEST_PIECE:]
        unfinished = b"" if block[-1:].isspace() else tokens.pop()
        yield block[: len(block) - len(unfinished)], tokens
    if unfinished:
        yield unfinished, [unfinished]


def _excerpt(line: int, before: bytes, after: bytes, marks_token: bool) -> Excerpt:
    *above, head = before.decode(errors="backslashreplace").split("\n")
    rest, *below = after.rstrip().decode(errors="backslashreplace").split("\n")
    if len(before) == _CONTEXT_BYTES:
        del above[:1]  # its start is not at hand
    while above and not above[0].strip():
        del above[0]
    length = len(re.split(r"\s", rest, maxsplit=1, flags=re.ASCII)[0])
    length = length if marks_token else min(length, 1)
    return Excerpt(
        line,
        tuple(map(_shown, above[-_CONTEXT_LINES:])),
        head if len(head) <= _SHOWN_CHARACTERS else "..." + head[-_SHOWN_CHARACTERS:],
        _shown(rest[:length]),
        _shown(rest[length:]),
        tuple(map(_shown, below[:_CONTEXT_LINES])),
    )


def _shown(text: str) -> str:
    text = text.rstrip(" \t\r")
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "..."
