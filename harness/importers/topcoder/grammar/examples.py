"""Reads a list of examples: arguments, then `Returns: value`, then any explanation.

An explanation can hold anything, so each sign of an example is checked against the others: its
number, its arguments and its answer.
"""

import re
from dataclasses import dataclass

from harness.importers.topcoder.documents.document import Document
from harness.importers.topcoder.grammar.literals import (
    Misread,
    Scanner,
    UnclosedString,
    has_quote_in_array,
)
from harness.interfaces.call.signature import Signature
from harness.model.case import Case
from harness.model.types import Value

_FLAGS = re.IGNORECASE | re.MULTILINE
_NUMBERINGS = [
    re.compile(pattern, _FLAGS)
    for pattern in (
        r"^[ \t]*(?:#{1,6} )?([0-9]{1,6})\\?\)",
        r"^[ \t]*([0-9]{1,6})\.(?=\s|\Z)",
        r"^[ \t]*(?:Example|Test case|Test) #?([0-9]{1,6}):?[ \t]*$",
    )
]
_INPUT = re.compile(r"\s*Input:?[ \t]*\n", _FLAGS)
_RETURNS = re.compile(r"\s*(?:Output\b:?(?:\s*Returns\b:?)?|Returns\b[ \t]*:?)", _FLAGS)
RETURNS_LINE = re.compile(r"^[ \t]*Returns(?:[ \t]*:|[ \t]*$|(?=[ \t]+[-0-9{\"]))", re.MULTILINE)
_ANSWER_LINE = re.compile(
    r"""^[ \t]*(?:Returns[ \t]*:?|Output\n)\s*+(?:[-+.0-9{["']|true|false|\Z)""", re.MULTILINE
)
_LINE_END = re.compile(r"""[ \t]*(?:\*+/|"{3}|'{3})?[ \t]*$""", re.MULTILINE)  # or a comment's
_VALUE_START = re.compile(r"""\s*(?:[{["']|[-+.0-9]+[ \t]*$)""", re.MULTILINE)
_ABRUPT_END = re.compile(r"[\w,][ ]?\Z")
_LINE_START = re.compile(r"^[ \t]*(?=\S)", re.MULTILINE)


@dataclass(frozen=True)
class Examples:
    cases: tuple[Case, ...]
    start: int  # where the first one begins in the text
    warnings: tuple[str, ...]
    explanations: tuple[range, ...] = ()  # where each case's lies in the text


@dataclass(frozen=True)
class _Example:
    number: int
    args: tuple[Value, ...]
    expected: Value
    start: int
    end: int
    doubtful_breaks: list[int]


def read_examples(
    document: Document, span: range, signature: Signature, after_prose: bool = False
) -> Examples:
    """Reads the examples in a span of the text, under the judge's numbers, which count from 0."""
    text, warnings = document.text[: span.stop], []
    try:
        examples = _Reader(text, signature, raw=False).read(span.start, after_prose)
    except Misread as misread:
        examples = _read_unescaped(text, span.start, signature, after_prose)
        if not examples:
            raise document.error(misread.cause, misread.offset) from None
        warnings.append("its strings are not escaped, so each backslash was taken as it stands")
    if not examples:
        raise document.error("there are no examples in it; is it cut off?", span.stop)

    last = examples[-1]
    if span.stop == len(document.text) and _ABRUPT_END.search(text, last.end - 1):
        warnings.append("it ends in the middle of a line; check that it is not cut off")
    following_starts = [*(example.start for example in examples[1:]), len(text)]
    gaps = tuple(range(example.end, end) for example, end in zip(examples, following_starts))
    strays = (_ANSWER_LINE.search(text, gap.start, gap.stop) for gap in gaps)
    if stray := next(filter(None, strays), None):
        line = document.line_at(stray.start())
        warnings.append(f"the answer on line {line} was taken for part of an explanation")
    if breaks := [offset for example in examples for offset in example.doubtful_breaks]:
        line = document.line_at(breaks[0])
        warnings.append(f"a string is wrapped on line {line}; check the spaces at the break")
    cases = (Case(str(each.number), each.args, each.expected) for each in examples)
    return Examples(tuple(cases), examples[0].start, tuple(warnings), gaps)


def _read_unescaped(
    text: str, start: int, signature: Signature, after_prose: bool
) -> list[_Example]:
    """Reads examples whose strings are not escaped. Returns none if that fails too."""
    try:
        examples = _Reader(text, signature, raw=True).read(start, after_prose)
    except Misread:
        return []
    values = [value for each in examples for value in (*each.args, each.expected)]
    return [] if has_quote_in_array(values) else examples


