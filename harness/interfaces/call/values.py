"""Shows, reads and compares a method's typed arguments and answers."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from harness.checkers.values import difference
from harness.errors import InputError
from harness.files.nodes import Node
from harness.files.strict_json import strict_json
from harness.files.typed_values import read_typed_text, read_value
from harness.files.yaml_writer import format_value
from harness.inputs.arguments import checked_arguments, checked_value
from harness.interfaces.call.signature import NO_NODE, VOID, Signature
from harness.model.case import Case, Tolerance
from harness.model.formatting import plural, show
from harness.model.results import Field
from harness.model.types import Type, Value, magnitude_of, size_of

Args = tuple[Value, ...]


class TypedValues(NamedTuple):
    signature: Signature
    tolerance: Tolerance
    same: Callable[[Value, Value], bool] | None = None  # where equal values are not all that agree

    def input_fields(self, case: Case, width: int) -> list[Field]:
        return [
            (name, _shown(value, type, width))
            for (name, type), value in zip(self.signature.parameters, case.input)
        ]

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
        if self.same:
            return self.same(first, second)
        return not difference(first, second, self.tolerance)

    def read_input(self, words: Sequence[str]) -> Args:
        return _checked_calls(read_typed_arguments(words, self.signature), self.signature)

    def read_answer(self, word: str) -> Value:
        answer = read_typed_text(word, self.signature.returns, "--expected")
        return NO_NODE if answer is None else answer

    def input_words(self, input: Args) -> list[str]:
        return list(map(format_value, input))

    def checked_input(self, args: Sequence[object]) -> Args:
        return checked_arguments_of(args, self.signature)


def _shown(value: Value, type: Type, width: int) -> str:
    if type != Type("TreeNode"):
        return show(value, width)
    from harness.model.trees import shown_tree

    return shown_tree(value, width)


def checked_arguments_of(args: Sequence[object], signature: Signature) -> Args:
    """Checks Python's values against the types of a case's input."""
    return _checked_calls(
        checked_arguments(args, signature.parameters, signature.method), signature
    )


def _checked_calls(input: Args, signature: Signature) -> Args:
    """Checks each of a sequence of calls against its method. Any other input is right as it is."""
    plan = signature.plan
    if not (plan and plan.is_sequence):
        return input
    (names, arguments), constructor = input, plan.methods[0].method
    methods = {each.method: each for each in plan.methods}
    if len(names) != len(arguments):
        raise InputError(
            f"there are {plural(len(names), 'call')}, but arguments for {len(arguments)}"
        )
    if names[:1] != [constructor] or constructor in names[1:]:
        raise InputError(f"the first call, and no other, must be {constructor}")
    if unknown := [name for name in names if name not in methods]:
        raise InputError(
            f"there is no method {show(unknown[0], 40)}; they are {', '.join(methods)}"
        )
    calls = zip(names, arguments)
    return names, [list(checked_arguments(args, methods[n].parameters, n)) for n, args in calls]


def checked_answer(answer: Value, signature: Signature, input: Args) -> Value:
    """Checks Python's value against the type of the answer to this input."""
    plan = signature.plan
    if not plan or signature.returns.base != "any":
        return checked_value(answer, signature.returns, "the answer")
    if not plan.is_sequence:
        return NO_NODE if answer in (None, []) else checked_value(answer, Type("int"), "the answer")
    if not isinstance(answer, list) or len(answer) != len(input[0]):
        raise InputError(f"the answer must list a result for each of the {len(input[0])} calls")
    types = {each.method: each.returns for each in plan.methods}
    return [
        None if types[name] == VOID else checked_value(result, types[name], f"the result of {name}")
        for name, result in zip(input[0], answer)
    ]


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
    input = tuple(
        read_value(item, each.type, each.name) for item, each in zip(items, signature.parameters)
    )
    try:
        return _checked_calls(input, signature)
    except InputError as error:
        raise node.error(error.cause) from None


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
