"""The languages that the judge knows, and which of them a file is in."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from harness.errors import InputError
from harness.languages.language import Language

# Rust's words for a crate that it lacks are also those for a forgotten `use std::io`, and for a
# module of the program's own that is named by the wrong path.
_UNKNOWN_CRATE = (
    r"(?:unresolved import|can't find crate for|(?:missing|unlinked) crate|crate or module) "
    r"`(?!(?:std|core|alloc|any|array|cell|char|cmp|collections|convert|env|error|fmt|fs|hash|hint"
    r"|io|iter|mem|ops|process|ptr|rc|slice|str|string|sync|thread|time|vec|[fiu]\d+|[iu]size)`)"
    r"[a-z]\w*`(?!(?:.*\n(?!error))*?.*(?:similar path exists|consider importing this module))"
)
# In C#: a line that is not indented, and is neither a directive nor a type's declaration.
_TOP_LEVEL_STATEMENT = (
    r"^(?!(?:\w+ )*(?:using|namespace|class|struct|record|interface|enum|delegate)\b)[\w(].*[(;]"
)
_ROWS = (
    Language(
        "python",
        suffixes=(".py", ".py3", ".py2"),
        module="harness.languages.python",
        imports="python",
        main="",
        unit_test=r"(?m)^[ \t]*(import|from) .*\b(pytest|unittest)\b|^def test_",
        debuggers=("pdb",),
        skeleton='def main():\n    pass\n\n\nif __name__ == "__main__":\n    main()\n',
    ),
    Language(
        "cpp",
        suffixes=(".cpp", ".cc", ".cxx", ".c++", ".C"),
        header_suffixes=(".h", ".hpp"),
        module="harness.languages.cpp.build",
        imports="c",
        debuggers=("gdb", "lldb"),
        debug_allowance=4,
        skeleton=(
            "#include <bits/stdc++.h>\n\nusing namespace std;\n\n"
            "int main() {\n    ios::sync_with_stdio(false);\n    cin.tie(nullptr);\n}\n"
        ),
    ),
    Language(
        "java",
        suffixes=(".java",),
        module="harness.languages.java.build",
        imports="java",
        file_stem="Main",  # as most sites name the class
        unit_test=r"(?m)^[ \t]*import .*\bjunit\b",
        debuggers=("jdb",),
        skeleton=(
            "import java.io.*;\nimport java.util.*;\n\npublic class Main {\n"
            "    public static void main(String[] args) throws IOException {\n    }\n}\n"
        ),
    ),
    Language(
        "c",
        suffixes=(".c",),
        imports="c",
        debuggers=("gdb", "lldb"),
        compile=(
            "cc -std=gnu17 -O2 -DONLINE_JUDGE -pthread"
            " -U_FORTIFY_SOURCE -fno-stack-protector -fno-stack-clash-protection"
            " -MD -MF {depends} -o {program} {sources} -lm"
        ),
        debug_flags="-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all",
        debug_allowance=4,
        variables=("CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH"),
        debugger_flags="-O0 -g",
        crash=r"(?m)^.*: runtime error: .*|(?<=SUMMARY: )AddressSanitizer: .*",
        run="{program}",
        install="Debian, Ubuntu: apt install gcc; macOS: xcode-select --install",
        skeleton="#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n",
    ),
    Language(
        "rust",
        suffixes=(".rs",),
        imports="rust",
        dialects=("2021", "2024"),
        compile=(
            "rustc -Copt-level=3 --edition={dialect} --cfg=ONLINE_JUDGE --crate-name=solution"
            " -Awarnings --emit=link={program},dep-info={depends} {source}"
        ),
        run="{program}",
        debug_flags="-Cdebug-assertions=on -Coverflow-checks=on",
        debugger_flags="-Copt-level=0 -g",
        version="rustc --version",
        out_of_memory=r"memory allocation of \d+ bytes failed",
        crash=r"panicked at .*\n?.*|has overflowed its stack",
        missing_library=_UNKNOWN_CRATE,
        install="Debian, Ubuntu: apt install rustc; macOS: brew install rust",
        skeleton="fn main() {\n}\n",
    ),
    Language(
        "go",
        suffixes=(".go",),
        imports="go",
        unit_test=r'"testing"',
        compile="go build -buildmode=exe -o {program} {sources}",
        run="{program}",
        refused_name=r"^[_.]|_test\.go$",
        version="go version",
        environment=(("GOPROXY", "off"),),  # a build downloads nothing
        variables=("GOFLAGS", "GOARCH", "GOAMD64", "GOEXPERIMENT", "CGO_ENABLED"),
        out_of_memory=r"fatal error: (runtime: )?(out of|cannot allocate) memory",
        crash=r"(?m)^(panic|fatal error): .*",
        missing_library=(
            r"no required module provides package [^\s:;]+|missing go.sum entry.*"
            r"|\S+: module lookup disabled"
        ),
        install="Debian, Ubuntu: apt install golang-go; macOS: brew install go",
        skeleton="package main\n\nfunc main() {\n}\n",
    ),
    Language(
        "javascript",
        suffixes=(".js", ".mjs", ".cjs"),
        imports="javascript",
        main=r"console\.log|stdout",
        compile="node --check {source}",
        run="node --stack-size={stack_kb} --max-old-space-size={memory_mb} {source}",
        out_of_memory=r"JavaScript heap out of memory|Array buffer allocation failed",
        crash=r"(?m)^\w*Error\b.*",
        install="Debian, Ubuntu: apt install nodejs; macOS: brew install node",
        skeleton='const input = require("fs").readFileSync(0, "utf8");\n',
    ),
    Language(
        "kotlin",
        suffixes=(".kt",),
        module="harness.languages.kotlin",
        imports="kotlin",
        file_stem="Main",
        main=r"\bfun\s+main\s*\(",
        unit_test=r"(?m)^[ \t]*import .*\b(junit|kotlin\.test)\b",
        # The compiler quotes the line of each error.
        missing_library=r"(?i)unresolved reference.*\n\s*import (?!kotlin\.|javax?\.).*",
        refused_name=".",  # a class is named after the file
        install="Ubuntu: snap install --classic kotlin; macOS: brew install kotlin",
        skeleton="fun main() {\n}\n",
    ),
    Language(
        "csharp",
        suffixes=(".cs",),
        module="harness.languages.csharp",
        imports="csharp",
        file_stem="Program",
        main=rf"(?m)\bstatic\b[\w<> ]*\sMain\s*\(|{_TOP_LEVEL_STATEMENT}",
        unit_test=r"(?m)^[ \t]*using .*\b(Xunit|NUnit|UnitTesting)\b",
        # AtCoder's libraries, where no using directive names them.
        missing_library=r"name '(AtCoder|MathNet)' (could not be found|does not exist)",
        refused_name=".",  # its compiler reads quotes and wildcards in a name
        install="Ubuntu: apt install dotnet-sdk-8.0; macOS: brew install dotnet",
        skeleton="using System;\n\nclass Program\n{\n    static void Main()\n    {\n    }\n}\n",
    ),
)
LANGUAGES = {language.name: language for language in _ROWS}  # without the user's own
# Of other languages that contests take, so that a scan can name the files that it passes over.
OTHER_SUFFIXES = (
    *(".rb", ".hs", ".scala", ".swift", ".ml", ".pas", ".nim", ".php", ".pl"),
    *(".jl", ".ts", ".lua", ".zig", ".dart", ".fs", ".cr", ".f90", ".lisp", ".clj", ".exs"),
    *(".ex", ".gleam", ".erl", ".scm", ".rkt", ".vb", ".groovy", ".cob", ".raku", ".kts"),
)


def languages() -> Mapping[str, Language]:
    """The table by name, with the rows that the user's file adds or changes."""
    named = os.environ.get("CPJUDGE_LANGUAGES")
    folder = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    path = named or os.path.join(folder, "cpjudge", "languages.yaml")
    if not named and not os.path.exists(path):
        return LANGUAGES
    from harness.languages.user_file import with_rows_of

    return with_rows_of(Path(path), _ROWS)


def language_of(path: Path) -> Language:
    """The language of a file that was named as a solution."""
    table = languages().values()
    by_suffix = {suffix: each for each in table for suffix in each.header_suffixes}
    by_suffix |= {suffix: each for each in table for suffix in each.suffixes}
    if language := by_suffix.get(path.suffix) or by_suffix.get(path.suffix.lower()):
        return language
    suffixes = ", ".join(each.suffixes[0] for each in table)
    raise InputError(f"cannot tell its language; a solution's name ends in {suffixes}", path)


def is_source(path: Path) -> bool:
    """Whether a file that was found in a folder may be a solution. A header is not."""
    return bool(_sources_among([path]))


def solutions_in(folder: Path) -> list[Path]:
    return sorted(_sources_among(folder.glob("[!.]*")))


def _sources_among(paths: Iterable[Path]) -> list[Path]:
    known = {suffix for language in languages().values() for suffix in language.suffixes}
    return [path for path in paths if path.suffix in known or path.suffix.lower() in known]
