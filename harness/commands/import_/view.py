"""Shows what was imported, what was not, and why."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from harness.importers.batch import DEFAULT_FOLDER, ImportResult
from harness.importers.topcoder.store import Stored
from harness.model.formatting import plural, some_of
from harness.reports.screen import Screen


def print_import(screen: Screen, results: Sequence[ImportResult]) -> None:
    imported = [each for each in results if each.stored or each.tasks]
    refused = [each for each in results if each.error]
    skipped = [each.source for each in results if not (each.stored or each.tasks or each.error)]
    if len(results) == 1 and (stored := results[0].stored):
        _print_one(screen, results[0], stored)
        return
    if len(results) == 1 and results[0].tasks:  # each was shown as it was stored
        return
    for result in imported:
        for warning in result.warnings:
            screen.warning(f"{result.source}: {warning}")
    if imported or refused:  # the failures last, where the eye is
        screen.table(
            ("Source", "Result"), [(each.source, _summary(each)) for each in imported + refused]
        )
    if skipped:
        count = plural(len(skipped), "file")
        screen.paragraph(f"Skipped {count} with no statement or tests: {some_of(skipped)}", "dim")
    total = plural(len(imported) + len(refused), "source")
    style = "bold green" if imported and not refused else "bold red"
    screen.paragraph(f"Imported {len(imported):,} of {total}.", style)


def _print_one(screen: Screen, result: ImportResult, stored: Stored) -> None:
    problem = stored.problem
    screen.paragraph(_summary(result), "bold green")
    fields = [("folder", str(problem.folder)), ("method", _methods(stored))]
    if stored.is_new and (count := len(problem.unchecked_constraints)):
        fields.append(("rules", f"{plural(count, 'constraint')} kept in words, in problem.yaml"))
    screen.fields(fields)
    for warning in result.warnings:
        screen.warning(warning)
    if stored.is_new:
        is_found_by_name = problem.folder.parent == DEFAULT_FOLDER
        name = shlex.quote(
            problem.folder.name if is_found_by_name else _as_argument(problem.folder)
        )
        screen.line(f"Read it: cpjudge show {name}")
        screen.line(f"Next: cpjudge new {name}")


def _methods(stored: Stored) -> str:
    signature = stored.problem.signature
    return "\n".join(map(str, signature.plan.methods[1:] if signature.plan else [signature]))


def _as_argument(folder: Path) -> str:
    return f"./{folder}" if str(folder).startswith("-") else str(folder)


def _summary(result: ImportResult) -> str:
    if error := result.error:
        if str(error.path) != result.source:
            return f"not imported: {error}"
        place = f"line {error.line}: " if error.line else ""
        return f"not imported: {place}{error.cause}"
    if not result.stored:
        return f"{plural(len(result.tasks), 'task')} imported"
    name, added = result.stored.problem.title or result.stored.problem.name, result.stored.added
    if not result.cases:
        return f"{name}: no cases"
    if not added:
        return f"{name}: {plural(result.cases, 'case')}, already there"
    if added < result.cases:
        return f"{name}: {plural(result.cases, 'case')}, {added:,} new"
    return f"{name}: {plural(result.cases, 'case')} imported"
