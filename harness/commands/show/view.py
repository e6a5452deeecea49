"""Shows a problem's statement and examples, and the list of problems."""

import re
from collections.abc import Mapping
from pathlib import Path

from rich.markdown import Markdown
from rich.text import Text

from harness.errors import InputError
from harness.files.text import display_path, read_text
from harness.model.case import Case
from harness.model.formatting import duration, megabytes, plural
from harness.problem import Problem
from harness.reports.screen import Screen
from harness.sources.statements import find_statement, without_notes

_EXAMPLE_ID = re.compile("sample|example|archived|published", re.IGNORECASE)
_EXAMPLES_HEADING = re.compile(r"^#+ Example [0-9]+\n+```", re.MULTILINE)  # as import writes it
_MOST_EXAMPLES = 10
_MOST_OTHER_CASES = 3
_VALUE_WIDTH = 2000

_HTML_AS_TEXT = {"html_block": "code_block", "html_inline": "text"}
_LATEX_COMMENT = re.compile(r"^[ \t]*%.*\n?", re.MULTILINE)
_LATEX_HEADING = re.compile(r"^[ \t]*\\(?:problemname|(?:sub)*section\*?)\{(.*)\}[ \t]*$")


def print_problem_list(screen: Screen, folders: Mapping[str, Path]) -> None:
    rows = [(name, str(display_path(folder))) for name, folder in sorted(folders.items())]
    screen.table(("Problem", "Folder"), rows)
    screen.line(f"{plural(len(rows), 'problem')}. Read one with: cpjudge show PROBLEM")


def print_problem(screen: Screen, problem: Problem) -> None:
    limits = problem.limits
    rules = [duration(limits.seconds), megabytes(limits.memory_bytes), problem.checker.description]
    screen.heading(problem.title, *filter(None, rules))
    screen.line()
    if problem.statement:
        _print_markdown(screen, problem.statement())
        return
    path = find_statement(problem.folder)
    if path is None:
        screen.paragraph(f"There is no statement in {display_path(problem.folder)}", "dim")
    elif path.suffix == ".pdf":
        screen.line(f"The statement is {display_path(path)}")
    elif path.suffix == ".tex":
        _print_latex(screen, read_text(path))
    else:
        text = read_text(path)
        statement = without_notes(text) if path.name == "README.md" else text
        _print_markdown(screen, statement)
        if statement != text:
            screen.line(f"\nThe rest is about solving it: {display_path(path)}", "dim")
        if _EXAMPLES_HEADING.search(statement):
            return
    _print_examples(screen, problem)


def _print_markdown(screen: Screen, source: str) -> None:
    markdown = Markdown(screen.text(source).plain, code_theme="ansi_dark", hyperlinks=False)
    for token in markdown.parsed:  # rich would drop HTML, and with it the text in a<b or c>d
        for each in (token, *(token.children or ())):
            each.type = _HTML_AS_TEXT.get(each.type, each.type)
    for segments in screen.console.render_lines(markdown, pad=False):
        line = Text.assemble(
            *((screen.text(each.text).plain, each.style or "") for each in segments)
        )
        line.rstrip()
        screen.console.print(line, soft_wrap=True)


def _print_latex(screen: Screen, source: str) -> None:
    """Prints the source as it is, but for its comments and headings."""
    for line in _LATEX_COMMENT.sub("", source).strip().split("\n"):
        if heading := _LATEX_HEADING.match(line):
            screen.paragraph(heading[1], "bold")
        else:
            screen.paragraph(line)


def _print_examples(screen: Screen, problem: Problem) -> None:
    try:
        cases = problem.cases.load(())
    except InputError as error:
        if error.path and Path(error.path).is_file():  # a broken file, and not a lack of any
            raise
        screen.paragraph(f"No examples: {error.cause}", "dim")
        return
    examples = _examples_among(cases)
    for case in examples:
        screen.line()
        screen.line(case.id, "bold")
        answer = ("expected", problem.values.show_answer(case.answer, _VALUE_WIDTH))
        screen.fields([*problem.values.input_fields(case, _VALUE_WIDTH), answer])
    if others := len(cases) - len(examples):
        screen.line()
        screen.line(f"It has {plural(others, 'more case' if examples else 'secret case')}.", "dim")


def _examples_among(cases: list[Case]) -> list[Case]:
    cases = [case for case in cases if not case.id.startswith("secret/")]
    examples = [case for case in cases if _EXAMPLE_ID.search(case.id)]
    return examples[:_MOST_EXAMPLES] or cases[:_MOST_OTHER_CASES]
