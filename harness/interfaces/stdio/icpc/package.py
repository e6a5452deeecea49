"""Recognises a package, and makes a problem of it."""

import os
import re
import shlex
from pathlib import Path

from harness.checkers.any_answer import AnyAnswer
from harness.checkers.icpc import CustomValidators, DefaultValidator, default_validator
from harness.checkers.tokens import TokenChecker
from harness.errors import InputError
from harness.files.nodes import located
from harness.files.problem_keys import PROBLEM_FILE, is_problem
from harness.files.text import read_text
from harness.interfaces.stdio.icpc import programs
from harness.interfaces.stdio.icpc.data import PackageData
from harness.interfaces.stdio.icpc.documents import entries_in
from harness.interfaces.stdio.icpc.interface import PackageInterface
from harness.interfaces.stdio.icpc.settings import (
    PackageSettings,
    read_package_settings,
    validator_folder,
)
from harness.interfaces.stdio.icpc.submissions import Submissions
from harness.interfaces.stdio.problem import checker_of, with_room_for_answers
from harness.interfaces.stdio.settings import Settings
from harness.model.formatting import duration
from harness.model.problem import Case, Overrides, Problem
from harness.model.protocols import Checker

_OUR_KEYS = re.compile(r"""^[\s{]*["']?(interface|class|signature)["']?\s*:""", re.MULTILINE)
_PROGRAM_FOLDERS = re.compile(
    r"attachments|data|generators|graders|include|solution|(problem_)?statement"
    r"|\w+_(validators?|visualizer)\w*"
)


def is_package(folder: Path) -> bool:
    has_cases = any(os.path.isdir(folder / "data" / group) for group in ("sample", "secret"))
    if not is_problem(folder):
        return has_cases
    text = read_text(folder / PROBLEM_FILE)
    has_parts = any(os.path.isdir(folder / name) for name in ("submissions", "problem_statement"))
    is_marked = has_parts or "problem_format_version" in text
    return (has_cases or is_marked) and not _OUR_KEYS.search(text)


def load_package(folder: Path, overrides: Overrides) -> Problem:
    settings = read_package_settings(folder)
    data, submissions = PackageData(settings), Submissions(settings)
    cases = data.cases()
    replaced = Settings().overridden(overrides)
    interface = PackageInterface(
        title=os.path.basename(os.path.abspath(folder)),
        folder=folder,
        cases=cases,
        own_cases=data.folder / "secret/mine",
        origin=folder,
        settings=replaced,
        package=settings,
        data=data,
        submissions=submissions,
    )
    limits, warnings = settings.limits, (*data.left_out(), *_warnings(settings, cases))
    return Problem(
        name=interface.title,
        folder=folder,
        interface=interface,
        checker=_checker(settings, data, cases, replaced),
        limits=limits if settings.states_output_limit else with_room_for_answers(limits, cases),
        warnings=(*warnings, *_assumed_limit(settings, overrides)),
        own_programs=(
            *(path for path in entries_in(folder) if _PROGRAM_FOLDERS.fullmatch(path.name)),
            *submissions.not_meant_to_pass(),
        ),
        read_filing=lambda: submissions.filing(warnings),
    )


def _checker(
    settings: PackageSettings, data: PackageData, cases: list[Case], replaced: Settings
) -> Checker:
    """`replaced` holds what the command line sets in place of the package's own rules."""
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
