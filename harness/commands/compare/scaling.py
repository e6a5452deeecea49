"""Times solutions on legal inputs of growing size, for as long as a budget of time lasts."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median_low

from harness.commands.compare.growth import Growth, fit_growth, is_flat
from harness.errors import InputError
from harness.inputs.generation.scaling import Scale
from harness.judge import Judge, Options
from harness.model.case import Case
from harness.model.checking import Check
from harness.model.results import CaseResult, Verdict
from harness.problem import Problem

_STEPS = 30  # from the least size to the greatest, by a constant factor
_FINER_STEPS = 6
_SHARE_FOR_CASES = 0.15  # of the budget
_SHARE_FOR_START_UPS = 0.25  # of what is left of it; past this, a flat curve skips sizes
_STRIDE = 3  # it is then timed at one size in this many
_LIKELY_RISE = 2  # of a solution's time, from one size to the next
_MOST_DRIFT = 1.5  # of an input's size from the one that was asked for


@dataclass(frozen=True)
class Failure:
    """Why a solution's curve ends, other than a time-out."""

    verdict: Verdict
    reason: str
    size: int | None = None  # None for a CE, and on one of the problem's cases


@dataclass
class Curve:
    """One solution's times."""

    solution: Path
    limit_seconds: float
    timings: dict[int, list[float]] = field(default_factory=dict)  # by size
    cases_passed: int = 0
    timed_out_at: int | None = None
    failure: Failure | None = None  # anything but a time-out

    @property
    def seconds_by_size(self) -> dict[int, float]:
        return {size: _steadiest(self.timings[size]) for size in sorted(self.timings)}

    @property
    def growth(self) -> Growth | None:
        return fit_growth(self.seconds_by_size)


def _steadiest(timings: Sequence[float]) -> float:
    """The shortest time, as a busy machine only adds to one, but not that of an easy input."""
    typical = median_low(timings)
    return min(seconds for seconds in timings if seconds >= typical / 2)


@dataclass(frozen=True)
class Scaling:
    """What timing the solutions on inputs of growing size has found."""

    problem: Problem
    scale: Scale
    curves: Sequence[Curve]
    largest_size: int  # that an input was made for; less than the bound if time ran out
    case_count: int
    disagreement: str  # the first input on which two answers conflict, in words
    interrupted: bool

    @property
    def passed(self) -> bool:
        """Whether all solutions are sound. A time-out is no failure: the curves are to show it."""
        are_sound = all(curve.timings and not curve.failure for curve in self.curves)
        return are_sound and not self.disagreement


def sizes_between(least: int, most: int) -> list[int]:
    """Lists round sizes from bound to bound, each about the same factor above the last."""
    least = min(max(least, 1), most)
    steps = (least * (most / least) ** (step / _STEPS) for step in range(1, _STEPS))
    rounded = set(map(_rounded, steps))
    return sorted({least, most, *(size for size in rounded if least < size < most)})


def _rounded(size: float) -> int:
    return round(float(f"{size:.2g}"))


