"""Values as the C++ and Java drivers read and write them.

Everything is made of 8-byte little-endian words. A number, boolean or char is one word, a
double by its bits. An array is its length and its elements; a string is its length and its
UTF-8 bytes. An answer is an Ending's letter, nanoseconds and bytes of memory as three words,
and then either the value or two strings: a message and a trace. After a value may come the
letter and the two strings of a failure that the solution outlived, such as a thread's death.
"""

import struct
from collections.abc import Iterable, Sequence

from harness.errors import InputError
from harness.model.formatting import shorten, show
from harness.model.results import Ending, Reply
from harness.model.types import Type, Value, integer_range

_WORD = struct.Struct("<q")
_NUMBER_CODES = {"int": "q", "long": "q", "double": "d"}


class _WrongType(Exception):
    pass


def encode(values: Iterable[tuple[Value, Type]], largest_char: int) -> bytes:
    data = bytearray()

    def put(value: Value, base: str, depth: int) -> None:
        if depth:
            data.extend(_WORD.pack(len(value)))
            if depth == 1 and base in _NUMBER_CODES:
                data.extend(struct.pack(f"<{len(value)}{_NUMBER_CODES[base]}", *value))
            else:
                for element in value:
                    put(element, base, depth - 1)
        elif base == "String":
            text = value.encode()
            data.extend(_WORD.pack(len(text)) + text)
        elif base == "char":
            if ord(value) > largest_char:
                raise InputError(f"a case holds {show(value)}, too wide for this language's char")
            data.extend(_WORD.pack(ord(value)))
        else:
            data.extend(struct.pack("<" + _NUMBER_CODES.get(base, "q"), value))

    for value, type in values:
        put(value, type.base, type.depth)
    return bytes(data)


def decode(answer: bytes, types: Sequence[Type]) -> Reply:
    """Reads a reply whose answer is a list: one value for each of these types."""
    reader = _Reader(answer)
    try:
        letter, nanoseconds, memory = reader.words(3)
        ending, seconds = Ending(chr(letter)), nanoseconds / 1e9
        if ending is Ending.ANSWERED:
            value = [reader.value(type.base, type.depth) for type in types]
            survived = None if reader.is_at_end() else reader.failure(Ending(chr(*reader.words(1))))
            return Reply(ending, value, seconds=seconds, memory_bytes=memory, survived=survived)
        return reader.failure(ending)._replace(memory_bytes=memory)
    except _WrongType as wrong:
        return Reply(Ending.BAD_ANSWER, None, f"returned {wrong}", "", seconds, memory)
    except (struct.error, ValueError, OverflowError):  # none came, or the solution wrote over it
        return Reply(Ending.NO_REPLY)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._offset = 0

    def value(self, base: str, depth: int) -> Value:
        if base == "String" and not depth:
            return self._string()
        if not depth:
            return self._scalars(base, 1)[0]
        (length,) = self.words(1)
        if depth == 1 and base != "String":
            return self._scalars(base, length)
        return [self.value(base, depth - 1) for _ in range(length)]

    def failure(self, ending: Ending) -> Reply:
        message, trace = (self.bytes().decode(errors="backslashreplace") for _ in range(2))
        return Reply(ending, message=shorten(message, 1000), trace=trace)

    def is_at_end(self) -> bool:
        return self._offset == len(self._data)

    def words(self, count: int, code: str = "q") -> tuple[Value, ...]:
        words = struct.unpack_from(f"<{count}{code}", self._data, self._offset)
        self._offset += count * _WORD.size
        return words

    def bytes(self) -> bytes:
        (length,) = self.words(1)
        (text,) = struct.unpack_from(f"{length}s", self._data, self._offset)
        self._offset += length
        return bytes(text)

    def _string(self) -> str:
        data = self.bytes()
        try:
            return data.decode()
        except UnicodeDecodeError:
            raise _WrongType(f"a string that is not UTF-8: {shorten(repr(data), 60)}") from None

    def _scalars(self, base: str, count: int) -> list[Value]:
        words = self.words(count, _NUMBER_CODES.get(base, "q"))
        if base == "int" and words:  # C++ may declare a wider one
            for extreme in (min(words), max(words)):
                if extreme not in integer_range(base):
                    raise _WrongType(f"{extreme}, which is past the 32 bits of int")
        convert = {"boolean": bool, "char": chr}.get(base)
        return list(map(convert, words) if convert else words)
