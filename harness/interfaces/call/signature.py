"""A method's signature, how to read its Java or C++ spelling, and the plan of a call."""

import re
from typing import NamedTuple

from harness.errors import InputError
from harness.files.nodes import MAX_DEPTH
from harness.model.case import Limits
from harness.model.formatting import show
from harness.model.types import Parameter, Type, Value

IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")

_BASES = {
    "int": "int",
    "int32_t": "int",
    "long": "long",
    "long int": "long",
    "long long": "long",
    "long long int": "long",
    "int64_t": "long",
    "double": "double",
    "boolean": "boolean",
    "bool": "boolean",
    "char": "char",
    "String": "String",
    "string": "String",
    "Integer": "int",
    "Long": "long",
    "Double": "double",
    "Boolean": "boolean",
    "Character": "char",
    "ListNode": "ListNode",
    "TreeNode": "TreeNode",
}
VOID = Type("void")
NO_NODE: Value = []  # the answer where a node is asked for by its value, and null is right
RETURN = "return"  # stands for the returned value, among the names of parameters
_GENERIC = r"(?:vector|List) ?<(.*)>"
_MAX_LENGTH = 5000


class Plan(NamedTuple):
    """How LeetCode asks a class: it makes an instance, and calls one method or a sequence."""

    methods: tuple["Signature", ...]  # as the class declares them, the constructor first
    is_sequence: bool = False
    answer_in: str = ""  # the argument that holds the answer, up to any length that is returned
    by_value: tuple[str, ...] = ()  # the nodes that a case gives by their values
    cycle: str = ""  # the argument that says which node a list's tail points back to


class Signature(NamedTuple):
    """A method's types. With a plan they are a case's, and the plan has the methods' own."""

    method: str
    parameters: tuple[Parameter, ...]
    returns: Type
    plan: Plan | None = None

    @property
    def names(self) -> list[str]:
        return [parameter.name for parameter in self.parameters]

    def __str__(self) -> str:
        parameters = ", ".join(f"{each.type} {each.name}" for each in self.parameters)
        return f"{self.returns} {self.method}({parameters})"


class Call(NamedTuple):
    """What a driver needs to know, to call a solution."""

    class_name: str
    signature: Signature
    python_tuples: bool = False  # whether Python gets arrays as tuples
    limits: Limits = Limits()


def types_of_answers(signature: Signature) -> list[Type]:
    """The type of the answer, or those of the results of a sequence of calls."""
    plan = signature.plan
    return (
        [each.returns for each in plan.methods]
        if plan and plan.is_sequence
        else [signature.returns]
    )


def parse_signature(text: str) -> Signature:
    """Reads `double f(int[] a)` and `double f(const vector<int>& a)` alike."""
    plain = " ".join(re.sub(r"\b(public|const)\b|\bstd::|[&*]", " ", text).split()).rstrip("; ")
    parts = re.fullmatch(r"([^()]+)\(([^()]*)\)", plain)
    if parts is None or len(plain) > _MAX_LENGTH:
        raise InputError(f"cannot read the signature {show(text, 60)}; write it as: int f(int[] a)")
    if untyped := re.fullmatch(rf"(?:void )?({IDENTIFIER.pattern}) ?", parts[1]):
        method = Parameter(untyped[1], VOID)  # a constructor too
    else:
        method = _declaration(parts[1])
    parameters = tuple(map(_declaration, parts[2].split(","))) if parts[2].strip() else ()
    signature = Signature(method.name, parameters, method.type)
    for name in signature.names:
        if signature.names.count(name) > 1:
            raise InputError(f"the signature has two parameters named {name}")
    return signature


def parse_type(text: str) -> Type:
    base, depth = text.strip(), 0
    while inner := re.fullmatch(r"(.*)\[ ?\]", base) or re.fullmatch(_GENERIC, base):
        base, depth = inner[1].strip(), depth + 1
    if base not in _BASES:
        raise InputError(
            f"unknown type {show(text.strip(), 40)}; the types are int, long, double, "
            "boolean, char, String, ListNode, TreeNode, and arrays of them"
        )
    if depth > MAX_DEPTH - 10:  # leaves room for the levels of the case around a value
        raise InputError(f"arrays are nested deeper than the limit of {MAX_DEPTH - 10} levels")
    return Type(_BASES[base], depth, "List<" in text)


def _declaration(text: str) -> Parameter:
    parts = re.fullmatch(rf"(.*[ \]>])({IDENTIFIER.pattern})((?: ?\[ ?\])*)", text.strip())
    if parts is None or parts[2] in _BASES.keys() - {"string"}:
        raise InputError(f"{show(text.strip(), 40)} in the signature needs a type and a name")
    return Parameter(parts[2], parse_type(parts[1] + parts[3]))
