"""A problem's reference and accepted solutions, which are the source of expected values."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.errors import CompileError, InputError
from harness.interfaces.filed import SOLUTIONS_FOLDER
from harness.interfaces.filing import filing_of
from harness.judge import Judge, Options
from harness.languages.table import solutions_in
from harness.model.problem import Problem

# Times the problem's limits, as a reference is written to be plainly right, not fast.
_TIME_ALLOWANCE = 10
_MEMORY_ALLOWANCE = 4


def reference_path(problem: Problem) -> Path:
    """Finds reference.* in any language. If there is none, it returns the missing reference.py."""
    usual = problem.folder / "reference.py"
    if usual.is_file():
        return usual
    return next((each for each in solutions_in(problem.folder) if each.stem == "reference"), usual)


def accepted_solutions(problem: Problem) -> list[Path]:
    """Lists the solutions that are filed as accepted. A folder is given by its main file."""
    try:
        filed = filing_of(problem).solutions
    except InputError:
        if problem.read_filing:
            raise
        # Another solution is misfiled, which is for verify to report.
        return solutions_in(problem.folder / SOLUTIONS_FOLDER / "accepted")
    return [
        each.path for each in filed if each.name.startswith("accepted/") and not each.skip_reason
    ]


def source_of_answers(problem: Problem, other_than: Path | None = None) -> Path | None:
    """The reference, or else one of the accepted solutions, compiled ones first."""
    if (reference := reference_path(problem)).is_file():
        return reference
    accepted = accepted_solutions(problem)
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
