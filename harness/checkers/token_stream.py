"""Splits output of any size into tokens, a chunk at a time, and finds a token's place again."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from harness.line_endings import CHUNK_BYTES

# A longer token comes in pieces, each but the last ending in a space, so memory stays bounded.
_LONGEST_PIECE = 4 * CHUNK_BYTES
_PIECE = re.compile(rb"\S{1,%d}" % _LONGEST_PIECE)
_CONTEXT_BYTES = 28  # shown on either side of a difference


class Place(NamedTuple):
    line: int
    token: int  # in that line; both count from 1
    excerpt: str  # of the line, around the token


def token_lists(chunks: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Yields the tokens in lists, none of them empty."""
    return (tokens for _, tokens in _blocks(chunks) if tokens)


def place_of(chunks: Iterable[bytes], index: int, offset: int = 0) -> Place | None:
    """Finds the token with this index, if there is one. The excerpt centres on `offset` in it."""
    line, earlier_in_line, before = 1, 0, b""
    for block, tokens in _blocks(chunks):
        if index < len(tokens):
            start = next(islice(_PIECE.finditer(block), index, None)).start()
            passed, tokens = block[:start], tokens[:index]
        else:
            start, passed = None, block
        if b"\n" in passed:
            line += passed.count(b"\n")
            earlier_in_line = len(passed.rpartition(b"\n")[2].split())
        else:
            earlier_in_line += sum(not token.endswith(b" ") for token in tokens)
        if start is not None:
            excerpt = _excerpt(before + block, len(before) + start + offset)
            return Place(line, earlier_in_line + 1, excerpt)
        index -= len(tokens)
        before = block[-2 * _CONTEXT_BYTES :]
    return None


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


def _excerpt(data: bytes, centre: int) -> str:
    line_start = data.rfind(b"\n", 0, centre) + 1
    line_end = len(data) if (found := data.find(b"\n", centre)) < 0 else found
    start = line_start if centre - line_start < _CONTEXT_BYTES + 4 else centre - _CONTEXT_BYTES
    end = min(line_end, start + 2 * _CONTEXT_BYTES)
    text = data[start:end].decode(errors="replace").rstrip()
    return ("..." if start > line_start else "") + text + ("..." if end < line_end else "")
