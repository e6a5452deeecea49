"""The judge's side of running Python."""

import keyword
import marshal
import os
import re
import subprocess
import sys
from contextlib import ExitStack

from harness.errors import InputError
from harness.execution.server.protocol import MARSHAL_VERSION
from harness.interfaces.call.problem_file import CallProblem
from harness.languages.source import Source, clean_environment
from harness.model.problem import Case
from harness.model.program import BuildOptions, Program
from harness.model.protocols import Runner
from harness.model.results import Ending, Execution, Reply
from harness.model.types import Type

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "LD_BIND_NOW": "1",  # or every child looks up the same library functions again
}
_CODING = re.compile(r"(?:.*\n)?[ \t]*#.*coding[:=]")
_TYPES = {"int": "int", "long": "int", "double": "float", "boolean": "bool"}
_ZEROS = {"int": "0", "long": "0", "double": "0.0", "boolean": "False", "char": '" "'}


def build(
    source: Source, problem: CallProblem, options: BuildOptions, cleanup: ExitStack
) -> Runner:
    """There is nothing to compile here: the solution's own interpreter does that."""
    signature = problem.signature
    is_legacy = source.unicode_text != source.text
    settings = {
        "source": source.data if is_legacy and _CODING.match(source.text) else source.unicode_text,
        "path": os.path.abspath(source.path),
        "shown_path": str(source.path),
        "class": problem.name,
        "method": signature.method,
        "names": signature.names,
        "returns": (signature.returns.base, signature.returns.depth),
        "tuples": problem.python_tuples,
    }
    program = Program(
        launcher="harness.interfaces.call.python.driver:Driver",
        settings=settings,
        environment=clean_environment() | _ENVIRONMENT,
        interpreter=_find_interpreter(options.python) if options.python else sys.executable,
    )
    return Runner(program, lambda case: marshal.dumps(case.input, MARSHAL_VERSION), _read_reply)


def skeleton(problem: CallProblem) -> str:
    signature = problem.signature

    def spelled(type: Type, tuples: bool = False) -> str:
        if not type.depth:
            return _TYPES.get(type.base, "str")
        element = spelled(type.element, tuples)
        return f"tuple[{element}, ...]" if tuples else f"list[{element}]"

    parameters = ["self"]
    for each in signature.parameters:
        name = each.name + "_" * (keyword.iskeyword(each.name) or each.name == "self")
        parameters.append(f"{name}: {spelled(each.type, problem.python_tuples)}")
    zero = "[]" if signature.returns.depth else _ZEROS.get(signature.returns.base, '""')
    method, alias = signature.method, ""
    if keyword.iskeyword(method):
        method += "_"
        alias = f'\n\nsetattr({problem.name}, "{signature.method}", {problem.name}.{method})\n'
    return (
        f"class {problem.name}:\n"
        f"    def {method}({', '.join(parameters)}) -> {spelled(signature.returns)}:\n"
        f"        return {zero}\n{alias}"
    )


def _read_reply(case: Case, execution: Execution) -> Reply:
    try:
        outcome, value, message, trace, seconds = marshal.loads(execution.payload)
        return Reply(Ending(outcome), value, message, trace, seconds)
    except (ValueError, EOFError, TypeError):  # there is none, or the solution wrote over it
        return Reply(Ending.NO_REPLY)


def _find_interpreter(name: str) -> str:
    """The interpreter's own path, since a shim may pick another one in another folder."""
    question = "import sys; print(sys.version_info >= (3, 9)); print(sys.executable)"
    try:
        answer = subprocess.run(
            [name, "-c", question],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=clean_environment(),
            timeout=60,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = getattr(error, "strerror", "it does not answer")
        raise InputError(f"--python: cannot run {name}: {cause}") from None
    lines = os.fsdecode(answer.stdout).splitlines()[-2:]
    if len(lines) < 2 or lines[0] != "True":
        raise InputError(f"--python: {name} is not Python 3.9 or newer")
    return lines[1]
