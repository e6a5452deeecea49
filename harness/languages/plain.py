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
from harness.languages.cache import key_of
from harness.languages.command import Command
from harness.languages.installed import clean_environment, stamp_of, usable_stack, version_of
from harness.languages.language import Language
from harness.model.formatting import shorten
from harness.model.problem import MB, Limits
from harness.model.program import BuildOptions
from harness.model.results import Ending, Execution, Reply


def build(
    language: Language,
    sources: Sequence[Path],
    limits: Limits,
    options: BuildOptions,
    cleanup: ExitStack,
) -> Command:
    environment = clean_environment()
    if options.debug:
        language = _with_flags(language, language.debug_flags)
        environment["ASAN_OPTIONS"] = "detect_leaks=0:print_legend=0"  # a leak fails no case
    if options.debugger:
        language = _with_flags(language, language.debugger_flags)
    texts = [read_bytes(path) for path in sources]
    folder = _compiled(language, sources, texts, cleanup) if language.compile else Path()
    values = _places(sources, folder) | {
        "memory_mb": str(max(limits.memory_bytes // MB, 1)),
        # A runtime that counts its own stack must give up before the system's ends.
        "stack_kb": str(usable_stack(limits) * 3 // 4 >> 10),
    }
    words = _words(language, language.run, sources, values)
    return Command(words, environment, diagnose=partial(_diagnose, language))


def _with_flags(language: Language, flags: str) -> Language:
    return language._replace(compile=language.compile and f"{language.compile} {flags}")


def _compiled(
    language: Language, sources: Sequence[Path], texts: list[bytes], cleanup: ExitStack
) -> Path:
    """The folder that the row's compile command fills."""
    builder = Builder(cleanup)

    def compile(files: Sequence[Path], folder: Path) -> tuple[bool, str]:
        values = _places(files, folder) | {"depends": str(builder.scratch / "depends")}
        return builder.run(*_words(language, language.compile, files, values), folder=folder)

    def check_compiler() -> None:
        """Compiles the skeleton, so that a broken installation is not taken for a CE."""
        trial = builder.scratch / "trial"
        trial.mkdir()
        main = trial / f"Main{language.suffixes[0]}"
        main.write_text(language.skeleton, encoding="utf-8")
        works, messages = compile([main], trial)
        if not works:
            cause = f"the compiler for {language.name} does not work{_advice(language)}\n{messages}"
            raise MissingToolchain(first_messages(cause))

    def recipe(folder: Path) -> list[Path]:
        files = [_under_usable_name(language, path, builder.scratch) for path in sources]
        is_built, messages = compile(files, folder)
        if not is_built:
            if missing := _first_match(language.missing_library, messages):
                cause = f"{language.name} is built without other people's libraries: {missing}"
                raise MissingToolchain(cause, sources[0])
            if language.skeleton:
                check_compiler()
            for path, file in zip(sources, files):
                # Some compilers name a file by the way to it from the working folder.
                ways = os.path.abspath(file), os.path.relpath(file, folder)
                parts = re.split(rf"[./]*(?:{'|'.join(map(re.escape, ways))})", messages)
                messages = str(path).join(parts)
            # Go opens with a line that names the package.
            raise CompileError(first_messages(re.sub(r"\A# .*\n", "", messages)))
        depends = builder.scratch / "depends"
        included = read_dependencies(depends) if depends.exists() else []
        return [*(path.absolute() for path in sources), *included]

    compiler = _words(language, language.compile, sources, {})[0]
    version = language.version and version_of(_words(language, language.version, [], {}))
    paths = [os.path.abspath(path) for path in sources]
    key = key_of(language.compile, stamp_of(compiler), version, paths, texts, os.getenv("CPATH"))
    folder = builder.built(key, recipe)
    if language.run.startswith("{program}"):
        builder.check_runnable(folder / "program")
    return folder


def _under_usable_name(language: Language, source: Path, scratch: Path) -> Path:
    """Returns the source, or a copy if the compiler would pass over a file of its name."""
    if language.refused_name and re.search(language.refused_name, source.name):
        return shutil.copyfile(source, scratch / f"solution{source.suffix}")
    return source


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
    """Returns it as one short line. A row with no pattern matches nothing."""
    found = re.search(pattern, text)
    return shorten(" ".join(found[0].split()), 300) if found else ""
