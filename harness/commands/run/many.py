"""`cpjudge PATH...` for a folder or several files: from flags to a plan, and on to the table."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from harness.cli import narrowing, options
from harness.cli.hints import command_line
from harness.cli.invocation import Invocation
from harness.cli.streams import passing_notice, print_aside, print_error
from harness.commands.run.many_view import print_overview
from harness.errors import InputError
from harness.model.formatting import plural, scientific, some_of
from harness.reports import overview
from harness.reports.markdown import Layout
from harness.reports.overview import Digest
from harness.reports.progress import Progress
from harness.reports.summary import TIMEOUTS_NOTICE
from harness.repository.changes import Changes
from harness.repository.plan import (
    EMPTIED,
    IGNORED,
    LOST_TESTS,
    NO_PROBLEM,
    Plan,
    Problems,
    make_plan,
)
from harness.repository.workers import Rules, Workers
from harness.runs import Entry, Outcome, Run, Status, outcome_of

_MOST_ERRORS = 10  # printed without -v


def watch_many(job: Invocation) -> Sequence[Run]:
    """Judges once for --watch. It returns no runs, so cases keep their order between saves."""
    if run_many(job) is Outcome.INTERRUPTED:
        raise KeyboardInterrupt
    return []


def run_many(job: Invocation) -> Outcome:
    """Judges all that lies at the invocation's paths."""
    args = job.args
    shard = narrowing.read_shard(args)
    problems = Problems(args.problem, options.overrides(args))
    with passing_notice("Looking for solutions"):
        whole = _plan(job, problems)
    plan, scope = _narrowed(whole, args.changed, shard)
    for warning in plan.warnings:
        print_aside(f"Warning: {warning}")
    job.follow_files(_files_of(whole, problems))

    rules = Rules(list(map(Path, args.cases)), args.pattern, args.fail_fast, job.most_timeouts)
    workers = Workers(problems, job.options, rules)
    digests = _judge(job, plan, workers, scope)
    _print(job, digests, scope)

    statuses = {digest.entry.status for digest in digests}
    is_left_out_on_purpose = len(plan.tasks) < len(whole.tasks) or _changed_but_not_judged(whole)
    if statuses <= {Status.SKIPPED} and not is_left_out_on_purpose:
        cause = "there is no solution to judge: every file was passed over"
        lone = next((each for each in plan.skipped if each.detail == NO_PROBLEM), None)
        if lone and not plan.tasks:
            cause += f". To see where tests are looked for: {command_line(args, 'run', lone.path)}"
        raise InputError(cause)
    return max(outcome_of(statuses), workers.outcome)


def _plan(job: Invocation, problems: Problems) -> Plan:
    revision = job.args.changed
    changes = None if revision is None else Changes(revision, job.solutions)
    if changes and any(map(changes.affect_path, job.args.cases)):
        changes = None  # all solutions meet these cases
    plan = make_plan(job.solutions, problems, changes)
    if not plan.tasks and not plan.skipped:
        raise InputError("it is a folder with no solution in it", job.solutions[0])
    return plan


def _files_of(plan: Plan, problems: Problems) -> Iterator[Path]:
    yield from (entry.path for entry in plan.skipped if entry.detail != IGNORED)
    for task in plan.tasks:
        yield task.solution
        if not task.error:
            yield from problems.of(task.solution).cases.files()


def _narrowed(plan: Plan, revision: str | None, shard: narrowing.Shard | None) -> tuple[Plan, str]:
    """Applies --changed and --shard, and says what they left."""
    sentences = []
    if revision:
        total, lost = len(plan.tasks), _changed_but_not_judged(plan)
        plan = plan.changed()
        if plan.tasks or lost:
            sentences += [
                narrowing.describe_changes(revision, len(plan.tasks), total, "solution"),
                *lost,
            ]
        else:
            sentences.append(narrowing.describe_no_change(revision, total, "solution"))
    if shard:
        total, plan = len(plan.tasks), plan.shard(*shard)
        sentences.append(narrowing.describe_shard(shard, len(plan.tasks), total, "solution"))
    return plan, " ".join(sentences)


def _changed_but_not_judged(plan: Plan) -> list[str]:
    """Names, in a sentence for each reason, the files that a change has made us pass over."""
    sentences = []
    for reason, why in {LOST_TESTS: "their tests were deleted", EMPTIED: "they are empty"}.items():
        if paths := [str(entry.path) for entry in plan.skipped if entry.detail == reason]:
            sentences.append(f"Not judged, as {why}: {some_of(paths)}.")
    return sentences


def _judge(job: Invocation, plan: Plan, workers: Workers, scope: str) -> list[Digest]:
    """Judges the plan's tasks, writes the reports, and returns the table's rows."""
    digests: dict[int, Digest] = {}
    with ExitStack() as cleanup:
        reports = cleanup.enter_context(job.outputs.reports(Layout.MANY, scope))
        progress = cleanup.enter_context(Progress(job.outputs.screen, len(plan.tasks)))

        def record(position: int, entry: Entry) -> None:
            reports.add(entry, position)
            digests[position] = overview.digest_of(entry)
            if position < len(plan.tasks):
                progress.count_solution(entry)

        for warning in plan.warnings:
            reports.warn(warning)
        for position, entry in enumerate(plan.skipped, start=len(plan.tasks)):
            record(position, entry)
        workers.judge(plan.tasks, record)
    return overview.in_table_order(digests)


def _print(job: Invocation, digests: list[Digest], scope: str) -> None:
    args, screen = job.args, job.outputs.screen

    def rerun(solution: Path, case_id: str | None) -> str:
        return command_line(args, "run", solution, pattern=case_id)

    print_overview(screen, digests, args.verbose, rerun, must_fit=args.watch)
    errors = overview.errors(digests)
    shown = errors if args.verbose else errors[: 1 if args.watch else _MOST_ERRORS]
    for error in shown:
        print_error(error)
    if hidden := len(errors) - len(shown):
        print_error(f"and {plural(hidden, 'more error')}; -v lists them")
    _print_tolerance_advice(job, digests)
    if any(digest.has_timed_out_too_often for digest in digests):
        screen.paragraph(TIMEOUTS_NOTICE)
    if scope:
        screen.paragraph(scope)
    screen.verdict_line(overview.closing_line(digests))


def _print_tolerance_advice(job: Invocation, digests: list[Digest]) -> None:
    """Counts the solutions that a tolerance would pass, and gives one command for them all."""
    near_misses = [digest for digest in digests if digest.needed_tolerance]
    if not near_misses:
        return
    # The flag would also replace what other problems state, so then they are left out.
    paths = [digest.entry.path for digest in near_misses]
    if all(digest.compares_exactly for digest in digests if digest.planned_cases):
        paths = list(job.solutions)
    tolerance = max(digest.needed_tolerance or 0 for digest in near_misses)
    flags = Namespace(**vars(job.args) | {"tolerance": scientific(tolerance)})
    count = plural(len(near_misses), "solution")
    job.outputs.screen.paragraph(f"{count} failed only in how numbers are written or rounded:")
    command = command_line(flags, "run", *paths, pattern=job.args.pattern)
    job.outputs.screen.line(f"    allow  {command}")
    if all(digest.compares_exactly for digest in near_misses):
        job.outputs.screen.line(f"    or put in cpjudge.yaml: tolerance: {scientific(tolerance)}")
