"""The library: what `cpjudge run` and `cpjudge call` do, as functions."""

import math
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path

from harness.errors import CompileError, InputError, JudgeError
from harness.judge import Judge, Options, run_cases
from harness.model.case import Tolerance
from harness.model.formatting import MB
from harness.model.program import BuildOptions
from harness.model.results import CaseResult, Verdict
from harness.model.types import Value
from harness.runs import Run
from harness.sources.finder import find_problem
from harness.sources.source import Overrides

__all__ = [
    "CaseResult",
    "InputError",
    "JudgeError",
    "Run",
    "SolutionError",
    "Verdict",
    "call",
    "run",
]

AnyPath = str | PathLike[str]


class SolutionError(Exception):
    """The solution gave call() no answer."""

    def __init__(self, verdict: Verdict, reason: str) -> None:
        super().__init__(f"{verdict}: {reason}")
        self.verdict = verdict
        self.reason = reason


def run(
    solution: AnyPath = "solution.py",
    problem: AnyPath | None = None,
    *,
    cases: AnyPath | Iterable[AnyPath] = (),
    pattern: str | None = None,
    jobs: int | None = None,
    fail_fast: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    python: AnyPath | None = None,
    debug: bool = False,
    tolerance: float | None = None,
    ignore_case: bool = False,
    checker: AnyPath | None = None,
    interactor: AnyPath | None = None,
    on_result: Callable[[CaseResult], None] | None = None,
) -> Run:
    """Judges a solution. The limits are in seconds and MB; None means the problem's own."""
    options = _options(jobs, time_limit, memory_limit, python, debug)
    files = [Path(cases)] if isinstance(cases, str | PathLike) else list(map(Path, cases))
    if tolerance is not None and not 0 <= tolerance < 1:
        raise InputError(f"tolerance must be at least 0 and below 1, not {tolerance}")
    overrides = Overrides(
        tolerance=None if tolerance is None else Tolerance(tolerance, tolerance),
        ignores_case=ignore_case,
        checker=_path_or_none(checker),
        interactor=_path_or_none(interactor),
        has_time_limit=time_limit is not None,
        has_cases=bool(files),
    )
    found = find_problem(_path_or_none(problem), Path(solution), overrides)
    judge = Judge(Path(solution), found, options)
    chosen = judge.problem.chosen_cases(files, pattern)
    outcome = run_cases(judge, chosen, fail_fast, (lambda: on_result) if on_result else None)
    if outcome.interrupted:
        raise KeyboardInterrupt
    if outcome.problem_error:
        raise outcome.problem_error
    return outcome


def call(
    solution: AnyPath,
    *args: Value,
    problem: AnyPath | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    python: AnyPath | None = None,
    debug: bool = False,
) -> Value:
    """Returns the solution's answer to one input, or raises SolutionError."""
    options = _options(1, time_limit, memory_limit, python, debug)
    found = find_problem(_path_or_none(problem), Path(solution), needs_tests=False)
    judge = Judge(Path(solution), found, options._replace(checks_answers=False))
    input = judge.problem.values.checked_input(args)
    try:
        with judge:
            result = judge.call(input)
    except CompileError as error:
        raise SolutionError(Verdict.CE, str(error)) from None
    if not result.passed:
        raise SolutionError(result.verdict, result.reason)
    return result.actual


def _path_or_none(name: AnyPath | None) -> Path | None:
    return None if name is None else Path(name)


def _options(
    jobs: int | None,
    seconds: float | None,
    memory: float | None,
    python: AnyPath | None,
    debug: bool,
) -> Options:
    for name, number in {"jobs": jobs, "time_limit": seconds, "memory_limit": memory}.items():
        if number is not None and not 0 < number < math.inf:
            raise InputError(f"{name} must be above 0, not {number}")
    if memory and memory > 65536:
        raise InputError(f"memory_limit is in MB, and {memory} MB is over 64 GB")
    build = BuildOptions(debug, None if python is None else str(python))
    return Options(jobs, seconds, None if memory is None else math.ceil(memory * MB), build=build)
