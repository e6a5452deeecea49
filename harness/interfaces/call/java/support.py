"""The judge's side of running Java: a warm JVM, judged by its heap and not its resident size."""

import re
from contextlib import ExitStack
from pathlib import Path

from harness.errors import CompileError
from harness.interfaces.call import exchange
from harness.interfaces.call.plans import place_of_answer
from harness.interfaces.call.signature import VOID, Call, Plan
from harness.languages.java.build import classes_with_library
from harness.languages.java.jdk import Jdk, jvm_flags, serial_heap_flags
from harness.languages.source import Source, top_level
from harness.model.case import Case
from harness.model.program import BuildOptions, Program, Runner
from harness.model.results import Ending, Execution, Reply
from harness.model.types import Type

_ZEROS = {"int": "0", "long": "0", "double": "0", "boolean": "false", "char": "' '", "String": '""'}
_IMPORTED = (
    "io math util util.function util.regex util.stream util.concurrent util.concurrent.atomic "
    "util.concurrent.locks"
)
# A parameter may have one of these names in the other languages.
_KEYWORD = (
    "abstract|assert|boolean|break|byte|case|catch|char|class|const|continue|default|do|double|"
    "else|enum|extends|false|final|finally|float|for|goto|if|implements|import|instanceof|int|"
    "interface|long|native|new|null|package|private|protected|public|return|short|static|"
    "strictfp|super|switch|synchronized|this|throws?|transient|true|try|void|volatile|while|_"
)


def build(source: Source, call: Call, options: BuildOptions, cleanup: ExitStack) -> Runner:
    jdk = Jdk(cleanup)
    driver = jdk.own_classes(sorted(Path(__file__).parent.glob("*.java")))
    signature = call.signature
    if signature.plan:
        classes = jdk.classes(_as_on_leetcode(source))
        method, types = "", _described(signature.plan)
    else:
        classes = classes_with_library(jdk, source, options.settings)
        method = signature.method
        types = [str(signature.returns), *(str(each.type) for each in signature.parameters)]
    command = [
        *(jdk.java, *jvm_flags(call.limits, options.debug), *serial_heap_flags(call.limits)),
        *("-cp", driver, "Driver", classes, _class_name(classes, source, call)),
        *(method, f"public {signature}", call.limits.memory_bytes, *types),
    ]

    def request(case: Case) -> bytes:
        return exchange.request(signature, case, largest_char=0xFFFF)

    def read_reply(case: Case, execution: Execution) -> Reply:
        reply = exchange.reply(signature, case, execution.payload)
        if reply.ending is Ending.UNUSABLE:
            return reply._replace(
                message=f"{source.path}: in class {call.class_name}, {reply.message}"
            )
        return _with_lines(reply, source)

    program = Program(
        launcher="harness.execution.server.launchers:Resident",
        settings={"command": list(map(str, command))},
        environment=jdk.builder.environment,
        limits_own_memory=True,
    )
    return Runner(program, request, read_reply)


def skeleton(call: Call) -> str:
    signature = call.signature
    if signature.plan:
        return _skeleton_of_plan(signature.plan)
    returns = signature.returns
    parameters = ", ".join(f"{each.type} {_unreserved(each.name)}" for each in signature.parameters)
    return (
        f"public class {call.class_name} {{\n"
        f"    public {returns} {signature.method}({parameters}) {{\n"
        f"        return {f'new {returns} {{}}' if returns.depth else _ZEROS[returns.base]};\n"
        "    }\n"
        "}\n"
    )


def _skeleton_of_plan(plan: Plan) -> str:
    constructor, methods = plan.methods[0], []
    for each in plan.methods[not plan.is_sequence :]:
        parameters = ", ".join(f"{type} {_unreserved(name)}" for name, type in each.parameters)
        returns = "" if each is constructor else f"{each.returns} "
        zero = _ZEROS.get(str(each.returns), "null")
        body = "" if each.returns == VOID else f"        return {zero};\n"
        methods.append(f"    public {returns}{each.method}({parameters}) {{\n{body}    }}\n")
    return f"class {constructor.method} {{\n" + "\n".join(methods) + "}\n"


def _as_on_leetcode(source: Source) -> list[Source]:
    """The solution with the site's imports on its first line, and the classes that it lacks."""
    text = re.sub(r"(?m)^[ \t]*(package [\w.]+|import javafx\.util\.\w+);", "", source.unicode_text)
    imports = "".join(f"import java.{package}.*; " for package in _IMPORTED.split())
    supplied = [
        Source(path, path.read_bytes())
        for path in sorted(Path(__file__).with_name("supplied").glob("*.java"))
        if re.search(rf"\b{path.stem}\b", source.code)
        and not re.search(rf"\b(class|record|interface) +{path.stem}\b", top_level(source.code))
    ]
    return [Source(source.path, (imports + text).encode()), *supplied]


def _described(plan: Plan) -> list[str]:
    """The arguments of Plan.java: where the answer lies, and then each method."""
    described = [str(place_of_answer(plan))]
    for each in plan.methods:
        types = (each.returns, *(parameter.type for parameter in each.parameters))
        described.append(" ".join([each.method, *(str(Type(*type[:2])) for type in types)]))
    return described


def _with_lines(reply: Reply, source: Source) -> Reply:
    """Turns the driver's line numbers into the solution's lines."""
    if reply.survived:
        return reply._replace(survived=_with_lines(reply.survived, source))
    if not reply.trace:
        return reply
    frames = re.findall(r"^(\d+) (.*)", reply.trace, re.MULTILINE)
    return reply._replace(trace=source.trace((int(line), method) for line, method in frames))


def _class_name(classes: Path, source: Source, call: Call) -> str:
    """Finds the full name of the solution's class, in any package and however it is nested."""
    paths = sorted(classes.rglob("*.class"), key=lambda path: -path.name.count("$"))
    by_simple_name = {
        path.stem.rpartition("$")[2]: ".".join(path.relative_to(classes).with_suffix("").parts)
        for path in paths
    }
    if call.class_name in by_simple_name:
        return by_simple_name[call.class_name]
    raise CompileError(source.lacks_class(call.class_name, sorted(by_simple_name)))


def _unreserved(name: str) -> str:
    return f"{name}_" if re.fullmatch(_KEYWORD, name) else name
