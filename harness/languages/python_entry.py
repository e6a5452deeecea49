"""Tells a Python program from a module, though neither has a main function."""

import ast


def only_defines(text: str) -> bool:
    """Whether running the module would print nothing, as far as its names tell."""
    try:
        statements = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    definitions = {
        each.name: each for each in statements if isinstance(each, ast.FunctionDef | ast.ClassDef)
    }
    waiting = [each for each in statements if each not in definitions.values()]
    while waiting:
        names = _names_in(waiting.pop())
        if not names.isdisjoint(("print", "stdout", "__name__")):
            return False
        waiting += (definitions.pop(name) for name in names & definitions.keys())
    return True


def _names_in(statement: ast.stmt) -> set[str]:
    nodes = list(ast.walk(statement))
    variables = {node.id for node in nodes if isinstance(node, ast.Name)}
    return variables | {node.attr for node in nodes if isinstance(node, ast.Attribute)}
