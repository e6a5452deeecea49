"""Makes a stdio problem from a folder of tests, or from the tests named after one file."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from harness.checkers.tokens import TokenChecker
from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.files.problem_keys import PROBLEM_FILE
from harness.files.text import read_text
from harness.interfaces.filed import not_meant_to_pass
from harness.interfaces.stdio import layouts, other_tools
from harness.interfaces.stdio.interface import StdioInterface
from harness.interfaces.stdio.layouts import Pair, TestFolder, in_order
from harness.interfaces.stdio.owners import Owners
from harness.interfaces.stdio.settings import Settings, read_settings
from harness.languages.table import solutions_in
from harness.model.formatting import plural, some_of
from harness.model.problem import Case, Limits, Overrides, Problem
from harness.model.protocols import Checker

# What people call the programs that make or check a problem's tests.
_OWN_PROGRAM = re.compile(
    r"(ref(erence)?|gen(erate|erator)?|check(er)?|judge|interact(or)?|valid(ate|ator)|stress"
    r")([-_]?\d+)?|(gen(erate)?|testing_tool)([-_]\w+)?",
    re.IGNORECASE,
)
_MISNAMED_PROBLEM_FILES = ("Problem.yaml", "problem.yml", "problem.yaml.txt", "problem.yml.txt")


class StdioFolder:
    """The problems that one folder holds: one for all its solutions, or one for each."""

    def __init__(self, path: Path, problem_file: Node | None, overrides: Overrides) -> None:
        self._tests = TestFolder(path)
        self.path = path
        self._problem_file = problem_file
        self._overrides = overrides
        self._by_tests: dict[tuple[Pair, ...], Problem] = {}
        if not problem_file:
            self._refuse_misnamed_problem_file()

    def has_tests(self) -> bool:
        return bool(self._tests.pairs)

    def whole_problem(self) -> Problem:
        return self._shared(self._tests.pairs)

    def problem_of(self, solution: Path, guesses: bool = True) -> Problem | None:
        """Takes the tests named after the file, or else the folder's.

        It is a guess that the tests in a crowded folder are for a file that they do not name.
        """
        if not (self._tests.pairs or self._cph_files or self._problem_file):
            return None
        owners = self._owners
        settings, cases, cph_file = self._saved_for(solution)
        if cases:
            return self._named_problem(solution, settings, cases, cph_file)
        left_out = owners.strays
        is_crowded = owners.is_crowded and not self._problem_file
        if owner := owners.owner_for(solution.stem):
            own = owners.tests_of(owner)
            problem = self._shared(own if is_crowded else in_order(own + owners.common))
            folder = own[0].input.parent
            prefix = "mine-" if folder.name.lower() == owner else f"{owner}-"
            problem = _with_own_cases(problem, folder, prefix, ".out")
        elif self._problem_file or (owners.common and (guesses or not is_crowded)):
            problem = self._shared(owners.common)
            if not is_crowded:  # greedy_fails.in may well be meant for main.py too
                left_out = owners.all_owned() + left_out
        else:
            return None
        return self._with_left_out(problem, left_out, "some tests seem to be for other problems")

    def first_problem_of(self, solution: Path) -> Problem:
        """Makes a problem for a program that has no tests yet. Its first go to no neighbour."""
        if self._owners.has_several_problems or self._cph_files:
            return self._named_problem(solution, *self._saved_for(solution))
        return self._shared([])

    def had_tests(self, solution: Path, deleted: Sequence[Path]) -> bool:
        """Whether some of these files, which are gone from below the folder, were its tests."""
        of_cph = (path for path in deleted if path.parent == self.path / other_tools.CPH_FOLDER)
        if solution.name in map(other_tools.cph_solution_name, of_cph):
            return True
        inputs = [path for path in deleted if layouts.is_input(path)]
        pairs = [
            Pair(layouts.id_of(os.path.relpath(path, self.path)), path, None)
            for path in inputs
            if layouts.is_searched(path.parent, self.path)
        ]
        if not pairs:
            return False
        owners, stem = self._owners_of([*self._tests.pairs, *pairs]), solution.stem
        has_common = owners.common and not owners.is_crowded
        return bool(owners.saved_for(stem) or owners.owner_for(stem) or has_common)

    def _refuse_misnamed_problem_file(self) -> None:
        """Without its limits or its checker, verdicts would be wrong."""
        for name in self._tests.names.intersection(_MISNAMED_PROBLEM_FILES):
            if "interface:" in read_text(self.path / name):
                raise InputError(f"it would be ignored; name it {PROBLEM_FILE}", self.path / name)

    @cached_property
    def _name(self) -> str:
        return os.path.basename(os.path.abspath(self.path))

    @cached_property
    def _sources(self) -> list[Path]:
        """Lists the programs that take their tests from this folder."""
        inner = ("src", "src/bin") if "src" in self._tests.names else ()
        return [source for name in (".", *inner) for source in solutions_in(self.path / name)]

    @cached_property
    def _owners(self) -> Owners:
        return self._owners_of(self._tests.pairs)

    def _owners_of(self, pairs: Sequence[Pair]) -> Owners:
        return Owners(pairs, {source.stem for source in self._sources}, self._name)

    @cached_property
    def _cph_files(self) -> dict[str, list[Path]]:
        has_any = other_tools.CPH_FOLDER in self._tests.names
        return other_tools.cph_files(self.path) if has_any else {}

    @cached_property
    def _defaults(self) -> Settings:
        if other_tools.ATCODER_TOOLS_FILE in self._tests.names:
            return other_tools.read_atcoder_tools(self.path / other_tools.ATCODER_TOOLS_FILE)
        return Settings()

    def _shared(self, pairs: list[Pair]) -> Problem:
        if (key := tuple(pairs)) not in self._by_tests:
            problem = self._problem(self._name, self._defaults, _cases_of(pairs))
            programs = (*problem.own_programs, *self._helpers)
            self._by_tests[key] = replace(problem, own_programs=programs)
        return self._by_tests[key]

    @cached_property
    def _helpers(self) -> list[Path]:
        """Picks generators and checkers by name. A folder's only program is its solution."""
        if len(self._sources) < 2 and not self._problem_file:
            return []
        return [
            source
            for source in self._sources
            if source.name == "problem.py"
            or (_OWN_PROGRAM.fullmatch(source.stem) and not self._names_a_problem(source))
        ]

    def _names_a_problem(self, source: Path) -> bool:
        """Whether the folder or some tests are named after the file."""
        stem, owners = source.stem, self._owners
        is_named = stem == self._name or owners.owner_for(stem) == stem.lower()
        return bool(is_named or owners.saved_for(stem) or source.name in self._cph_files)

    def _saved_for(self, solution: Path) -> tuple[Settings, list[Case], Path | None]:
        """Reads what cph and CP Editor have saved for the file, and names cph's own file."""
        of_cp_editor = _cases_of(self._owners.saved_for(solution.stem))
        if candidates := self._cph_files.get(solution.name):
            cph_file = other_tools.choose_cph_file(candidates, solution)
            settings, cases = other_tools.read_cph(cph_file)
            return settings, cases + of_cp_editor, cph_file
        return self._defaults, of_cp_editor, None

    def _named_problem(
        self, solution: Path, defaults: Settings, cases: list[Case], cph_file: Path | None
    ) -> Problem:
        problem = self._problem(solution.stem, defaults, cases, cph_file)
        owners = self._owners
        hidden = [] if owners.is_crowded else owners.common
        if owner := owners.owner_for(solution.stem):
            hidden = owners.tests_of(owner) + hidden
        reason = f"tests named after {solution.name} come first"
        problem = self._with_left_out(problem, hidden, reason)
        return _with_own_cases(problem, self.path, f"{solution.stem}_", ".ans")

    def _with_left_out(self, problem: Problem, pairs: list[Pair], reason: str) -> Problem:
        """Adds a warning that names tests which the user may expect to be judged."""
        if not pairs:
            return problem
        ids = some_of([pair.id for pair in pairs])
        warning = f"{reason}, so these are not judged without -p {self.path}: {ids}"
        return replace(problem, warnings=(*problem.warnings, warning))

    def _problem(
        self, name: str, settings: Settings, cases: list[Case], cph_file: Path | None = None
    ) -> Problem:
        folder = self.path
        if self._problem_file:
            with located(folder / PROBLEM_FILE):
                settings = read_settings(self._problem_file, folder, settings)
        settings = settings.overridden(self._overrides)
        # A run by hand leaves these files, and a solution's own output is no answer.
        left_by_hand = settings.files.input and folder / settings.files.input
        cases = [case for case in cases if not left_by_hand or case.input.path != left_by_hand]
        needs_answers = _needs_answers(settings, cases)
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
        return self.path if self._tests.pairs else self.path / "test"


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
    return limits._replace(output_bytes=max(limits.output_bytes, 2 * largest))


def _with_own_cases(problem: Problem, folder: Path, prefix: str, answer_suffix: str) -> Problem:
    """Has the user's cases saved under names that keep them one solution's own."""
    assert isinstance(problem.interface, StdioInterface)
    naming = prefix, answer_suffix
    return replace(
        problem, interface=replace(problem.interface, own_cases=folder, own_naming=naming)
    )


def _needs_answers(settings: Settings, cases: Sequence[Case]) -> bool:
    """A checker may need none. Where the problem came with some, it is taken to need them."""
    if settings.interactor or settings.is_interactive:
        return False
    if not settings.checker:
        return True
    given = (case for case in cases if not case.name.startswith(("mine-", "stress-")))
    return settings.checker_takes_answer and any(case.answer for case in given)


def _cases_of(pairs: list[Pair]) -> list[Case]:
    return [pair.case() for pair in pairs]


def _unanswered_warning(cases: list[Case]) -> tuple[str, ...]:
    if not cases:
        return ()
    names = some_of([str(case.input.path or case.id) for case in cases])
    return (f"{plural(len(cases), 'input')} not judged, for lack of an answer: {names}",)
