"""Imports a LeetCode problem, from its page as text, HTML, Markdown or JSON."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import InputError
from harness.files.problem_keys import PROBLEM_FILE
from harness.files.text import create_file, make_folders
from harness.files.yaml_writer import format_label
from harness.importers.topcoder.imported import Imported
from harness.importers.topcoder.store import Stored, format_problem, store
from harness.interfaces.call.signature import Plan
from harness.interfaces.call.site import submitted
from harness.languages.source import Source, read_whole_source
from harness.model.case import Order
from harness.sources.classes.plan_rules import stated_rules
from harness.sources.classes.problem_file import CallProblem
from harness.sources.leetcode import judging, reading, shapes
from harness.sources.leetcode.page import comments_in, read_page
from harness.sources.leetcode.source import SUFFIXES, is_of_the_site, slug_of
from harness.sources.leetcode.statement import Statement, read_statement

_GUESSED = (
    "the page names no method, so its name and types are guesses; a solution's own come first"
)


@dataclass(frozen=True)
class LeetCodeProblem:
    name: str  # of its folder; "" if nothing gives one
    imported: Imported


def read_leetcode(text: str, path: Path | None) -> LeetCodeProblem | None:
    """None if the text is no statement of that site's. It may be a solution with a comment."""
    is_code = bool(path and path.suffix.lower() in SUFFIXES)
    page = read_page(comments_in(text, path.suffix == ".py") if path and is_code else text)
    statement = read_statement(page)
    if not statement or not is_of_the_site(statement):
        if page.question or (statement and re.search(r"Table: |DataFrame", page.text)):
            judging.check_text(page.text, has_types=False)
        if page.question and not page.text:
            raise InputError("this JSON of LeetCode's has no statement, as for a paid problem")
        return None
    source = read_whole_source(path) if path and is_code else _declaration(statement, path)
    problem = reading.problem_of(statement, source and submitted(source), Path())
    cases, warnings = reading.examples_of(statement, problem.signature)
    rules, unchecked, doubts = stated_rules(
        problem.signature, problem.sentences, problem.prose, cases
    )
    warnings += [*doubts, *filter(None, [problem.note])]
    if not (source or shapes.snippet_of(page) or shapes.is_sequence(statement.examples[0])):
        warnings.append(_GUESSED)
    problem = problem._replace(constraints=rules, unchecked_constraints=unchecked, note="")
    name = page.question.get("titleSlug") or page.title or (path.stem if path else "")
    imported = Imported(problem, tuple(cases), tuple(warnings), statement.markdown())
    return LeetCodeProblem(slug_of(str(name)), imported)


def store_leetcode(imported: Imported, folder: Path) -> Stored:
    assert imported.problem
    make_folders(folder)
    is_new = create_file(folder / PROBLEM_FILE, _formatted(imported.problem).encode())
    return replace(store(imported, folder), is_new=is_new)


def _declaration(statement: Statement, path: Path | None) -> Source | None:
    """The editor's code, if it was copied with the page, or else a solution beside a README."""
    if code := re.search(r"(?ms)^class \w+.*", statement.page.text):
        suffix = ".py" if "def " in code[0] else ".cpp" if "public:" in code[0] else ".java"
        if re.search(r"\w\(", code[0]) and "Node {" not in code[0][:20]:
            return Source(Path("snippet" + suffix), code[0].encode())
    if path and path.stem.lower().startswith(("readme", "question")):
        for suffix in reversed(SUFFIXES):
            for solution in sorted(path.parent.glob(f"*{suffix}")):
                with suppress(InputError):
                    return read_whole_source(solution)
    return None


def _formatted(problem: CallProblem) -> str:
    """The problem.yaml of any class, with the plan in place of its signature."""
    plan = problem.signature.plan
    assert plan
    first, _, *rest = format_problem(problem).splitlines()
    lines = [f"title: {format_label(problem.title)}"] * bool(problem.title)
    lines += ["site: leetcode", first, *_lines_of(plan)]
    if problem.order is not Order.EXACT:
        lines.append(f"any_order: {problem.order.value}")
    if plan.is_sequence and any(each.returns.base == "double" for each in plan.methods):
        lines.append(f"tolerance: {{absolute: {problem.tolerance.absolute}}}")
    return "".join(f"{line}\n" for line in (*lines, *rest))


def _lines_of(plan: Plan) -> list[str]:
    if plan.is_sequence:
        constructor, *methods = map(str, plan.methods)
        return ["signature:", *(f"  - {e}" for e in (constructor.removeprefix("void "), *methods))]
    by_value = f"[{', '.join(plan.by_value)}]" * bool(plan.by_value)
    keys = {"answer_in": plan.answer_in, "by_value": by_value, "cycle": plan.cycle}
    return [f"signature: {plan.methods[1]}", *(f"{k}: {v}" for k, v in keys.items() if v)]
