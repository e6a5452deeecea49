"""Reads a gettc folder: the statement in prob/, and tests as N.in and N.out under data/."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.errors import InputError
from harness.files.nodes import located
from harness.files.text import read_bytes
from harness.importers.topcoder.archives.passages import Passage, read_system_tests
from harness.importers.topcoder.documents.detection import plain_document
from harness.importers.topcoder.documents.document import decode_leniently
from harness.importers.topcoder.grammar.definition import require_definition
from harness.importers.topcoder.grammar.statement import read_statement
from harness.importers.topcoder.imported import Imported
from harness.interfaces.call.signature import Signature
from harness.model.problem import Case

_TEST_FILE = re.compile(r"(0|[1-9][0-9]*)\.(in|out)")
_LOST_VALUE = "<c></c>"  # some versions of gettc leave the examples' arguments out of the Markdown


def is_gettc_folder(folder: Path) -> bool:
    has_tests = any(os.path.isdir(folder / "data" / name) for name in ("sys", "demo"))
    return has_tests or os.path.isfile(folder / "prob" / f"{folder.name}.md")


def statement_file(folder: Path) -> Path | None:
    """Finds the statement: the Markdown if it is there, since the page loses characters."""
    for pattern in ("[!.]*.md", "[!.]*.html"):
        if files := sorted((folder / "prob").glob(pattern)):
            return next((each for each in files if each.stem == folder.name), files[0])
    return None


def read_folder(folder: Path, statement: Path) -> Imported:
    with located(statement):
        text = _text_of(statement)
        document = replace(plain_document(text), from_gettc=True)
        signature = require_definition(document).signature
        demos: tuple[Case, ...] = ()
        doubts: list[str] = []
        if _LOST_VALUE in text:
            demos, doubts = read_system_tests(_tests_in(folder / "data" / "demo"), signature, ())
        examples = _warned(read_statement(document, demos), doubts)
        if not (tests := _tests_in(folder / "data" / "sys")):
            return _warned(examples, ["it has no system tests in data/sys, only the examples"])
        cases, doubts = read_system_tests(tests, signature, examples.cases)
        imported = replace(read_statement(document, cases), statement=examples.statement)
    inputs = {repr(case.args) for case in cases}
    if missing := [case.name for case in examples.cases if repr(case.args) not in inputs]:
        doubts.append(f"the system tests lack example {', '.join(missing)}, which is left out")
    return _warned(imported, doubts)


def read_tests_alone(folder: Path, signature: Signature, examples: Sequence[Case]) -> Imported:
    tests = _tests_in(folder / "data" / "sys") or _tests_in(folder / "data" / "demo")
    if not tests:
        raise InputError("there are no tests in its data folder")
    cases, doubts = read_system_tests(tests, signature, examples)
    return Imported(None, cases, tuple(doubts))


def _warned(imported: Imported, warnings: list[str]) -> Imported:
    return replace(imported, warnings=(*imported.warnings, *warnings))


def _tests_in(folder: Path) -> list[tuple[Passage, Passage]]:
    names = os.listdir(folder) if folder.is_dir() else []
    numbers = [int(match[1]) for match in map(_TEST_FILE.fullmatch, names) if match]
    return [
        (_passage(folder / f"{number}.in"), _passage(folder / f"{number}.out"))
        for number in range(max(numbers, default=-1) + 1)
    ]


def _passage(path: Path) -> Passage:
    if not path.is_file():
        raise InputError("this file is missing, so the tests are not whole", path)
    return Passage(_text_of(path), path)


def _text_of(path: Path) -> str:
    return decode_leniently(read_bytes(path))
