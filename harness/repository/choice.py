"""Finds the solution that is meant where no file is named, or only the start of a name."""

import os
from pathlib import Path

from harness.errors import InputError
from harness.files.text import read_text
from harness.languages.dependencies import Dependencies
from harness.languages.table import solutions_in
from harness.repository import roles
from harness.repository.git import real_place
from harness.repository.scan import is_ignored_by_settings
from harness.sources.finder import ProblemFinder
from harness.sources.folders.helpers import is_named_as_helper


def solutions_of(folder: Path) -> list[Path]:
    """Lists a folder's own solutions, less the generators, checkers, libraries and templates."""
    sources = solutions_in(folder) or solutions_in(folder / "src")
    return _solutions_among([source for source in sources if source.is_file()], folder)


def tasks_starting_with(start: Path) -> list[Path]:
    """Lists the solutions, and folders of them, whose names start so in any letter case.

    A whole name comes first, and then a whole word: A means a.py, then A_Sum.py, then apples.py.
    """
    folder, word = start.parent, start.name.lower()
    if not word or not os.path.isdir(folder):
        return []
    paths = [path for path in sorted(folder.glob("[!.]*")) if path.name.lower().startswith(word)]
    sources = set(solutions_in(folder))
    tasks = _solutions_among([path for path in paths if path in sources and path.is_file()], folder)
    tasks += (path for path in paths if path.is_dir() and solutions_of(path))
    whole = [task for task in tasks if word in (task.stem.lower(), task.name.lower())]
    words = [task for task in tasks if not task.name[len(word) :][:1].isalpha()]
    return whole or words or tasks


def _solutions_among(sources: list[Path], folder: Path) -> list[Path]:
    neighbours = solutions_in(folder)
    if len(sources) < 2 and len(neighbours) < 2:  # a folder's only program is its solution
        return sources
    finder, dependencies = ProblemFinder(guesses=False, needs_tests=False), Dependencies()
    used = {file for source in neighbours for file in dependencies.named_by(source)}
    return [source for source in sources if _is_solution(source, finder, used)]


def _is_solution(path: Path, finder: ProblemFinder, used: set[str]) -> bool:
    try:
        text = read_text(path)
        if not text.strip() or roles.uses_testlib(text) or path.stem.lower() == "template":
            return False
        if is_ignored_by_settings(path) or roles.is_own_template(path, text):
            return False
        problem = finder.find(None, path)
    except InputError:  # judging it will say what is wrong
        return not is_named_as_helper(path)
    may_be_library = os.path.abspath(path) in used or roles.is_part_of_a_package(path, text)
    return not (
        real_place(path) in map(real_place, problem.own_programs)
        or roles.is_generator(problem, path, text)
        or roles.is_unit_test(problem, path, text)
        or roles.is_skeleton(problem, path, text)
        or (may_be_library and roles.only_defines(problem, path, text))
    )
