"""Makes a stdio problem from a folder of tests, or from the tests named after one file."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from harness.checkers.tokens import TokenChecker
from harness.files.nodes import Node, located
from harness.files.problem_keys import PROBLEM_FILE
from harness.interfaces.filed import not_meant_to_pass
from harness.interfaces.stdio import other_tools
from harness.interfaces.stdio.interface import StdioInterface
from harness.interfaces.stdio.layouts import Pair, TestFolder
from harness.interfaces.stdio.settings import Settings, read_settings
from harness.model.formatting import plural, some_of
from harness.model.problem import Case, Limits, Overrides, Problem
from harness.model.protocols import Checker

# What people call the programs that make or check a problem's tests.
_OWN_PROGRAM = re.compile(
    r"(ref(erence)?|gen(erate|erator)?|check(er)?|judge|interact(or)?|valid(ate|ator)|stress"
    r"|testing_tool)([-_]?\d+)?|gen(erate)?[-_]\w+",
    re.IGNORECASE,
)


class StdioFolder:
    """The problems that one folder holds: one for all its solutions, or one for each."""

    def __init__(self, path: Path, problem_file: Node | None, overrides: Overrides) -> None:
        self._tests = TestFolder(path)
        self._path = path
        self._problem_file = problem_file
        self._overrides = overrides
        self._by_tests: dict[tuple[Pair, ...], Problem] = {}

    def has_tests(self) -> bool:
        return bool(self._tests.pairs)

    def whole_problem(self) -> Problem:
        return self._shared(self._tests.pairs)

    def problem_of(self, solution: Path) -> Problem | None:
        """Takes the tests named after the file, or else the folder's."""
        named = self._tests.saved_for(solution.stem)
        if saved := self._cph_files.get(solution.name):
            path = other_tools.choose_cph_file(saved, solution)
            defaults, cases = other_tools.read_cph(path)
            return self._named_problem(solution, defaults, cases + _cases_of(named), path)
        if named:
            return self._named_problem(solution, self._defaults, _cases_of(named))
        pairs = self._tests.open_to(solution.stem)
        if own := self._tests.named_after(solution.stem):
            folder = own[0].input.parent
            prefix = (
                "mine-" if folder.name.lower() == solution.stem.lower() else f"{solution.stem}-"
            )
            return _with_own_cases(self._shared(pairs), folder, prefix, ".out")
        return self._shared(pairs) if pairs or self._problem_file else None

    @cached_property
    def _cph_files(self) -> dict[str, list[Path]]:
        has_any = other_tools.CPH_FOLDER in self._tests.names
        return other_tools.cph_files(self._path) if has_any else {}

    @cached_property
    def _defaults(self) -> Settings:
        if other_tools.ATCODER_TOOLS_FILE in self._tests.names:
            return other_tools.read_atcoder_tools(self._path / other_tools.ATCODER_TOOLS_FILE)
        return Settings()

    def _shared(self, pairs: list[Pair]) -> Problem:
        if (key := tuple(pairs)) not in self._by_tests:
            folder_name = os.path.basename(os.path.abspath(self._path))
            problem = self._problem(folder_name, self._defaults, _cases_of(pairs))
            programs = (*problem.own_programs, *self._helpers(folder_name))
            self._by_tests[key] = replace(problem, own_programs=programs)
        return self._by_tests[key]

    def _helpers(self, folder_name: str) -> list[Path]:
        """Picks generators and checkers by name. A folder's only program is its solution."""
        sources = self._tests.sources
        named = [
            source
            for source in sources
            if source.name == "problem.py"
            or (_OWN_PROGRAM.fullmatch(source.stem) and source.stem != folder_name)
        ]
        return named if len(sources) > 1 or self._problem_file else []

    def _named_problem(
        self, solution: Path, defaults: Settings, cases: list[Case], cph_file: Path | None = None
    ) -> Problem:
        problem = self._problem(solution.stem, defaults, cases, cph_file)
        taken = {case.id for case in cases}
        if hidden := [e.id for e in self._tests.open_to(solution.stem) if e.id not in taken]:
            warning = (
                f"tests named after {solution.name} come first, so these are not judged "
                f"without -p {self._path}: {some_of(hidden)}"
            )
            problem = replace(problem, warnings=(*problem.warnings, warning))
        return _with_own_cases(problem, self._path, f"{solution.stem}_", ".ans")

    def _problem(
        self, name: str, settings: Settings, cases: list[Case], cph_file: Path | None = None
    ) -> Problem:
        folder = self._path
        if self._problem_file:
            with located(folder / PROBLEM_FILE):
                settings = read_settings(self._problem_file, folder, settings)
        settings = settings.overridden(self._overrides)
        # A run by hand leaves these files, and a solution's own output is no answer.
        left_by_hand = settings.files.input and folder / settings.files.input
        cases = [case for case in cases if not left_by_hand or case.input.path != left_by_hand]
        # A checker may need no answers. Where the problem came with some, it is taken to.
        has_answers = any(case.answer for case in cases if not _is_users_own(case))
        needs_answers = not settings.interactor and (has_answers or not settings.checker)
        unanswered = [case for case in cases if needs_answers and not case.answer]
        programs = [*filter(None, (settings.checker, settings.interactor))]
        configuration = (PROBLEM_FILE, "problem.py", other_tools.ATCODER_TOOLS_FILE)
        interface = StdioInterface(
            title=settings.name or name,
            folder=folder,
            cases=cases,
            settings=settings,
            needs_answers=needs_answers,
            own_cases=self._own_cases_folder(),
            origin=cph_file or folder,
            other_files=[
                *(folder / each for each in configuration),
                *programs,
                *filter(None, [cph_file]),
            ],
        )
        return Problem(
            name=interface.title,
            folder=folder,
            interface=interface,
            checker=checker_of(settings),
            limits=with_room_for_answers(settings.limits, cases),
            note=settings.note,
            warnings=_unanswered_warning(unanswered),
            own_programs=(*programs, *not_meant_to_pass(folder)),
        )

    def _own_cases_folder(self) -> Path:
        """Where the user's own cases go: with the other tests, where other tools look too."""
        usual = [each for each in self._tests.subfolders if each.name in ("test", "tests")]
        if usual:
            return usual[0]
        return self._path if self._tests.pairs else self._path / "test"


