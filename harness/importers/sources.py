"""Finds the sources that a call names, and tells what each one is."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness.errors import InputError
from harness.files.text import MAX_FILE_BYTES, read_bytes
from harness.importers.companion.tasks import Task, is_task_text, read_tasks
from harness.importers.leetcode import LeetCodeProblem, read_leetcode
from harness.importers.topcoder import system_tests
from harness.importers.topcoder.documents.detection import plain_document
from harness.importers.topcoder.documents.document import decode_leniently
from harness.importers.topcoder.grammar import statement
from harness.importers.topcoder.imported import Imported
from harness.interfaces.call.signature import Signature
from harness.model.case import Case
from harness.model.formatting import MB
from harness.sources.leetcode.source import DOCUMENTS

# Reads tests that come without a signature, given their problem's signature and its examples.
LooseTests = Callable[[Signature, Sequence[Case]], Imported]


@dataclass(frozen=True)
class ImportSource:
    path: Path | None  # None is standard input
    is_named: bool = True  # by the call, and not merely met in a folder

    def __str__(self) -> str:
        return "standard input" if self.path is None else str(self.path)


def find_sources(names: Sequence[str]) -> list[ImportSource]:
    sources: list[ImportSource] = []
    for name in dict.fromkeys(names):
        if name == "-":
            sources.append(ImportSource(None))
        elif name.startswith(("http://", "https://")):
            raise InputError("import uses no network; save the page, or use cpjudge listen", name)
        elif os.path.isdir(name) and not system_tests.is_gettc_folder(Path(name)):
            sources += list(_walk(Path(name))) or [ImportSource(Path(name))]
        else:
            sources.append(ImportSource(Path(name)))
    return sources


def _walk(folder: Path) -> Iterator[ImportSource]:
    """Yields a folder's files, less hidden ones and links to folders, which could form a loop."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError:
        yield ImportSource(folder)  # reading it gives the reason
        return
    for path in paths:
        if os.path.isfile(path):
            yield ImportSource(path, is_named=False)
        elif os.path.isdir(path) and system_tests.is_gettc_folder(path):
            yield ImportSource(path)
        elif os.path.isdir(path) and not path.is_symlink():
            yield from _walk(path)


def parse_source(
    source: ImportSource,
) -> Imported | LeetCodeProblem | LooseTests | list[Task] | None:
    """Reads a source. Returns None for a file in a folder that is not one, such as a solution."""
    path = source.path
    if path and os.path.isdir(path):
        if not system_tests.is_gettc_folder(path):
            os.listdir(path)  # raises if it is unreadable, and not just empty
            raise InputError("there are no files in it")
        if file := system_tests.statement_file(path):
            return system_tests.read_folder(path, file)
        return partial(system_tests.read_tests_alone, path)
    if path and not source.is_named and path.stat().st_size > MAX_FILE_BYTES:
        return None

    text = decode_leniently(read_bytes(path) if path else _standard_input())
    is_document = path and path.suffix.lower() in DOCUMENTS and path.name != "testcases.txt"
    if (source.is_named or is_document) and (problem := read_leetcode(text, path)):
        return problem
    if is_task_text(text) and (source.is_named or '"timeLimit"' in text):
        return read_tasks(text)
    if system_tests.is_results_page(text):
        return partial(system_tests.read_results_page, text)
    if not source.is_named and not statement.STATEMENT_WORDS.search(text):
        return None
    document = plain_document(text)
    if statement.looks_like_statement(document):
        return statement.read_statement(document)
    if statement.looks_like_examples(document):
        return lambda signature, _: statement.read_bare_examples(document, signature)
    if not source.is_named:
        return None
    if not text.strip():
        raise InputError("it is empty")
    raise InputError(
        "it holds no TopCoder statement, LeetCode page, system test results, "
        "list of examples or saved task"
    )


def _standard_input() -> bytes:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"it is over the limit of {MAX_FILE_BYTES // MB} MB")
    return data
