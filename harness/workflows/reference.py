"""A problem's reference and accepted solutions, which are the source of expected values."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.errors import CompileError, InputError
from harness.judge import Judge, Options
from harness.problem import Problem

# Times the problem's limits, as a reference is written to be plainly right, not fast.
_TIME_ALLOWANCE = 10
_MEMORY_ALLOWANCE = 4


def source_of_answers(problem: Problem, other_than: Path | None = None) -> Path | None:
    """The reference, or else one of the accepted solutions, compiled ones first."""
    filing = problem.filing()
    if filing.reference:
        return filing.reference
    accepted = filing.accepted
    others = [each for each in accepted if not (other_than and each.samefile(other_than))]
    return min(others, key=lambda each: each.suffix not in (".cpp", ".cc", ".c"), default=None)


def with_reference_limits(problem: Problem, options: Options) -> Options:
    """Gives a reference generous limits, where the options state none."""
    return options._replace(
        seconds=options.seconds or _TIME_ALLOWANCE * problem.limits.seconds,
        memory_bytes=options.memory_bytes or _MEMORY_ALLOWANCE * problem.limits.memory_bytes,
    )


@contextmanager
def must_compile(role: str) -> Iterator[None]:
    """Makes a CE of the reference or the opponent an error, as it is no verdict on a solution."""
    try:
        yield
    except CompileError as error:
        raise InputError(f"the {role} cannot be run:\n{error}") from None


@contextmanager
def reference_judge(source: Path, problem: Problem, options: Options) -> Iterator[Judge]:
    """Builds the solution that gives the expected values. Its answers are kept, not checked."""
    options = with_reference_limits(problem, options)._replace(checks_answers=False)
    with must_compile("reference"), Judge(source, problem, options) as judge:
        yield judge
