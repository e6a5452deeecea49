"""Explains why a C++ solution cannot be called."""

import re

from harness.interfaces.call.cpp.glue import spelled
from harness.interfaces.call.problem_file import CallProblem
from harness.languages.source import Source
from harness.model.formatting import closest


def declaration(problem: CallProblem) -> str:
    signature = problem.signature
    parameters = ", ".join(f"{spelled(each.type)} {each.name}" for each in signature.parameters)
    return f"{spelled(signature.returns)} {signature.method}({parameters})"


def why_uncallable(source: Source, problem: CallProblem, messages: str) -> str:
    """Explains the messages about a solution that compiles alone, but not with the call."""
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
    text = source.text.split("\n")[line - 1].strip()
    explanation = f"{source.path}:{line}: {expected}\nbut found\n    {text}"
    error = re.search(r"error: (.*)", messages)
    if error and re.search(
        rf"private|protected|\b{problem.name}\b.*(declared|type|::{problem.name})", error[1]
    ):
        return f"{explanation}\n{error[1]}"
    return explanation
