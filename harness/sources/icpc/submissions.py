"""A package's submissions: which files each one is built from, and how it is filed."""

import os
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from harness.errors import CompileError, InputError
from harness.languages.table import is_source, language_of
from harness.model.case import Case
from harness.model.filing import FiledSolution, Filing
from harness.model.formatting import did_you_mean
from harness.model.program import BuildOptions
from harness.sources.filing import reference_in
from harness.sources.icpc import programs
from harness.sources.icpc.documents import NAME_RULE, entries_in, files_under, misnamed_in
from harness.sources.icpc.expectations import FOLDERS, PARTIAL, Expectations
from harness.sources.icpc.settings import PackageSettings

# Our languages by the format's codes, where the two differ.
_LANGUAGE_NAMES = {"python2": "python", "python3": "python", "python3numpy": "python"}


class Gathered(NamedTuple):
    sources: list[Path]  # the main one first
    options: BuildOptions
    folder: Path | None  # the files that it finds in its working folder


class Submissions:
    def __init__(self, settings: PackageSettings) -> None:
        self.folder = settings.folder / "submissions"
        self._settings = settings

    @cached_property
    def _expectations(self) -> Expectations:
        return Expectations(self.folder, self._settings)

    def filing(self, warnings: tuple[str, ...], invalid_inputs: list[Case]) -> Filing:
        folders = [path for path in entries_in(self.folder) if path.is_dir()]
        folders.sort(key=lambda path: ["accepted", PARTIAL, *FOLDERS, path.name].index(path.name))
        strays = [path for path in entries_in(self.folder) if is_source(path)]
        found = [*(path for folder in folders for path in entries_in(folder)), *strays]
        misnamed = [path for folder in (self.folder, *folders) for path in misnamed_in(folder)]
        ignored = [
            FiledSolution(path.relative_to(self.folder).as_posix(), path, skip_reason=NAME_RULE)
            for path in misnamed
            if path.is_dir() or is_source(path)
        ]
        solutions = (*map(self._filed, found), *ignored)
        remarks = [
            f"{glob} in submissions.yaml matches no submission"
            for glob in self._expectations.unused_globs([each.name for each in solutions])
        ]
        accepted = [each for each in solutions if each.is_accepted]
        if all(each.skip_reason for each in accepted):
            remarks.append("no accepted submission shows that the answers can be met")
        return Filing(
            solutions,
            reference_in(self._settings.folder),
            self._settings.timing,
            (*warnings, *remarks),
            fixes_case_order=True,
            invalid_inputs=tuple(invalid_inputs),
        )

    def not_meant_to_pass(self) -> list[Path]:
        """Lists folders of failing submissions, side files of accepted ones, and ignored names."""
        accepted = self.folder / "accepted"
        side_files = [
            path
            for program in filter(Path.is_dir, entries_in(accepted))
            for path in self._sources(program)[1:]
        ]
        failing = [path for path in entries_in(self.folder) if path != accepted]
        return [*failing, *side_files, *misnamed_in(self.folder), *misnamed_in(accepted)]

    def prepare(self, solution: Path, options: BuildOptions, cleanup: ExitStack) -> Gathered:
        """Gathers a solution's files, with the package's constants and included files."""
        settings, submission = self._settings, self._submission_holding(solution)
        program = submission or solution
        self._check_language_allowed(solution)
        self._check_size(program)
        if self._language_code(solution) == "python2":
            options = programs.with_python_2(options)
        included = self._included_folder(solution)
        if not included and not (submission and programs.uses_constants(program, settings)):
            if not program.is_dir():
                return Gathered([solution], options, None)
            main = os.path.abspath(solution)
            others = [each for each in self._sources(program) if os.path.abspath(each) != main]
            return Gathered([solution, *others], options, program)
        files = programs.read_files(program, settings if submission else None)
        additions = programs.read_files(included, settings) if included else {}
        folder = programs.staged(files | additions, cleanup)
        has_driver = any(name.stem.lower() in programs.MAIN_STEMS for name in additions)
        sources = programs.sources_of(folder, "" if has_driver else solution.name)
        return Gathered(sources, options, folder)

    def _included_folder(self, solution: Path) -> Path | None:
        """Finds the files that the package adds to a solution in this language."""
        include = self._settings.folder / "include"
        if not include.is_dir():
            return None
        folders = (include / self._language_code(solution), include / "default")
        return next(filter(entries_in, folders), None)

    def _sources(self, program: Path) -> list[Path]:
        name = program.relative_to(self.folder).as_posix()
        return programs.sources_of(program, self._expectations.program_setting(name, "entrypoint"))

    def _filed(self, program: Path) -> FiledSolution:
        name = program.relative_to(self.folder).as_posix()
        sources = self._sources(program)
        main = sources[0] if sources else program
        try:
            requirements = self._expectations.requirements(name, main)
            if not requirements:
                hint = did_you_mean(program.parent.name, (*FOLDERS, PARTIAL))
                raise InputError(f"its folder names no verdict{hint}")
            self._check_language(name, sources)
        except InputError as error:
            return FiledSolution(name, main, skip_reason=error.cause)
        return FiledSolution(name, main, requirements, is_optional=True)

    def _check_language(self, name: str, sources: list[Path]) -> None:
        """Raises InputError if a submission's language keeps it from being judged."""
        code = self._expectations.program_setting(name, "language")
        if not sources:
            raise InputError("it is in no language that cpjudge knows")
        if code and _LANGUAGE_NAMES.get(code, code) != language_of(sources[0]).name:
            raise InputError(f"cpjudge cannot build {sources[0].name} as {code}")
        self._check_language_allowed(sources[0])

    def _submission_holding(self, solution: Path) -> Path | None:
        """Returns the submission that this file is, or is part of, if any."""
        path, folder = Path(os.path.abspath(solution)), Path(os.path.abspath(self.folder))
        if not path.is_relative_to(folder):
            return None
        return self.folder.joinpath(*path.relative_to(folder).parts[:2])

    def _language_code(self, solution: Path) -> str:
        own = self._submission_holding(solution)
        name = own.relative_to(self.folder).as_posix() if own else ""
        if own and (code := self._expectations.program_setting(name, "language")):
            return code
        language = language_of(solution).name
        if language != "python":
            return language
        is_old = self._settings.is_legacy and own is not None
        return "python2" if programs.is_python_2(solution, is_old) else "python3"

    def _check_language_allowed(self, solution: Path) -> None:
        allowed, language = self._settings.languages, language_of(solution).name
        if allowed and language not in (_LANGUAGE_NAMES.get(code, code) for code in allowed):
            raise InputError(f"the package allows only {', '.join(allowed)}", solution)

    def _check_size(self, program: Path) -> None:
        most_bytes = self._settings.code_bytes
        if most_bytes and sum(path.stat().st_size for path in files_under(program)) > most_bytes:
            raise CompileError(f"the source is over the package's limit of {most_bytes // 1024} KB")
