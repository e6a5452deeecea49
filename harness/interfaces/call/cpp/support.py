"""The judge's side of running C++: one executable, and a process of it for each case."""

import re
from contextlib import ExitStack
from pathlib import Path

from harness.errors import CompileError
from harness.interfaces.call import exchange
from harness.interfaces.call.cpp.glue import (
    glue,
    spelled,
    types_of,
    why_plan_fails,
    why_uncallable,
    with_prelude,
)
from harness.interfaces.call.signature import VOID, Call, Plan
from harness.languages.cpp.compiler import AppendixError, Compiler, Target
from harness.languages.cpp.diagnosis import SANITIZER_OPTIONS, read_sanitizer_report
from harness.languages.installed import clean_environment
from harness.languages.source import Source
from harness.model.case import Case
from harness.model.program import BuildOptions, Program, Runner
from harness.model.results import Ending, Execution, Reply

# A parameter may have one of these names in the other languages.
_KEYWORD = (
    r"(and|not|or|xor)(_eq)?|(const|dynamic|reinterpret|static)(_cast)?|align(as|of)|asm|auto|"
    r"bit(and|or)|bool|break|case|catch|char|class|compl|constexpr|continue|decltype|default|"
    r"delete|do|double|else|enum|explicit|export|extern|false|float|for|friend|goto|if|inline|int|"
    r"long|mutable|namespace|new|noexcept|nullptr|operator|private|protected|public|register|"
    r"return|short|sizeof|string|struct|switch|template|this|throw|true|try|type(def|id|name|of)|"
    r"union|(un)?signed|using|vector|virtual|void|volatile|while"
)


def build(source: Source, call: Call, options: BuildOptions, cleanup: ExitStack) -> Runner:
    runtime = Path(__file__).with_name("runtime.cpp")
    if plan := call.signature.plan:
        target = Target([with_prelude(source)], runtime, glue(call), "gnu++2b")
    else:
        target = Target([source], runtime, appendix=glue(call), standard="gnu++17")
    try:
        executable, warnings = Compiler(target, options, cleanup).build()
    except AppendixError as error:
        if plan:
            raise CompileError(why_plan_fails(source, plan, str(error))) from None
        raise CompileError(why_uncallable(source, call, str(error))) from None

    def request(case: Case) -> bytes:
        return exchange.request(call.signature, case, largest_char=0xFF)

    def read_reply(case: Case, execution: Execution) -> Reply:
        reply = exchange.reply(call.signature, case, execution.payload or b"")
        has_crashed = options.debug and reply.ending in (Ending.NO_REPLY, Ending.RAISED)
        if has_crashed and (report := read_sanitizer_report(execution.output, source)):
            return report._replace(message=reply.message or report.message)
        return reply

    program = Program(
        launcher="harness.execution.server.launchers:Executable",
        settings={"command": [str(executable)]},
        environment=clean_environment() | SANITIZER_OPTIONS,
    )
    return Runner(program, request, read_reply, warnings)


def skeleton(call: Call) -> str:
    signature = call.signature
    if signature.plan:
        return _skeleton_of_plan(signature.plan)
    types = types_of(signature)
    headers = {
        "string": any(t.base == "String" for t in types),
        "vector": any(t.depth for t in types),
    }
    includes = "".join(f"#include <{name}>\n" for name, is_used in headers.items() if is_used)
    parameters = ", ".join(
        f"{spelled(each.type)} {_unreserved(each.name)}" for each in signature.parameters
    )
    return (
        (f"{includes}\nusing namespace std;\n\n" if includes else "")
        + f"class {call.class_name} {{\n"
        "public:\n"
        f"    {spelled(signature.returns)} {signature.method}({parameters}) {{\n"
        "        return {};\n"
        "    }\n"
        "};\n"
    )


def _skeleton_of_plan(plan: Plan) -> str:
    constructor, methods = plan.methods[0], []
    for each in plan.methods[not plan.is_sequence :]:
        parameters = ", ".join(
            f"{spelled(type)}{'&' * bool(type.depth)} {_unreserved(name)}"
            for name, type in each.parameters
        )
        returns = "" if each is constructor else f"{spelled(each.returns)} "
        body = "" if each.returns == VOID else "        return {};\n"
        methods.append(f"    {returns}{each.method}({parameters}) {{\n{body}    }}\n")
    return f"class {constructor.method} {{\npublic:\n" + "\n".join(methods) + "};\n"


def _unreserved(name: str) -> str:
    return f"{name}_" if re.fullmatch(_KEYWORD, name) else name
