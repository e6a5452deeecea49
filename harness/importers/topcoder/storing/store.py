"""Puts what was imported on disk: all of it, or on any fault none of it."""

import os
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import InputError
from harness.files.nodes import located
from harness.files.problem_keys import PROBLEM_FILE
from harness.files.text import check_writable, encoding_of, new_folder, read_bytes, write_file
from harness.importers.topcoder.imported import Imported
from harness.importers.topcoder.storing.merge import Merge, plan_merge
from harness.importers.topcoder.storing.problem_text import format_problem
from harness.interfaces.call.case_file import parse_cases, read_cases
from harness.interfaces.call.case_writer import appended, format_cases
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
    """`copy_of` is a problem that lies elsewhere, from which a new folder starts."""
    if os.path.lexists(folder):
        return _fill(imported, folder)
    with new_folder(folder) as draft:
        if copy_of:
            shutil.copytree(copy_of, draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
            draft.chmod(0o755)  # an installed package may be read-only
        try:
            stored = _fill(imported, draft)
        except InputError as error:
            place = (copy_of or folder) / Path(error.path or "").name
            raise InputError(error.cause, place, error.line) from None
    return replace(stored, problem=replace(stored.problem, folder=folder), is_new=True)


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

    path, existing = folder / ARCHIVE_FILE, archived_cases(problem)
    with located(path):
        merge = plan_merge(existing, imported.cases, problem.tolerance)
        if merge.additions or merge.new_names:
            files = {path: _merged(path, existing, merge, problem.signature), **files}
    if merge.new_names:
        moves = ", ".join(f"{old} is now {new}" for old, new in merge.new_names.items())
        warnings.append(f"the judge numbers some examples differently, so case {moves}")
    for target in files:
        check_writable(target)
    for target, data in files.items():
        write_file(target, data)
    return Stored(problem, is_new, len(merge.additions), tuple(warnings))


def _compare(ours: CallProblem, theirs: CallProblem) -> list[str]:
    """Parameters may have been renamed and limits edited; another class or type is a conflict."""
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


def _merged(path: Path, existing: list[Case], merge: Merge, signature: Signature) -> bytes:
    if not path.exists():
        return format_cases(merge.additions, signature).encode()
    data = read_bytes(path)
    if merge.new_names:
        data = _renamed(data, existing, merge.new_names, signature)
    return appended(data, merge.additions, signature)


def _renamed(
    data: bytes, cases: list[Case], new_names: dict[str, str], signature: Signature
) -> bytes:
    """Changes the digits of those names, and no other byte."""
    encoding = encoding_of(data)
    errors = "surrogateescape" if encoding == "utf-8" else "surrogatepass"
    text = data.decode(encoding, errors)
    starts = [0, *(line_break.end() for line_break in re.finditer("\r\n|\r|\n", text))]
    moved = [case for case in cases if case.name in new_names]
    for case in reversed(moved):
        name = re.compile(rf"^(?:[^#\n]*?[{{,]|[\ufeff \t-]*) *name: *[\"']?({case.name})\b", re.M)
        if match := name.search(text, starts[min(case.line, len(starts)) - 1]):
            text = text[: match.start(1)] + new_names[case.name] + text[match.end(1) :]

    wanted = [replace(case, name=new_names.get(case.name, case.name)) for case in cases]
    try:
        after = parse_cases(text.lstrip("\ufeff"), signature, "")
    except InputError:
        after = []
    if format_cases(after, signature) != format_cases(wanted, signature):
        old = moved[0].name
        cause = f"conflict: case {old} is the source's case {new_names[old]}; give it that name"
        raise InputError(cause, line=moved[0].line)
    return text.encode(encoding, errors)