class _Reader:
    def __init__(self, text: str, signature: Signature, raw: bool) -> None:
        self._text = text
        self._signature = signature
        self._raw = raw

    def read(self, start: int, after_prose: bool) -> list[_Example]:
        if not (first_line := _LINE_START.search(self._text, start)):
            return []
        for numbering in _NUMBERINGS:
            marks = list(numbering.finditer(self._text, first_line.start()))
            if after_prose:  # which may hold numbered lists of its own
                while marks and not self._is_example(marks[0].end()):
                    del marks[0]
            if marks and (after_prose or marks[0].start() == first_line.start()):
                return self._numbered(marks)
        return self._unnumbered(first_line.start(), after_prose)

    def _numbered(self, marks: list[re.Match[str]]) -> list[_Example]:
        first_number = int(marks[0][1])
        shift = 0 if ")" in marks[0][0] or first_number == 0 else 1  # lists count from 1
        examples: list[_Example] = []
        damage = None  # of the example that is due, unless a sound one with its number follows
        step = None  # the last number met in the current explanation
        for mark, following in zip(marks, [*marks[1:], None]):
            if examples and mark.start() < examples[-1].end:
                continue
            number, due = int(mark[1]), first_number + len(examples)
            try:
                example = self._example(number - shift, mark.end(), mark.start())
            except Misread as misread:
                limit = following.start() if following else len(self._text)
                fault = Misread(f"example {number}: {misread.cause}", misread.offset)
                if not examples:
                    raise fault from None
                is_unlike_first = self._stands_alone(marks[0]) and not self._stands_alone(mark)
                is_step = step == number - 1 or is_unlike_first
                if number == due and self._opens_broken_example(mark, limit, misread, is_step):
                    damage = fault
                step = number
                continue
            if number != due:
                cause = f"expected example {due}, but found example {number}"
                raise damage or Misread(cause, mark.start())
            examples.append(example)
            damage = step = None
        if damage:
            raise damage
        self._refuse_unnumbered(examples[-1].end)
        return examples

    def _refuse_unnumbered(self, floor: int) -> None:
        for returns in RETURNS_LINE.finditer(self._text, floor):
            start, floor = self._arguments_before(returns.start(), floor), returns.end()
            if start is not None and self._is_example(start):
                raise Misread("this example has lost its number", start)

    def _stands_alone(self, mark: re.Match[str]) -> bool:
        return bool(_LINE_END.match(self._text, mark.end()))

    def _opens_broken_example(
        self, mark: re.Match[str], limit: int, misread: Misread, is_step: bool
    ) -> bool:
        """Whether a number opens a broken example, and not a step of an explanation."""
        start = mark.end()
        is_cut = misread.offset == len(self._text) or isinstance(misread, UnclosedString)
        if is_cut or RETURNS_LINE.search(self._text, start, limit):
            return True
        was_read_in_part = self._stands_alone(mark) and self._text[start : misread.offset].strip()
        return not is_step and bool(was_read_in_part or _VALUE_START.match(self._text, start))

    def _unnumbered(self, start: int, after_prose: bool) -> list[_Example]:
        """Reads examples that have no numbers, by looking above each Returns line."""
        examples = [] if after_prose else [self._example(0, start, start)]
        floor = examples[-1].end if examples else start
        for returns in RETURNS_LINE.finditer(self._text, floor):
            begin = self._arguments_before(returns.start(), floor)
            if begin is not None:
                if examples:
                    self._refuse_unanswered(begin, floor)
                examples.append(self._example(len(examples), begin, begin))
                floor = examples[-1].end
            elif _ANSWER_LINE.match(self._text, returns.start()):
                cause = f"the lines above this one are not the arguments of {self._signature}"
                raise Misread(cause, returns.start())
        if examples:
            self._refuse_unanswered(len(self._text), floor)
        return examples

    def _refuse_unanswered(self, end: int, floor: int) -> None:
        """Raises for arguments with no answer, unless an explanation leads up to them."""
        start = self._arguments_before(end, floor)
        if start is not None and not self._text[floor:start].rstrip().endswith(":"):
            raise Misread("these arguments have no Returns line; is it cut off?", start)

    def _arguments_before(self, end: int, floor: int) -> int | None:
        """Finds the start of arguments that run up to `end`, or that the text's end cuts short."""
        for line in reversed(list(_LINE_START.finditer(self._text, floor, end))):
            scanner = Scanner(self._text, line.end(), self._raw)
            try:
                scanner.arguments(self._signature)
            except Misread as misread:
                is_cut = misread.offset == end or isinstance(misread, UnclosedString)
                if end == len(self._text) and is_cut:
                    return line.start()
                continue
            rest = self._text[scanner.position : end].strip()
            if scanner.position <= end and "Returns".startswith(rest):
                return line.start()
        return None if self._signature.parameters or end == len(self._text) else end

    def _is_example(self, position: int) -> bool:
        try:
            self._example(0, position, position)
        except Misread:
            return False
        return True

    def _example(self, number: int, position: int, start: int) -> _Example:
        scanner = Scanner(self._text, position, self._raw)
        scanner.take(_INPUT)
        args = scanner.arguments(self._signature)
        if not scanner.take(_RETURNS):
            raise scanner.misread("Returns after the last argument")
        expected = scanner.value(self._signature.returns, "the answer")
        if not scanner.take(_LINE_END):
            raise scanner.misread("nothing after the answer")
        return _Example(number, args, expected, start, scanner.position, scanner.doubtful_breaks)
