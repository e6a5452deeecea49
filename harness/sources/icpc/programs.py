"""Builds a package's programs, each of which is a file or a folder."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from harness.checkers.icpc import VALIDATOR_STATUSES
from harness.errors import CompileError, InputError, MissingToolchain
from harness.files.text import read_bytes, read_text
from harness.languages.build import build_command
from harness.languages.builder import Builder, first_messages
from harness.languages.cache import key_of
from harness.languages.command import Command
from harness.languages.installed import clean_environment
from harness.languages.python import find_interpreter, looks_like_python_2
from harness.languages.table import is_source
from harness.model.case import Case
from harness.model.program import BuildOptions, Runner
from harness.programs.judging import JudgingProgram, hosted
from harness.sources.icpc.documents import entries_in, files_under
from harness.sources.icpc.settings import PackageSettings, validator_folder

if TYPE_CHECKING:
    from harness.programs.validators import InputValidator

Files = dict[Path, bytes]  # a program's files, by their paths within it

MAIN_STEMS = ("main", "__main__")
INPUT_VALIDATOR_FOLDERS = ("input_validators", "input_format_validators")
_NOT_PROGRAMS = (".h", ".hpp", ".md", ".txt")
_SHELL = "/bin/sh"  # it also runs a script that has no shebang
_SCRIPTS = ("build", "run")
_PYTHON_2_NAMES = ("pypy", "pypy2", "python2", "python2.7")
_ENTRY_POINT = re.compile(rb"\bmain\s*\(|__main__")


def sources_of(program: Path, entrypoint: str = "") -> list[Path]:
    """Lists a program's sources in the languages that we know, the main one first."""
    sources = [path for path in files_under(program) if is_source(path)]
    if len(sources) < 2:
        return sources

    def likelihood(path: Path) -> tuple[bool, ...]:
        is_named = entrypoint in (path.name, path.stem, str(path.relative_to(program)))
        has_usual_name = path.stem.lower() in MAIN_STEMS
        has_entry_point = bool(_ENTRY_POINT.search(read_bytes(path)))
        is_module_entry = path == program / "__main__.py"
        # A script beside compiled code is more often a tool than the program.
        return is_named, is_module_entry, has_usual_name, has_entry_point, path.suffix != ".py"

    return sorted(sources, key=likelihood, reverse=True)


def is_python_2(source: Path, is_legacy: bool) -> bool:
    """Goes by the suffix and the shebang. Old packages had Python 2 with neither."""
    if source.suffix != ".py":
        return source.suffix == ".py2"
    text = read_text(source)
    if shebang := re.match(r"#!.*(?:python|pypy)([23])", text):
        return shebang[1] == "2"
    return is_legacy and looks_like_python_2(text)


def with_python_2(options: BuildOptions) -> BuildOptions:
    """Picks a Python 2, which is that of --python if it is one."""
    for name in (options.python, *_PYTHON_2_NAMES):
        with suppress(MissingToolchain):
            if find_interpreter(name).version < (3, 0):
                return options._replace(python=name)
    raise MissingToolchain("it is Python 2, and neither pypy nor python2 is installed")


def read_files(program: Path, settings: PackageSettings | None = None) -> Files:
    """Reads a program's files. Given the settings, it fills in their constants."""
    root = program if program.is_dir() else program.parent
    files = {path.relative_to(root): read_bytes(path) for path in files_under(program)}
    return {name: _filled_in(data, settings) for name, data in files.items()} if settings else files


def uses_constants(program: Path, settings: PackageSettings) -> bool:
    return bool(settings.constants) and read_files(program, settings) != read_files(program)


def staged(files: Files, cleanup: ExitStack) -> Path:
    """Returns a folder of these files. Its path stays the same, so that builds are cached."""
    return Builder(cleanup).built(key_of("staged", files), lambda folder: _write(files, folder))


def output_validators(package: Path) -> list[Path]:
    folder = validator_folder(package)
    if folder is None:
        raise InputError("it needs its own validator, and has no output_validator(s)/", package)
    entries = entries_in(folder)
    is_one_program = any(is_source(path) or path.name in _SCRIPTS for path in entries)
    if is_one_program and folder.name == "output_validator":
        return [folder]
    return programs_in(folder) or [folder]


