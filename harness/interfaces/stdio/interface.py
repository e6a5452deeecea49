"""The stdio interface: an input and an answer are each a Content, most often a file."""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from harness.errors import InputError
from harness.files.text import read_bytes
from harness.interfaces.stdio import layouts, named_files, runner
from harness.interfaces.stdio.excerpts import excerpt
from harness.interfaces.stdio.settings import Settings
from harness.languages.command import Command
from harness.languages.table import build_command, languages
from harness.model.content import Content
from harness.model.formatting import some_of
from harness.model.problem import Case, Limits
from harness.model.program import BuildOptions
from harness.model.protocols import GeneratedCases, Runner
from harness.model.results import Field

if TYPE_CHECKING:
    from harness.inputs.space import InputSpace
    from harness.interfaces.stdio.interactor import Interactor
    from harness.model.launch import Launch

REPORTED_BYTES = 1024  # of each answer, in the JSON report
_KEPT_BYTES = 1 << 13  # of an output, once it is checked
_LONGEST_IN_WORDS = 400


@dataclass(frozen=True)
class StdioInterface:
    title: str
    folder: Path
    cases: Sequence[Case]  # with the inputs that have no answer
    own_cases: Path  # the folder for the user's own
    origin: Path  # named as the input of a case that has no file of its own
    settings: Settings = Settings()
    needs_answers: bool = True
    own_naming: tuple[str, str] | None = None  # their prefix and their answers' suffix, if fixed
    other_files: Sequence[Path] = ()  # that verdicts depend on
    name = "stdio"

    @property
    def has_constraints(self) -> bool:
        return self.settings.input_format is not None

    def load_cases(self, paths: Sequence[Path]) -> list[Case]:
        cases = [case for path in paths for case in self._cases_at(path)] or list(self.cases)
        if not cases:
            self.interactor()  # the lack of one is the first thing to mend
            where = f"here and in {'/, '.join(layouts.TEST_FOLDERS)}/"
            raise InputError(
                f"there are no tests; looked {where} for {layouts.PATTERNS}", self.folder
            )
        judged = [case for case in cases if case.answer or not self.needs_answers]
        if not judged or (paths and len(judged) < len(cases)):
            names = some_of([str(case.input.path or case.id) for case in cases if not case.answer])
            is_within = any(case.input.path is None for case in cases if not case.answer)
            cause = f"there is no answer{'' if is_within else ', such as NAME.out,'} for {names}"
            raise InputError(cause, self.origin if is_within else None)
        by_id: dict[str, Case] = {}
        for case in judged:
            if (other := by_id.setdefault(case.id, case)).input != case.input:
                raise InputError(f"it would share an id with {other.input.path}", case.input.path)
        return list(by_id.values())

    def build(
        self, solution: Path, limits: Limits, options: BuildOptions, cleanup: ExitStack
    ) -> Runner:
        prepared, sources, options = self.prepare(solution, options, cleanup)
        interactor = self.interactor()
        command = _command_of(sources, limits, options, cleanup)
        if interactor is None:
            files = self.settings.files
            hint = named_files.hint(solution, files, self.folder)
            warnings = filter(None, [command.warnings, hint])
            command = command._replace(warnings="\n".join(warnings))
            return runner.file_runner(command, files, prepared.setup)
        from harness.interfaces.stdio.interactor import InteractiveRunner

        return InteractiveRunner(command, interactor, limits, cleanup).runner(prepared.setup)

    def launch(
        self,
        solution: Path,
        case: Case,
        folder: Path,
        limits: Limits,
        options: BuildOptions,
        cleanup: ExitStack,
    ) -> "Launch":
        from harness.interfaces.stdio.launch import launch_of, with_interactor

        prepared, sources, options = self.prepare(solution, options, cleanup)
        setup, interactor = prepared.setup(case), self.interactor()
        command = _command_of(sources, limits, options, cleanup)
        launch = launch_of(command, sources[0], setup, case, folder, self.settings.files)
        return with_interactor(launch, interactor, case, cleanup) if interactor else launch

    def prepare(
        self, solution: Path, options: BuildOptions, cleanup: ExitStack
    ) -> tuple[Self, list[Path], BuildOptions]:
        """Gathers what a solution is built from, the main source first. Only a package adds any."""
        return self, [solution], options

    def interactor(self) -> "Interactor | None":
        if self.settings.interactor:
            from harness.interfaces.stdio.interactor import testlib_interactor

            return testlib_interactor(self.settings.interactor)
        if self.settings.is_interactive:
            cause = "the problem is interactive; name an interactor with --interactor"
            raise InputError(f"{cause}, or in problem.yaml", self.origin)
        return None

    def setup(self, case: Case) -> runner.Setup:
        """What the solution gets beside its input. Only a package's cases ask for any."""
        return runner.Setup()

    def retain(self, answer: Content | None, whole: bool) -> Content | None:
        """Removes the file of a large output, and keeps its start or all of it in memory."""
        if answer is None or (answer.path is None and (whole or len(answer.data) <= _KEPT_BYTES)):
            return answer
        kept = Content(answer.read(None if whole else _KEPT_BYTES), None, True, answer.size())
        if answer.path:
            answer.path.unlink()
        return kept

    def files(self) -> list[Path]:
        contents = [each for case in self.cases for each in (case.input, case.answer) if each]
        tests = [each.path for each in contents if each.path]
        folders = {path.parent for path in tests} - {self.folder}
        return [*self.other_files, *tests, *sorted(folders)]

    def input_fields(self, case: Case, width: int) -> list[Field]:
        return [("input", excerpt(case.input, width))]

    def show_answer(self, answer: Content, width: int) -> str:
        return excerpt(answer, width)

    def answer_text(self, answer: Content) -> bytes:
        return answer.read()

    def json_fields(self, case: Case, actual: Content | None) -> dict[str, Any]:
        return {
            "input": str(case.input.path or self.origin),
            "expected": _reported(case.answer),
            "actual": _reported(actual),
        }

    def input_size(self, case: Case) -> tuple[float, ...]:
        return (case.input.size(),)

    def same_answers(self, first: Content, second: Content) -> bool:
        """Compares what was kept of two outputs, and the sizes of any that were cut short."""
        return (
            first.read().split() == second.read().split() and first.whole_size == second.whole_size
        )

    def read_input(self, words: Sequence[str]) -> Content:
        """Takes each word for a line. With none, or with -, it reads standard input."""
        if list(words) in ([], ["-"]):
            if os.isatty(0):
                print("Type or paste the input, then press Ctrl-D on a new line.", file=sys.stderr)
            with open(0, "rb", closefd=False) as stdin:
                return Content(stdin.read())
        return Content(b"".join(os.fsencode(word).removesuffix(b"\n") + b"\n" for word in words))

    def read_answer(self, word: str) -> Content:
        return Content(os.fsencode(word).removesuffix(b"\n") + b"\n")

    def input_words(self, input: Content) -> list[str]:
        return input.text().splitlines() if input.size() <= _LONGEST_IN_WORDS else []

    def checked_input(self, args: Sequence[object]) -> Content:
        if len(args) != 1 or not isinstance(text := args[0], str | bytes):
            raise InputError("a program that reads standard input takes one argument: that text")
        return Content(text if isinstance(text, bytes) else os.fsencode(text))

    def violation(self, input: Content) -> str | None:
        return self._space.input_violation(input) if self.has_constraints else None

    def input_space(self) -> "InputSpace":
        if self.settings.is_interactive or self.interactor():
            raise InputError("inputs cannot be made for an interactive problem", self.origin)
        return self._space

    def own_cases_path(self) -> Path:
        return self.own_cases

    def check_can_save(self, path: Path) -> None:
        from harness.interfaces.stdio import saving

        saving.check_can_save(path)

    def save_case(self, case: Case, path: Path) -> str:
        from harness.interfaces.stdio import saving

        is_own = path.resolve() == self.own_cases.resolve()
        if is_own and self.own_naming:
            return saving.save_pair(case, path, *self.own_naming)
        said = saving.save_pair(case, path, f"{case.name}-", ".out")
        if is_own or layouts.is_searched(path, self.folder):
            return said
        return f"{said} It is not among the problem's own tests, so judge it with --cases."

    def generated_cases(self) -> GeneratedCases:
        from harness.interfaces.stdio.generated import GeneratedFolder

        return GeneratedFolder(self.folder)

    def skeleton(self, language: str) -> str:
        return languages()[language].skeleton

    def _cases_at(self, path: Path) -> list[Case]:
        """Reads the tests of --cases. The problem's own keep their ids."""
        if not (pairs := layouts.pairs_at(path)):
            raise InputError(f"there is no test there; tests are {layouts.PATTERNS}", path)
        own = {os.path.abspath(case.input.path): case for case in self.cases if case.input.path}
        return [own.get(os.path.abspath(pair.input)) or pair.case() for pair in pairs]

    @cached_property
    def _space(self) -> "InputSpace":
        from harness.files.hooks import load_hooks
        from harness.interfaces.stdio.formats.space import input_space

        rules = self.settings.input_format, self.settings.constraints
        hooks = load_hooks(self.folder / "problem.py")
        return input_space(self.folder, *rules, list(self.cases), hooks)


def _command_of(
    sources: Sequence[Path], limits: Limits, options: BuildOptions, cleanup: ExitStack
) -> Command:
    command = build_command(sources, limits, options, cleanup)
    if b"OUTPUT_PATH" not in read_bytes(sources[0]):
        return command
    # HackerRank's programs write to that file. A forked script would not get the variable.
    environment = {**command.environment, "OUTPUT_PATH": "/dev/stdout"}
    return command._replace(environment=environment, script=None)


def _reported(answer: Content | None) -> str | None:
    if answer is None:
        return None
    return answer.text(REPORTED_BYTES).encode()[:REPORTED_BYTES].decode(errors="ignore")
