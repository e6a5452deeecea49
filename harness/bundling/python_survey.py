"""Lists the user's modules that a Python program imports.

This is a script for the solution's own interpreter, which alone knows its grammar and its library.
The arguments are the solution and the folders to search, the source comes on standard input, and
the answer is printed as JSON. Of the user's code, only what sets sys.path is run.
"""

from __future__ import annotations

import sys

_LOADED_AT_START = {*sys.modules, *sys.builtin_module_names}  # no file can hide these

import ast
import inspect
import json
import os
import pathlib
import re
import site
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from importlib.machinery import PathFinder
from importlib.util import decode_source
from typing import Any

_PATH_TOOLS = {each.__name__ for each in (inspect, os, pathlib, site, sys)} | {"os.path"}
_CHANGES = r"(?:\.(?:append|insert|extend)\b|(?:\[.*?\])?\s*\+?=)"


class Survey:
    def __init__(self, main: str, folders: list[str]) -> None:
        self.modules: dict[str, dict[str, Any]] = {}
        self.foreign: set[str] = set()  # what is neither carried nor in the standard library
        self._places: dict[str, list[str]] = {}  # of each package's modules
        self._exported: dict[str, list[str]] = {}  # each package's __all__
        self._working_folders = [os.path.dirname(main), os.getcwd()]
        self._standard = [each for each in sys.path[1:] if each.startswith(sys.base_prefix)]
        self._standard = [each for each in self._standard if "-packages" not in each]
        sys.path[:1] = [os.path.dirname(os.path.realpath(main)), *folders]
        sys.argv[:] = [main]

    def visit(self, path: str, data: bytes, package: str) -> str:
        """Follows a file's imports, and returns its text without its changes to sys.path."""
        text = decode_source(data)
        tree = ast.parse(text, path)
        compile(tree, path, "exec", dont_inherit=True)  # which finds more errors
        nodes = [each for each in ast.walk(tree) if isinstance(each, (ast.stmt, ast.Call))]
        nodes.sort(key=lambda node: (node.lineno, node.col_offset))
        changes = _changes_to_path(nodes, text)
        self._run(_with_what_they_need(changes, nodes), path)
        if path.endswith("__init__.py"):
            self._exported[package] = _exported_by(nodes)
        for name in _imported_by(nodes, package):
            parent, _, last = name.rpartition(".")
            self._carry(parent if last == "*" else name)
            for each in self._exported.get(parent, []) if last == "*" else []:
                self._carry(f"{parent}.{each}")
        return _without(changes, text)

    def _carry(self, name: str) -> None:
        parent, _, last = name.rpartition(".")
        if parent:
            self._carry(parent)
        if name in self.modules or name in _LOADED_AT_START:
            return
        spec = PathFinder.find_spec(last, self._places.get(parent, []) if parent else sys.path)
        places = list(spec.submodule_search_locations or []) if spec else []
        path = spec and (spec.origin if spec.has_location else places[0])
        if path and not parent and _top_of(path) in self._standard:
            return
        if not (spec and path) or "-packages/" in path or not (places or path.endswith(".py")):
            self.foreign.update([] if parent else [name])
            return
        self._places[name] = places
        module = self.modules[name] = {"path": path, "is_package": bool(places), "text": ""}
        if spec.has_location:
            data = pathlib.Path(path).read_bytes()
            module["text"] = self.visit(path, data, name if places else parent)

    def _run(self, statements: list[ast.stmt], path: str) -> None:
        """A relative folder may be meant from the solution's folder, or from the working one."""
        for folder in self._working_folders if statements else []:
            os.chdir(folder)
            variables = {"__file__": path}
            for statement in statements:
                with suppress(Exception), redirect_stdout(sys.stderr):
                    exec(compile(ast.Module([statement], []), path, "exec"), variables)
            sys.path[:] = map(os.path.abspath, sys.path)


def _top_of(path: str) -> str:
    """The entry of sys.path that holds a top-level module or package."""
    return os.path.dirname(path.removesuffix("/__init__.py"))


