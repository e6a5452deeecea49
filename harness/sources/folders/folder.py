"""Makes a program's problem from a folder of tests, or from the tests named after one file."""

import os
import re
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.files.problem_keys import PROBLEM_FILE
from harness.files.repository_settings import settings_for
from harness.files.text import read_text
from harness.interfaces.stdio import named_files
from harness.interfaces.stdio.interface import StdioInterface
from harness.interfaces.stdio.values import TextValues
from harness.languages.table import language_of, solutions_in
from harness.model.case import Case, Limits
from harness.model.repository import Site
from harness.problem import Problem
from harness.sources.filing import not_meant_to_pass, read_filing
from harness.sources.folders import doubts, helpers, layouts, other_tools, owners
from harness.sources.folders.layouts import Pair, TestFolder, in_order
from harness.sources.folders.other_tools import Saved
from harness.sources.folders.owners import Ownership
from harness.sources.folders.parts import (
    NO_INTERACTOR,
    STATEMENT_FILES,
    TextRules,
    checker_of,
    interactor_of,
    with_room_for_answers,
    with_stated_tolerance,
)
from harness.sources.folders.settings import Settings, read_settings
from harness.sources.folders.store import NewTests, PairFiles
from harness.sources.source import Overrides

_MISNAMED_PROBLEM_FILES = ("Problem.yaml", "problem.yml", "problem.yaml.txt", "problem.yml.txt")
_SETTING = re.compile(r"(?m)^(interface|tolerance|checker|interactor|files|ignore_case|limits):")


class _Share(NamedTuple):
    """The part of a folder's tests that makes one problem."""

    name: str
    settings: Settings
    pairs: Sequence[Pair]
    new_tests: NewTests
    saved_cases: Sequence[Case] = ()
    saved_files: Sequence[Path] = ()
    warnings: Sequence[str] = ()
    flags: Sequence[str | Path] = ()  # that a command needs to find this share


