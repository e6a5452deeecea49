"""Puts an imported problem on disk: all of it, or on any fault none of it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.checkers.values import difference
from harness.errors import InputError
from harness.files.locks import locked
from harness.files.nodes import located
from harness.files.problem_keys import PROBLEM_FILE, is_problem
from harness.files.text import (
    check_writable,
    create_file,
    make_folders,
    new_folder,
    read_bytes,
    write_file,
)
from harness.files.yaml_writer import format_label, format_value
from harness.importers.topcoder.imported import Imported
from harness.inputs.rules.constraints import format_constraints
from harness.interfaces.call.signature import Signature
from harness.model.case import Case, Tolerance
from harness.model.formatting import MB, show
from harness.sources.classes.case_file import read_cases
from harness.sources.classes.case_writer import appended, format_cases, renamed
from harness.sources.classes.problem_file import CallProblem, parse_problem, read_problem
from harness.sources.statements import STATEMENT_FILE, find_statement

ARCHIVE_FILE = "archived.yaml"


@dataclass(frozen=True)
class Stored:
    problem: CallProblem  # as it is on disk
    is_new: bool
    added: int
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Merge:
    additions: list[Case]
    new_names: dict[str, str]  # by old name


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
                _plan_merge(archived_cases(original), imported.cases, original.tolerance)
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
    return replace(stored, problem=stored.problem._replace(folder=folder), is_new=True)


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
        merge = _plan_merge(existing, imported.cases, problem.tolerance)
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


def _plan_merge(existing: Sequence[Case], incoming: Sequence[Case], tolerance: Tolerance) -> Merge:
    """Picks the cases to add or rename. Raises InputError where the two lists disagree.

    The judge may list an example under another number than the statement does. So cases are
    matched by their arguments, and the longer list gives the numbers.
    """
    twins = _twins(existing, incoming)
    for case in incoming:
        twin = twins.get(case.name)
        if twin and difference(twin.expected, case.expected, tolerance):
            raise InputError(
                f"conflict: case {twin.name} expects {show(twin.expected, 40)} here, "
                f"but {show(case.expected, 40)} in the source",
                line=twin.line,
            )
    new_names = {}
    if len(incoming) > sum(case.name.isdigit() for case in existing):
        moved = ((twin.name, name) for name, twin in twins.items() if twin.name != name)
        new_names = {old: new for old, new in moved if old.isdigit()}

    additions = [case for case in incoming if case.name not in twins]
    wanted = {case.name for case in additions} | set(new_names.values())
    for case in existing:
        if case.name in wanted and case.name not in new_names:
            raise InputError(
                f"conflict: case {case.name} has other arguments here than in the source; "
                "to keep both, give this one another name",
                line=case.line,
            )
    return Merge(additions, new_names)


def _twins(existing: Sequence[Case], incoming: Sequence[Case]) -> dict[str, Case]:
    """Maps each incoming name to an existing case with its arguments, of that name if possible."""
    unmatched: dict[str, dict[str, Case]] = {}
    for case in existing:
        unmatched.setdefault(repr(case.args), {})[case.name] = case
    twins = {}
    for case in incoming:
        if twin := unmatched.get(repr(case.args), {}).pop(case.name, None):
            twins[case.name] = twin
    for case in incoming:
        if case.name not in twins and (others := unmatched.get(repr(case.args))):
            twins[case.name] = others.pop(next(iter(others)))
    return twins


def format_problem(problem: CallProblem) -> str:
    limits = problem.limits
    lines = [
        f"class: {format_label(problem.name)}",
        f"signature: {problem.signature}",
        f"limits: {{time: {limits.seconds:g}s, memory: {limits.memory_bytes / MB:g}MB}}",
    ]
    if problem.signature.returns.base == "double":
        lines.append(f"tolerance: {_format_tolerance(problem.tolerance)}")
    if problem.python_tuples:
        lines.append("python_arrays: tuple")
    if problem.several_answers:
        lines += [
            "# The statement accepts any of several answers, but a case accepts only its own.",
            "# To accept the others, define check(args, expected, actual) in problem.py.",
            "several_answers: true",
        ]
    if problem.constraints:
        lines += format_constraints(problem.constraints)
    if problem.unchecked_constraints:
        lines.append(
            "unchecked_constraints:  # no rule above says these; valid() in problem.py can"
        )
        lines += [f"  - {format_value(each)}" for each in problem.unchecked_constraints]
    return "".join(line + "\n" for line in lines)


def _format_tolerance(tolerance: Tolerance) -> str:
    if tolerance.absolute == tolerance.relative:
        return _format_error(tolerance.absolute)
    kinds = (
        f"{kind}: {_format_error(error)}" for kind, error in tolerance._asdict().items() if error
    )
    return "{" + ", ".join(kinds) + "}"


def _format_error(error: float) -> str:
    return format_value(error).replace("e-0", "e-")
