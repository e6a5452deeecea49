"""Tells solutions from the other programs that lie in the same folders."""

import ast
import re
from contextlib import suppress
from pathlib import Path

from harness.errors import InputError
from harness.languages.table import language_of
from harness.model.problem import Problem

_TESTLIB = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<].*\btestlib\.h', re.MULTILINE)
_IMPORTS = ast.Import | ast.ImportFrom
_DEFINITIONS = _IMPORTS | ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign


def uses_testlib(text: str) -> bool:
    """Only checkers, interactors, validators and generators do."""
    return bool(_TESTLIB.search(text))


def is_called_template(path: Path) -> bool:
    return path.stem.lower() == "template" or path.parent.name.lower() in ("template", "templates")


def is_skeleton(problem: Problem, path: Path, text: str) -> bool:
    """Whether it is what `cpjudge new` writes, white space aside."""
    with suppress(InputError):  # the problem cannot be solved in this language
        return text.split() == problem.interface.skeleton(language_of(path).name).split()
    return False


def only_defines(problem: Problem, path: Path, text: str) -> bool:
    """Whether the file has no way in: no main function, and not the problem's class."""
    if re.search(rf"\b(class|struct)\s+{re.escape(problem.name)}\b", text):
        return False
    language = language_of(path).name
    if language == "python":
        return _only_defines_in_python(text)
    if language == "javascript":
        return "console.log" not in text and "stdout" not in text
    return not re.search(r"\bmain\s*\(", text)


def _only_defines_in_python(text: str) -> bool:
    try:
        statements = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError):
        return False
    return all(isinstance(each, _DEFINITIONS) or _is_docstring(each) for each in statements)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
