"""Compares a program's output with the answer, token by token, and says where they part."""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import zip_longest
from typing import NamedTuple

from harness.checkers import numbers
from harness.checkers import tolerance as reals
from harness.checkers.token_stream import at_end, place_of, token_lists
from harness.model.case import Case, Tolerance
from harness.model.checking import Check
from harness.model.content import Content
from harness.model.formatting import scientific, show
from harness.model.program import BuildOptions
from harness.model.results import CheckResult, Parting

_SMALL_ERROR = Tolerance(1e-3, 1e-3)  # up to this, a tolerance is suggested
_LEAST_ERROR = 1e-10  # so that no tolerance below 1e-9 is suggested
_LONGEST_MARKED = 12  # of a longer token, only the first character that differs is marked
_LATER_BYTES_IN_UTF8 = range(0x80, 0xC0)
# Turns each run of white space into a token, and everything else into white space.
_SPACES_AS_TOKENS = bytes(
    ord("a") + byte if bytes([byte]).isspace() else ord(" ") for byte in range(256)
)


class _Difference(NamedTuple):
    position: int  # how many tokens come before it
    expected: bytes | None  # None past the end
    actual: bytes | None


class TokenChecker(NamedTuple):
    tolerance: Tolerance | None = None  # None: numbers are text
    ignores_case: bool = False
    ignores_spacing: bool = True
    tolerates_integers: bool = False  # if not, 1000000008 is never taken for 1000000007
    # What a hint names as the way to allow a difference.
    case_setting: str = "--ignore-case, or ignore_case: true in problem.yaml,"
    tolerance_setting: str = "--tolerance {0}, or tolerance: {0} in problem.yaml,"

    @property
    def description(self) -> str:
        return reals.describe(self.tolerance) if self.tolerance else ""

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        return self.check

    def check(self, case: Case, actual: Content) -> CheckResult:
        expected: Content = case.answer
        if all(one == other for one, other in zip_longest(expected.chunks(), actual.chunks())):
            return CheckResult(error=0.0 if self.tolerance else None)
        difference, error = self._compare(expected, actual)
        if difference:
            return self._explain(difference, expected, actual, error)
        if not self.ignores_spacing and _spacing_differs(expected, actual):
            return CheckResult("the white space differs, and this problem is sensitive to it")
        return CheckResult(error=error)

    def _compare(
        self, expected: Content, actual: Content
    ) -> tuple[_Difference | None, float | None]:
        """Returns the first difference, and the worst error of the numbers up to there."""
        position, worst = 0, 0.0
        difference = None
        for wanted, given in _side_by_side(expected.chunks(), actual.chunks()):
            if not wanted or not given:
                difference = _Difference(
                    position, next(iter(wanted), None), next(iter(given), None)
                )
                break
            index, worst = self._first_mismatch(wanted, given, worst)
            if index is not None:
                difference = _Difference(position + index, wanted[index], given[index])
                break
            position += len(wanted)
        return difference, worst if self.tolerance else None

    def _first_mismatch(
        self, wanted: list[bytes], given: list[bytes], worst: float
    ) -> tuple[int | None, float]:
        """Returns the index of the first pair that does not match, and the worst error so far."""
        if wanted == given:
            return None, worst
        if self.tolerance:
            error = numbers.worst_error_if_all_close(wanted, given, self.tolerance, worst)
            if error is not None:
                return None, error
        for index, (one, other) in enumerate(zip(wanted, given)):
            if one != other and not (self.ignores_case and one.lower() == other.lower()):
                is_close, error = self._compare_numbers(one, other)
                worst = max(worst, error)
                if not is_close:
                    return index, worst
        return None, worst

    def _compare_numbers(self, wanted: bytes, given: bytes) -> tuple[bool, float]:
        """Returns whether the tokens are numbers that are close enough, and their error."""
        expected, actual = numbers.number_in(wanted), numbers.number_in(given)
        if self.tolerance is None or expected is None or actual is None:
            return False, 0.0
        error = reals.error_of(expected, actual, self.tolerance)
        is_close = reals.is_close(expected, actual, self.tolerance)
        if self.tolerates_integers:
            return is_close, error
        if numbers.is_integer(wanted) and numbers.is_integer(given):
            return numbers.is_close_as_written(wanted, given, Tolerance(0, 0)), error
        return is_close or numbers.is_close_as_written(wanted, given, self.tolerance), error

    def _explain(
        self, difference: _Difference, expected: Content, actual: Content, error: float | None
    ) -> CheckResult:
        position, wanted, given = difference
        shared = _shared_length(wanted or b"", given or b"")
        is_long = wanted and given and max(len(wanted), len(given)) > _LONGEST_MARKED
        offset = shared if is_long else None
        expected_at = place_of(expected.chunks(), position, offset)
        actual_at = place_of(actual.chunks(), position, offset)
        needed_tolerance = None
        if given is None:
            reason = "the output ends too soon" if position else "the output is empty"
            reason += f": {_quoted(wanted)} should come next"
        elif wanted is None:
            reason = f"the output goes on too long, with {_quoted(given)}"
        else:
            reason = f"got {_quoted(given, shared)}, not {_quoted(wanted, shared)}"
            if wanted.lower() == given.lower():
                reason += self._case_hint(expected, actual)
            elif (small_error := self._error_if_small(expected, actual)) is not None:
                needed_tolerance = _power_of_ten_above(max(small_error, _LEAST_ERROR))
                reason += self._tolerance_hint(small_error, needed_tolerance)
        if given:
            reason = f"line {actual_at.excerpt.line}, token {actual_at.token}: {reason}"
        parting = Parting(
            expected_at.excerpt if wanted else at_end(expected_at.excerpt, actual_at.token == 1),
            actual_at.excerpt if given else at_end(actual_at.excerpt, expected_at.token == 1),
        )
        return CheckResult(reason, error, needed_tolerance=needed_tolerance, parting=parting)

    def _case_hint(self, expected: Content, actual: Content) -> str:
        """Names the setting for letter case, if the whole output would pass under it."""
        difference, _ = self._replace(ignores_case=True)._compare(expected, actual)
        if difference:
            return ""
        return f". Only the letter case differs; {self.case_setting} would allow that"

    def _error_if_small(self, expected: Content, actual: Content) -> float | None:
        """Returns the worst error, if the outputs differ only in numbers, and those by little."""
        lenient = self._replace(tolerance=_SMALL_ERROR, tolerates_integers=False)
        difference, error = lenient._compare(expected, actual)
        return None if difference else error

    def _tolerance_hint(self, error: float, needed_tolerance: float) -> str:
        how = f"by at most {scientific(error)}" if error else "in how they are written"
        setting = self.tolerance_setting.format(scientific(needed_tolerance))
        return f". Only numbers differ, {how}; {setting} would allow that"


