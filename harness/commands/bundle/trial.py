"""Bundles a solution, and judges the bundle as a site would: with none of the user's files."""

import os
import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, cast

from harness.bundling.bundle import Bundle
from harness.bundling.bundler import bundles_of, refusal
from harness.errors import CompileError
from harness.judge import Judge, Options, run_cases
from harness.languages.build import build_command
from harness.languages.installed import SEARCH_VARIABLES
from harness.languages.source import Source
from harness.languages.table import language_of
from harness.model.case import Case, Limits
from harness.model.program import BuildOptions, Runner
from harness.model.repository import PATH_FLAGS
from harness.problem import Interface, Problem
from harness.runs import Run

_LOCAL_MACROS = ("-D", "-U", "-include", "-imacros")  # the site defines only its own
_OTHER_UNITS = (".o", ".a", ".so", ".c", ".cc", ".cpp")
_EMPTY_MAINS = {  # so that a class can be built whose problem is not known
    "cpp": b"\nint main() {}\n",
    "java": b"\nclass EmptyMain { public static void main(String[] words) {} }\n",
}


class Trial(NamedTuple):
    """A bundle, and how it fared when it was judged or built."""

    bundle: Bundle
    run: Run | None = None  # None if there was nothing to judge
    compile_error: str | None = None
    is_solutions_fault: bool = False  # it fails so unbundled too, and the failure is its own

    @property
    def passed(self) -> bool:
        return self.run.passed if self.run else self.compile_error is None


class Examiner(NamedTuple):
    """Tries the bundles of one solution."""

    solution: Path
    problem: Problem | None
    cases: Sequence[Case]  # with none, a file is only built
    options: Options

    def best_trial(self) -> Trial:
        """The trial of the first bundle that passes, or else the failure that says the most."""
        build = self.options.build
        flags = _without(_LOCAL_MACROS, build.settings.cxxflags)
        # With a file named, the build looks for no other settings.
        settings = build.settings._replace(cxxflags=flags, file=build.settings.file or Path())
        with _environment_without(_LOCAL_MACROS):
            bundles = list(
                bundles_of(self.solution, self.problem, build._replace(settings=settings))
            )
        alone = build._replace(settings=settings.without_library())
        failures = []
        for bundle in bundles:
            trial = self._try_alone(bundle, alone)
            if trial.passed or (trial.run and (trial.run.interrupted or trial.run.problem_error)):
                return trial
            failures.append(trial)
        failure = next((each for each in failures if each.compile_error is None), failures[-1])
        own = self._try(failure.bundle, self.solution, build, is_alone=False)
        if not own.passed and (own.compile_error is None) == (failure.compile_error is None):
            return own._replace(is_solutions_fault=True)
        if failure.bundle.may_lack:
            raise refusal(self.solution, failure.bundle.may_lack)
        return failure

    def _try_alone(self, bundle: Bundle, build: BuildOptions) -> Trial:
        if bundle.needs_package:
            return self._try(bundle, self.solution, build, is_alone=True)
        language, data = language_of(self.solution), bundle.fenced or bundle.data
        if not self.cases and not language.has_main(Source(self.solution, data).code):
            data += _EMPTY_MAINS.get(language.name, b"")
        with TemporaryDirectory(prefix="cpjudge-") as folder:
            path = Path(folder, self.solution.name)
            path.write_bytes(data)
            trial = self._try(bundle, path, build, is_alone=True)
        error = trial.compile_error
        return trial._replace(compile_error=error and error.replace(str(path), "bundle"))

    def _try(self, bundle: Bundle, path: Path, build: BuildOptions, is_alone: bool) -> Trial:
        if self.problem and self.cases:
            problem = self.problem
            if is_alone:
                problem = problem._replace(interface=cast(Interface, _Alone(problem.interface)))
            judge = Judge(path, problem, self.options._replace(build=build))
            run = run_cases(judge, self.cases, fail_fast=True)
            return Trial(bundle, run, run.compile_error)
        with ExitStack() as cleanup:
            if is_alone:
                cleanup.enter_context(_files_hidden())
            try:
                build_command([path], Limits(), build, cleanup)
            except CompileError as error:
                return Trial(bundle, compile_error=str(error))
        return Trial(bundle)


class _Alone:
    """An interface that builds a solution with the user's files hidden. A checker keeps them."""

    def __init__(self, interface: Interface) -> None:
        self._interface = interface

    def build(self, *arguments: Any) -> Runner:
        with _files_hidden():
            return self._interface.build(*arguments)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._interface, name)


@contextmanager
def _files_hidden() -> Iterator[None]:
    with _environment_without((*PATH_FLAGS, *_LOCAL_MACROS)):
        for name in (*SEARCH_VARIABLES, "LIBRARY_PATH", "NODE_PATH"):
            os.environ.pop(name, None)
        yield


@contextmanager
def _environment_without(flags: tuple[str, ...]) -> Iterator[None]:
    """Takes these flags out of CXX and CXXFLAGS. Afterwards, every variable is as it was."""
    saved = dict(os.environ)
    try:
        for name in {"CXX", "CXXFLAGS"} & saved.keys():
            with suppress(ValueError):  # the build will say what is wrong with it
                os.environ[name] = shlex.join(_without(flags, shlex.split(saved[name])))
        yield
    finally:
        os.environ.update(saved)


def _without(flags: tuple[str, ...], words: Sequence[str]) -> tuple[str, ...]:
    """Drops some flags with their values, and any other file that would be compiled or linked."""
    return tuple(
        word
        for before, word in zip(["", *words], words)
        if not word.startswith(flags) and before not in flags and not word.endswith(_OTHER_UNITS)
    )
