"""The call interface: an input is a tuple of typed arguments, and an answer is a typed value."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Any, Protocol, cast

from harness.checkers import tolerance
from harness.checkers.hook import HookChecker
from harness.checkers.values import ValueChecker, difference
from harness.errors import CompileError, InputError
from harness.execution.exit_status import describe_exit
from harness.files.hooks import Hooks, load_hooks
from harness.files.strict_json import strict_json
from harness.files.typed_values import read_typed_text
from harness.files.yaml_writer import format_value
from harness.inputs.type_check import checked_arguments
from harness.interfaces.call import case_file, cut_blocks
from harness.interfaces.call.arguments import read_typed_arguments
from harness.interfaces.call.naming import is_shipped
from harness.interfaces.call.problem_file import CallProblem
from harness.interfaces.filed import not_meant_to_pass
from harness.languages.source import Source, read_whole_source
from harness.languages.table import language_of
from harness.model.formatting import show
from harness.model.problem import Case, Limits, Overrides, Problem
from harness.model.program import BuildOptions
from harness.model.protocols import Checker, GeneratedCases, Runner
from harness.model.results import Ending, Execution, Field, Reply
from harness.model.types import Value, magnitude_of, size_of

if TYPE_CHECKING:
    from harness.inputs.space import InputSpace
    from harness.model.launch import Launch

Args = tuple[Value, ...]
_LANGUAGES = ("python", "cpp", "java")


class _Support(Protocol):
    """What each language's `support` module provides."""

    def build(
        self, source: Source, problem: CallProblem, options: BuildOptions, cleanup: ExitStack
    ) -> Runner: ...

    def skeleton(self, problem: CallProblem) -> str: ...


def make_problem(stated: CallProblem, overrides: Overrides, additions: Sequence[Path]) -> Problem:
    """Runs the problem's problem.py, and chooses its checker.

    `additions` are folders elsewhere that hold more cases for it.
    """
    if overrides.checker or overrides.interactor or overrides.ignores_case:
        cause = (
            "--checker, --interactor and --ignore-case are for programs that read standard input"
        )
        raise InputError(f"{cause}; for a class, write check() in problem.py", stated.folder)
    for folder in additions:
        if (folder / "problem.py").exists():
            raise InputError(
                "it would be ignored; copy problem.yaml beside it", folder / "problem.py"
            )
    stated = replace(stated, tolerance=overrides.tolerance or stated.tolerance)
    hooks = load_hooks(stated.folder / "problem.py")
    checker: Checker
    if hooks.check:
        checker = HookChecker(hooks.check)
    elif stated.signature.returns.base == "double":
        checker = ValueChecker(stated.tolerance, tolerance.describe(stated.tolerance))
    else:
        checker = ValueChecker(stated.tolerance)
    folder = stated.folder
    return Problem(
        name=stated.name,
        folder=folder,
        interface=CallInterface(stated, hooks, additions),
        checker=checker,
        limits=stated.limits,
        note=stated.note,
        note_is_about=_archived_ids(stated) if "archived" in stated.note else frozenset(),
        warnings=tuple(warning for each in (folder, *additions) for warning in _unread_files(each)),
        advice={} if hooks.check else stated.advice,
        own_programs=(folder / "problem.py", folder / "reference.py", *not_meant_to_pass(folder)),
    )


def _unread_files(folder: Path) -> Iterator[str]:
    for path in case_file.misnamed_case_files(folder):
        yield f"{path} is not judged, as the name of a file of cases ends in .yaml"
    for path in case_file.case_files_below(folder):
        yield f"{path} lies in a subfolder, so it is not judged without --cases {quote(str(path))}"


def _archived_ids(stated: CallProblem) -> frozenset[str]:
    try:
        cases = case_file.read_cases(stated.folder / "archived.yaml", stated.signature)
    except InputError:  # a run that needs the file will say so
        return frozenset()
    return frozenset(case.id for case in cases)