def _power_of_ten_above(number: float) -> float:
    return 10.0 ** math.floor(math.log10(number) + 1)


def _side_by_side(
    first: Iterable[bytes], second: Iterable[bytes]
) -> Iterator[tuple[list[bytes], list[bytes]]]:
    """Yields the streams' tokens in lists of equal length. If one ends first, its last is []."""
    first_lists, second_lists = token_lists(first), token_lists(second)
    ones, others = next(first_lists, []), next(second_lists, [])
    while ones and others:
        count = min(len(ones), len(others))
        yield ones[:count], others[:count]
        ones = ones[count:] or next(first_lists, [])
        others = others[count:] or next(second_lists, [])
    if ones or others:
        yield ones, others


def _spacing_differs(expected: Content, actual: Content) -> bool:
    """Compares the white space of two texts that have the same number of tokens."""
    if expected.read(1).isspace() != actual.read(1).isspace():
        return True
    expected_runs = (chunk.translate(_SPACES_AS_TOKENS) for chunk in expected.chunks())
    actual_runs = (chunk.translate(_SPACES_AS_TOKENS) for chunk in actual.chunks())
    return any(ones != others for ones, others in _side_by_side(expected_runs, actual_runs))


def _shared_length(first: bytes, second: bytes) -> int:
    """Counts the bytes of the whole characters that two tokens begin with alike."""
    differing = (index for index, (a, b) in enumerate(zip(first, second)) if a != b)
    length = next(differing, min(len(first), len(second)))
    while 0 < length < len(first) and first[length] in _LATER_BYTES_IN_UTF8:
        length -= 1
    return length


def _quoted(token: bytes | None, shared: int = 0) -> str:
    """Shows a token. Of a long one, it shows the part after the `shared` first bytes."""
    text = token or b""
    if shared > 20:
        text = b"..." + text[shared - 10 :]
    return show(text.decode(errors="replace").rstrip(" "), 44)
