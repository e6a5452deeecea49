"""One row of the table of languages."""

import re
from typing import NamedTuple

JVM_HEAP = "-Xmx{memory_mb}m"  # in `run`, it shows that the runtime limits its own memory

# The ways of finding the files that a program uses, each with its subclass of Finder.
FINDERS = {
    "c": "harness.languages.cpp.headers:HeaderFinder",
    "csharp": "harness.languages.projects:CSharpFinder",
    "go": "harness.languages.go:PackageFinder",
    "java": "harness.languages.java.helpers:ClassFinder",
    "javascript": "harness.languages.javascript:ModuleFinder",
    "kotlin": "harness.languages.projects:KotlinFinder",
    "python": "harness.languages.python_imports:ImportFinder",
    "rust": "harness.languages.rust.modules:ModuleFinder",
}


class Language(NamedTuple):
    """A language is built by its `module`, unless it has `run`: then it is a plain row."""

    name: str
    suffixes: tuple[str, ...]
    header_suffixes: tuple[str, ...] = ()  # a solution may be named so, but is never found so
    skeleton: str = ""  # a program that reads standard input, with its body left to write
    file_stem: str = "solution"  # of a new solution's file
    # A regular expression for a program's way in. Python has none, as any statement may be one.
    main: str = r"(?<![.\w])main\s*\("
    unit_test: str = ""  # another, for the use of a testing framework
    debuggers: tuple[str, ...] = ()  # that `cpjudge debug` can start, the usual one first
    debug_allowance: int = 1  # how many times the limits a --debug build gets
    module: str = ""
    imports: str = ""  # a key of FINDERS
    may_use_any_source: bool = False  # as the user's own commands may look where no finder does

    # Commands, with the placeholders that docs/languages.md lists.
    compile: str = ""
    debug_flags: str = ""  # follow the compile command, for --debug
    debugger_flags: str = ""  # and these, for `cpjudge debug`
    run: str = ""
    dialects: tuple[str, ...] = ()  # for {dialect}: the first that compiles is taken
    environment: tuple[tuple[str, str], ...] = ()  # variables that the commands are given
    variables: tuple[str, ...] = ()  # the user's, whose values change what is built
    limits_own_memory: bool = False  # as a JVM does: resident size is then only a backstop
    version: str = ""  # prints the version, where the compiler's file does not change with it

    out_of_memory: str = ""  # a regular expression, for what its programs then print
    crash: str = ""  # another, for the words in which they say why they crashed
    missing_library: str = ""  # and one for the compiler's, where a library is not to be had
    refused_name: str = ""  # and one for the file names that its compiler passes over
    install: str = ""  # how to get its tools

    @property
    def shares_a_package(self) -> bool:
        """Whether a file's functions serve the programs beside it without an import."""
        return self.imports in ("csharp", "go", "java", "kotlin")

    def has_main(self, text: str) -> bool:
        """Whether a file does something when it is run, as opposed to only defining things."""
        if self.main:
            return bool(re.search(self.main, text))
        from harness.languages.python_entry import only_defines

        return not only_defines(text)

    def uses_test_framework(self, text: str) -> bool:
        return bool(self.unit_test and re.search(self.unit_test, text))
