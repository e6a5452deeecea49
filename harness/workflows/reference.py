"""A problem's reference solution, the source of expected values."""

from pathlib import Path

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


def source_of_answers(problem: Problem, other_than: Path | None = None) -> Path | None:
    """The reference, or else one of a package's accepted submissions, compiled ones first."""
    if (reference := reference_path(problem)).is_file():
        return reference
    accepted = solutions_in(problem.folder / "submissions" / "accepted")
    others = [each for each in accepted if not (other_than and each.samefile(other_than))]
    return min(others, key=lambda each: each.suffix not in (".cpp", ".cc", ".c"), default=None)


def reference_judge(problem: Problem, options: Options, path: Path | None = None) -> Judge:
    seconds = options.seconds or _ALLOWANCE * problem.limits.seconds
    memory = options.memory_bytes or 4 * problem.limits.memory_bytes
    generous = options._replace(seconds=seconds, memory_bytes=memory)
    return Judge(path or reference_path(problem), problem, generous)
