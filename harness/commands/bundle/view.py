"""What bundle says about its work. It all goes to standard error."""

import sys
from collections.abc import Sequence

from harness.commands.bundle.trial import Trial
from harness.model.formatting import plural
from harness.model.repository import Site
from harness.reports import cards, summary
from harness.reports.screen import Screen

_ONLY_THE_BUNDLE = (
    "Only the bundle fails so. Like the site, it has none of your files and none of the macros "
    "that your own flags define."
)


def print_success(trial: Trial, unjudged: str, places: Sequence[str], site: Site) -> None:
    screen, size = Screen(sys.stderr), len(trial.bundle.data)
    for note in (*trial.bundle.notes, *(trial.run.problem.warnings if trial.run else ())):
        screen.warning(note)
    if site.source_bytes and size > site.source_bytes:
        screen.warning(f"{site.name} takes at most {site.source_bytes:,} bytes")
    if trial.run:
        screen.verdict_line(summary.closing_line(trial.run))
    else:
        screen.warning(f"the bundle builds, but nothing was judged: {unjudged}")
    made = f"Bundled {plural(len(trial.bundle.parts) + 1, 'file')} into {plural(size, 'byte')}"
    screen.paragraph(", ".join([made, *places]))


def print_failure(trial: Trial, rerun: str) -> None:
    screen, verdict = Screen(sys.stderr), "CE"
    if trial.compile_error is not None:
        screen.block(trial.compile_error)
    elif trial.run:
        result = trial.run.failures[0]
        verdict = result.verdict
        screen.verdict_line(f"{verdict} {result.case.id}")
        commands = {"rerun": rerun} if trial.is_solutions_fault else {}
        screen.fields(cards.details(trial.run.problem, result), commands)
        screen.line()
    if not trial.is_solutions_fault:
        for note in trial.bundle.notes:
            screen.warning(note)
        screen.paragraph(_ONLY_THE_BUNDLE)
    screen.verdict_line(f"{verdict}: no bundle was made")
