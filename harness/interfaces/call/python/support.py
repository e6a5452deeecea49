"""The judge's side of running Python."""

import __future__

import keyword
import marshal
import os
import re
from contextlib import ExitStack

from harness.errors import InputError
from harness.execution.server.protocol import MARSHAL_VERSION
from harness.interfaces.call import plans
from harness.interfaces.call.signature import VOID, Call, Plan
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
from harness.model.types import NODE_LINKS, Type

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
    settings: dict[str, object] = {
        "source": source.data if is_legacy and _CODING.match(source.text) else source.unicode_text,
        "path": os.path.abspath(source.path),
        "shown_path": str(source.path),
        "class": call.class_name,
        "method": signature.method,
        "names": signature.names,
        "returns": (signature.returns.base, signature.returns.depth),
        "tuples": call.python_tuples,
        "include": list(map(str, options.settings.include)),
        "flags": 0,
    }
    if plan := signature.plan:
        settings["plan"] = _described(plan)
        settings["free_names"] = _free_names(source)
        settings["flags"] = __future__.annotations.compiler_flag  # the site evaluates none
    program = Program(
        launcher="harness.interfaces.call.python.driver:Driver",
        settings=settings,
        environment=python_environment(),
        interpreter=interpreter.path,
    )
    warning = f"{source.path} {_PYTHON_2}" if looks_like_python_2(source.text) else ""

    def request(case: Case) -> bytes:
        return marshal.dumps(plans.calls(plan, case.input) if plan else case.input, MARSHAL_VERSION)

    def read_reply(case: Case, execution: Execution) -> Reply:
        reply = _with_hint(_read_reply(execution), source, warning)
        return plans.with_answer(plan, case.input, reply) if plan else reply

    return Runner(program, request, read_reply, warning)


def skeleton(call: Call) -> str:
    signature = call.signature
    if signature.plan:
        return _skeleton_of_plan(signature.plan)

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


def _skeleton_of_plan(plan: Plan) -> str:
    def spelled(type: Type) -> str:
        if type.depth:
            return f"List[{spelled(type.element)}]"
        if type.base in NODE_LINKS:
            return f"Optional[{type.base}]"
        return "None" if type == VOID else _TYPES.get(type.base, "str")

    constructor, methods = plan.methods[0], []
    for each in plan.methods[not plan.is_sequence :]:
        name = "__init__" if each is constructor else each.method
        parameters = "".join(
            f", {name}{'_' * keyword.iskeyword(name)}: {spelled(type)}"
            for name, type in each.parameters
        )
        methods.append(
            f"    def {name}(self{parameters}) -> {spelled(each.returns)}:\n        pass\n"
        )
    return f"class {constructor.method}:\n" + "\n".join(methods)


def _described(plan: Plan) -> tuple[object, ...]:
    """The plan as plain data: where the answer lies, and each method's name and types."""
    methods = [
        (each.method, each.returns[:2], [parameter.type[:2] for parameter in each.parameters])
        for each in plan.methods
    ]
    return plans.place_of_answer(plan), methods


def _free_names(source: Source) -> list[str]:
    """The global names that the solution uses, and neither defines nor imports."""
    import symtable
    import warnings

    text = f"from __future__ import annotations\n{source.unicode_text}"
    try:
        with warnings.catch_warnings(action="ignore"):
            tables = [symtable.symtable(text, str(source.path), "exec")]
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # the driver will say so
        return []
    for table in tables:
        tables += table.get_children()
    symbols = [symbol for table in tables for symbol in table.get_symbols()]
    used = {each.get_name() for each in symbols if each.is_global() and each.is_referenced()}
    top = tables[0].get_symbols()
    defined = {each.get_name() for each in top if each.is_assigned() or each.is_imported()}
    return sorted(used - defined | ({"sortedcontainers"} if "sortedcontainers" in text else set()))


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
