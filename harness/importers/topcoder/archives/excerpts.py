"""Reads system tests whose arguments and answer come apart, as in gettc and on results pages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError
from harness.importers.topcoder.grammar.literals import Misread, Scanner, has_quote_in_array
from harness.interfaces.call.signature import Signature
from harness.model.problem import Case

_RETURNS_LABEL = re.compile(r"\s*Returns:")


@dataclass(frozen=True)
class Excerpt:
    text: str
    path: Path | None = None
    line: int = 1

    def error(self, misread: Misread, number: int) -> InputError:
        line = self.line + self.text.rstrip().count("\n", 0, misread.offset)
        return InputError(f"test {number}: {misread.cause}", self.path, line)


def read_tests(
    tests: Sequence[tuple[Excerpt, Excerpt]], signature: Signature, examples: Sequence[Case]
) -> tuple[tuple[Case, ...], list[str]]:
    """Reads pairs of arguments and answer as cases, and returns any doubts about them too.

    Such sources need not escape their strings. Where it matters, the examples show if they do.
    """
    has_backslashes = any("\\" in excerpt.text for test in tests for excerpt in test)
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
    tests: Sequence[tuple[Excerpt, Excerpt]], signature: Signature, raw: bool
) -> tuple[Case, ...]:
    cases = []
    for number, (given, answer) in enumerate(tests):
        excerpt = given
        try:
            scanner = Scanner(given.text, raw=raw)
            args = scanner.arguments(signature)
            _expect_end(scanner, "the last argument")
            excerpt, scanner = answer, Scanner(answer.text, raw=raw)
            scanner.take(_RETURNS_LABEL)
            expected = scanner.value(signature.returns, "the answer")
            _expect_end(scanner, "the answer")
        except Misread as misread:
            raise excerpt.error(misread, number) from None
        cases.append(Case(str(number), args, expected))
    return tuple(cases)


def _expect_end(scanner: Scanner, what: str) -> None:
    if scanner.skip_space() < len(scanner.text):
        raise scanner.misread(f"nothing after {what}")