def _imported_by(nodes: list[Any], package: str) -> Iterator[str]:
    """Yields each name that may be a module's: a.b and a.c for `from a import b, c`."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            above = package.rsplit(".", node.level - 1)[0] if node.level else ""
            base = ".".join(filter(None, [above, node.module]))
            yield from (f"{base}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Call) and node.args:
            function = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            name = getattr(node.args[0], "value", None)
            if function in ("__import__", "import_module") and isinstance(name, str):
                yield package + name if name.startswith(".") else name


def _exported_by(nodes: list[Any]) -> list[str]:
    lists = (each for each in nodes if "__all__" in _names_set_by(each))
    values = (getattr(node, "value", None) for each in lists for node in ast.walk(each))
    return [value for value in values if isinstance(value, str)]


def _changes_to_path(nodes: list[Any], text: str) -> list[ast.stmt]:
    """The statements such as sys.path.append(".."), under whatever name sys was imported."""
    spellings = [r"""(?:os\.)?sys\.path|__import__\(["']sys["']\)\.path"""]
    for node in nodes:
        for alias in node.names if isinstance(node, (ast.Import, ast.ImportFrom)) else []:
            if alias.name == "sys" and alias.asname:
                spellings.append(rf"{alias.asname}\.path")
            elif alias.name == "path" and getattr(node, "module", None) == "sys":
                spellings.append(alias.asname or "path")
    change = re.compile(rf"(?:{'|'.join(spellings)}){_CHANGES}|(?:site\.)?addsitedir\(".encode())
    lines = text.encode().split(b"\n")
    simple = (each for each in nodes if isinstance(each, (ast.Expr, ast.Assign, ast.AugAssign)))
    return [each for each in simple if change.match(lines[each.lineno - 1], each.col_offset)]


def _with_what_they_need(changes: list[ast.stmt], nodes: list[Any]) -> list[ast.stmt]:
    """Adds the earlier assignments that some statements read, and the imports of os and its kin."""
    chosen: list[ast.stmt] = []
    needed: set[str] = set()
    for node in reversed(nodes):
        if node in changes or needed & _names_set_by(node):
            chosen.append(node)
            needed |= {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        elif chosen and isinstance(node, ast.ImportFrom) and node.module in _PATH_TOOLS:
            chosen.append(node)
        elif chosen and isinstance(node, ast.Import):
            tools = [alias for alias in node.names if alias.name in _PATH_TOOLS]
            chosen.append(ast.copy_location(ast.Import(tools), node))
    return chosen[::-1]


def _names_set_by(node: Any) -> set[str]:
    if not isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
        return set()
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    return {target.id for target in targets if isinstance(target, ast.Name)}


def _without(statements: list[ast.stmt], text: str) -> str:
    """Replaces statements with ones that do nothing. Every line keeps its number."""
    lines = text.encode().split(b"\n")
    for each in reversed(statements):
        first, last = each.lineno - 1, (each.end_lineno or each.lineno) - 1
        nothing = b"(%s)" % (b"\n" * (last - first)) if last > first else b"pass"
        changed = lines[first][: each.col_offset] + nothing + lines[last][each.end_col_offset :]
        lines[first : last + 1] = changed.split(b"\n")
    return b"\n".join(lines).decode()


def _split(text: str) -> tuple[str, str]:
    """Parts a program after what must come first: comments, a docstring and `from __future__`."""
    tree, lines = ast.parse(text), text.encode().split(b"\n")
    first = tree.body[:1] if ast.get_docstring(tree) is not None else []
    first += [each for each in tree.body if getattr(each, "module", None) == "__future__"]
    if not first:
        rest = re.sub(r"\A(?:[ \t]*#.*\n)*", "", text)
        return text[: len(text) - len(rest)], rest
    *before, last = lines[: first[-1].end_lineno]
    head = b"\n".join([*before, last[: first[-1].end_col_offset]]).decode()
    return f"{head}\n", re.sub(r"\A[ \t]*;?[ \t]*\n?", "", text[len(head) :])


def main() -> None:
    path, *folders = sys.argv[1:]
    survey, data = Survey(path, folders), sys.stdin.buffer.read()
    try:
        text = survey.visit(path, data, "")
    except (SyntaxError, ValueError, OSError, RecursionError, MemoryError) as error:
        last = [path, *(module["path"] for module in survey.modules.values())][-1]
        place = ":".join(map(str, filter(None, [last, getattr(error, "lineno", None)])))
        sys.exit(f"{place}: {type(error).__name__}: {getattr(error, 'msg', error)}")
    head, rest = _split(text if survey.modules else decode_source(data))
    foreign = sorted(survey.foreign)
    print(json.dumps({"head": head, "rest": rest, "modules": survey.modules, "foreign": foreign}))


if __name__ == "__main__":
    main()
