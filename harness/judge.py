"""Builds a solution, runs cases through it, and yields their results. It never prints."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from harness.checkers.any_answer import AnyAnswer
from harness.errors import CompileError, InputError
from harness.execution.pool import KEPT_OUTPUT_BYTES, Executions, Pools, available_cores
from harness.languages.options import options_for, shortfall
from harness.languages.table import language_of
from harness.model.case import Case
from harness.model.program import BuildOptions, Runner
from harness.model.results import CaseResult, Execution, Verdict
from harness.problem import Problem
from harness.runs import Run
from harness.verdict import as_late, decide

Listener = Callable[[CaseResult], None]


class Options(NamedTuple):
    jobs: int | None = None  # None: all cores
    seconds: float | None = None  # None: the problem's own limits
    memory_bytes: int | None = None
    overtime: float = 0.0  # seconds that a case may run on past the limit, though still a TLE
    build: BuildOptions = BuildOptions()
    kept_output: int = KEPT_OUTPUT_BYTES
    keeps_prints: bool = False  # of passing cases too
    checks_answers: bool = True  # if not, any answer passes, and is kept whole
    keeps_going: bool = False  # past the failure at which a subtask stops
    pools: Pools | None = None  # servers to borrow, when many solutions are judged in a row


class Judge:
    """One solution, built and kept warm for as long as the `with` block lasts.

    Entering the block raises CompileError. So may running a case, as a Python solution is
    compiled by its server.
    """

    def __init__(self, solution: Path, problem: Problem, options: Options) -> None:
        self.solution = solution
        self.language = language_of(solution)
        self.jobs = options.jobs or available_cores()
        allowance = self.language.debug_allowance if options.build.debug else 1
        limits = problem.limits._replace(
            seconds=(options.seconds or problem.limits.seconds) * allowance,
            memory_bytes=(options.memory_bytes or problem.limits.memory_bytes) * allowance,
        )
        self.problem = problem._replace(limits=limits)
        self.options = options
        self.compile_error: str | None = None  # see noting_compile_error
        self.notes: list[str] = []  # where the build is not the one that was asked for
        self._granted = limits._replace(seconds=limits.seconds + options.overtime)

    def __enter__(self) -> Self:
        problem, options = self.problem, self.options
        checker = problem.checker if options.checks_answers else AnyAnswer()
        with ExitStack() as cleanup:
            self._check = checker.open(options.build, cleanup)
            self._runner = self._build(cleanup)
            pools = options.pools or cleanup.enter_context(Pools())
            self._pool = pools.load(
                self._runner.program, self._granted, self.jobs, options.kept_output
            )
            cleanup.callback(self.stop)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    @contextmanager
    def noting_compile_error(self) -> Iterator[None]:
        """Ends the block at a CompileError, and keeps that as the solution's verdict."""
        try:
            yield
        except CompileError as error:
            self.compile_error = str(error)

    def set_time_limit(self, seconds: float) -> None:
        """Replaces the time limit, for the cases that are started from now on."""
        self.stop()
        self.problem = self.problem._replace(limits=self.problem.limits._replace(seconds=seconds))
        self._granted = self._granted._replace(seconds=seconds + self.options.overtime)
        self._pool.load(self._runner.program, self._granted, self.options.kept_output)

    def stop(self) -> None:
        """Kills the cases that are still running. The judge can be used again."""
        self._pool.cancel()

    def start(self, cases: Sequence[Case]) -> Iterator[tuple[int, CaseResult]]:
        """Sets the cases running at once. Yields (index, result) in the order that they end."""
        executions = self._pool.execute(map(self._runner.request, cases), len(cases))
        return self._decide(cases, executions)

    def in_order(self, cases: Sequence[Case]) -> Iterator[CaseResult]:
        """Yields the results in case order, which does not depend on timing."""
        early: dict[int, CaseResult] = {}
        due = 0
        for index, result in self.start(cases):
            early[index] = result
            while due in early:
                yield early.pop(due)
                due += 1

    def by_groups(
        self, cases: Sequence[Case], earlier: Iterable[CaseResult] = ()
    ) -> Iterator[CaseResult]:
        """Yields the results in order, less those that a scoring problem's groups leave out.

        The `earlier` results, of other cases, may stop a group too.
        """
        if not (scoring := self.problem.scoring):
            return self.in_order(cases)
        from harness.scoring.schedule import scheduled_results

        def execute(wanted: Iterator[Case]) -> Executions:
            return self._pool.execute(map(self._runner.request, wanted), self.jobs, on_demand=True)

        keeps_going = self.options.keeps_going
        return scheduled_results(scoring, cases, execute, self._results, keeps_going, earlier)

    def call(self, input: Any, answer: Any = None) -> CaseResult:
        """Runs one input."""
        (result,) = self.in_order([Case("call", input, answer)])
        return result

    def record(
        self,
        results: Iterable[CaseResult],
        planned: int,
        interrupted: bool = False,
        problem_error: InputError | None = None,
    ) -> Run:
        """Makes the run of these results, or that of a CE if one was noted."""
        problem = self.problem._replace(warnings=(*self.problem.warnings, *self.notes))
        run = Run(problem, self.solution, self.language.name, (), planned)
        run = run._replace(problem_error=problem_error)
        if self.compile_error is not None:
            return run._replace(compile_error=self.compile_error).graded()
        warnings = self._runner.warnings
        run = run._replace(results=tuple(results), interrupted=interrupted, warnings=warnings)
        return run.graded()

    def _decide(
        self, cases: Sequence[Case], executions: Executions
    ) -> Iterator[tuple[int, CaseResult]]:
        """Yields each case's result as it ends.

        A fault of the problem waits for the cases before it, so that the first one is raised.
        """
        awaited, fault = set(range(len(cases))), None
        for index, execution in executions:
            if index not in awaited:
                continue
            awaited.remove(index)
            try:
                (result,) = self._results([cases[index]], execution)
            except InputError as error:
                awaited, fault = {each for each in awaited if each < index}, error
            else:
                yield index, result
            if fault and not awaited:
                raise fault

    def _results(self, cases: Sequence[Case], execution: Execution) -> list[CaseResult]:
        """Checks one execution for each of the cases that share it."""
        reply = self._runner.reply(cases[0], execution)
        memory = max(execution.memory_bytes, reply.memory_bytes)
        execution = execution._replace(memory_bytes=memory, payload=None)
        results = [decide(case, execution, reply, self._granted, self._check) for case in cases]
        if self.options.overtime and execution.seconds > self.problem.limits.seconds:
            results = [as_late(result, self.problem.limits) for result in results]
        kept = self.problem.interface.retain(reply.answer, whole=not self.options.checks_answers)
        if kept is not reply.answer:
            results = [each._replace(reply=each.reply._replace(answer=kept)) for each in results]
        if self._is_local:
            checks = self.options.checks_answers
            return [r if r.passed and checks else self._as_without_local(r) for r in results]
        return results

    def _build(self, cleanup: ExitStack) -> Runner:
        def build(options: BuildOptions) -> Runner:
            return self.problem.interface.build(self.solution, self._granted, options, cleanup)

        self._built_with = options = options_for(self.solution, self.options.build)
        self._is_local = False
        self._usual: Judge | None = None  # see _as_without_local
        self._note(shortfall(self.language.name, options, cleanup))
        if not options.debug:
            return build(options)
        from harness.languages.local import build_for_debugging

        runner, self._is_local, note = build_for_debugging(self.solution, options, build)
        self._note(note)
        return runner

    def _note(self, note: str) -> None:
        if note and note not in self.notes:
            self.notes.append(note)

    def _as_without_local(self, local: CaseResult) -> CaseResult:
        """Runs a case again with the site's macros, and takes that result if it differs.

        Debug prints on standard output, for one, must not fail a case or spoil an answer.
        """
        from harness.languages.local import fallback_note

        if self._usual is None:
            build = self._built_with._replace(defines_local=False)
            judge = Judge(
                self.solution, self.problem, self.options._replace(jobs=1, pools=None, build=build)
            )
            judge.problem, judge._granted = self.problem, self._granted  # the allowance is in them
            self._usual = self._cleanup.enter_context(judge)
        elif self._usual._granted != self._granted:
            self._usual.set_time_limit(self.problem.limits.seconds)
        (usual,) = self._usual.in_order([local.case])
        answers = local.reply.answer, usual.reply.answer
        has_answers = usual.verdict in (Verdict.AC, Verdict.WA) and None not in answers
        is_same = not has_answers or self.problem.values.same_answers(*answers)
        if usual.verdict is local.verdict and is_same:
            return local
        self._note(fallback_note(self._built_with.macros))
        return usual


