"""Takes apart and rebuilds values: numbers and strings, in arrays of any depth."""

from collections.abc import Iterable

from harness.model.types import INTEGER_BITS, Type, Value


def leaves(value: Value) -> list[Value]:
    """The numbers or strings in a value, however deep in arrays."""
    if not isinstance(value, list):
        return [] if value is None else [value]
    if any(isinstance(element, list) for element in value):
        return [leaf for element in value for leaf in leaves(element)]
    return present(value)


def scalars(value: Value) -> list[Value]:
    """The numbers or characters in a value."""
    found = leaves(value)
    return list("".join(found)) if found and isinstance(found[0], str) else found


def off_diagonal(matrix: Value) -> Value:
    return [row[:index] + row[index + 1 :] for index, row in enumerate(matrix)]


def members(source: Value) -> list[Value]:
    """What `among` may take from: the elements of an array, or the characters of a string."""
    return list(source) if isinstance(source, str) else leaves(source)


def without_repeats(sequence: Value) -> list[Value]:
    return list({repr(element): element for element in sequence}.values())


def like(sequence: Value, elements: Iterable[Value]) -> Value:
    """These elements as a string, if the sequence is one, and else as a list."""
    return "".join(elements) if isinstance(sequence, str) else list(elements)


def present(sequence: Value) -> list[Value]:
    """The elements, less the None that stands where a string's form or a line lacks a part."""
    return [element for element in sequence if element is not None]


def has_repeats(elements: list[Value]) -> bool:
    return len(set(map(repr, elements))) < len(elements)


def is_square(rows: Value) -> bool:
    return all(len(row) == len(rows) for row in rows)


def levels_of(type: Type) -> int:
    """How many times a value can be indexed: twice for a String[]."""
    return type.depth + 1 if type.base == "String" else type.depth


def is_integer_array(type: Type) -> bool:
    return type.base in INTEGER_BITS and type.depth == 1
