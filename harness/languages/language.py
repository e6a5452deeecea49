"""One row of the table of languages."""

from typing import NamedTuple

# The ways of finding the files that a program uses, each with its subclass of Finder.
FINDERS = {
    "c": "harness.languages.cpp.headers:HeaderFinder",
    "go": "harness.languages.go:PackageFinder",
    "java": "harness.languages.java.helpers:ClassFinder",
    "javascript": "harness.languages.javascript:ModuleFinder",
    "python": "harness.languages.python_imports:ImportFinder",
    "rust": "harness.languages.rust:ModuleFinder",
}


class Language(NamedTuple):
    """A language is built by its `module`, unless it has `run`: then it is a plain row."""

    name: str
    suffixes: tuple[str, ...]
    header_suffixes: tuple[str, ...] = ()  # a solution may be named so, but is never found so
    skeleton: str = ""  # a program that reads standard input, with its body left to write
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
    version: str = ""  # prints the version, where the compiler's file does not change with it

    out_of_memory: str = ""  # a regular expression, for what its programs then print
    crash: str = ""  # another, for the words in which they say why they crashed
    missing_library: str = ""  # and one for the compiler's, where a library is not to be had
    refused_name: str = ""  # and one for the file names that its compiler passes over
    install: str = ""  # how to get its tools
