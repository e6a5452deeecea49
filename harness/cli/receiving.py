"""What listen and import share: storing a task from the browser, and saying what was done."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from harness.cli.hints import command_line
from harness.errors import InputError
from harness.files.text import read_bytes
from harness.importers.companion.storing import StoredTask, Template, store_task
from harness.importers.companion.tasks import Task
from harness.languages.options import template_for
from harness.languages.table import language_of, languages
from harness.model.formatting import plural
from harness.reports.screen import Screen


def add_template_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--lang",
        choices=list(languages()),
        help="of a task's skeleton (default: that of your first template, or python)",
    )
    add("--template", metavar="FILE", help="a file of your own, in place of the skeleton")


def read_template(args: Namespace) -> Template:
    path = args.template or template_for(Path(args.into or ".", "task"), args.lang)
    if path is None:
        language = languages()[args.lang or "python"]
        source, suffix = language.skeleton.encode(), language.suffixes[0]
    else:
        path = Path(path)
        source, language = read_bytes(path), language_of(path)
        suffix = path.suffix if path.suffix in language.suffixes else language.suffixes[0]
        if args.lang not in (None, language.name):
            raise InputError(f"that is not the name of a {args.lang} file", path)
    stem = language.file_stem
    return Template(stem + suffix, source)


def receive(task: Task, into: Path, template: Template, screen: Screen) -> None:
    stored = store_task(task, into, template)
    screen.heading(" ".join(task.name.split()) or "A task", *_summary(stored))
    for warning in _warnings(task):
        screen.paragraph(warning, "yellow", label="  ")
    flags = Namespace(interactor="FILE" if task.is_interactive else None)
    screen.line("  " + command_line(flags, "run", stored.solution))


def _summary(stored: StoredTask) -> list[str]:
    if not stored.is_new:
        return [
            "received before, and your files are kept",
            plural(stored.added_samples, "new sample"),
        ]
    task = stored.task
    files = [task.files[side] for side in ("input", "output") if side in task.files]
    return [plural(stored.added_samples, "sample"), *task.limits.values(), *files]


def _warnings(task: Task) -> list[str]:
    warnings = [
        f"It came without a usable {kind} limit, so the default holds."
        for kind in ("time", "memory")
        if kind not in task.limits
    ]
    if not task.samples:
        warnings.append("It came without samples; add cases with cpjudge add.")
    if task.is_interactive:
        warnings.append("It is interactive, so judging it takes an interactor of your own.")
    elif not all(sample.output.strip() for sample in task.samples):
        warnings.append("A sample's output is empty, so printing nothing passes it; check that.")
    if "input_pattern" in task.files and "input" not in task.files:
        warnings.append("Its input file has no fixed name; give it one in problem.yaml.")
    return warnings
