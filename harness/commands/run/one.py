"""Judges one solution, and prints its run."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

from harness.cli.hints import command_line
from harness.cli.invocation import Invocation
from harness.cli.streams import passing_notice
from harness.commands.run.view import print_run
from harness.execution.pool import Pools
from harness.judge import Judge, Options, run_cases
from harness.model.results import Verdict
from harness.reports.markdown import Layout
from harness.reports.summary import (
    TIMEOUTS_NOTICE,
    has_timed_out_too_often,
    smallest_failures,
)
from harness.runs import Run


def run_one(job: Invocation, pools: Pools) -> Sequence[Run]:
    args, solution = job.args, job.solutions[0]
    with ExitStack() as cleanup:
        cleanup.enter_context(pools)  # no server waits through a pause of --watch
        problem = job.load_problem()
        cases = job.load_cases(problem)
        pools.warm_up(job.options.jobs, servers=min(len(cases), 2))
        cleanup.enter_context(passing_notice(f"Building {solution}"))
        keeps_prints = args.verbose and len(cases) == 1
        settings = job.options._replace(keeps_prints=keeps_prints, pools=pools)
        judge = Judge(solution, problem, settings)
        listen = partial(job.show_progress, cleanup, len(cases))
        run = run_cases(judge, cases, args.fail_fast, listen, job.most_timeouts)
        if run.failures:
            run = _with_failing_tests(run, settings)
    (run,) = job.report([run], Layout.ONE)

    def command_for(command: str, case_id: str) -> str:
        return command_line(args, command, solution, pattern=case_id)

    hints = {"rerun": partial(command_for, "run"), "debug": partial(command_for, "debug")}
    print_run(job.outputs.screen, run, args.verbose, hints, args.watch)
    if has_timed_out_too_often(run):
        job.outputs.screen.paragraph(TIMEOUTS_NOTICE)
    return [run]


def _with_failing_tests(run: Run, settings: Options) -> Run:
    """Looks into the failures that get a card, if their outputs were compared as text."""
    shown = smallest_failures(run)
    wrong = [each for each in shown if each.verdict is Verdict.WA and each.parting]
    wrong = [each for each in wrong if not each.reply.details]  # which a conversation has
    if not wrong or run.interrupted:
        return run
    from harness.commands.run.failing_test import with_failing_tests

    return with_failing_tests(run, wrong, settings)
