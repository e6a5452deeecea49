"""Finds a LeetCode solution's statement: in a comment, beside the file, or imported."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import InputError, PassedOver
from harness.files.problem_keys import is_problem
from harness.files.text import read_text
from harness.problem import Problem
from harness.sources.classes.catalogue import Catalogue, classes_in, without_comments
from harness.sources.source import MOST_KEPT, Search, SolutionFile, Source

if TYPE_CHECKING:  # a program that reads standard input never needs the readers
    from harness.sources.leetcode.statement import Statement

SUFFIXES = (".py", ".cpp", ".cc", ".cxx", ".java")
DOCUMENTS = (".md", ".txt", ".html", ".htm", ".json")
_STEMS = ("statement", "question", "problem", "description", "readme_en", "readme", "testcases")
_PLUGIN_MARK = r"@lc (?:app|code)="
_READS_INPUT = (  # and not cin.tie(), which many a method calls for speed
    r"(?<![.\w])(?:raw_)?input\s*\(|stdin|\b(?:open|read)\(0|\bcin\s*(?:>>|[,)])|scanf|getchar"
    r"|System\.in\b"
)
_HAS_MAIN = r"\bmain\s*\(|__main__|(?m:^print\()"
_DESIGN_MARK = r"Your (\w+) object will be instantiated"
_HAS_EXAMPLE = r"(?is)(?:input|输入).*(?:output|输出)"


def slug_of(name: str) -> str:
    """Gives two-sum for the title 1. Two Sum, and for 0001-two-sum, two_sum and twoSum."""
    name = re.sub(r"^\[?\d+(?:\]|[-._ ])[-._ ]*(?=\w)", "", name)
    name = name if " " in name else re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name)
    return "-".join(re.findall(r"[^\W_]+", name.lower().replace("'", "")))[:100]


class LeetCodeSource(Source):
    """A file that may be a program yields to any tests beside it, unless a plugin has marked it."""

    def __init__(self, search: Search) -> None:
        super().__init__(search)
        self._catalogue = Catalogue()
        self._documents = lru_cache(MOST_KEPT)(_documents_in)
        self._statement_in = lru_cache(MOST_KEPT)(_statement_in)
        self._methods_by_file = lru_cache(MOST_KEPT)(_methods_by_file)

    def load_unmarked(self, folder: Path, solution: Path | None) -> Problem | None:
        from harness.sources.leetcode.problem import from_statement

        for origin in self._of_folder(folder):
            statement = self._statement_in(origin)
            if statement and is_of_the_site(statement):
                own = (path for path in sorted(folder.iterdir()) if _is_class(SolutionFile(path)))
                typed = solution or next(own, None)
                return from_statement(statement, origin, typed, folder, self.search.overrides)
        return None

    def around(self, solution: SolutionFile) -> Problem | None:
        if not _is_class(solution):
            return None
        is_program = re.search(f"{_READS_INPUT}|{_HAS_MAIN}", without_comments(solution.text))
        if is_program and not re.search(_PLUGIN_MARK, solution.text):
            return None
        return self._with_statement(solution) or self._imported(solution)

    def guess(self, solution: SolutionFile) -> Problem | None:
        """Takes a class with no statement, and one with a main of its own but no tests for that."""
        if not _is_class(solution):
            return None
        is_marked = re.search(_PLUGIN_MARK, solution.text)
        if re.search(_READS_INPUT, without_comments(solution.text)) and not is_marked:
            return None
        problem = self._with_statement(solution) or self._imported(solution)
        return problem or self._without_statement(solution)

    def last_resort(self, solution: SolutionFile) -> Problem | None:
        """Takes a file that reads input but has no tests, or says why it is no class to judge."""
        for statement, _, _ in self._statements_of(solution):
            if is_of_the_site(statement) or "+---" in statement.page.text:
                from harness.sources.leetcode.judging import check_text

                if _is_class(solution):
                    return self._with_statement(solution)
                try:
                    check_text(statement.page.text, has_types=True)
                except PassedOver as error:
                    raise PassedOver(error.cause, solution.path) from None
                if self.search.needs_tests:
                    cause = "a LeetCode solution is judged as a class in Python, C++ or Java"
                    raise PassedOver(cause, solution.path)
        return None

    def _with_statement(self, solution: SolutionFile) -> Problem | None:
        path, classes = solution.path, classes_in(solution.text)
        if is_problem(path.parent):
            return self.search.load(path.parent, path) if _is_imported(path.parent) else None
        for statement, origin, home in self._statements_of(solution):
            from harness.sources.leetcode.problem import from_statement

            if _is_imported(home):
                return self.search.load(home, path)
            if "Solution" in classes or is_of_the_site(statement):
                return from_statement(statement, origin, path, home, self.search.overrides)
        return None

    def _imported(self, solution: SolutionFile) -> Problem | None:
        """Finds one in cases/ that is named like the file, its folder, a class or a method."""
        path, text, classes = solution.path, solution.text, classes_in(solution.text)
        methods = re.findall(r"(\w+)\s*\(", without_comments(text))[:20]
        for name in (path.stem, path.absolute().parent.name, *classes, *methods):
            for folder in self._catalogue.cases_folders(path):
                if slug_of(name) and _is_imported(folder / slug_of(name)):
                    return self.search.load(folder / slug_of(name), path)
        return None

    def _without_statement(self, solution: SolutionFile) -> Problem | None:
        path, text, classes = solution.path, solution.text, classes_in(solution.text)
        design = re.search(_DESIGN_MARK, text)
        if design and design[1] in classes:
            name = design[1]
        elif "Solution" in classes or re.search(_PLUGIN_MARK, text):
            name = "Solution" if "Solution" in classes else classes[-1]
        else:
            return None
        from harness.sources.leetcode.problem import from_class, methods_of, without_statement

        home = _own_home(path)
        if not methods_of(path, name):
            return None
        if self.search.needs_tests and not any(home.glob("*.y*ml")):
            raise without_statement(path)
        return from_class(path, name, home, self.search.overrides)

    def _statements_of(self, solution: SolutionFile) -> Iterator[tuple["Statement", Path, Path]]:
        """Yields each with its file, and with the folder for the user's own cases."""
        path = solution.path
        if re.search(_HAS_EXAMPLE, solution.text) and (statement := _statement_in(path)):
            has_folder = path.with_name("testcases.txt").is_file()
            yield statement, path, path.parent if has_folder else _own_home(path)
        documents, slug = self._documents(path.parent), slug_of(path.stem)
        shared = self._of_folder(path.parent)
        own = [each for each in documents if each not in shared and slug_of(each.stem) == slug]
        for origin in (*own, *shared):
            statement = self._statement_in(origin)
            if statement and (origin in own or self._solves(path, statement)):
                yield statement, origin, _own_home(path) if origin in own else path.parent

    def _solves(self, solution: Path, statement: "Statement") -> bool:
        """Whether the folder's statement is this file's.

        Where solutions have different methods, the folder holds several problems. The statement
        is then for the file that is named after its title, and for those with the same method.
        """
        methods = self._methods_by_file(solution.parent, solution.suffix)
        own = methods.get(solution.stem)
        if not own or all(own & each for each in methods.values()):
            return True
        names = slug_of(statement.page.title), "solution"
        return any(own & each for stem, each in methods.items() if slug_of(stem) in names)

    def _of_folder(self, folder: Path) -> list[Path]:
        documents = self._documents(folder)
        return [path for stem in _STEMS for path in documents if path.stem.lower() == stem]


