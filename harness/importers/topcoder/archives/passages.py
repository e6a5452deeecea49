"""Reads system tests whose arguments and answer come apart, as in gettc and on results pages."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError
from harness.importers.topcoder.grammar.literals import Misread, Scanner, has_quote_in_array
from harness.interfaces.call.signature import Signature
from harness.model.problem import Case

_RETURNS_LABEL = re.compile(r"\s*Returns:")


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


def read_system_tests(
    tests: Sequence[tuple[Passage, Passage]], signature: Signature, examples: Sequence[Case]
) -> tuple[tuple[Case, ...], list[str]]:
    """Reads pairs of arguments and answer as cases, and returns any doubts about them too.

    Such sources need not escape their strings. Where it matters, the examples show if they do.
    """
    has_backslashes = any("\\" in passage.text for test in tests for passage in test)
    try:
        escaped = _read(tests, signature, raw=False) if has_backslashes else None
    except InputError:
        escaped = None
    try:
        raw = _read(tests, signature, raw=True)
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


def _read(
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
