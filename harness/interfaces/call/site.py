"""Takes a solution as LeetCode does: the part that is submitted, and the methods it declares."""

import re

from harness.errors import CompileError, InputError
from harness.interfaces.call.declarations import KNOWN_BASES, declared_in, entry_points
from harness.interfaces.call.signature import VOID, Plan, Signature
from harness.languages.source import Source
from harness.model.types import NODE_LINKS, Parameter, Type

_SUBMITTED = rb"(?s)(.*?@lc code=(?:begin|start)[^\n]*)(.*?\n)[^\n]*@lc code=end"
# For each suffix: what a toolchain says of a feature that it lacks, and what the site runs.
_NEWER = {
    ".py": (
        r"(?:name|attribute) '(batched|sumprod|fma|pairwise|bit_count|heap\w+_max)'",
        "Python 3.14; name a newer one with --python",
    ),
    ".java": (
        r"symbol: +method (getFirst|getLast|addFirst|addLast|removeFirst|removeLast|reversed|clamp)"
        r"\(.*\n +location: .*(?:List<|Set<|Math)|('_') is a keyword"
        r"|(\w[\w ]+) (?:is|are) a preview",
        "Java 25; name a newer JDK with JAVA_HOME",
    ),
    ".cpp": (
        r"error: .*\n.*\((this auto)|'(fold_\w+|to|zip|zip_transform|enumerate|adjacent|pairwise"
        r"|chunk\w*|slide|stride|contains|iota|repeat)' is not a member of 'std::(?:ranges|views)"
        r"|'(format|print|println)' (?:was not declared|is not a member of 'std')"
        r"|(capture of variably-modified type)",
        "C++23 under clang 19; name a newer compiler with CXX",
    ),
}


def submitted(source: Source) -> Source:
    """Keeps what lies between the marks of an editor's plugin, with every line's number."""
    if b"@lc code=" in source.data and (parts := re.match(_SUBMITTED, source.data)):
        return Source(source.path, b"\n" * parts[1].count(b"\n") + parts[2])
    return source


def check_toolchain(source: Source, error: str) -> None:
    """Raises InputError if an error comes from a feature that the site has, and we lack."""
    pattern, remedy = _NEWER.get(source.path.suffix.lower(), _NEWER[".cpp"])
    if found := re.search(pattern, error):
        feature = next(filter(None, found.groups()))
        cause = f"the toolchain here is too old for it ({feature}). LeetCode has {remedy}"
        raise InputError(cause, source.path)


def as_declared(plan: Plan, source: Source) -> Plan:
    """Fits a plan to one solution, whose own types come first where they hold the same values.

    A statement names no method, so a lone method may have any name.
    """
    name, classes = plan.methods[0].method, declared_in(source)
    if name not in classes:
        if not re.search(rf"\b(class|struct)\s+{name}\b", source.code):
            raise CompileError(source.lacks_class(name, list(classes)))
        return plan
    declared = classes[name]
    if plan.is_sequence:
        constructor, *methods = (_fitted(each, _namesake(each, declared)) for each in plan.methods)
        present = (each for each in methods if re.search(rf"\b{each.method}\b", source.text))
        return plan._replace(methods=(constructor, *present))
    wanted = plan.methods[1]
    others = [each for each in declared if each.method != name and _takes(each, wanted)]
    own = _namesake(wanted, declared) or next(iter(entry_points(others, source)), None)
    method = _fitted(wanted, own)
    if own and own.returns == VOID and wanted.returns != VOID and not plan.answer_in:
        changed = (
            each.name for each in wanted.parameters if same_values(each.type, wanted.returns)
        )
        if answer_in := next(changed, ""):
            plan, method = plan._replace(answer_in=answer_in), method._replace(returns=VOID)
    return plan._replace(methods=(plan.methods[0], method))


def _takes(method: Signature, wanted: Signature) -> bool:
    return len(method.parameters) == len(wanted.parameters)


def _namesake(wanted: Signature, declared: list[Signature]) -> Signature | None:
    """Of overloads, prefers one with as many parameters."""
    named = [each for each in declared if each.method == wanted.method]
    return min(named, key=lambda each: not _takes(each, wanted), default=None)


def _fitted(wanted: Signature, own: Signature | None) -> Signature:
    if own is None or len(own.parameters) < len(wanted.parameters):
        return wanted

    def fitted(type: Type, declared: Type) -> Type:
        return declared if same_values(type, declared) else type

    parameters = tuple(
        Parameter(name, fitted(type, declared.type))
        for (name, type), declared in zip(wanted.parameters, own.parameters)
    )
    return Signature(own.method, parameters, fitted(wanted.returns, own.returns))


def same_values(first: Type, second: Type) -> bool:
    """Whether a case writes both alike, as it does int[] and ListNode, or char and String."""

    def written(type: Type) -> Type:
        if type.base in NODE_LINKS:
            return Type("int", type.depth + 1)
        return Type({"long": "int", "char": "String"}.get(type.base, type.base), type.depth)

    return second.base in KNOWN_BASES and written(first) == written(second)
