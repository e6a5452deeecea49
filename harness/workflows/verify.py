"""Checks a problem: its cases, its reference, and each solution against its folder's name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import CompileError, InputError
from harness.interfaces.selection import load_cases
from harness.judge import Judge, Options
from harness.languages.table import solutions_in
from harness.model.formatting import did_you_mean, duration, plural
from harness.model.problem import Case, Problem
from harness.model.results import CaseResult, Verdict
from harness.workflows.reference import reference_judge, reference_path

_MUST_GET = {
    "wrong_answer": Verdict.WA,
    "time_limit_exceeded": Verdict.TLE,
    "run_time_error": Verdict.RE,
}
_FOLDERS = ("accepted", "brute_force", *_MUST_GET)
# A brute force still meets every case, but after this many time-outs with less patience.
_FULL_TIMEOUTS = 4
_SHORT_SHARE = 0.1


@dataclass(frozen=True)
class Check:
    subject: str
    passed: bool
    detail: str


def verify(problem: Problem, options: Options, begin: Callable[[str], None]) -> Iterator[Check]:
    """`begin` is told the subject of each check before it starts."""
    cases = load_cases(problem)
    solutions = _filed_solutions(problem.folder / "solutions")
    faults = [
        f"{case.id}: {fault}"
        for case in cases
        if (fault := problem.interface.violation(case.input))
    ]
    if len(faults) > 5:
        faults[5:] = [f"and {len(faults) - 5:,} more"]
    yield Check(
        "constraints", not faults, "\n".join(faults) or f"met by {plural(len(cases), 'case')}"
    )

    cases.sort(key=lambda case: sum(problem.interface.input_size(case)))
    if reference_path(problem).is_file():
        begin("reference.py")
        yield _check("reference.py", "accepted", reference_judge(problem, options), cases, options)
    for path in solutions:
        folder = path.parent.name
        begin(subject := f"{folder}/{path.name}")
        yield _check(subject, folder, Judge(path, problem, options), cases, options)


def _check(subject: str, folder: str, judge: Judge, cases: list[Case], options: Options) -> Check:
    try:
        with judge:
            if folder == "accepted":
                return Check(subject, *_all_accepted(judge, cases))
            if folder == "brute_force":
                return Check(subject, *_never_wrong(judge, cases, options))
            return Check(subject, *_gets(_MUST_GET[folder], judge, cases))
    except CompileError as error:
        return Check(subject, False, f"CE: {error}")


def _filed_solutions(folder: Path) -> list[Path]:
    for path in sorted(folder.glob("[!._]*")):
        if path.is_dir() and path.name not in _FOLDERS:
            hint = did_you_mean(path.name, _FOLDERS) or f"; they are {', '.join(_FOLDERS)}"
            raise InputError(f"this folder names no verdict{hint}", path)
    if strays := solutions_in(folder):
        raise InputError(f"file it by its verdict, in one of {', '.join(_FOLDERS)}", strays[0])
    return [path for name in _FOLDERS for path in solutions_in(folder / name)]


def _all_accepted(judge: Judge, cases: list[Case]) -> tuple[bool, str]:
    for result in judge.in_order(cases):
        if not result.passed:
            return False, _describe(result)
    return True, f"AC on all {len(cases):,}"


def _gets(verdict: Verdict, judge: Judge, cases: list[Case]) -> tuple[bool, str]:
    seen = set()
    for result in judge.in_order(cases[::-1] if verdict is Verdict.TLE else cases):
        if result.verdict is verdict:
            return True, f"{verdict} on {result.case.id}"
        seen.add(result.verdict)
    return False, f"never {verdict}, only {', '.join(sorted(seen))}"


def _never_wrong(judge: Judge, cases: list[Case], options: Options) -> tuple[bool, str]:
    results: list[CaseResult] = []
    timeouts = 0
    for result in judge.in_order(cases):
        results.append(result)
        timeouts += result.verdict is Verdict.TLE
        if result.verdict is Verdict.WA:
            return False, _describe(result)
        if timeouts == _FULL_TIMEOUTS:
            break
    patience = ""
    if rest := cases[len(results) :]:
        judge.stop()
        seconds = (options.seconds or judge.problem.limits.seconds) * _SHORT_SHARE
        patience = f" (the largest {len(rest):,} had {duration(seconds)} each)"
        with Judge(judge.solution, judge.problem, replace(options, seconds=seconds)) as hurried:
            for result in hurried.in_order(rest):
                results.append(result)
                if result.verdict is Verdict.WA:
                    return False, _describe(result)
    accepted = sum(result.passed for result in results)
    return True, f"never WA; AC on {accepted:,} of {len(cases):,}{patience}"


def _describe(result: CaseResult) -> str:
    return f"{result.verdict} on {result.case.id}: {result.reason}"
