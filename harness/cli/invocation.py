"""The steps that run and compare share: from flags to cases, and from runs to reports."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from harness.cli import options
from harness.cli.outputs import Outputs
from harness.cli.streams import print_error
from harness.judge import Listener
from harness.model.case import Case
from harness.problem import Problem
from harness.reports.markdown import Layout, Page
from harness.reports.summary import MOST_TIMEOUTS
from harness.runs import Outcome, Run, entry_of
from harness.sources.finder import find_problem

if TYPE_CHECKING:
    from harness.cli.watch import Watch

_SECONDS_WITHOUT_A_BAR = 0.25  # in a shorter run, a bar would only flicker and cost time


class Invocation:
    """One command line's solutions, options and outputs."""

    def __init__(self, args: Namespace, solutions: Sequence[Path]) -> None:
        self.args = args
        self.solutions = solutions
        keeps_going = args.verbose or getattr(args, "keep_going", False)
        self.options = options.judging_options(args)._replace(keeps_going=keeps_going)
        self.outputs = Outputs(args)
        self._watch: Watch | None = None

    @property
    def most_timeouts(self) -> int | None:
        """After how many time-outs a solution is stopped, to spare someone at a terminal."""
        return MOST_TIMEOUTS if self.outputs.is_terminal_only and not self.args.keep_going else None

    def carry_out(self, judge: Callable[["Invocation"], Sequence[Run]]) -> Outcome:
        """Judges once, or after every save."""
        if self.args.watch:
            from harness.cli import watch

            self._watch = watch.Watch(self.args, self.solutions)
            self._watch.forever(self.outputs, lambda: self._judge_once(judge))
        runs = self._judge_once(judge)
        outcome = Outcome.of(all(run.passed for run in runs), any(run.interrupted for run in runs))
        if any(run.problem_error for run in runs):
            return max(outcome, Outcome.BAD_INPUT)
        return outcome

    def load_problem(self) -> Problem:
        problem = find_problem(self.args.problem, self.solutions[0], options.overrides(self.args))
        if self._watch:
            self._watch.follow(problem)
        return problem

    def follow_files(self, files: Iterable[Path]) -> None:
        """Has --watch wake for these files too."""
        if self._watch:
            self._watch.follow_files(list(files))

    def load_cases(self, problem: Problem) -> list[Case]:
        """Reads the chosen cases, in the order in which they are to run."""
        self._cases = problem.chosen_cases(list(map(Path, self.args.cases)), self.args.pattern)
        return self._watch.failures_first(self._cases) if self._watch else self._cases

    def show_progress(self, cleanup: ExitStack, total: int) -> Listener:
        from harness.reports.progress import Progress  # imported while the cases run

        progress = Progress(self.outputs.screen, total, delay=_SECONDS_WITHOUT_A_BAR)
        return cleanup.enter_context(progress).count

    def report(self, runs: Sequence[Run], layout: Layout | Page) -> Sequence[Run]:
        """Writes the reports, and returns the runs with their results in case order."""
        if self._watch:
            place = {case.id: index for index, case in enumerate(self._cases)}
            runs = [
                run._replace(results=tuple(sorted(run.results, key=lambda r: place[r.case.id])))
                for run in runs
            ]
        with self.outputs.reports(layout) as reports:
            for run in runs:
                reports.add(entry_of(run))
        return runs

    def _judge_once(self, judge: Callable[["Invocation"], Sequence[Run]]) -> Sequence[Run]:
        """Judges, and prints a fault of the problem below the results that came before it."""
        runs = judge(self)
        for error in dict.fromkeys(str(run.problem_error) for run in runs if run.problem_error):
            print_error(error)
        return runs
