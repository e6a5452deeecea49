"""Shows, reads and compares a program's inputs and outputs."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from harness.errors import InputError
from harness.model.case import Case
from harness.model.content import Content
from harness.model.formatting import plural, shorten
from harness.model.results import Field

REPORTED_BYTES = 1024  # of each answer, in the JSON report
_LONGEST_IN_WORDS = 400
_LEAST_LINES = 8
_LEAST_LINE_WIDTH = 66  # what a card's labels leave of 80 columns


class TextValues(NamedTuple):
    origin: Path  # named as the input of a case that has no file of its own

    def input_fields(self, case: Case, width: int) -> list[Field]:
        return [("input", excerpt(case.input, width))]

    def show_answer(self, answer: Content, width: int) -> str:
        return excerpt(answer, width)

    def answer_text(self, answer: Content) -> bytes:
        return answer.read()

    def json_fields(self, case: Case, actual: Content | None) -> dict[str, Any]:
        return {
            "input": str(case.input.path or self.origin),
            "expected": _reported(case.answer),
            "actual": _reported(actual),
        }

    def input_size(self, case: Case) -> tuple[float, ...]:
        return (case.input.size(),)

    def same_answers(self, first: Content, second: Content) -> bool:
        """Compares what was kept of two outputs, and the sizes of any that were cut short."""
        return (
            first.read().split() == second.read().split() and first.whole_size == second.whole_size
        )

    def read_input(self, words: Sequence[str]) -> Content:
        """Takes each word for a line. With none, or with -, it reads standard input."""
        if list(words) in ([], ["-"]):
            if os.isatty(0):
                print("Type or paste the input, then press Ctrl-D on a new line.", file=sys.stderr)
            with open(0, "rb", closefd=False) as stdin:
                return Content(stdin.read())
        return Content(b"".join(os.fsencode(word).removesuffix(b"\n") + b"\n" for word in words))

    def read_answer(self, word: str) -> Content:
        return Content(os.fsencode(word).removesuffix(b"\n") + b"\n")

    def input_words(self, input: Content) -> list[str]:
        return input.text().splitlines() if input.size() <= _LONGEST_IN_WORDS else []

    def checked_input(self, args: Sequence[object]) -> Content:
        if len(args) != 1 or not isinstance(text := args[0], str | bytes):
            raise InputError("a program that reads standard input takes one argument: that text")
        return Content(text if isinstance(text, bytes) else os.fsencode(text))


def excerpt(content: Content, width: int) -> str:
    """Shows the first lines, about `width` characters in all, and says how much there is."""
    most_lines, line_width = max(_LEAST_LINES, width // 500), max(_LEAST_LINE_WIDTH, width // 100)
    most_bytes = 4 * most_lines * line_width
    start = content.read(most_bytes)
    lines = start.decode(errors="replace").rstrip().split("\n")
    if lines == [""]:
        return "(empty)"
    has_more = len(start) == most_bytes or (content.whole_size or 0) > len(start)
    shown = [shorten(line.rstrip(), line_width) for line in lines[:most_lines]]
    if has_more and len(lines) <= most_lines:  # the last line's end was not read
        shown[-1] = lines[-1][: line_width - 4] + " ..."
    if has_more or len(lines) > most_lines:
        shown.append(f"... ({plural(content.size(), 'byte')} in all)")
    return "\n".join(shown)


def _reported(answer: Content | None) -> str | None:
    if answer is None:
        return None
    return answer.text(REPORTED_BYTES).encode()[:REPORTED_BYTES].decode(errors="ignore")
