"""The judge's side of running Java: a warm JVM, judged by its heap and not its resident size."""

import re
from contextlib import ExitStack
from pathlib import Path

from harness.errors import CompileError
from harness.interfaces.call import wire
from harness.interfaces.call.signature import Call
from harness.languages.java.jdk import Jdk, jvm_flags, serial_heap_flags
from harness.languages.source import Source
from harness.model.case import Case
from harness.model.program import BuildOptions, Program, Runner
from harness.model.results import Ending, Execution, Reply

_ZEROS = {"int": "0", "long": "0", "double": "0", "boolean": "false", "char": "' '", "String": '""'}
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
    classes = jdk.classes([source])
    signature = call.signature
    command = [
        *(jdk.java, *jvm_flags(call.limits, options.debug), *serial_heap_flags(call.limits)),
        *("-cp", driver, "Driver", classes, _class_name(classes, source, call)),
        *(signature.method, f"public {signature}", call.limits.memory_bytes),
        *(signature.returns, *(parameter.type for parameter in signature.parameters)),
    ]

    def request(case: Case) -> bytes:
        return wire.encode(case.input, signature, largest_char=0xFFFF)

    def read_reply(case: Case, execution: Execution) -> Reply:
        reply = wire.decode(execution.payload, signature.returns)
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
    returns = signature.returns
    parameters = ", ".join(f"{each.type} {_unreserved(each.name)}" for each in signature.parameters)
    return (
        f"public class {call.class_name} {{\n"
        f"    public {returns} {signature.method}({parameters}) {{\n"
        f"        return {f'new {returns} {{}}' if returns.depth else _ZEROS[returns.base]};\n"
        "    }\n"
        "}\n"
    )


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