def _is_class(solution: SolutionFile) -> bool:
    return solution.path.suffix.lower() in SUFFIXES and bool(classes_in(solution.text))


def _methods_by_file(folder: Path, suffix: str) -> dict[str, set[str]]:
    """Gives the methods of class Solution in each file of one language, by the file's stem."""
    from harness.sources.leetcode.problem import methods_of

    paths = [path for path in folder.glob(f"*{suffix}") if path.is_file()]
    methods = {path.stem: methods_of(path, "Solution") for path in paths if len(paths) > 1}
    return {stem: each for stem, each in methods.items() if each}


def _own_home(solution: Path) -> Path:
    return solution.parent / "cases" / (slug_of(solution.stem) or "solution")


def _is_imported(folder: Path) -> bool:
    if not is_problem(folder):
        return False
    return bool(
        re.search(
            r"(?m)^site: *['\"]?leetcode|^class: *Solution", read_text(folder / "problem.yaml")
        )
    )


def is_of_the_site(statement: "Statement") -> bool:
    """Whether its examples name their arguments, or list calls, as no program's input does."""
    from harness.sources.leetcode.shapes import is_sequence

    return any(any(each.names) or is_sequence(each) for each in statement.examples)


def _documents_in(folder: Path) -> list[Path]:
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        return []
    return [folder / name for name in names if name.lower().endswith(DOCUMENTS)]


def _statement_in(path: Path) -> "Statement | None":
    try:
        text = read_text(path)
    except InputError:
        return None
    if not re.search(_HAS_EXAMPLE, text):
        return None
    from harness.sources.leetcode.page import comments_in, read_page
    from harness.sources.leetcode.statement import read_statement

    if path.suffix.lower() not in DOCUMENTS:
        text = comments_in(text, path.suffix.lower() == ".py")
    return read_statement(read_page(text))
