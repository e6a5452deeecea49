"""The judge's side of running Python."""

import keyword
import marshal
import os
import re
from contextlib import ExitStack

from harness.errors import InputError
from harness.execution.server.protocol import MARSHAL_VERSION
from harness.interfaces.call.signature import Call
from harness.languages.python import (
    OLDEST_SERVER,
    find_interpreter,
    looks_like_python_2,
    python_environment,
    with_python_2_hint,
)
from harness.languages.source import Source
from harness.model.case import Case
from harness.model.program import BuildOptions, Program, Runner
from harness.model.results import Ending, Execution, Reply
from harness.model.types import Type

_CODING = re.compile(r"(?:.*\n)?[ \t]*#.*coding[:=]")
_PYTHON_2 = "looks like Python 2, and a class's method is called under Python 3"
_FLOAT_FOR_INTEGER = re.compile(
    r"^returned float .* where (int|long) was|^TypeError: .*('float'|not float)"
)
_DIVISION = re.compile(r"^[^#\n]*(?<!/)/(?!/)", re.MULTILINE)
_TYPES = {"int": "int", "long": "int", "double": "float", "boolean": "bool"}
_ZEROS = {"int": "0", "long": "0", "double": "0.0", "boolean": "False", "char": '" "'}


def build(source: Source, call: Call, options: BuildOptions, cleanup: ExitStack) -> Runner:
    """Describes the solution to the driver. Its own interpreter will compile it."""
    signature = call.signature
    interpreter = find_interpreter(options.python)
    if interpreter.version < OLDEST_SERVER:
        raise InputError(f"--python: {options.python} is not Python 3.9 or newer, as calls need")
    is_legacy = source.unicode_text.encode() != source.data
    settings = {
        "source": source.data if is_legacy and _CODING.match(source.text) else source.unicode_text,
        "path": os.path.abspath(source.path),
        "shown_path": str(source.path),
        "class": call.class_name,
        "method": signature.method,
        "names": signature.names,
        "returns": (signature.returns.base, signature.returns.depth),
        "tuples": call.python_tuples,
    }
    program = Program(
        launcher="harness.interfaces.call.python.driver:Driver",
        settings=settings,
        environment=python_environment(),
        interpreter=interpreter.path,
    )
    warning = f"{source.path} {_PYTHON_2}" if looks_like_python_2(source.text) else ""

    def read_reply(case: Case, execution: Execution) -> Reply:
        return _with_hint(_read_reply(execution), source, warning)

    return Runner(program, _request, read_reply, warning)


def skeleton(call: Call) -> str:
    signature = call.signature

    def spelled(type: Type, tuples: bool = False) -> str:
        if not type.depth:
            return _TYPES.get(type.base, "str")
        element = spelled(type.element, tuples)
        return f"tuple[{element}, ...]" if tuples else f"list[{element}]"

    parameters = ["self"]
    for each in signature.parameters:
        name = each.name + "_" * (keyword.iskeyword(each.name) or each.name == "self")
        parameters.append(f"{name}: {spelled(each.type, call.python_tuples)}")
    zero = "[]" if signature.returns.depth else _ZEROS.get(signature.returns.base, '""')
    method, alias = signature.method, ""
    if keyword.iskeyword(method):
        method += "_"
        alias = (
            f'\n\nsetattr({call.class_name}, "{signature.method}", {call.class_name}.{method})\n'
        )
    return (
        f"class {call.class_name}:\n"
        f"    def {method}({', '.join(parameters)}) -> {spelled(signature.returns)}:\n"
        f"        return {zero}\n{alias}"
    )


def _request(case: Case) -> bytes:
    return marshal.dumps(case.input, MARSHAL_VERSION)


def _read_reply(execution: Execution) -> Reply:
    try:
        letter, value, message, trace, seconds, dead_thread = marshal.loads(execution.payload)
        reply = Reply(Ending(letter), value, message, trace, seconds)
        if dead_thread:
            letter, message, trace = dead_thread
            return reply._replace(
                survived=Reply(Ending(letter), None, f"in a thread, {message}", trace)
            )
        return reply
    except (ValueError, EOFError, TypeError):  # there is none, or the solution wrote over it
        return Reply(Ending.NO_REPLY)


def _with_hint(reply: Reply, source: Source, warning: str) -> Reply:
    """Points at Python 2, where that would explain the failure."""
    message = reply.message
    if not message:
        return reply
    if _FLOAT_FOR_INTEGER.search(message) and _DIVISION.search(source.text):
        message += " (/ for // looks like Python 2)"
    elif not warning:
        message = with_python_2_hint(message)
    elif reply.ending is Ending.UNUSABLE:  # a CE shows no warnings of its own
        message += f"\n{warning}"
    return reply._replace(message=message)
