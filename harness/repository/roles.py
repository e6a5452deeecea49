"""Tells solutions from the other programs that lie in the same folders."""

import re
from contextlib import suppress
from pathlib import Path

from harness.errors import InputError
from harness.files.repository_settings import settings_for
from harness.files.text import read_text
from harness.languages.table import language_of
from harness.model.results import CaseResult, Verdict
from harness.problem import Problem
from harness.sources.folders.helpers import draws_inputs, reads_input

_TESTLIB = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<].*\btestlib\.h', re.MULTILINE)
_FUNCTION = re.compile(r"\w\([^()]*\)[^(){};]*\{")


def uses_testlib(text: str) -> bool:
    """Whether a file includes testlib.h, as only a problem's own programs do."""
    return bool(_TESTLIB.search(text))


def is_called_template(path: Path) -> bool:
    return any("template" in part.lower() for part in path.parts[-3:])


def is_own_template(path: Path, text: str) -> bool:
    """Whether it is one of the repository's templates, or a copy of one, white space aside."""
    return any(read_text(each).split() == text.split() for each in settings_for(path).templates)


def is_generator(problem: Problem, path: Path, text: str) -> bool:
    is_library_test = ".test" in path.suffixes  # it may well draw numbers and read nothing
    return not is_library_test and draws_inputs(path, text) and not _has_class_of(problem, text)


def is_unit_test(problem: Problem, path: Path, text: str) -> bool:
    """Whether a file holds unit tests and, unlike a solution with some, has no way in."""
    language = language_of(path)
    is_test = path.name.endswith("_test.go") or language.uses_test_framework(text)
    if not is_test or _has_class_of(problem, text):
        return False
    return not (language.has_main(text) if language.main else reads_input(path))


def is_part_of_a_package(path: Path, text: str) -> bool:
    """Whether a file's functions may serve a program beside it without an import, as in Go."""
    language = language_of(path)
    if not language.shares_a_package or language.has_main(text) or not _FUNCTION.search(text):
        return False
    with suppress(InputError):
        beside = path.parent.glob(f"[!.]*{path.suffix}")
        return any(language.has_main(read_text(each)) for each in beside)
    return False


def answers_nothing(problem: Problem, result: CaseResult) -> bool:
    """Whether the program ended well and printed nothing, as an untouched template does."""
    answer = result.reply.answer
    if result.verdict is not Verdict.WA or answer is None:
        return False
    return not problem.values.answer_text(answer).strip()


def is_skeleton(problem: Problem, path: Path, text: str) -> bool:
    """Whether it is what `cpjudge new` writes, white space aside."""
    with suppress(InputError):  # the problem cannot be solved in this language
        return text.split() == problem.interface.skeleton(language_of(path).name).split()
    return False


def only_defines(problem: Problem, path: Path, text: str) -> bool:
    """Whether the file has no way in: no main function, and not the problem's class."""
    return not (_has_class_of(problem, text) or language_of(path).has_main(text))


def _has_class_of(problem: Problem, text: str) -> bool:
    has_name = re.search(rf"\b(class|struct)\s+{re.escape(problem.class_name)}\b", text)
    return bool(problem.class_name and has_name)
