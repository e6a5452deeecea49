"""Puts an imported problem on disk: all of it, or on any fault none of it."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import InputError
from harness.files.locks import locked
from harness.files.nodes import located
from harness.files.problem_keys import PROBLEM_FILE, is_problem
from harness.files.statements import STATEMENT_FILE, find_statement
from harness.files.text import (
    check_writable,
    create_file,
    make_folders,
    new_folder,
    read_bytes,
    write_file,
)
from harness.importers.topcoder.imported import Imported
from harness.importers.topcoder.storing.merge import Merge, plan_merge
from harness.importers.topcoder.storing.problem_text import format_problem
from harness.interfaces.call.case_file import read_cases
from harness.interfaces.call.case_writer import appended, format_cases, renamed
from harness.interfaces.call.problem_file import CallProblem, parse_problem, read_problem
from harness.interfaces.call.signature import Signature
from harness.model.problem import Case

ARCHIVE_FILE = "archived.yaml"


@dataclass(frozen=True)
class Stored:
    problem: CallProblem  # as it is on disk
    is_new: bool
    added: int
    warnings: tuple[str, ...] = ()


def archived_cases(problem: CallProblem) -> list[Case]:
    path = problem.folder / ARCHIVE_FILE
    return read_cases(path, problem.signature) if path.exists() else []


def store(imported: Imported, folder: Path, copy_of: Path | None = None) -> Stored:
    """Adds to the problem in a folder. A new one starts as a copy of `copy_of`, if given."""
    if not os.path.lexists(folder):
        make_folders(folder.parent)
        with locked(folder.parent):
            if not os.path.lexists(folder):  # another import may have come first
                return _create(imported, folder, copy_of)
    with locked(folder):
        if copy_of and folder.is_dir() and not is_problem(folder):
            # So far it holds only the user's own cases. A conflict must show before any copying.
            original = read_problem(copy_of)
            with located(copy_of / ARCHIVE_FILE):
                plan_merge(archived_cases(original), imported.cases, original.tolerance)
            _copy_missing(copy_of, folder)
        return _fill(imported, folder)


def _create(imported: Imported, folder: Path, copy_of: Path | None) -> Stored:
    with new_folder(folder) as draft:
        if copy_of:
            _copy_missing(copy_of, draft)
        try:
            stored = _fill(imported, draft)
        except InputError as error:
            place = (copy_of or folder) / Path(error.path or "").name
            raise InputError(error.cause, place, error.line) from None
    return replace(stored, problem=replace(stored.problem, folder=folder), is_new=True)


def _copy_missing(original: Path, folder: Path) -> None:
    """Copies a problem's files, and problem.yaml last, since that makes the folder a problem."""
    for path in sorted(original.rglob("*"), key=lambda path: path.name == PROBLEM_FILE):
        if path.is_file():
            copy = folder / path.relative_to(original)
            make_folders(copy.parent)
            create_file(copy, path.read_bytes())


def _fill(imported: Imported, folder: Path) -> Stored:
    if not folder.is_dir():
        raise InputError("it is in the way: it is not a folder", folder)
    files: dict[Path, bytes] = {}
    warnings = []
    if imported.problem and not (folder / PROBLEM_FILE).exists():
        text = format_problem(imported.problem)
        problem = parse_problem(text, folder)
        files[folder / PROBLEM_FILE] = text.encode()
    else:
        problem = read_problem(folder)
        warnings = _compare(problem, imported.problem) if imported.problem else []
    is_new = bool(files)
    if imported.statement and not find_statement(folder):
        files = {folder / STATEMENT_FILE: imported.statement.encode(), **files}

    path, existing = folder / ARCHIVE_FILE, archived_cases(problem)
    with located(path):
        merge = plan_merge(existing, imported.cases, problem.tolerance)
        if merge.additions or merge.new_names:
            files = {path: _merged(path, merge, problem.signature), **files}
    if merge.new_names:
        moves = ", ".join(f"{old} is now {new}" for old, new in merge.new_names.items())
        warnings.append(f"the judge numbers some examples differently, so case {moves}")
    for target in files:
        check_writable(target)
    for target, data in files.items():
        write_file(target, data)
    return Stored(problem, is_new, len(merge.additions), tuple(warnings))


def _compare(ours: CallProblem, theirs: CallProblem) -> list[str]:
    """Raises for another class, method or type. Names of parameters and limits may differ."""
    if _outline(ours) != _outline(theirs):
        raise InputError(
            f"conflict: it is {ours.name}, {ours.signature}, "
            f"but the source is {theirs.name}, {theirs.signature}",
            ours.folder / PROBLEM_FILE,
        )
    if ours.tolerance != theirs.tolerance and ours.signature.returns.base == "double":
        return [f"{PROBLEM_FILE} keeps its own tolerance, which differs from the source's"]
    return []


def _outline(problem: CallProblem) -> object:
    signature = problem.signature
    types = [each.type for each in signature.parameters]
    return problem.name, signature.method, types, signature.returns


def _merged(path: Path, merge: Merge, signature: Signature) -> bytes:
    if not path.exists():
        return format_cases(merge.additions, signature).encode()
    data = read_bytes(path)
    if merge.new_names:
        data = renamed(data, merge.new_names, signature)
    return appended(data, merge.additions, signature)
