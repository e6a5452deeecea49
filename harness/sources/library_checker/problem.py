"""Puts a Library Checker problem together, and the problem of a test that stands alone."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from harness.checkers.any_answer import AnyAnswer
from harness.checkers.testlib import TestlibChecker
from harness.errors import InputError
from harness.interfaces.stdio.interface import Prepared, StdioInterface
from harness.interfaces.stdio.values import TextValues
from harness.model.case import Case, Limits
from harness.model.checking import Check
from harness.model.content import Content
from harness.model.filing import Filing
from harness.model.formatting import MB
from harness.model.program import BuildOptions, Runner
from harness.problem import GeneratedCases, Problem
from harness.programs.judging import build_judging_program
from harness.programs.validators import InputValidator
from harness.sources.folders.parts import TextRules, checker_of
from harness.sources.folders.settings import Settings
from harness.sources.folders.store import NewTests, PairFiles
from harness.sources.folders.writing import GeneratedFolder
from harness.sources.library_checker.definition import Definition, read_definition
from harness.sources.library_checker.generation import REFERENCE, kept_tests, tests_of
from harness.sources.source import Overrides
from harness.sources.validators import runner_of

_MEMORY_BYTES = 1024 * MB  # the site's limit
_STANDALONE_SECONDS = 60


class _GeneratedTests(PairFiles):
    """The tests of the info.toml at `origin`. Nothing is saved in the clone."""

    jobs: int | None = None  # that generate them; None: all cores

    def load(self, paths: Sequence[Path]) -> list[Case]:
        if paths:
            return super().load(paths)
        definition = read_definition(self.origin)
        tests = tests_of(definition, self.jobs)
        return [
            Case(name, Content(path=tests / f"{name}.in"), Content(path=tests / f"{name}.out"))
            for generator in definition.generators
            for name in generator.case_names
        ]

    def check_can_save(self, path: Path) -> None:
        if path.resolve().is_relative_to(self.folder.resolve().parents[1]):
            cause = "a clone of Library Checker is never written to; keep your tests elsewhere"
            raise InputError(cause, path)
        super().check_can_save(path)

    def generated(self) -> GeneratedCases:
        return GeneratedFolder(Path("generated"), self.folder, [], ".out")


@dataclass(frozen=True)
class _OwnChecker:
    definition: Definition
    description: str = "by checker.cpp"

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        return TestlibChecker(self.definition.checker(cleanup)).open(options, cleanup)


def load_problem(info_file: Path, overrides: Overrides) -> Problem:
    definition, folder = read_definition(info_file), info_file.parent
    name, replaced = folder.resolve().name, Settings().overridden(overrides)
    if replaced.interactor or replaced.tolerance or replaced.ignores_case:
        flags = "--interactor, --tolerance and --ignore-case"
        raise InputError(f"it has a checker of its own, which {flags} cannot change", folder)

    def prepare(solution: Path, options: BuildOptions, cleanup: ExitStack) -> Prepared:
        kept_tests(definition, cleanup)  # so that they are not evicted while they are in use
        if solution.resolve().is_relative_to(folder.resolve()):  # it may need params.h
            inside = solution.resolve().relative_to(folder.resolve())
            solution = definition.programs(cleanup) / inside
        return Prepared([solution], options)

    def build_verifier(cleanup: ExitStack) -> Runner:
        source = definition.programs(cleanup) / "verifier.cpp"
        return runner_of(build_judging_program([source], "validator", cleanup))

    verifier = InputValidator(folder / "verifier.cpp", build_verifier, accepting=(0,))
    examples = [Case(path.stem, Content(path=path)) for path in sorted(folder.glob("gen/ex*.in"))]
    files = [info_file, folder / "hash.json", replaced.checker or folder / "checker.cpp"]
    tests = _GeneratedTests(folder, [], NewTests(folder), info_file, other_files=files)
    tests.jobs = overrides.jobs
    unchecked = ("it has no hash.json, so its tests are generated unchecked",)
    return Problem(
        name=name,
        title=definition.title or name,
        folder=folder,
        interface=StdioInterface(folder, lambda: None, prepare=prepare),
        values=TextValues(folder),
        cases=tests,
        inputs=TextRules(
            folder,
            replaced,
            examples,
            takes_rules=False,
            package_validators=lambda: [verifier],
        ),
        checker=checker_of(replaced) if replaced.checker else _OwnChecker(definition),
        filing=lambda: Filing((), reference=folder / REFERENCE),
        limits=Limits(definition.seconds, _MEMORY_BYTES, output_bytes=1024 * MB),
        warnings=() if definition.digests else unchecked,
        own_programs=(folder,),
    )


def standalone_problem(solution: Path) -> Problem:
    """Makes one case with no input, which a program passes by ending well."""
    folder, cases = solution.parent, [Case("standalone", Content())]
    return Problem(
        name=solution.stem,
        title=solution.stem,
        folder=folder,
        interface=StdioInterface(folder, lambda: None),
        values=TextValues(solution),
        cases=PairFiles(folder, cases, NewTests(folder / "test"), solution, needs_answers=False),
        inputs=TextRules(folder, Settings(), cases),
        checker=AnyAnswer(),
        filing=lambda: Filing(()),
        limits=Limits(_STANDALONE_SECONDS, _MEMORY_BYTES),
    )
