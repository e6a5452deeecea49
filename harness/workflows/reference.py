"""A problem's reference solution, the source of expected values."""

from pathlib import Path

from harness.errors import InputError
from harness.interfaces.filed import SOLUTIONS_FOLDER
from harness.interfaces.filing import filing_of
from harness.judge import Judge, Options
from harness.languages.table import solutions_in
from harness.model.problem import Problem

_ALLOWANCE = 10  # a reference is written to be plainly right, not fast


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


def reference_judge(problem: Problem, options: Options, path: Path | None = None) -> Judge:
    seconds = options.seconds or _ALLOWANCE * problem.limits.seconds
    memory = options.memory_bytes or 4 * problem.limits.memory_bytes
    generous = options._replace(seconds=seconds, memory_bytes=memory)
    return Judge(path or reference_path(problem), problem, generous)
