"""Reads from the syntax of problem.py which functions it has, and whether one is misnamed."""

import ast
import sys
from collections.abc import Collection
from pathlib import Path

from harness.errors import InputError
from harness.model.formatting import closest

# Each hook with its likely slips, in lower case and without underscores.
_SLIPS = {
    "valid": ("isvalid", "validate", "validator", "validinput", "validateinput", "checkinput"),
    "generate": ("gen", "generator", "generateinput", "generatecase", "generatetest"),
    "check": ("checker", "checkanswer", "checkoutput", "checkresult", "iscorrect"),
}
HOOK_NAMES = tuple(_SLIPS)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def plainly_defined(tree: ast.Module) -> list[str] | None:
    """Lists the file's functions, or returns None if only running the file can tell.

    A file of plain functions, constants and standard imports need not run until a hook is called.
    """
    if not all(map(_is_plain, tree.body)):
        return None
    return [each.name for each in tree.body if isinstance(each, ast.FunctionDef)]


def _is_plain(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef(decorator_list=[], args=ast.arguments(defaults=[])):
            return True
        case ast.Expr(value=ast.Constant()):
            return True
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant()):
            return name not in HOOK_NAMES
        case ast.Import(names=names):
            return all(each.name in sys.stdlib_module_names for each in names)
        case ast.ImportFrom(module=module, names=names):
            return module in sys.stdlib_module_names and not any(each.asname for each in names)
    return False


def refuse_misnamed(functions: Collection[str], tree: ast.Module, path: Path) -> None:
    """Raises InputError for a function that no hook uses, named much like a missing hook.

    Ignoring it would give wrong verdicts.
    """
    missing = [hook for hook in HOOK_NAMES if hook not in functions]
    used = _used_by_hooks(tree)
    for name in functions:
        if name in used or not (line := _line_defining(name, tree)):
            continue
        if (hook := _hook_meant_by(name)) in missing:
            raise InputError(f"nothing calls {name}; did you mean {hook}?", path, line)


def _hook_meant_by(name: str) -> str | None:
    word = name.lower().replace("_", "")
    for hook, slips in _SLIPS.items():
        if word in slips or (abs(len(word) - len(hook)) <= 1 and closest(word, [hook])):
            return hook
    return None


def _used_by_hooks(tree: ast.Module) -> set[str]:
    """The hooks' own names, and all names that they use, directly or not."""
    statements = [(_names_set(each), _names_read(each)) for each in tree.body]
    used = set(HOOK_NAMES)
    while added := {name for sets, reads in statements if sets & used for name in reads} - used:
        used |= added
    return used


def _names_set(statement: ast.AST) -> set[str]:
    """The global names that a statement binds or may change, as TABLE in TABLE.append(x)."""
    match statement:
        case _ if isinstance(statement, _DEFINITIONS):
            return {statement.name}
        case ast.alias():
            return {statement.asname or statement.name}
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.Attribute(value=ast.Name(id=name)) | ast.Subscript(value=ast.Name(id=name)):
            return {name}
    if _is_self_test(statement):
        return set()
    return {name for child in ast.iter_child_nodes(statement) for name in _names_set(child)}


def _names_read(statement: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}


def _is_self_test(node: ast.AST) -> bool:
    is_main_block = isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)
    return is_main_block or isinstance(node, ast.Assert)


def _line_defining(name: str, tree: ast.Module) -> int | None:
    """None for a name that the file never spells, such as one from `import *`."""
    return next((each.lineno for each in tree.body if name in _names_set(each)), None)
