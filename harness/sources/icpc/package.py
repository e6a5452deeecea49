"""Puts a package's problem together."""

import os
import re
import shlex
from contextlib import ExitStack
from pathlib import Path

from harness.checkers.any_answer import AnyAnswer
from harness.checkers.icpc import CustomValidators, DefaultValidator, default_validator
from harness.checkers.tokens import TokenChecker
from harness.errors import InputError
from harness.files.nodes import located
from harness.files.problem_keys import PROBLEM_FILE
from harness.interfaces.stdio.interactor import Interactor
from harness.interfaces.stdio.interface import Prepared, StdioInterface
from harness.interfaces.stdio.runner import Setup
from harness.interfaces.stdio.values import TextValues
from harness.model.case import Case
from harness.model.checking import Checker
from harness.model.formatting import duration
from harness.model.program import BuildOptions
from harness.problem import Problem
from harness.sources.folders.parts import (
    TextRules,
    checker_of,
    interactor_of,
    with_room_for_answers,
)
from harness.sources.folders.settings import Settings
from harness.sources.folders.store import NewTests
from harness.sources.icpc import programs
from harness.sources.icpc.data import OWN_GROUP, PackageData
from harness.sources.icpc.documents import entries_in
from harness.sources.icpc.settings import PackageSettings, read_package_settings, validator_folder
from harness.sources.icpc.store import PackageFiles
from harness.sources.icpc.submissions import Submissions
from harness.sources.source import Overrides

_PROGRAM_FOLDERS = re.compile(
    r"attachments|data|generators|graders|include|solution|(problem_)?statement"
    r"|\w+_(validators?|visualizer)\w*"
)


def load_package(folder: Path, overrides: Overrides) -> Problem:
    settings = read_package_settings(folder)
    data, submissions = PackageData(settings), Submissions(settings)
    cases = data.cases()
    replaced = Settings().overridden(overrides)
    name = os.path.basename(os.path.abspath(folder))
    given_programs = [*filter(None, (replaced.checker, replaced.interactor))]
    own_cases = NewTests(data.folder / OWN_GROUP)

    def prepare(solution: Path, options: BuildOptions, cleanup: ExitStack) -> Prepared:
        sources, options, own_files = submissions.prepare(solution, options, cleanup)

        def setup(case: Case) -> Setup:
            folders = filter(None, (own_files, data.given_files(case)))
            return Setup(data.solution_arguments(case), list(folders))

        return Prepared(sources, options, setup)

    interface = StdioInterface(
        folder, lambda: _interactor(settings, data, replaced), prepare=prepare
    )
    limits, warnings = settings.limits, (*data.left_out(), *_warnings(settings, cases))
    scoring = None
    if settings.is_scoring:
        from harness.sources.icpc.groups import read_scoring

        scoring = read_scoring(settings, data, cases, is_own_checker=not given_programs)
    return Problem(
        name=name,
        title=name,
        folder=folder,
        interface=interface,
        values=TextValues(folder),
        cases=PackageFiles(folder, cases, own_cases, folder, other_files=given_programs),
        inputs=TextRules(
            folder,
            replaced._replace(is_interactive=settings.is_interactive),
            cases,
            takes_rules=False,
            package_validators=lambda: programs.input_validators(
                settings, data.input_validator_arguments
            ),
        ),
        checker=_checker(settings, data, cases, replaced),
        limits=limits if settings.states_output_limit else with_room_for_answers(limits, cases),
        assumes_limits=not settings.timing.is_stated,
        warnings=(*warnings, *_assumed_limit(settings, overrides)),
        own_programs=(
            *(path for path in entries_in(folder) if _PROGRAM_FOLDERS.fullmatch(path.name)),
            *submissions.not_meant_to_pass(),
        ),
        filing=lambda: submissions.filing(warnings, data.invalid_inputs()),
        scoring=scoring,
    )


def _interactor(
    settings: PackageSettings, data: PackageData, replaced: Settings
) -> Interactor | None:
    if replaced.interactor or not settings.is_interactive:
        return interactor_of(replaced, settings.folder)
    validator, *others = programs.output_validators(settings.folder)
    if others:
        raise InputError("an interactive problem has only one validator", others[0])
    files = "{input}", "{answer}", "{feedback}"
    return Interactor(
        build=lambda cleanup: programs.build_validator(validator, settings, cleanup),
        arguments=lambda case: [*files, *data.validator_arguments(case)],
        limits_talk=settings.states_output_limit,
    )


def _checker(
    settings: PackageSettings, data: PackageData, cases: list[Case], replaced: Settings
) -> Checker:
    """`replaced` holds what the command line sets in place of the package's own rules."""
    if replaced.checker and settings.is_scoring:
        from harness.checkers.testlib import TestlibChecker

        return TestlibChecker(replaced.checker, gives_credit=True)
    if replaced.checker or replaced.interactor:
        return checker_of(replaced)
    if settings.has_custom_validator:
        validators = programs.output_validators(settings.folder)
        if replaced.tolerance or replaced.ignores_case:
            cause = (
                "it has a validator of its own, which --tolerance and --ignore-case cannot change"
            )
            raise InputError(cause, settings.folder)
        if settings.is_interactive:
            return AnyAnswer()  # the validator has had its say, as the interactor
        return CustomValidators(
            validators,
            build=lambda path, cleanup: programs.build_validator(path, settings, cleanup),
            flags=data.validator_arguments,
            is_used=data.uses_validator,
        )

    def checker_for(case: Case) -> TokenChecker:
        with located(f"{settings.folder}, for {case.id}"):
            checker = default_validator(data.validator_arguments(case), settings.is_legacy)
        return checker._replace(
            tolerance=replaced.tolerance or checker.tolerance,
            ignores_case=replaced.ignores_case or checker.ignores_case,
        )

    descriptions = {checker_for(case).description for case in cases}
    is_uniform = len(descriptions) == 1
    return DefaultValidator(checker_for, descriptions.pop() if is_uniform else "tolerance by group")


def _warnings(settings: PackageSettings, cases: list[Case]) -> tuple[str, ...]:
    warnings = []
    if not any(case.id.startswith("secret/") for case in cases):
        warnings.append("the package has no secret cases, so only its samples are judged")
    if not settings.has_custom_validator and (unused := validator_folder(settings.folder)):
        warnings.append(f"{unused.name}/ is not used: {PROBLEM_FILE} lacks validation: custom")
    if settings.forbids_writing:
        warnings.append("allow_file_writing: false is not enforced; a solution may write files")
    return tuple(warnings)


def _assumed_limit(settings: PackageSettings, overrides: Overrides) -> tuple[str, ...]:
    if settings.timing.is_stated or overrides.has_time_limit:
        return ()
    assumed = f"{duration(settings.limits.seconds)} is assumed unless --time-limit is given"
    folder = re.sub("^-", "./-", str(settings.folder))  # or it would be taken for a flag
    hint = f"to infer one: cpjudge verify {shlex.quote(folder)}"
    return (f"the package states no time limit, so {assumed}; {hint}",)