def _finer_sizes(curve: Curve) -> list[int]:
    """Lists more sizes for a curve that rose to its time-out too steeply to be fitted."""
    if curve.timed_out_at is None or not curve.timings or curve.growth:
        return []
    start = max(min(curve.timings), max(curve.timings) * 2 // 3)
    step = max((curve.timed_out_at - start) // _FINER_STEPS, 1)
    return list(map(_rounded, range(start, curve.timed_out_at, step)))


class Scaler:
    """Measures a curve for each solution. It serves for one measurement."""

    def __init__(self, problem: Problem, scale: Scale, tell: Callable[[str], None]) -> None:
        """`tell` is given a few words on the progress."""
        self._problem = problem
        self._scale = scale
        self._tell = tell
        self._curves: dict[Judge, Curve] = {}
        self._last_wait: dict[Judge, float] = {}  # by the clock, for the last size of this climb
        self._largest_size = 0
        self._disagreement = ""

    def measure(
        self,
        solutions: Sequence[Path],
        cases: Sequence[Case],
        options: Options,
        seconds: float,
        rounds: int,
    ) -> Scaling:
        """Judges the smallest cases, and then climbs the sizes once in each round.

        Ctrl-C gives the times so far.
        """
        options = options._replace(jobs=1, checks_answers=False)  # so answers are kept whole
        interrupted = False
        with ExitStack() as cleanup:
            self._check: Check = self._problem.checker.open(options.build, cleanup)
            for path in solutions:
                self._build(Judge(path, self._problem, options), cleanup)
            self._deadline = time.monotonic() + seconds
            try:
                self._judge_cases(cases, seconds * _SHARE_FOR_CASES / len(solutions))
                sizes = set(sizes_between(self._scale.least, self._scale.most))
                for seed in range(rounds):
                    self._climb(sorted(sizes), seed)
                    sizes.update(*map(_finer_sizes, self._curves.values()))
            except KeyboardInterrupt:
                interrupted = True
        curves = list(self._curves.values())
        if not (self._largest_size or interrupted or all(curve.failure for curve in curves)):
            raise InputError("no legal input was made in time", self._problem.folder)
        return Scaling(
            problem=self._problem,
            scale=self._scale,
            curves=curves,
            largest_size=self._largest_size,
            case_count=len(cases),
            disagreement=self._disagreement,
            interrupted=interrupted,
        )

    def _build(self, judge: Judge, cleanup: ExitStack) -> None:
        self._tell(f"building {judge.solution.name}")
        self._curves[judge] = Curve(judge.solution, judge.problem.limits.seconds)
        with judge.noting_compile_error():
            cleanup.enter_context(judge)
        self._end_curve_at_compile_error(judge)

    def _judge_cases(self, cases: Sequence[Case], seconds_each: float) -> None:
        """Judges the problem's smallest cases, as a wrong solution's curve is worth nothing."""
        self._tell("the smallest cases")
        by_size = sorted(cases, key=self._problem.values.input_size)
        for judge, curve in self._curves.items():
            deadline = time.monotonic() + seconds_each
            for case in by_size:
                result = None if curve.failure else self._run(judge, case)
                if result is None or result.verdict is Verdict.TLE:
                    break
                if reason := result.reason or self._check(case, result.reply.answer).reason:
                    verdict = Verdict.WA if result.passed else result.verdict
                    curve.failure = Failure(verdict, f"on {case.id}: {reason}")
                    break
                curve.cases_passed += 1
                if time.monotonic() > deadline:
                    break

    def _climb(self, sizes: Sequence[int], seed: int) -> None:
        """Times the solutions on one new input of each size, from the least up."""
        climbing = [judge for judge, curve in self._curves.items() if not curve.failure]
        last_size = 0
        self._last_wait.clear()
        for index, wanted in enumerate(sizes):
            climbing = [judge for judge in climbing if self._may_try(judge, wanted, len(climbing))]
            if not climbing:
                return
            due = climbing
            if (sizes_left := len(sizes) - index - 1) % _STRIDE:
                runs_left = sizes_left * len(climbing)
                due = [
                    judge for judge in climbing if not self._should_hurry(judge, wanted, runs_left)
                ]
            if not due:
                continue
            self._tell(f"round {seed + 1}, {self._scale.measure} = {wanted:,}")
            made = self._scale.input(wanted, seed)
            if made is None or not last_size < made.size <= wanted * _MOST_DRIFT:
                continue
            last_size = made.size
            self._largest_size = max(self._largest_size, made.size)
            self._time_all(due, made.size, Case(str(made.size), made.input, group="size"))

    def _may_try(self, judge: Judge, size: int, sharers: int) -> bool:
        """Whether it may still pass at this size, within its share of the time that is left."""
        curve = self._curves[judge]
        if curve.failure or (curve.timed_out_at is not None and size >= curve.timed_out_at):
            return False
        last_wait = self._last_wait.get(judge, 0.0)
        likely = min(_LIKELY_RISE * last_wait, max(last_wait, curve.limit_seconds))
        return likely * sharers < self._deadline - time.monotonic()

    def _should_hurry(self, judge: Judge, size: int, runs_left: int) -> bool:
        """Whether it shows no growth so far, and its start-ups would use up the budget."""
        times = self._curves[judge].seconds_by_size
        cost = self._last_wait.get(judge, 0.0) * runs_left
        is_costly = cost > _SHARE_FOR_START_UPS * (self._deadline - time.monotonic())
        return is_costly and is_flat({n: seconds for n, seconds in times.items() if n <= size})

    def _time_all(self, judges: Sequence[Judge], size: int, case: Case) -> None:
        """Adds a point to each curve, and checks the answers against each other."""
        answers = []
        for judge in judges:
            curve = self._curves[judge]
            if (result := self._run(judge, case)) is None:
                continue
            self._last_wait[judge] = result.execution.wall_seconds
            if result.passed:
                curve.timings.setdefault(size, []).append(result.own_seconds)
                answers.append((judge.solution, result.reply.answer))
            elif result.verdict is Verdict.TLE:
                curve.timed_out_at = size
                curve.timings = {s: times for s, times in curve.timings.items() if s < size}
            else:
                curve.failure = Failure(result.verdict, result.reason, size)
        for solution, answer in answers[1:]:
            first, expected = answers[0]
            if not self._disagreement and self._conflict(case._replace(answer=expected), answer):
                where = f"{self._scale.measure} = {size:,}"
                self._disagreement = f"{first} and {solution} disagree on an input with {where}"

    def _conflict(self, case: Case, answer: object) -> bool:
        if self._problem.values.same_answers(case.answer, answer):
            return False
        try:
            return bool(self._check(case, answer).reason)
        except InputError:  # as when a checker finds the answer better than the "right" one
            return True

    def _run(self, judge: Judge, case: Case) -> CaseResult | None:
        """Returns the result, unless the case shows that the solution cannot be run."""
        result = None
        with judge.noting_compile_error():
            (result,) = judge.in_order([case])
        self._end_curve_at_compile_error(judge)
        return result

    def _end_curve_at_compile_error(self, judge: Judge) -> None:
        if judge.compile_error is not None:
            self._curves[judge].failure = Failure(Verdict.CE, judge.compile_error)