def checker_of(settings: Settings) -> Checker:
    if settings.checker:
        from harness.checkers.testlib import TestlibChecker

        return TestlibChecker(settings.checker, settings.checker_takes_answer)
    tokens = TokenChecker(settings.tolerance, settings.ignores_case)
    if settings.interactor:
        from harness.checkers.interaction import InteractionChecker

        return InteractionChecker(tokens)
    return tokens


def with_room_for_answers(limits: Limits, cases: Sequence[Case]) -> Limits:
    """Raises the output limit where a right answer would come near it."""
    paths = [case.answer.path for case in cases if case.answer and case.answer.path]
    largest = max((os.path.getsize(path) for path in paths if os.path.isfile(path)), default=0)
    return replace(limits, output_bytes=max(limits.output_bytes, 2 * largest))


def _with_own_cases(problem: Problem, folder: Path, prefix: str, answer_suffix: str) -> Problem:
    """Has the user's cases saved under names that keep them one solution's own."""
    assert isinstance(problem.interface, StdioInterface)
    naming = prefix, answer_suffix
    return replace(
        problem, interface=replace(problem.interface, own_cases=folder, own_naming=naming)
    )


def _is_users_own(case: Case) -> bool:
    return case.name.startswith(("mine-", "stress-"))


def _cases_of(pairs: list[Pair]) -> list[Case]:
    return [pair.case() for pair in pairs]


def _unanswered_warning(cases: list[Case]) -> tuple[str, ...]:
    if not cases:
        return ()
    names = some_of([str(case.input.path or case.id) for case in cases])
    return (f"{plural(len(cases), 'input')} not judged, for lack of an answer: {names}",)
