"""Reads the table of a saved "System Test Results" page."""

import re
from collections.abc import Iterator, Sequence

from harness.errors import InputError
from harness.importers.topcoder.archives.passages import Passage, read_system_tests
from harness.importers.topcoder.documents.document import with_plain_spaces
from harness.importers.topcoder.documents.html_tokens import Token, tokens_of
from harness.importers.topcoder.imported import Imported
from harness.interfaces.call.signature import Signature
from harness.model.problem import Case

_HEADER = re.compile(r">\s*Test\s+Arguments\s*<", re.IGNORECASE)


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
    cases, doubts = read_system_tests(tests, signature, examples)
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
