"""Judges many solutions under one budget of jobs.

Each job is a thread that takes one solution after another, builds it, and runs its cases on a
server that stays warm. Once no solution is waiting, those still running get the idle jobs.
"""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError, JudgeError
from harness.execution.budget import Budget
from harness.execution.pool import Pools, available_cores
from harness.judge import Judge, Options, run_cases
from harness.repository.plan import SKELETON, Problems, Task
from harness.repository.roles import answers_nothing
from harness.runs import Entry, Outcome, Status, entry_of

NO_MATCHING_CASE = "no case matches -k"

EntryListener = Callable[[int, Entry], None]  # takes the position of a task, and what became of it


@dataclass(frozen=True)
class Rules:
    """Which cases each solution meets, and when it stops."""

    case_paths: Sequence[Path] = ()
    pattern: str | None = None
    fail_fast: bool = False
    most_timeouts: int | None = None


class Workers:
    def __init__(self, problems: Problems, options: Options, rules: Rules) -> None:
        self.outcome = Outcome.SUCCESS  # until Ctrl-C, or a failure of the judge itself
        self._problems = problems
        self._options = options
        self._rules = rules
        self._listener_lock = threading.Lock()
        self._waiting: deque[tuple[int, Task]] = deque()

    def judge(self, tasks: Sequence[Task], listener: EntryListener) -> None:
        """Tells the listener of every task, also after Ctrl-C, from one thread at a time."""
        self._waiting.extend(enumerate(tasks))
        jobs = self._options.jobs or available_cores()
        threads = max(min(jobs, len(tasks)), 1)
        with Budget(spare_jobs=jobs - threads) as budget, ThreadPoolExecutor(threads) as executor:
            futures = []
            try:
                for _ in range(threads):
                    futures.append(executor.submit(self._work, budget, listener))
                wait(futures, return_when=FIRST_EXCEPTION)
            except KeyboardInterrupt:
                self.outcome = Outcome.INTERRUPTED
            finally:
                budget.stop()
        for future in futures:
            future.result()
        for position, task in self._waiting:
            listener(position, _unjudged(task, Status.INTERRUPTED, "interrupted"))

    def _work(self, budget: Budget, listener: EntryListener) -> None:
        with budget.worker(), Pools() as pools:
            options = self._options._replace(jobs=1, pools=pools)
            while not budget.is_stopped:
                try:
                    position, task = self._waiting.popleft()
                except IndexError:
                    return
                entry = self._entry_for(task, options)
                with self._listener_lock:
                    listener(position, entry)

    def _entry_for(self, task: Task, options: Options) -> Entry:
        if task.error:
            return _unjudged(task, Status.ERROR, task.error)
        try:
            return self._judge_one(task, options)
        except KeyboardInterrupt:
            return _unjudged(task, Status.INTERRUPTED, "interrupted")
        except InputError as error:
            return _unjudged(task, Status.ERROR, str(error))
        except (JudgeError, OSError) as error:
            self.outcome = max(self.outcome, Outcome.JUDGE_FAILURE)
            return _unjudged(task, Status.ERROR, f"the judge failed on {task.solution}: {error}")

    def _judge_one(self, task: Task, options: Options) -> Entry:
        rules, problem = self._rules, self._problems.of(task.solution)
        try:
            cases = problem.chosen_cases(rules.case_paths, rules.pattern)
        except InputError:
            if task.is_named or not rules.pattern or not problem.chosen_cases(rules.case_paths):
                raise
            return _unjudged(task, Status.SKIPPED, NO_MATCHING_CASE)
        judge = Judge(task.solution, problem, options)
        run = run_cases(judge, cases, rules.fail_fast, most_timeouts=rules.most_timeouts)
        if task.is_copy and run.results and all(answers_nothing(problem, r) for r in run.results):
            return _unjudged(task, Status.SKIPPED, SKELETON)
        return entry_of(run)


def _unjudged(task: Task, status: Status, detail: str) -> Entry:
    return Entry(task.solution, status, detail, task.problem)
