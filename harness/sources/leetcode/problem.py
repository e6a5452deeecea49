"""Puts a Problem together from a statement that nobody has imported, or from a class alone."""

from collections.abc import Sequence
from pathlib import Path
from shlex import quote

from harness.errors import NoProblem
from harness.files.nodes import located
from harness.files.text import read_text
from harness.interfaces.call.declarations import declared_in
from harness.interfaces.call.plans import signature_of
from harness.interfaces.call.site import submitted
from harness.languages.source import read_whole_source
from harness.model.case import Case, Tolerance
from harness.problem import Problem
from harness.sources.classes.problem import make_problem
from harness.sources.classes.problem_file import CallProblem
from harness.sources.classes.store import CaseFiles
from harness.sources.leetcode import reading, shapes
from harness.sources.leetcode.statement import Statement, read_examples
from harness.sources.source import Overrides

TESTCASES = "testcases.txt"  # of leetgo


class _Cases(CaseFiles):
    """The examples, and then the files of cases that the user has added."""

    def __init__(self, stated: CallProblem, examples: list[Case], origins: list[Path]) -> None:
        super().__init__(stated, ())
        self._examples = examples
        self._origins = origins

    def load(self, paths: Sequence[Path]) -> list[Case]:
        if paths:
            return super().load(paths)
        cases = self._examples + (super().load(()) if self._case_files() else [])
        if not cases:
            raise without_statement(self._origins[0])
        return cases

    def files(self) -> list[Path]:
        return [*self._origins, *super().files()]


def without_statement(solution: Path) -> NoProblem:
    return NoProblem(
        "it looks like a LeetCode solution, but has no statement. Copy the problem's text, with "
        f"its examples, into a comment in the file or into {solution.with_suffix('.txt').name} "
        f"beside it; or store a case with: cpjudge add -p {quote(str(solution))} "
        "--expected ANSWER ARG...",
        solution,
    )


def from_statement(
    statement: Statement, origin: Path, solution: Path | None, home: Path, overrides: Overrides
) -> Problem:
    """`origin` is the file that holds the statement, and `home` the folder for the user's cases."""
    source = submitted(read_whole_source(solution)) if solution else None
    with located(solution or origin):
        stated = reading.problem_of(statement, source, home)
        cases, faults = reading.examples_of(statement, stated.signature)
    stated = stated._replace(examples=tuple(cases))
    warnings, origins = [f"{origin}: {fault}" for fault in faults], [origin]
    if (tests := origin.with_name(TESTCASES)) != origin and tests.is_file():
        examples = [each for each in read_examples(read_text(tests)) if each.output]
        more, faults = reading.cases_of(examples, stated.signature, tests.stem)
        known = [case.input for case in cases]
        cases += [case for case in more if case.input not in known]
        warnings += [f"{tests}: {fault}" for fault in faults]
        origins.append(tests)
    problem = make_problem(stated, overrides, (), _Cases(stated, cases, origins))
    return problem._replace(warnings=(*warnings, *problem.warnings), statement=statement.markdown)


def methods_of(solution: Path, class_name: str) -> set[str]:
    declared = declared_in(submitted(read_whole_source(solution))).get(class_name, ())
    return {each.method for each in declared} - {class_name}


def from_class(solution: Path, name: str, home: Path, overrides: Overrides) -> Problem:
    with located(solution):
        plan = shapes.declared_plan(submitted(read_whole_source(solution)), name)
        stated = CallProblem(name, signature_of(plan), home, tolerance=Tolerance(absolute=1e-5))
    return make_problem(stated, overrides, (), _Cases(stated, [], [solution]))
