"""Tells solutions from the other programs that lie in the same folders."""

import ast
import re
from contextlib import suppress
from pathlib import Path

from harness.errors import InputError
from harness.files.text import read_text
from harness.interfaces.lookup import draws_inputs, reads_input
from harness.languages.table import language_of
from harness.model.problem import Problem
from harness.model.results import CaseResult, Verdict

_TESTLIB = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<].*\btestlib\.h', re.MULTILINE)
_MAIN = re.compile(r"(?<![.\w])main\s*\(")
_FUNCTION = re.compile(r"\w\([^()]*\)[^(){};]*\{")
_TEST_FRAMEWORK = re.compile(
    r"^[ \t]*(import|from) .*\b(junit|pytest|unittest)\b|^def test_", re.MULTILINE
)


def uses_testlib(text: str) -> bool:
    """Only checkers, interactors, validators and generators do."""
    return bool(_TESTLIB.search(text))


def is_called_template(path: Path) -> bool:
    return any("template" in part.lower() for part in path.parts[-3:])


def is_generator(problem: Problem, path: Path, text: str) -> bool:
    return draws_inputs(path, text) and not _has_class_of(problem, text)


def is_unit_test(problem: Problem, path: Path, text: str) -> bool:
    """A solution may carry unit tests of its own, but then it has a way in too."""
    if path.name.endswith("_test.go"):
        return "func main(" not in text
    if not _TEST_FRAMEWORK.search(text) or _has_class_of(problem, text):
        return False
    return not reads_input(path) if path.suffix == ".py" else not _MAIN.search(text)


def is_part_of_a_package(path: Path, text: str) -> bool:
    """In Java and Go, a file's functions serve the programs beside it without an import."""
    if path.suffix not in (".java", ".go") or _MAIN.search(text) or not _FUNCTION.search(text):
        return False
    with suppress(InputError):
        beside = path.parent.glob(f"[!.]*{path.suffix}")
        return any(_MAIN.search(read_text(each)) for each in beside)
    return False


def answers_nothing(problem: Problem, result: CaseResult) -> bool:
    """Whether the program ended well and printed nothing, as an untouched template does."""
    answer = result.reply.answer
    if result.verdict is not Verdict.WA or answer is None:
        return False
    return not problem.interface.answer_text(answer).strip()


def is_skeleton(problem: Problem, path: Path, text: str) -> bool:
    """Whether it is what `cpjudge new` writes, white space aside."""
    with suppress(InputError):  # the problem cannot be solved in this language
        return text.split() == problem.interface.skeleton(language_of(path).name).split()
    return False


def only_defines(problem: Problem, path: Path, text: str) -> bool:
    """Whether the file has no way in: no main function, and not the problem's class."""
    if _has_class_of(problem, text):
        return False
    language = language_of(path).name
    if language == "python":
        return _only_defines_in_python(text)
    if language == "javascript":
        return "console.log" not in text and "stdout" not in text
    return not _MAIN.search(text)


def _has_class_of(problem: Problem, text: str) -> bool:
    has_name = re.search(rf"\b(class|struct)\s+{re.escape(problem.name)}\b", text)
    return problem.interface.name == "call" and bool(has_name)


def _only_defines_in_python(text: str) -> bool:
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
