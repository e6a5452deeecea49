"""Reads files of cases."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.files.problem_keys import PROBLEM_FILE
from harness.files.text import MARK_UNDECODABLE, decode, read_bytes
from harness.files.typed_values import read_value
from harness.files.yaml_reader import parse_list
from harness.interfaces.call.signature import Signature
from harness.interfaces.call.values import checked_answer, read_arguments
from harness.model.case import Case
from harness.model.formatting import show
from harness.sources.classes.problem_file import CallProblem

YAML_SUFFIXES = {".yaml", ".yml"}
_KEYS = ("name", "args", "expected", "note")


def case_files(folder: Path) -> list[Path]:
    """Lists a folder's files of cases, less the hidden ones that editors and macOS leave."""
    return sorted(
        path
        for path in folder.glob("*")
        if path.suffix.lower() in YAML_SUFFIXES
        and path.name not in (PROBLEM_FILE, "cpjudge.yaml")
        and not path.name.startswith(".")
    )


def misnamed_case_files(folder: Path) -> list[Path]:
    """Lists the files that hold cases under a name that is not read, as Notepad's a.yaml.txt."""
    suffixes = ".json", ".yaml.txt", ".yml.txt"
    named = (path for path in sorted(folder.glob("*")) if path.name.lower().endswith(suffixes))
    return [path for path in named if _looks_like_cases(path)]


def case_files_below(folder: Path) -> list[Path]:
    """Lists the files of cases in the folder's subfolders, which are not read."""
    below = sorted(folder.glob("[!.]*/**/[!.]*.y*ml"))
    return [path for path in below if path.name != PROBLEM_FILE and _looks_like_cases(path)]


def _looks_like_cases(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        start = decode(file.read(4096))
        return "args" in start and not start.lstrip().startswith("{")  # as a JSON report does
    return False


def read_all_cases(problem: CallProblem, paths: Sequence[Path] = ()) -> list[Case]:
    """Reads the cases of these files and folders, or else the problem's. Never an empty list."""
    files: dict[str, Path] = {}
    for path in chain.from_iterable(map(_files_at, paths or [problem.folder])):
        if files.setdefault(path.stem, path).resolve() != path.resolve():
            raise InputError(f"its cases would share ids with {files[path.stem]}; rename one", path)
    cases = [case for path in files.values() for case in read_cases(path, problem.signature)]
    if not cases:
        raise InputError("there are no cases in it", next(iter(files.values())), 1)
    return cases


def _files_at(path: Path) -> list[Path]:
    files = case_files(path) if path.is_dir() else [path]
    if not files:
        raise InputError("there are no cases: the folder has no file of cases (*.yaml)", path)
    return files


def read_cases(path: Path, signature: Signature) -> list[Case]:
    with located(path):
        return parse_cases(decode(read_bytes(path), MARK_UNDECODABLE), signature, path.stem)


def parse_cases(text: str, signature: Signature, group: str) -> list[Case]:
    cases: dict[str, Case] = {}
    for position, node in enumerate(parse_list(text)):
        case = _case(node, position, signature, group)
        if (first := cases.setdefault(case.name, case)) is not case:
            raise node.error(
                f"the name {show(case.name, 40)} is taken by the case on line {first.line} "
                "(a case without a name goes by its position)"
            )
    return list(cases.values())


def _case(node: Node, position: int, signature: Signature, group: str) -> Case:
    fields = node.fields("a case", _KEYS)
    if "expected" not in fields:
        raise node.error("this case has no expected value")
    if "args" not in fields and signature.parameters:
        raise node.error("this case has no args")
    name = " ".join(fields["name"].as_text("name").split()) if "name" in fields else ""
    input = read_arguments(fields["args"], signature) if "args" in fields else ()
    answer = read_value(fields["expected"], signature.returns, "expected")
    if signature.returns.base == "any":
        try:
            answer = checked_answer(answer, signature, input)
        except InputError as error:
            raise fields["expected"].error(error.cause) from None
    return Case(
        name=name or str(position),
        input=input,
        answer=answer,
        group=group,
        note=fields["note"].as_text("note").strip() if "note" in fields else "",
        line=node.line,
    )
