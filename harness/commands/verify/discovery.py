"""Works out which problems a `verify` command means."""

from collections.abc import Sequence
from pathlib import Path

from harness.errors import InputError
from harness.files.problem_keys import is_problem
from harness.files.text import display_path
from harness.repository.changes import Changes
from harness.sources.classes.catalogue import SHIPPED
from harness.sources.finder import find_problem, is_problem_folder


def problems_named(names: Sequence[str]) -> list[Path]:
    """Returns folders and class names. A folder of problems, such as a contest, means them all."""
    if not names:
        return _nearest_problems()
    paths = [each for name in map(Path, names) for each in _problems_at(name) or [name]]
    return list(dict.fromkeys(paths))


def changed_since(revision: str, names: Sequence[Path]) -> list[Path]:
    changes = Changes(revision, [name if name.exists() else Path() for name in names])
    return [name for name in names if _has_changed(name, changes)]


def _has_changed(name: Path, changes: Changes) -> bool:
    """Whether anything in the problem's folder differs, or a file that its programs use."""
    try:
        problem = find_problem(name)
        filing = problem.filing()
        programs = [*filter(None, [filing.reference]), *(each.path for each in filing.solutions)]
    except InputError as error:
        return changes.affect_path(name) or changes.affect_broken_problem(error)
    return (
        any(map(changes.affect_path, (name, problem.folder)))
        or changes.affect_problem(problem)
        or any(changes.affect_source(path) for path in programs if path.is_file())
    )


def _nearest_problems() -> list[Path]:
    """The shipped problems are never a fallback: nobody means them without saying so."""
    here = Path.cwd()
    problems = _problems_in(Path("cases"))
    if not problems and here.parent.name != "cases":
        problems = _problems_at(Path())
    for folder in here.parents:
        problems = problems or _problems_in(display_path(folder / "cases"))
        if not problems and folder.parent.name != "cases" and _is_problem(folder):
            problems = [display_path(folder)]
    if not problems:
        raise InputError("there is no problem to verify here or in a cases/ above; name its folder")
    return problems


def _problems_at(folder: Path) -> list[Path]:
    """Lists the folder itself, or else the problems in its cases/, in it, or one level down."""
    if _is_problem(folder):
        return [folder]
    return (
        _problems_in(folder / "cases")
        or _problems_in(folder)
        or [each for subfolder in _subfolders(folder) for each in _problems_in(subfolder)]
    )


def _problems_in(folder: Path) -> list[Path]:
    return [each for each in _subfolders(folder) if _is_problem(each)]


def _is_problem(folder: Path) -> bool:
    adds_to_shipped = folder.parent.name == "cases" and is_problem(SHIPPED / folder.name)
    return is_problem_folder(folder) or (adds_to_shipped and folder.is_dir())


def _subfolders(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*/"))