class ProgramFolder:
    """The problems that one folder holds: one for all its solutions, or one for each."""

    def __init__(self, path: Path, problem_file: Node | None, overrides: Overrides) -> None:
        self._tests = TestFolder(path)
        self.path = path
        self._problem_file = problem_file
        self._overrides = overrides
        if not problem_file:
            self._refuse_misnamed_problem_file()

    def has_tests(self) -> bool:
        return bool(self._tests.pairs)

    def whole_problem(self, solution: Path | None = None) -> Problem:
        """Makes one problem of all the pairs of files, whoever they are named after."""
        share = self._common_share(self._tests.pairs)
        return self._problem(share._replace(flags=("-p", self.path)), solution)

    def problem_of(self, solution: Path, guesses: bool = True) -> Problem | None:
        """Takes the tests named after the file, or else the folder's.

        It is a guess that the tests in a crowded folder are for a file that they do not name.
        """
        if not (self._tests.pairs or self._saved_files or self._problem_file):
            return None
        saved, named = self._saved_share(solution), self._share_by_name(solution, guesses)
        if saved.saved_cases or saved.pairs:
            return self._problem(self._with_hidden(saved, solution), solution)
        if saved.saved_files and saved.settings.is_interactive:  # its samples were only dialogues
            saved = saved._replace(pairs=named.pairs) if named else saved
            return self._problem(saved, solution)
        if named:
            warnings = (*named.warnings, *saved.warnings)
            return self._problem(named._replace(warnings=warnings), solution)
        return None

    def problem_of_subfolder(self, solution: Path) -> Problem | None:
        """Takes the tests that CompetiTest saved here for a subfolder's program, NAME/main.cpp."""
        name = os.path.basename(os.path.abspath(solution.parent))
        if not any(each.startswith(f"{name}_input") for each in self._tests.names):
            return None
        pairs = [pair for pair in self._tests.loose_pairs if owners.competitest_stem(pair) == name]
        share = _Share(name, Settings(), in_order(pairs), NewTests(solution.parent / "test"))
        return self._problem(share, solution) if pairs else None

    def first_problem_of(self, solution: Path) -> Problem:
        """Makes a problem for a program that has no tests yet. Its first go to no neighbour."""
        if self._ownership.has_several_problems or self._saved_files:
            return self._problem(self._with_hidden(self._saved_share(solution), solution), solution)
        return self._problem(self._common_share([]), solution)

    def had_tests(self, solution: Path, deleted: Sequence[Path]) -> bool:
        """Whether some of these files, which are gone from below the folder, were its tests."""
        near = (path for path in deleted if self.path in path.parents[:2])
        if {solution.name, solution.stem} & set(map(other_tools.program_saved_in, near)):
            return True
        pairs = [
            Pair(layouts.id_of(os.path.relpath(path, self.path)), path, None)
            for path in deleted
            if layouts.is_input(path) and layouts.is_searched(path.parent, self.path)
        ]
        if not pairs:
            return False
        ownership, stem = self._assign([*self._tests.pairs, *pairs]), solution.stem
        has_common = ownership.common and not ownership.is_crowded
        return bool(ownership.saved_for(stem) or ownership.owner_for(stem) or has_common)

    def earlier_attempt(self, solution: Path) -> Path | None:
        """Finds the program with saved tests that a file is named after, as a2.py is after a.py."""
        with_tests = {each.stem: each for each in self._sources if self._has_saved_tests(each)}
        names = (name for name in owners.shortenings(solution.stem) if name in with_tests)
        return next((with_tests[name] for name in names if with_tests[name] != solution), None)

    def stray_files(self, rerun: doubts.Rerun) -> list[str]:
        """Warns of the files which look like tests, and are judged for no program."""
        return list(doubts.files_that_look_like_tests(self._tests, rerun))

    # Which tests

    def _common_share(self, pairs: Sequence[Pair]) -> _Share:
        usual = [each for each in self._tests.subfolders if each.name in ("test", "tests")]
        first = self.path if self._tests.pairs else self.path / "test"
        return _Share(self._name, self._defaults, pairs, NewTests(usual[0] if usual else first))

    def _share_by_name(self, solution: Path, guesses: bool) -> _Share | None:
        ownership = self._ownership
        is_crowded = ownership.is_crowded and not self._problem_file
        left_out = ownership.strays
        if owner := ownership.owner_for(solution.stem):
            own = ownership.owned[owner]
            folder = own[0].input.parent
            prefix = "mine-" if folder.name.lower() == owner else f"{owner}-"
            share = self._common_share(own if is_crowded else in_order(own + ownership.common))
            share = share._replace(new_tests=NewTests(folder, prefix))
            if is_crowded:
                left_out = ownership.common + left_out
            elif len(owner) <= 2 and owner.isdigit():  # 2.in may well be a second test for 1.py
                left_out = [pair for pair in ownership.all_owned() if pair not in own] + left_out
        elif self._problem_file or (ownership.common and (guesses or not is_crowded)):
            share = self._common_share(ownership.common)
            if not is_crowded:  # greedy_fails.in may well be meant for main.py too
                left_out = ownership.all_owned() + left_out
        else:
            return None
        warnings = doubts.left_out(left_out, doubts.OTHER_PROBLEMS, solution, self.path)
        return share._replace(warnings=tuple(warnings))

    def _saved_share(self, solution: Path) -> _Share:
        """Reads what editors and other tools have saved for this one file."""
        files = other_tools.latest_of_each_tool(self._saved_files_for(solution), solution)
        saved: list[Saved] = list(map(other_tools.read_saved, files))
        pairs = [pair for each in saved for pair in each.pairs]
        return _Share(
            name=solution.stem,
            settings=saved[0].settings if saved else self._defaults,
            pairs=pairs + self._ownership.saved_for(solution.stem),
            new_tests=NewTests(self.path, f"{solution.stem}_", ".ans"),
            saved_cases=[case for each in saved for case in each.cases],
            saved_files=files,
            warnings=[warning for each in saved for warning in each.warnings],
        )

    def _with_hidden(self, saved: _Share, solution: Path) -> _Share:
        """Adds a warning that names the tests which the file would have had without its own."""
        ownership = self._ownership
        owner = ownership.owner_for(solution.stem)
        taken = {pair.input for pair in saved.pairs}
        others = (ownership.owned[owner] if owner else []) + ownership.common + ownership.strays
        hidden = [pair for pair in others if pair.input not in taken]
        warnings = doubts.left_out(hidden, doubts.SAVED_FIRST, solution, self.path)
        return saved._replace(warnings=(*saved.warnings, *warnings))

    def _saved_files_for(self, source: Path) -> list[Path]:
        return self._saved_files.get(source.name, []) + self._saved_files.get(source.stem, [])

    def _has_saved_tests(self, source: Path) -> bool:
        return bool(self._saved_files_for(source) or self._ownership.saved_for(source.stem))

    def _assign(self, pairs: Sequence[Pair]) -> Ownership:
        stems = {source.stem for source in self._sources}
        # CompetiTest's NAME_input0.txt may be for the program in the folder NAME.
        stems.update(self._tests.names.intersection(map(owners.competitest_stem, pairs)))
        return owners.assign(pairs, stems, self._name)

    @cached_property
    def _ownership(self) -> Ownership:
        return self._assign(self._tests.pairs)

    @cached_property
    def _saved_files(self) -> dict[str, list[Path]]:
        return other_tools.saved_files(self.path, self._tests.names)

    # Which programs

    @cached_property
    def _name(self) -> str:
        return os.path.basename(os.path.abspath(self.path))

    @cached_property
    def _sources(self) -> list[Path]:
        """Lists the programs that take their tests from this folder."""
        inner = ("src", "src/bin") if "src" in self._tests.names else ()
        return [source for name in (".", *inner) for source in solutions_in(self.path / name)]

    @cached_property
    def _helpers(self) -> list[Path]:
        """Picks generators and checkers. A folder's only program is its solution."""
        if len(self._sources) < 2 and not self._problem_file:
            return []
        named = filter(helpers.is_named_as_helper, self._sources)
        return [each for each in named if each.name == "problem.py" or not self._has_problem(each)]

    def _has_problem(self, source: Path) -> bool:
        """Whether the folder or some tests are named after the file."""
        stem = source.stem
        is_named = stem == self._name or self._ownership.owner_for(stem) == stem.lower()
        return is_named or self._has_saved_tests(source)

    # By which rules

    @cached_property
    def _defaults(self) -> Settings:
        if other_tools.ATCODER_TOOLS_FILE in self._tests.names:
            return other_tools.read_atcoder_tools(self.path / other_tools.ATCODER_TOOLS_FILE)
        return Settings()

    def _refuse_misnamed_problem_file(self) -> None:
        """Without its limits or its checker, verdicts would be wrong."""
        for name in self._tests.names.intersection(_MISNAMED_PROBLEM_FILES):
            if _SETTING.search(read_text(self.path / name)):
                raise InputError(f"it would be ignored; name it {PROBLEM_FILE}", self.path / name)

    def _problem(self, share: _Share, solution: Path | None) -> Problem:
        folder, settings, warnings = self.path, share.settings, list(share.warnings)
        rerun = partial(doubts.run_command, solution or folder, *share.flags)
        repository = settings_for(solution or folder)
        site = repository.site
        if solution and not share.saved_files and _is_given_more_time(solution, site):
            settings = settings._replace(limits=Limits(seconds=2 * settings.limits.seconds))
        settings = settings._replace(tolerance=settings.tolerance or repository.tolerance)
        if self._problem_file:
            with located(folder / PROBLEM_FILE):
                settings = read_settings(self._problem_file, folder, settings)
        settings = settings.overridden(self._overrides)
        statements = [folder / name for name in STATEMENT_FILES if share.name == self._name]
        settings, notes = with_stated_tolerance(settings, statements)
        warnings += notes
        guessed = solution and not settings.files.input and _files_used_by(solution, share, site)
        if guessed:
            settings = settings._replace(files=guessed)
        pairs, doubt = _without_own_output(share, settings.files, folder, rerun)
        if doubt:
            warnings.append(doubt)
        elif guessed and not site.names_files:
            warnings.append(doubts.guessed_files(settings, folder))
        if settings.is_interactive:
            from harness.sources.folders.dialogues import stored_dialogues

            dialogues = stored_dialogues(folder)
            warnings += doubts.dialogues([pair for pair in pairs if pair.input in dialogues])
            pairs = [pair for pair in pairs if pair.input not in dialogues]

        cases = [*share.saved_cases, *(pair.case() for pair in pairs)]
        needs_answers = _needs_answers(settings, cases)
        if needs_answers:
            warnings += doubts.unanswered([case for case in cases if not case.answer])
        if not self._overrides.has_cases:  # which may name just those files
            warnings += self.stray_files(rerun)
        warnings += doubts.unused_programs(self._helpers, settings, folder)

        programs = [*filter(None, (settings.checker, settings.interactor, settings.validator))]
        configuration = (PROBLEM_FILE, "problem.py", other_tools.ATCODER_TOOLS_FILE)
        title, origin = settings.name or share.name, next(iter(share.saved_files), folder)
        other_files = [*(folder / each for each in configuration), *programs, *share.saved_files]
        other_files += statements
        remedy = NO_INTERACTOR if settings.is_interactive and not settings.interactor else ""
        return Problem(
            name=title,
            title=title,
            folder=folder,
            interface=StdioInterface(
                folder, lambda: interactor_of(settings, origin), settings.files
            ),
            values=TextValues(origin),
            cases=PairFiles(
                folder, cases, share.new_tests, origin, needs_answers, other_files, remedy, rerun
            ),
            inputs=TextRules(folder, settings, cases),
            filing=lambda: read_filing([folder], tuple(warnings)),
            checker=checker_of(settings),
            limits=with_room_for_answers(settings.limits, cases),
            assumes_limits=not (settings.states_limits or share.saved_files),
            note=settings.note,
            warnings=tuple(warnings),
            own_programs=(*programs, *not_meant_to_pass(folder), *self._helpers),
        )


