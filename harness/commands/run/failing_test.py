"""Finds the test that went wrong, in an input that holds many.

The input's format proposes the tests, and the lines of each output propose their answers. Then
the solution is run on tests alone, and the split stands only if each gives there what the split
says that it gave among the others, or should have given. So queries that depend on each other
are not taken for tests.
"""

import re
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from harness.errors import CompileError, InputError, JudgeError
from harness.inputs.text_format.codec import TextCodec
from harness.inputs.text_format.notation import EOF, Format
from harness.inputs.text_format.reader import Lines, Reader, lines_of, read_tests
from harness.judge import Judge, Options
from harness.model.case import Case
from harness.model.checking import Check
from harness.model.content import Content
from harness.model.formatting import MB
from harness.model.results import CaseResult, CheckResult, FailingTest
from harness.problem import Problem
from harness.runs import Run

_MOST_BYTES = MB  # of an input or an output
_READING_SECONDS = 1.0  # of CPU, to find the format or to read one input by it
_RUNNING_SECONDS = 3.0  # of the solution, for all the tests that it is run on alone
_MOST_TRIED = 40  # tests of one input; of more, only those around the wrong one are run alone
_TRIED_AROUND = 5
_FIRST_HEADING = re.compile(r"(\s*[A-Za-z][A-Za-z ]*#? ?)1\b")  # such as "Case #1:"

AreSame = Callable[[Lines, Lines], bool]


class _Unsure(Exception):
    """The split cannot be made certain, or not soon enough."""


class _Tests(NamedTuple):
    texts: Sequence[str]
    opening: str = "1\n"  # what an input of one test has before it
    ending: str = ""
    follow_a_format: bool = False
    are_stated: bool = False  # by the problem's `input:`


def with_failing_tests(run: Run, failures: Sequence[CaseResult], options: Options) -> Run:
    """Adds to these failures the test that went wrong, where that is certain."""
    found: dict[int, CaseResult] = {}
    errors = (CompileError, InputError, JudgeError, KeyboardInterrupt)  # none may cost the verdict
    with suppress(*errors), ExitStack() as cleanup:
        finder = _Finder(run, options, cleanup)
        for result in failures:
            found[id(result)] = result._replace(test=finder.failing_test(result))
    return run._replace(results=tuple(found.get(id(each), each) for each in run.results))


class _Finder:
    def __init__(self, run: Run, options: Options, cleanup: ExitStack) -> None:
        self._problem = run.problem
        settings = options._replace(checks_answers=False, overtime=0.0)
        self._judge = Judge(run.solution, run.problem, settings)
        self._cleanup = cleanup
        self._check: Check | None = None
        self._seconds_left = _RUNNING_SECONDS
        self._format: tuple[Format | None, bool] | None = None

    def failing_test(self, result: CaseResult) -> FailingTest | None:
        contents = result.case.input, result.case.answer, result.reply.answer
        if max(each.size() for each in contents) > _MOST_BYTES:
            return None
        self._format = self._format or _format_of(self._problem)
        with suppress(_Unsure):
            return self._among(_tests_of(result.case.input.text(), *self._format), result)
        return None

    def _among(self, tests: _Tests, result: CaseResult) -> FailingTest:
        case, count, output = result.case, len(tests.texts), result.reply.answer
        expected = lines_of(case.answer.text())
        if not 2 <= count <= len(expected):
            raise _Unsure
        if self._check is None:
            self._check = self._problem.checker.open(self._judge.options.build, self._cleanup)
            self._cleanup.enter_context(self._judge)
        check, heading = self._check, _heading_of(expected, count)

        def compare(wanted: Lines, given: Lines) -> CheckResult:
            return check(case._replace(answer=_content(wanted)), _content(given))

        def are_same(wanted: Lines, given: Lines) -> bool:
            wanted, given = ([(1, text) for _, text in lines] for lines in (wanted, given))
            return wanted == given or not compare(wanted, given).reason

        def run_alone(indices: range) -> dict[int, Lines]:
            texts = (tests.opening + tests.texts[index] + tests.ending for index in indices)
            outputs = self._outputs([case._replace(input=Content(t.encode())) for t in texts])
            return {i: _renumbered(lines, heading, i + 1) for i, lines in zip(indices, outputs)}

        is_whole = output.size() == len(output.data)
        actual = lines_of(output.text()) if is_whole else self._outputs([case])[0]
        if not is_whole and not _begins_as(actual, output):
            raise _Unsure
        alone = run_alone(range(count)) if count <= _MOST_TRIED else {}
        wanted = _answers(expected, count, heading, list(alone.values()), are_same)
        given = _answers(actual, count, heading, list(alone.values()), are_same)
        wrong = next((i for i in range(count) if not are_same(wanted[i], given[i])), None)
        if wrong is None:
            raise _Unsure
        around = range(max(wrong - _TRIED_AROUND, 0), min(wrong + _TRIED_AROUND, count))
        alone = alone or run_alone(around)
        right = {index for index in alone if are_same(wanted[index], alone[index])}
        if tests.are_stated:
            is_sure = all(len(alone[i]) in (len(wanted[i]), len(given[i])) for i in alone)
        else:  # the first answer is the same alone even where the lines are not tests
            witnesses = right if tests.follow_a_format else right - {0}
            others = alone.keys() - right
            is_sure = bool(witnesses) and all(are_same(given[i], alone[i]) for i in others)
        parting = compare(wanted[wrong], given[wrong]).parting
        if not is_sure or parting is None or (wrong == 0 and wrong in right):
            raise _Unsure
        input = Content(tests.texts[wrong].encode())
        return FailingTest(wrong + 1, count, input, parting, passes_alone=wrong in right)

    def _outputs(self, cases: Sequence[Case]) -> list[Lines]:
        if self._seconds_left <= 0:
            raise _Unsure
        outputs = []
        for result in self._judge.in_order(cases):
            self._seconds_left -= result.execution.seconds
            is_usable = result.passed and result.reply.answer.size() <= _MOST_BYTES
            if not is_usable or self._seconds_left <= 0:
                self._judge.stop()
                raise _Unsure
            outputs.append(lines_of(result.reply.answer.text()))
        return outputs


