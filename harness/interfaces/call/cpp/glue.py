"""Writes the C++ that calls one signature, and explains why a solution does not fit it."""

import re
from pathlib import Path

from harness.interfaces.call.plans import place_of_answer
from harness.interfaces.call.signature import VOID, Call, Plan, Signature
from harness.languages.source import Source
from harness.model.formatting import closest
from harness.model.types import NODE_LINKS, Type

_BASES = {"long": "long long", "boolean": "bool", "ListNode": "ListNode*", "TreeNode": "TreeNode*"}
_RESERVED = re.compile(r"ifdef|endif|__\w+")


def spelled(type: Type, namespace: str = "") -> str:
    if type.depth:
        return f"{namespace}vector<{spelled(type.element, namespace)}>"
    return f"{namespace}string" if type.base == "String" else _BASES.get(type.base, type.base)


def types_of(signature: Signature) -> list[Type]:
    return [signature.returns, *(parameter.type for parameter in signature.parameters)]


def glue(call: Call) -> str:
    """The code that follows the solution: the driver, made safe from its macros, and the call."""
    types, plan = types_of(call.signature), call.signature.plan
    code = _header("driver.hpp") + (_header("plan.hpp") + _calls(plan) if plan else _call(call))
    words = set(re.findall(r"\b[A-Za-z_]\w*", re.sub(r'//.*|".*?"', "", code)))
    lines = [
        "#pragma GCC system_header",  # its warnings are not the solution's
        "#undef typedef",
        "typedef int __cpjudge_int;",
        "typedef double __cpjudge_double;",
        *(f"#undef {word}" for word in sorted(words) if not _RESERVED.fullmatch(word)),
    ]
    if plan or any(type.depth for type in types):
        lines.append("#define __cpjudge_has_arrays")
    if plan or any(type.base == "String" for type in types):
        lines.append("#define __cpjudge_has_strings")
    return "\n".join([*lines, code])


def with_prelude(source: Source) -> Source:
    """Puts what LeetCode supplies before a solution, less the nodes that it defines itself."""
    own = [
        name for name in NODE_LINKS if re.search(rf"(struct|class) +{name}\s*[{{:]", source.code)
    ]
    macros = "".join(f"#define __cpjudge_own_{name}\n" for name in own)
    prelude = f"{macros}{_header('prelude.hpp')}#line 1\n"
    return Source(source.path, prelude.encode() + source.data)


def _header(name: str) -> str:
    return Path(__file__).with_name(name).read_text()


def _calls(plan: Plan) -> str:
    """Writes the function that makes each of a request's calls, by the number of its method."""
    branches = []
    for number, method in enumerate(plan.methods):
        arguments = "".join(
            f"auto a{index} = Wire<{spelled(each.type, '::std::')}>::read(); "
            for index, each in enumerate(method.parameters)
        )
        passed = ", ".join(f"a{index}" for index in range(len(method.parameters)))
        call = f"object->{method.method}({passed})"
        if not number:
            call = f"object = ::new (Place{{}}) ::{method.method}({passed})"
        elif method.returns != VOID:
            returns = Type("long") if method.returns == Type("int") else method.returns
            call = f"keep<{spelled(returns, '::std::')}>({call})"
        if number and plan.answer_in:
            call += f"; keep_argument(a{place_of_answer(plan)})"
        if number or plan.is_sequence:  # a lone method's arguments are read before the clock starts
            call = f"start(); {call}"
        branches.append(f"case {number}: {{ {arguments}{call}; break; }}")
    cases = "\n        ".join(branches)
    return f"""
void __cpjudge_solve() {{
    using namespace __cpjudge;
    ::{plan.methods[0].method}* object = nullptr;
    for (calls_left = Wire<long long>::read(); calls_left--;) switch (Wire<long long>::read()) {{
        {cases}
    }}
    send_results();
}}
"""


def why_plan_fails(source: Source, plan: Plan, messages: str) -> str:
    error = re.search(r"error: (.*)", messages)
    methods = "".join(f"\n    {_declaration(each)}" for each in plan.methods[1:])
    expected = f"expected class {plan.methods[0].method} with the public methods{methods}"
    return f"{source.path}: {expected}\n{error[1] if error else messages}"


def _call(call: Call) -> str:
    """Writes the function that calls the method.

    The parameters' types come from the method itself. Where overloads, a template or a default
    argument hide them, it is called with the wanted types.
    """
    method = call.signature.method
    returns, *wanted = (spelled(type, "::std::") for type in types_of(call.signature))
    declared = [f"A{index}" for index in range(len(wanted))]
    classes = "".join(f", class {name}" for name in declared)
    types = ", ".join(declared)
    arguments = "".join(f"Argument<{wanted[i]}, A{i}> a{i}; " for i in range(len(wanted)))
    passed = ", ".join(f"a{index}.pass()" for index in range(len(wanted)))
    caller = f"Caller<C{''.join(', ' + name for name in declared)}>"
    return f"""
namespace __cpjudge {{
template <class C{classes}> struct Caller {{
    static void run() {{
        {arguments}
        __cpjudge_begin_call();
        answer<{returns}>((::new (Place{{}}) C)->{method}({passed}));
    }}
}};
template <class C, class R, class Owner{classes}> {caller} deduce(R (Owner::*)({types}));
template <class C, class R, class Owner{classes}> {caller} deduce(R (Owner::*)({types}) const);
template <class C, class R{classes}> {caller} deduce(R (*)({types}));
template <class C> auto choose(int) -> decltype(deduce<C>(&C::{method}));
template <class C> Caller<C{"".join(f", {type}&" for type in wanted)}> choose(...);
}}

void __cpjudge_solve() {{ decltype(__cpjudge::choose<::{call.class_name}>(0))::run(); }}
"""


def _declaration(signature: Signature) -> str:
    parameters = ", ".join(f"{spelled(each.type)} {each.name}" for each in signature.parameters)
    return f"{spelled(signature.returns)} {signature.method}({parameters})"


def why_uncallable(source: Source, call: Call, messages: str) -> str:
    """Explains the messages about a solution that compiles alone, but not with the call."""
    code, method = source.code, call.signature.method
    declaration = _declaration(call.signature)
    expected = f"expected class {call.class_name} with the public method\n    {declaration}"
    classes = re.findall(r"\b(?:class|struct)\s+(\w+)", code)
    if call.class_name not in classes:
        return f"{source.lacks_class(call.class_name, classes)}\n{expected}"
    mention = re.search(rf"\b{method}\s*\(", code)
    if mention is None:
        near = closest(method, re.findall(r"(\w+)\s*\(", code))
        found = f"; found {near}" if near else ""
        return f"{source.path}: class {call.class_name} has no method {method}{found}\n{expected}"
    line = code.count("\n", 0, mention.start()) + 1
    text = source.text.split("\n")[line - 1].strip()
    explanation = f"{source.path}:{line}: {expected}\nbut found\n    {text}"
    error = re.search(r"error: (.*)", messages)
    if error and re.search(
        rf"private|protected|\b{call.class_name}\b.*(declared|type|::{call.class_name})", error[1]
    ):
        return f"{explanation}\n{error[1]}"
    return explanation