def programs_in(folder: Path) -> list[Path]:
    return [path for path in entries_in(folder) if path.is_dir() or is_source(path)]


def build_own_program(
    program: Path, role: str, settings: PackageSettings, cleanup: ExitStack
) -> Command:
    """Any failure is the package's: a missing compiler here is no reason to skip a solution."""
    try:
        return _validator_command(program, settings, cleanup)
    except CompileError as error:
        raise InputError(f"the {role} does not compile:\n{error}", program) from None
    except MissingToolchain as error:
        raise InputError(f"the {role} cannot be built: {error.cause}", program) from None


def build_validator(program: Path, settings: PackageSettings, cleanup: ExitStack) -> JudgingProgram:
    command = build_own_program(program, "validator", settings, cleanup)
    command, limits = hosted(command, *VALIDATOR_STATUSES.accepting), settings.validator_limits
    return JudgingProgram("validator", program, command, VALIDATOR_STATUSES, limits)


def input_validators(
    settings: PackageSettings, arguments: Callable[[Path, Case], Sequence[str]]
) -> "list[InputValidator]":
    """Lists the input validators, given the arguments that each takes for a case."""
    from harness.programs.validators import InputValidator
    from harness.sources.validators import CHECKTESTDATA, as_python, runner_of

    def build(program: Path, cleanup: ExitStack) -> Runner:
        if program.suffix == CHECKTESTDATA:
            source = as_python(_filled_in(read_bytes(program), settings), cleanup)
            limits = settings.validator_limits
            return runner_of(build_command([source], limits, BuildOptions(), cleanup))
        if not (sources_of(program) or _has_scripts(program)):
            raise MissingToolchain("it is in no language that cpjudge runs")
        command = _validator_command(program, settings, cleanup)
        return runner_of(command, partial(arguments, program))

    return [
        InputValidator(path, partial(build, path), (42,), settings.validator_limits)
        for name in INPUT_VALIDATOR_FOLDERS
        for path in entries_in(settings.folder / name)
        if path.suffix not in _NOT_PROGRAMS
    ]


def _has_scripts(program: Path) -> bool:
    return any((program / name).is_file() for name in _SCRIPTS)


def _validator_command(program: Path, settings: PackageSettings, cleanup: ExitStack) -> Command:
    if _has_scripts(program):
        return _build_by_script(read_files(program, settings), cleanup)
    sources = sources_of(program)
    if uses_constants(program, settings):
        sources = sources_of(staged(read_files(program, settings), cleanup))
    if not sources:
        raise InputError("it is in no language that cpjudge knows", program)
    options = BuildOptions()
    if is_python_2(sources[0], settings.is_legacy):
        options = with_python_2(options)
    return build_command(sources, settings.validator_limits, options, cleanup)


def _build_by_script(files: Files, cleanup: ExitStack) -> Command:
    builder = Builder(cleanup)

    def recipe(folder: Path) -> Sequence[Path]:
        _write(files, folder)
        if (folder / "build").is_file():
            is_built, messages = builder.run(_SHELL, "-c", "./build", folder=folder)
            if not is_built:
                raise CompileError(first_messages(messages))
        if not (run := folder / "run").is_file():
            raise CompileError("its build script leaves no file named run")
        run.chmod(0o755)
        # A script that names this folder would break in the cache, so the build depends on it.
        script = run.read_bytes()
        return [run] if b"\0" not in script and folder.name.encode() in script else []

    run = builder.built(key_of("script", files), recipe) / "run"
    builder.check_runnable(run)
    return Command((_SHELL, "-c", 'exec "$0" "$@"', str(run)), clean_environment())


def _write(files: Files, folder: Path) -> Sequence[Path]:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
        (folder / name).chmod(0o755)  # an archive may have lost the bit of a script
    return ()


def _filled_in(data: bytes, settings: PackageSettings) -> bytes:
    text = settings.with_constants(data.decode(errors="surrogateescape"))
    return text.encode(errors="surrogateescape")