def _is_given_more_time(solution: Path, site: Site) -> bool:
    return bool(site.slow_languages) and language_of(solution).name in site.slow_languages


def _files_used_by(solution: Path, share: _Share, site: Site) -> named_files.NamedFiles | None:
    """Finds the files that a program opens. The sites that oj downloads from give it none."""
    is_from_oj = any(pair.input.name.startswith("sample-") for pair in share.pairs)
    if is_from_oj and not site.names_files:
        return None
    return named_files.used_by_hand(solution, site.names_files)


def _without_own_output(
    share: _Share, files: named_files.NamedFiles, folder: Path, rerun: doubts.Rerun
) -> tuple[Sequence[Pair], str]:
    """Leaves out the two files of a run by hand, unless there is no other test, and says so."""
    by_hand = [
        pair
        for pair in share.pairs
        if files.input and pair.input == folder / files.input
        if pair.answer and pair.answer.suffix != ".ans"
    ]
    others = [pair for pair in share.pairs if pair not in by_hand]
    if not by_hand:
        return share.pairs, ""
    is_judged = not (others or share.saved_cases)
    return share.pairs if is_judged else others, doubts.own_output(by_hand[0], rerun, is_judged)


def _needs_answers(settings: Settings, cases: Sequence[Case]) -> bool:
    """Whether a case needs an answer. With a checker, only if the problem came with answers."""
    if settings.interactor or settings.is_interactive:
        return False
    if not settings.checker:
        return True
    given = (case for case in cases if not case.name.startswith(("mine-", "stress-")))
    return settings.checker_takes_answer and any(case.answer for case in given)
