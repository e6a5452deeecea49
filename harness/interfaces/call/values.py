"""Shows, reads and compares a method's typed arguments and answers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from harness.checkers.values import difference
from harness.errors import InputError
from harness.files.nodes import Node
from harness.files.strict_json import strict_json
from harness.files.typed_values import read_typed_text, read_value
from harness.files.yaml_writer import format_value
from harness.inputs.arguments import checked_arguments
from harness.interfaces.call.signature import Signature
from harness.model.case import Case, Tolerance
from harness.model.formatting import plural, show
from harness.model.results import Field
from harness.model.types import Value, magnitude_of, size_of

Args = tuple[Value, ...]


class TypedValues(NamedTuple):
    signature: Signature
    tolerance: Tolerance

    def input_fields(self, case: Case, width: int) -> list[Field]:
        arguments = zip(self.signature.names, case.input)
        return [(name, show(value, width)) for name, value in arguments]

    def show_answer(self, answer: Value, width: int) -> str:
        return show(answer, width)

    def answer_text(self, answer: Value) -> bytes:
        return f"{strict_json(answer)}\n".encode()

    def json_fields(self, case: Case, actual: Value) -> dict[str, Any]:
        args = dict(zip(self.signature.names, case.input))
        return {"args": args, "expected": case.answer, "actual": actual}

    def input_size(self, case: Case) -> tuple[float, ...]:
        return size_of(case.input), magnitude_of(case.input)

    def same_answers(self, first: Value, second: Value) -> bool:
        return not difference(first, second, self.tolerance)

    def read_input(self, words: Sequence[str]) -> Args:
        return read_typed_arguments(words, self.signature)

    def read_answer(self, word: str) -> Value:
        return read_typed_text(word, self.signature.returns, "--expected")

    def input_words(self, input: Args) -> list[str]:
        return list(map(format_value, input))

    def checked_input(self, args: Sequence[object]) -> Args:
        signature = self.signature
        return checked_arguments(args, signature.parameters, signature.method)


def read_arguments(node: Node, signature: Signature) -> tuple[Value, ...]:
    """Arguments given by name or by position."""
    names = signature.names
    items = node.as_list()
    if items is not None and node.is_mapping and any(_looks_named(item, names) for item in items):
        items = None  # {target:6} or {target, count}: fields() explains what is wrong
    if node.text is not None:
        raise node.error(
            f"args must be a list or a mapping of {', '.join(names)}, not {node.describe()}"
        )
    if items is None:
        fields = node.fields("args", names)
        if missing := [name for name in names if name not in fields]:
            raise node.error(f"args lacks {', '.join(missing)}")
        items = [fields[name] for name in names]
    elif len(items) != len(names):
        is_one_array = len(names) == 1 and signature.parameters[0].type.depth
        raise node.error(
            f"{signature.method} takes {plural(len(names), 'argument')} "
            f"({', '.join(names)}), but args has {len(items)}"
            + ("; an array needs brackets of its own, as in [[1, 2]]" if is_one_array else "")
        )
    return tuple(
        read_value(item, each.type, each.name) for item, each in zip(items, signature.parameters)
    )


def _looks_named(item: Node, names: list[str]) -> bool:
    return item.text is not None and not item.quoted and item.text.split(":")[0] in names


def read_typed_arguments(texts: Sequence[str], signature: Signature) -> tuple[Value, ...]:
    if len(texts) != len(signature.parameters):
        hint = "; put each array in quotes" if len(texts) > len(signature.parameters) else ""
        wanted = plural(len(signature.parameters), "argument")
        raise InputError(f"{signature} takes {wanted}, not {len(texts)}{hint}")
    values = []
    for number, (text, parameter) in enumerate(zip(texts, signature.parameters), 1):
        try:
            values.append(read_typed_text(text, parameter.type, parameter.name))
        except InputError as error:
            raise InputError(f"argument {number}: {error.cause}") from None
    return tuple(values)