def run_cases(
    judge: Judge,
    cases: Sequence[Case],
    fail_fast: bool = False,
    listen: Callable[[], Listener] | None = None,
    most_timeouts: int | None = None,
) -> Run:
    """Builds the solution and judges the cases.

    Ctrl-C gives a run with the results so far. So does a fault of the problem, such as a checker
    that crashes, which the run then holds as its `problem_error`.

    `listen` is called once the cases are under way, and returns the function that is told of
    each result. Its own slow set-up so overlaps with the work.
    """
    results: dict[int, CaseResult] = {}
    interrupted, problem_error, timeouts = False, None, 0
    is_ordered = fail_fast
    if judge.problem.scoring:  # its groups say where to stop; any other stop would lose the score
        is_ordered, most_timeouts = True, None
    with judge.noting_compile_error(), judge:
        try:
            stream = enumerate(judge.by_groups(cases)) if is_ordered else judge.start(cases)
            listener = listen() if listen else None
            for index, result in stream:
                results[index] = result if judge.options.keeps_prints else without_prints(result)
                if listener:
                    listener(result)
                timeouts += result.verdict is Verdict.TLE
                if (fail_fast and not result.passed) or timeouts == most_timeouts:
                    break
        except KeyboardInterrupt:
            interrupted = True
        except InputError as error:
            problem_error = error
    in_case_order = (results[index] for index in sorted(results))
    return judge.record(in_case_order, len(cases), interrupted, problem_error)


def without_prints(result: CaseResult) -> CaseResult:
    """Drops what a passing case printed: nobody looks at it, and over many cases it adds up."""
    if result.passed and result.execution.prints:
        return result._replace(execution=result.execution._replace(prints=b""))
    return result
