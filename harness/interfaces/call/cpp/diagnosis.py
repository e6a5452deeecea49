"""Explains why a C++ solution cannot be called, or where a sanitizer stopped it."""

import re
from dataclasses import replace

from harness.interfaces.call.cpp.glue import spelled
from harness.interfaces.call.problem_file import CallProblem
from harness.languages.source import Source
from harness.model.formatting import closest
from harness.model.results import Ending, Reply

# The first that matches says best what went wrong.
_CAUSES = (
    re.compile(r"runtime error: (.*)"),
    re.compile(r"(Assertion .* failed)"),
    re.compile(r"(assertion .* failed.*)"),
    re.compile(r"SUMMARY: (AddressSanitizer: [\w-]+)"),
    re.compile(r"ERROR: (AddressSanitizer: [\w-]+)"),
)
_REPORT_START = re.compile(r"^(={20,}|AddressSanitizer:DEADLY|==\d+==|.*: runtime error: )", re.M)


def declaration(problem: CallProblem) -> str:
    signature = problem.signature
    parameters = ", ".join(f"{spelled(each.type)} {each.name}" for each in signature.parameters)
    return f"{spelled(signature.returns)} {signature.method}({parameters})"


def why_uncallable(source: Source, problem: CallProblem, messages: str) -> str:
    """For a solution that compiles alone, but not with the call."""
    code, method = source.code, problem.signature.method
    expected = f"expected class {problem.name} with the public method\n    {declaration(problem)}"
    classes = re.findall(r"\b(?:class|struct)\s+(\w+)", code)
    if problem.name not in classes:
        return f"{source.lacks_class(problem.name, classes)}\n{expected}"
    mention = re.search(rf"\b{method}\s*\(", code)
    if mention is None:
        near = closest(method, re.findall(r"(\w+)\s*\(", code))
        found = f"; found {near}" if near else ""
        return f"{source.path}: class {problem.name} has no method {method}{found}\n{expected}"
    line = code.count("\n", 0, mention.start()) + 1
    text = source.unicode_text.split("\n")[line - 1].strip()
    explanation = f"{source.path}:{line}: {expected}\nbut found\n    {text}"
    error = re.search(r"error: (.*)", messages)
    if error and re.search(
        rf"private|protected|\b{problem.name}\b.*(declared|type|::{problem.name})", error[1]
    ):
        return f"{explanation}\n{error[1]}"
    return explanation


def why_unlinkable(source: Source, messages: str) -> str:
    """The linker's own words blame the driver's files. Empty if the cause is unknown."""
    if "relocation truncated" in messages or "relocation overflow" in messages:
        return f"{source.path}: its global arrays are too large to link (over 2 GB)"
    undefined = dict.fromkeys(re.findall(r"undefined reference to .*", messages))
    return "\n".join(f"{source.path}: {line}" for line in undefined)


def with_sanitizer_report(reply: Reply, output: str, source: Source) -> Reply:
    """Draws the cause and the solution's own lines out of a debug build's report."""
    start = _REPORT_START.search(output)
    if start is None or reply.ending not in (Ending.NO_REPLY, Ending.RAISED):
        return reply
    cause = next((found[1] for pattern in _CAUSES if (found := pattern.search(output))), "")
    if "allocation-size-too-big" in cause or "out-of-memory" in cause:
        return replace(reply, ending=Ending.OUT_OF_MEMORY, message=cause)
    name = re.escape(source.path.name)
    first_stack = re.split(r"\n\n", output[start.start() :].partition("#0 ")[2])[0]
    frames = re.findall(rf" in ([^(\n]*).* (?:\S.*/)?{name}:(\d+)", first_stack)
    places = [(int(line), function) for function, line in frames]
    places = places or [(int(n), "?") for n in re.findall(rf"{name}:(\d+):.*runtime error", output)]
    return replace(
        reply, ending=Ending.RAISED, message=reply.message or cause, trace=source.trace(places)
    )