# The input


def _format_of(problem: Problem) -> tuple[Format | None, bool]:
    """Returns the input's format, if one is found in time, and whether the problem states it."""
    with suppress(_Unsure), _cpu_limit(_READING_SECONDS):
        space = problem.inputs.space()
        if isinstance(space.codec, TextCodec) and space.codec.format:
            return space.codec.format, not space.inferred_format
    return None, False


def _tests_of(text: str, format: Format | None, is_stated: bool) -> _Tests:
    """Splits an input by its format, or else evenly after a first line that may count tests."""
    lines, rows = lines_of(text), text.split("\n")

    def texts(starts: Sequence[int]) -> list[str]:
        spans = ((lines[start][0], lines[end - 1][0]) for start, end in pairwise(starts))
        return ["\n".join(rows[first - 1 : last]) + "\n" for first, last in spans]

    if format and format.has_tests:
        with suppress(InputError), _cpu_limit(_READING_SECONDS):
            starts = [1 if format.counter else 0]
            for _ in read_tests(format, lines):
                reader = Reader(lines, starts[-1], {format.counter: 0})
                for block in format.blocks:
                    reader.read(block)
                starts.append(reader.position)
            ending = "" if format.until in ("", EOF) else format.until + "\n"
            if len(set(starts)) == len(starts):
                opening = "1\n" if format.counter else ""
                return _Tests(texts(starts), opening, ending, True, is_stated)
    if is_stated or len(lines) < 3 or not re.fullmatch(r"\s*[1-9][0-9]{0,6}", lines[0][1]):
        raise _Unsure
    size, left_over = divmod(len(lines) - 1, int(lines[0][1]))
    if left_over:
        raise _Unsure
    return _Tests(texts(range(1, len(lines) + 1, size)))


@contextmanager
def _cpu_limit(seconds: float) -> Iterator[None]:
    def give_up(*_: object) -> None:
        raise _Unsure

    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


# The outputs


def _answers(
    lines: Lines, count: int, heading: str, alone: Sequence[Lines], are_same: AreSame
) -> list[Lines]:
    """Splits an output into an answer for each test. `alone` has all their outputs, or none."""
    if heading and len(starts := _headings_in(lines, heading)) == count and starts[0] == 0:
        return _cut(lines, [*starts, len(lines)])
    sizes = [len(output) for output in alone]
    starts = [0, *accumulate(sizes)]
    if alone and starts[-1] == len(lines):
        # A cut in the wrong place would spoil the answers on both sides of it.
        matches = map(are_same, _cut(lines, starts), alone)
        if all(map(any, pairwise(matches))):
            return _cut(lines, starts)
    size, left_over = divmod(len(lines), count)
    if size and not left_over and (size == 1 or set(sizes) <= {size}):
        return _cut(lines, range(0, len(lines) + 1, size))
    # One answer may have another length, if all those before it and after it are in their places.
    shifted = [start + len(lines) - starts[-1] for start in starts]
    before = len(list(takewhile(bool, map(are_same, _cut(lines, starts), alone))))
    after = len(list(takewhile(bool, map(are_same, _cut(lines, shifted)[::-1], alone[::-1]))))
    if not alone or before + after != count - 1 or starts[before] > shifted[before + 1]:
        raise _Unsure
    return _cut(lines, starts[: before + 1] + shifted[before + 1 :])


def _cut(lines: Lines, starts: Sequence[int]) -> list[Lines]:
    return [lines[max(start, 0) : max(end, 0)] for start, end in pairwise(starts)]


def _heading_of(expected: Lines, count: int) -> str:
    """Returns what stands before each test's number, such as "Case #", if anything does."""
    first = _FIRST_HEADING.match(expected[0][1])
    return first[1] if first and len(_headings_in(expected, first[1])) == count else ""


def _headings_in(lines: Lines, heading: str) -> list[int]:
    starts: list[int] = []
    pattern = re.compile(re.escape(heading) + "([0-9]+)")
    for index, (_, text) in enumerate(lines):
        if (match := pattern.match(text)) and match[1] == str(len(starts) + 1):
            starts.append(index)
    return starts


def _renumbered(lines: Lines, heading: str, number: int) -> Lines:
    """Gives the output of a test alone the number that it has among the others."""
    if not (heading and lines):
        return lines
    return [(1, lines[0][1].replace(f"{heading}1", f"{heading}{number}", 1)), *lines[1:]]


def _begins_as(lines: Lines, kept: Content) -> bool:
    """Whether a second run printed the lines that were kept of the first."""
    whole_lines = lines_of(kept.text())[:-1]
    return lines[: len(whole_lines)] == whole_lines


def _content(lines: Lines) -> Content:
    """Joins lines so that each keeps its number."""
    numbers = pairwise([1, *(number for number, _ in lines)])
    parts = ("\n" * (end - start) + f"{text} " for (start, end), (_, text) in zip(numbers, lines))
    return Content("".join(parts).encode(), is_verbatim=True)
