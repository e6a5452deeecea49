"""Builds a program in a language that is only a row of the table: a command or two."""

import os
import re
import shlex
import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from harness.errors import CompileError, MissingToolchain
from harness.files.text import read_bytes
from harness.languages.builder import Builder, first_messages, read_dependencies
from harness.languages.cache import Inputs, key_of
from harness.languages.command import Command
from harness.languages.dependencies import finder_of
from harness.languages.finder import MOST_FOLDERS, folders_below
from harness.languages.installed import clean_environment, stamp_of, usable_stack, version_of
from harness.languages.language import JVM_HEAP, Language
from harness.languages.source import read_whole_source
from harness.languages.table import LANGUAGES
from harness.model.case import Limits
from harness.model.formatting import MB, shorten
from harness.model.program import BuildOptions
from harness.model.results import Ending, Execution, Reply


def build(
    language: Language,
    sources: Sequence[Path],
    limits: Limits,
    options: BuildOptions,
    cleanup: ExitStack,
) -> Command:
    environment = clean_environment() | dict(language.environment)
    if options.debug:
        environment["ASAN_OPTIONS"] = "detect_leaks=0:print_legend=0"  # a leak fails no case
    if language.compile:
        folder = _built_by_cargo(language, sources[0], options, cleanup)
        folder = folder or Compilation(language, sources, options, cleanup).folder()
    else:
        folder = Path()
        read_bytes(sources[0])  # a file that cannot be read is no verdict
    values = _places(sources, folder) | {
        "memory_mb": str(max(limits.memory_bytes // MB, 1)),
        # A runtime that counts its own stack must give up before the system's ends.
        "stack_kb": str(usable_stack(limits) * 3 // 4 // 1024),
    }
    return Command(
        _words(language, _with_whole_heap(language.run, limits), sources, values),
        environment,
        limits_own_memory=language.limits_own_memory,
        diagnose=partial(_diagnose, language),
    )


def _built_by_cargo(
    language: Language, source: Path, options: BuildOptions, cleanup: ExitStack
) -> Path | None:
    """Builds a Rust file that lies in a package, unless the user has a command for Rust."""
    if language.compile != LANGUAGES["rust"].compile or not shutil.which("cargo"):
        return None
    from harness.languages.rust.cargo import CargoBuild
    from harness.languages.rust.package import package_of

    package = package_of(Path(os.path.abspath(source)).parent)
    return CargoBuild(language, source, package, options, cleanup).folder() if package else None


def _with_options(language: Language, options: BuildOptions) -> Language:
    """Adds the flags for debugging, the macros, and the repository's folders of headers."""
    # Each macro is defined in the way that the command defines ONLINE_JUDGE.
    macros = " ".join(rf"\g<1>{macro}" for macro in options.macros)
    command = re.sub(r"(?<!\S)(-D|--cfg[= ])ONLINE_JUDGE(?!\S)", macros, language.compile)
    if options.debug:
        command += f" {language.debug_flags}"
    if options.debugger:
        command += f" {language.debugger_flags}"
    if language.imports == "c" and options.settings.include:
        folders = *map(str, options.settings.include), os.getenv("CPATH")
        path = "CPATH", os.pathsep.join(filter(None, folders))
        language = language._replace(environment=(*language.environment, path))
    return language._replace(compile=command)


def _with_whole_heap(run: str, limits: Limits) -> str:
    """Lets one array fill a JVM's heap, as built-in Java does, unless the row tunes the heap."""
    if JVM_HEAP not in run or re.search(r"-Xm[ns]|-XX:\+Use\w+GC", run):
        return run
    from harness.languages.java.jdk import serial_heap_flags

    flags = " ".join(rf"\1{flag}" for flag in serial_heap_flags(limits))
    return re.sub(rf"(?<!\S)(-J|){re.escape(JVM_HEAP)}", flags, run)


class Compilation:
    """Runs a row's compile command for one program."""

    def __init__(
        self, language: Language, sources: Sequence[Path], options: BuildOptions, cleanup: ExitStack
    ) -> None:
        self._language = _with_options(language, options)
        self._settings = options.settings
        self._sources = list(sources)
        self._main = os.path.abspath(sources[0])
        self._builder = Builder(cleanup, variables=dict(self._language.environment))

    def folder(self) -> Path:
        """The folder that the command fills, from the cache if it is there."""
        language = self._language
        texts = list(map(read_bytes, self._sources))
        compiler = _words(language, language.compile, self._sources, {})[0]
        version = language.version and version_of(_words(language, language.version, [], {}))
        variables = list(map(os.getenv, language.variables))
        paths, library = list(map(os.path.abspath, self._sources)), self._settings.include
        key = key_of(language, stamp_of(compiler), version, variables, library, paths, texts)
        folder = self._builder.built(key, self._make)
        if language.run.startswith("{program}"):
            self._builder.check_runnable(folder / "program")
        return folder

    def _make(self, folder: Path) -> Inputs:
        self._finder = finder_of(self._language).under(self._settings)
        sources = self._sources
        errors = self._compile(sources, folder)
        if errors and (helpers := self._finder.helpers_of(self._main)):
            ways = (os.path.relpath(each, os.path.dirname(self._main)) for each in helpers)
            spelt = (Path(os.path.normpath(sources[0].parent / way)) for way in ways)
            sources = list(dict.fromkeys([*sources, *spelt]))
            errors = self._compile(sources, folder)
        if errors:
            raise self._failure(errors)
        read = [path.absolute() for path in sources]
        if self._rules.exists():
            read += read_dependencies(self._rules)
        looked_for = self._finder.looked_for(self._main, read)
        if self._language.may_use_any_source and not self._rules.exists():
            nearby = self._sources_nearby()
            return Inputs(read, {*looked_for, *(nearby or ())}, is_whole=nearby is not None)
        return Inputs(read, looked_for)

    @property
    def _rules(self) -> Path:
        return self._builder.scratch / "depends"

    def _compile(self, sources: list[Path], folder: Path) -> str:
        """Tries each dialect. If none will do, returns the errors of the one that came nearest."""
        files = self._under_usable_names(sources)
        place = self._finder.folder_to_compile_in(sources) or folder
        failures = []
        for dialect in self._language.dialects or ("",):
            is_built, messages = self._run(files, folder, place, dialect)
            if is_built:
                return ""
            failures.append(_with_users_names(messages, dict(zip(files, sources)), place))
        # A compiler that is too old for a dialect says so briefly, and names no file.
        return min(failures, key=lambda text: (sources[0].suffix not in text, text.count("\n")))

    def _run(self, files: list[Path], folder: Path, place: Path, dialect: str) -> tuple[bool, str]:
        values = _places(files, folder) | {"depends": str(self._rules), "dialect": dialect}
        words = _words(self._language, self._language.compile, files, values)
        return self._builder.run(*words, folder=place)

    def _under_usable_names(self, sources: list[Path]) -> list[Path]:
        """Returns the sources, or copies in UTF-8 if the compiler would refuse one's name."""
        refused = self._language.refused_name
        if not refused or not any(re.search(refused, path.name) for path in sources):
            return sources
        suffix = self._language.suffixes[0]
        copies = [self._builder.scratch / f"solution{n}{suffix}" for n in range(len(sources))]
        for copy, path in zip(copies, sources):
            copy.write_text(read_whole_source(path).unicode_text, encoding="utf-8")
        return copies

    def _failure(self, errors: str) -> Exception:
        language = self._language
        if missing := self.missing_library(errors):
            cause = f"{language.name} is built without other people's libraries: {missing}"
            return MissingToolchain(cause, self._sources[0])
        if language.skeleton and (messages := self.errors_of_toolchain(errors)):
            cause = f"the compiler for {language.name} does not work{_advice(language)}\n{messages}"
            return MissingToolchain(first_messages(cause))
        errors = re.sub(r"\A# .*\n", "", errors)  # Go opens with a line that names the package
        return CompileError(self._finder.with_hint(self._main, first_messages(errors)))

    def missing_library(self, errors: str) -> str:
        """The words that show that a library is not to be had, if there are any."""
        return _first_match(self._language.missing_library, errors)

    def errors_of_toolchain(self, errors: str) -> str:
        """Compiles the skeleton, so that a broken installation is not taken for a CE."""
        trial = self._builder.scratch / "trial"
        trial.mkdir()
        main = trial / f"Main{self._language.suffixes[0]}"
        main.write_text(self._language.skeleton, encoding="utf-8")
        works, messages = self._run([main], trial, trial, next(iter(self._language.dialects), ""))
        return "" if works else messages

    def _sources_nearby(self) -> list[str] | None:
        """The language's files below the program's folder and below any that the command names.

        The folders are listed too, so that a new file counts. None if there are too many.
        """
        flags = " ".join(shlex.split(self._language.compile)[1:])
        named = [path for path in re.findall(r"(?<![}.])/[^\s:,]+", flags) if path != "/"]
        tops = os.path.dirname(self._main), *named
        folders = [folder for top in tops for folder in folders_below(top)]
        if len(folders) >= MOST_FOLDERS:
            return None
        return [*folders, *(file for each in folders for file in self._finder.sources_in(each))]


def _with_users_names(messages: str, names: Mapping[Path, Path], place: Path) -> str:
    """Spells each file as the user did. Some compilers give the way to it from where they ran."""
    by_way = {
        way: str(name)
        for file, name in names.items()
        for way in (os.path.abspath(file), os.path.relpath(file, place))
    }
    ways = "|".join(map(re.escape, sorted(by_way, key=len, reverse=True)))
    return re.sub(rf"(?<![\w./])[./]*?({ways})", lambda found: by_way[found[1]], messages)


def _places(sources: Sequence[Path], folder: Path) -> dict[str, str]:
    return {
        "source": os.path.abspath(sources[0]),
        "folder": str(folder.absolute()),
        "program": str(folder.absolute() / "program"),
    }


def _words(
    language: Language, template: str, sources: Sequence[Path], values: Mapping[str, str]
) -> tuple[str, ...]:
    """Splits a command and then fills it in, so that a file's name is always one word."""
    words: list[str] = []
    for word in shlex.split(template):
        if word == "{sources}":
            words += map(os.path.abspath, sources)
        else:
            words.append(re.sub(r"\{(\w+)\}", lambda name: values.get(name[1], name[0]), word))
    program = shutil.which(os.path.expanduser(words[0]))
    if program is None:
        cause = f"{language.name} needs {words[0]}, which is not there{_advice(language)}"
        raise MissingToolchain(cause)
    return os.path.abspath(program), *words[1:]


def _advice(language: Language) -> str:
    return f"; install it ({language.install})" if language.install else "; install it"


def _diagnose(language: Language, execution: Execution) -> Reply | None:
    if execution.exit_status == 0:
        return None
    if message := _first_match(language.out_of_memory, execution.output):
        return Reply(Ending.OUT_OF_MEMORY, message=message)
    if message := _first_match(language.crash, execution.output):
        return Reply(Ending.RAISED, message=message)
    return None


def _first_match(pattern: str, text: str) -> str:
    """Returns what a row's pattern matches, as one short line. An empty pattern gives nothing."""
    found = re.search(pattern, text)
    return shorten(" ".join(found[0].split()), 300) if found else ""
