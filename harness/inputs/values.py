"""Takes apart and rebuilds values: numbers and strings, in arrays of any depth."""

from collections.abc import Iterable

from harness.model.types import Value


def leaves(value: Value) -> list[Value]:
    """The numbers or strings in a value, however deep in arrays."""
    if not isinstance(value, list):
        return [] if value is None else [value]
    if any(isinstance(element, list) for element in value):
        return [leaf for element in value for leaf in leaves(element)]
    return [element for element in value if element is not None]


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