class CallInterface:
    name = "call"
    needs_answers = True

    def __init__(self, stated: CallProblem, hooks: Hooks, additions: Sequence[Path]) -> None:
        self.stated = stated
        self.hooks = hooks
        self.additions = additions

    @property
    def title(self) -> str:
        return f"{self.stated.name}.{self.stated.signature.method}"

    @property
    def has_constraints(self) -> bool:
        return bool(self.stated.constraints or self.hooks.valid)

    def load_cases(self, paths: Sequence[Path]) -> list[Case]:
        return case_file.read_all_cases(self.stated, paths or self._case_files())

    def build(
        self, solution: Path, limits: Limits, options: BuildOptions, cleanup: ExitStack
    ) -> Runner:
        support = _support(language_of(solution).name)
        problem = replace(self.stated, limits=limits)
        source, blocks = cut_blocks.cut(read_whole_source(solution))
        try:
            runner = support.build(source, problem, options, cleanup)
        except CompileError as error:
            raise CompileError(cut_blocks.with_hint(str(error), blocks)) from None

        def read_reply(case: Case, execution: Execution) -> Reply:
            reply = _with_exit_status(runner.reply(case, execution), execution.exit_status)
            if reply.ending in (Ending.RAISED, Ending.UNUSABLE):
                return reply._replace(message=cut_blocks.with_hint(reply.message, blocks))
            return reply

        return runner._replace(reply=read_reply)

    def launch(
        self,
        solution: Path,
        case: Case,
        folder: Path,
        limits: Limits,
        options: BuildOptions,
        cleanup: ExitStack,
    ) -> "Launch":
        from harness.interfaces.call.launch import launch_of

        runner = self.build(solution, limits, options, cleanup)
        return launch_of(runner, solution, self.stated, case, folder, cleanup)

    def retain(self, answer: Value, whole: bool) -> Value:
        return answer

    def files(self) -> list[Path]:
        folder = self.stated.folder
        return [folder / "problem.yaml", folder / "problem.py", *self._case_files()]

    def input_fields(self, case: Case, width: int) -> list[Field]:
        arguments = zip(self.stated.signature.names, case.input)
        return [(name, show(value, width)) for name, value in arguments]

    def show_answer(self, answer: Value, width: int) -> str:
        return show(answer, width)

    def answer_text(self, answer: Value) -> bytes:
        return f"{strict_json(answer)}\n".encode()

    def json_fields(self, case: Case, actual: Value) -> dict[str, Any]:
        args = dict(zip(self.stated.signature.names, case.input))
        return {"args": args, "expected": case.answer, "actual": actual}

    def input_size(self, case: Case) -> tuple[float, ...]:
        return size_of(case.input), magnitude_of(case.input)

    def same_answers(self, first: Value, second: Value) -> bool:
        return not difference(first, second, self.stated.tolerance)

    def read_input(self, words: Sequence[str]) -> Args:
        return read_typed_arguments(words, self.stated.signature)

    def read_answer(self, word: str) -> Value:
        return read_typed_text(word, self.stated.signature.returns, "--expected")

    def input_words(self, input: Args) -> list[str]:
        return list(map(format_value, input))

    def checked_input(self, args: Sequence[object]) -> Args:
        signature = self.stated.signature
        return checked_arguments(args, signature.parameters, signature.method)

    def violation(self, input: Args) -> str | None:
        return self.input_space().violation(input)

    def input_space(self) -> "InputSpace":
        return self.stated.input_space(self.hooks)

    def generated_cases(self) -> GeneratedCases:
        from harness.interfaces.call.generated import GeneratedFile

        return GeneratedFile(self.stated.name, self.stated.folder, self.stated.signature)

    def own_cases_path(self) -> Path:
        """Returns mine.yaml. For a shipped problem, that lies in the user's own cases/."""
        folder = self.stated.folder
        if is_shipped(folder):
            folder = self.additions[0] if self.additions else Path("cases", folder.name)
        return folder / "mine.yaml"

    def check_can_save(self, path: Path) -> None:
        from harness.interfaces.call import case_writer

        if path.parent.exists() or path != self.own_cases_path():
            case_writer.check_can_save(path, self.stated.signature)

    def save_case(self, case: Case, path: Path) -> str:
        from harness.interfaces.call import case_writer

        if path == self.own_cases_path():
            path.parent.mkdir(parents=True, exist_ok=True)
        homes = [self.own_cases_path().parent, *self.additions]
        is_added = path.parent.resolve() in map(Path.resolve, homes)
        home = path.parent if is_added else self.stated.folder
        return case_writer.save_case(case, path, replace(self.stated, folder=home))

    def skeleton(self, language: str) -> str:
        return _support(language).skeleton(self.stated)

    def _case_files(self) -> list[Path]:
        folders = self.stated.folder, *self.additions
        return [path for folder in folders for path in case_file.case_files(folder)]


def _support(language: str) -> _Support:
    """Imports a language's module late, so that no run pays for those that it does not use."""
    if language not in _LANGUAGES:
        raise InputError(f"a class's method can be called in Python, C++ or Java, not {language}")
    return cast(_Support, import_module(f"harness.interfaces.call.{language}.support"))


def _with_exit_status(reply: Reply, status: int) -> Reply:
    """Explains a process that ended without an answer, or badly after it."""
    has_returned = reply.ending in (Ending.ANSWERED, Ending.BAD_ANSWER)
    if reply.ending is Ending.NO_REPLY or (has_returned and status):
        cause = describe_exit(status) + (" and did not return" if status >= 0 else "")
        return reply._replace(ending=Ending.NO_REPLY, message=reply.message or cause)
    return reply
