"""Reads tests that come apart from a statement: a gettc folder, or a saved results page.

A gettc folder has the statement in prob/, and tests as N.in and N.out under data/. The page
"System Test Results" has a row for each test. In both, arguments and answer are separate texts.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import InputError
from harness.files.nodes import located
from harness.files.text import read_bytes
from harness.importers.topcoder.documents.detection import plain_document
from harness.importers.topcoder.documents.document import decode_leniently, with_plain_spaces
from harness.importers.topcoder.documents.html_page import Token, tokens_of
from harness.importers.topcoder.grammar.definition import require_definition
from harness.importers.topcoder.grammar.literals import Misread, Scanner, has_quote_in_array
from harness.importers.topcoder.grammar.statement import read_statement
from harness.importers.topcoder.imported import Imported
from harness.interfaces.call.signature import Signature
from harness.model.case import Case

_RETURNS_LABEL = re.compile(r"\s*Returns:")
_TEST_FILE = re.compile(r"(0|[1-9][0-9]*)\.(in|out)")
_LOST_VALUE = "<c></c>"  # some versions of gettc leave the examples' arguments out of the Markdown
_HEADER = re.compile(r">\s*Test\s+Arguments\s*<", re.IGNORECASE)


@dataclass(frozen=True)
class Passage:
    """A test's arguments or its answer, as text, and where that was found."""

    text: str
    path: Path | None = None
    line: int = 1

    @contextmanager
    def scanned(self, test: int, raw: bool, last: str) -> Iterator[Scanner]:
        """Yields a scanner that must read all of the text. `last` names the value at its end."""
        scanner = Scanner(self.text, raw=raw)
        try:
            yield scanner
            if scanner.skip_space() < len(self.text):
                raise scanner.misread(f"nothing after {last}")
        except Misread as misread:
            line = self.line + self.text.rstrip().count("\n", 0, misread.offset)
            raise InputError(f"test {test}: {misread.cause}", self.path, line) from None


def _read_system_tests(
    tests: Sequence[tuple[Passage, Passage]], signature: Signature, examples: Sequence[Case]
) -> tuple[tuple[Case, ...], list[str]]:
    """Reads pairs of arguments and answer as cases, and returns any doubts about them too.

    Such sources need not escape their strings. Where it matters, the examples show if they do.
    """
    has_backslashes = any("\\" in passage.text for test in tests for passage in test)
    try:
        escaped = _read_cases(tests, signature, raw=False) if has_backslashes else None
    except InputError:
        escaped = None
    try:
        raw = _read_cases(tests, signature, raw=True)
    except InputError:
        if escaped is None:
            raise
        return escaped, []

    known = {repr((case.args, case.expected)) for case in examples}

    def known_cases(cases: tuple[Case, ...]) -> int:
        return sum(repr((case.args, case.expected)) in known for case in cases)

    if escaped and known_cases(escaped) > known_cases(raw):
        return escaped, []
    if escaped and known_cases(escaped) == known_cases(raw):
        return raw, ["no example shows if backslashes are escaped; each was taken as it stands"]
    doubtful = [case.name for case in raw if has_quote_in_array([*case.args, case.expected])]
    return raw, [f"a string in case {name} holds a quote; check it" for name in doubtful[:1]]


def _read_cases(
    tests: Sequence[tuple[Passage, Passage]], signature: Signature, raw: bool
) -> tuple[Case, ...]:
    cases = []
    for number, (given, answer) in enumerate(tests):
        with given.scanned(number, raw, "the last argument") as scanner:
            args = scanner.arguments(signature)
        with answer.scanned(number, raw, "the answer") as scanner:
            scanner.take(_RETURNS_LABEL)
            expected = scanner.value(signature.returns, "the answer")
        cases.append(Case(str(number), args, expected))
    return tuple(cases)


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
            demos, doubts = _read_system_tests(_tests_in(folder / "data" / "demo"), signature, ())
        examples = _warned(read_statement(document, demos), doubts)
        if not (tests := _tests_in(folder / "data" / "sys")):
            return _warned(examples, ["it has no system tests in data/sys, only the examples"])
        cases, doubts = _read_system_tests(tests, signature, examples.cases)
        imported = replace(read_statement(document, cases), statement=examples.statement)
    inputs = {repr(case.args) for case in cases}
    if missing := [case.name for case in examples.cases if repr(case.args) not in inputs]:
        doubts.append(f"the system tests lack example {', '.join(missing)}, which is left out")
    return _warned(imported, doubts)


def read_tests_alone(folder: Path, signature: Signature, examples: Sequence[Case]) -> Imported:
    tests = _tests_in(folder / "data" / "sys") or _tests_in(folder / "data" / "demo")
    if not tests:
        raise InputError("there are no tests in its data folder")
    cases, doubts = _read_system_tests(tests, signature, examples)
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


def is_results_page(text: str) -> bool:
    return bool(_HEADER.search(text))


def read_results_page(page: str, signature: Signature, examples: Sequence[Case]) -> Imported:
    tests, warnings = [], []
    for cells in _rows(page):
        if len(cells) != 3:
            cause = "expected the arguments, the expected result and Passed or Failed in this row"
            raise InputError(cause, line=cells[0].line)
        tests.append((cells[0], cells[1]))
        if cells[2].text.strip() != "Passed":
            warnings = ["its solution failed a test, so the page may not list them all"]
    if not tests:
        raise InputError("its table of system tests is empty")
    cases, doubts = _read_system_tests(tests, signature, examples)
    return Imported(None, cases, (*warnings, *doubts))


def _rows(page: str) -> Iterator[list[Passage]]:
    """Yields the cells that hold text, in each row below the header."""
    cells: list[Passage] = []
    is_below_header = False
    for token in tokens_of(page):
        if token.tag in ("tr", "/table"):
            filled = [cell for cell in cells if cell.text.strip()]
            if filled and is_below_header:
                yield filled
            is_below_header |= any(cell.text.split() == ["Test", "Arguments"] for cell in filled)
            cells = []
            if token.tag == "/table" and is_below_header:
                return
        elif token.tag in ("td", "th"):
            cells.append(Passage("", line=token.line))
        elif cells:
            text = cells[-1].text + _shown(token)
            cells[-1] = Passage(text, line=cells[-1].line)
    raise InputError("the table is cut off here; save the page again", line=page.count("\n") + 1)


def _shown(token: Token) -> str:
    if token.tag == "br":
        return "\n"
    if token.is_formatting or token.tag.removeprefix("/") in ("img", "tbody"):
        return ""
    return with_plain_spaces(token.text)
