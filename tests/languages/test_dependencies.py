"""A change in any file that a program uses shows in --changed and in the next build alike."""

import os
import shutil
from pathlib import Path

import pytest
from repositories import commit_all
from snippets import TOOLS

import harness
from harness.languages.dependencies import Dependencies
from harness.languages.table import LANGUAGES
from harness.repository.changes import Changes
from helpers import require, write, write_tests

IN_C = "\nint main() { return K; }"
IN_RUST = "\nfn main() { std::process::exit(k::K) }"
IN_GO = 'package main\nimport "os"\n%s\nfunc main() { os.Exit(%s) }'
IN_JAVA = "%s public class Main { public static void main(String[] a) { System.exit(%s); } }"
ZERO, ONE = "#define K 0", "#define K 1"
SHELL_ROW = """
    shell:
      suffixes: .sh
      compile: sh -c 'cat "${0%/*}/lib/k.sh" "$0" > "$1"' {source} {program}
      run: sh {program}
"""


def program(files, edit, slow=False, **variables):
    """The first file exits with K, which is 0 until the edit. A Path makes a link to it."""
    return pytest.param(files, edit, variables, marks=[pytest.mark.slow] if slow else [])


PROGRAMS = {
    "a header in angle brackets": program(
        {"p/a.cpp": "#include <k.h>" + IN_C, "p/k.h": ZERO}, {"p/k.h": ONE}
    ),
    "the AtCoder Library": program(
        {
            "p/a.cpp": "#include <atcoder/all>" + IN_C,
            "ac-library/atcoder/all": "#include <atcoder/modint.hpp>",
            "ac-library/atcoder/modint.hpp": ZERO,
        },
        {"ac-library/atcoder/modint.hpp": ONE},
        slow=True,
    ),
    "a header through a linked folder": program(
        {
            "p/a.c": '#include "lib/a.h"' + IN_C,
            "p/lib": Path("../common/lib"),
            "common/lib/a.h": '#include "../k.h"',
            "common/k.h": ZERO,
        },
        {"common/k.h": ONE},
    ),
    "a link that leads elsewhere": program(
        {"p/a.c": '#include "l/k.h"' + IN_C, "p/l": Path("../0"), "0/k.h": ZERO, "1/k.h": ONE},
        {"p/l": Path("../1")},
    ),
    "a header that a macro names": program(
        {"p/a.c": '#define H "../k.inc"\n#include H' + IN_C, "k.inc": ZERO}, {"k.inc": ONE}
    ),
    "a header on C_INCLUDE_PATH": program(
        {"p/a.c": "#include <k.h>" + IN_C, "lib/k.h": ZERO},
        {"lib/k.h": ONE},
        C_INCLUDE_PATH="{top}/lib",
    ),
    "a file of flags": program(
        {"p/a.cpp": IN_C, "flags": "@more", "more": "-DK=0"}, {"more": "-DK=1"}, CXXFLAGS="@flags"
    ),
    "a header that a flag includes": program(
        {"p/a.cpp": IN_C, "k.h": ZERO}, {"k.h": ONE}, slow=True, CXXFLAGS="-include k.h"
    ),
    "a header in a folder named like the system's": program(
        {"p/a.cpp": "#include <k.h>" + IN_C, "include/c++/k.h": ZERO},
        {"include/c++/k.h": ONE},
        CXXFLAGS="-isystem {top}/include/c++",
    ),
    "a new header that hides another": program(
        {"p/a.c": "#include <k.h>" + IN_C, "second/k.h": ZERO},
        {"first/k.h": ONE},
        CPATH="{top}/first:{top}/second",
    ),
    "a new header that hides the system's": program(
        {"p/a.cpp": "#include <iso646.h>\n#ifndef K\n#define K 0\n#endif" + IN_C},
        {"lib/iso646.h": ONE},
        slow=True,
        CXXFLAGS="-I lib",
    ),
    "a header that another asks about": program(
        {
            "p/a.c": '#include "../a.h"' + IN_C,
            "a.h": f'#if __has_include("b.h")\n{ONE}\n#else\n{ZERO}\n#endif',
        },
        {"b.h": ""},
    ),
    "a module within a module in Rust": program(
        {
            "p/a.rs": "mod m { pub(crate) mod k; }\nuse m::k;" + IN_RUST,
            "p/m/k.rs": "pub const K: i32 = 0;",
        },
        {"p/m/k.rs": "pub const K: i32 = 1;"},
    ),
    "a helper in Go": program(
        {"p/a.go": IN_GO % ("", "K"), "p/k.go": "package main\nconst (\n\tK = 0\n)"},
        {"p/k.go": "package main\nconst K = 1"},
    ),
    "a package of a module in Go": program(
        {
            "p/a.go": IN_GO % ('import "mine/lib"', "lib.K"),
            "go.mod": "module mine",
            "lib/k.go": "package lib\nvar K = 0",
        },
        {"lib/new.go": "package lib\nfunc init() { K = 1 }"},
        slow=True,
    ),
    "a package in Java": program(
        {
            "p/Main.java": IN_JAVA % ("import lib.*;", "Lib.K"),
            "p/lib/Lib.java": "package lib; public class Lib { public static int K = 0; }",
        },
        {"p/lib/Lib.java": "package lib; public class Lib { public static int K = 1; }"},
    ),
    "a Java class in a file of another name": program(
        {"p/Main.java": IN_JAVA % ("", "Lib.K"), "p/Tools.java": "class Lib { static int K; }"},
        {"p/Tools.java": "class Lib { static int K = 1; }"},
        slow=True,
    ),
    "a module that a helper puts on sys.path": program(
        {
            "p/a.py": "from common import K\nexit(K)",
            "p/common.py": "from sys import path\npath += [path[0] + '/../lib']\nfrom k import K",
            "lib/k.py": "K = 0",
        },
        {"lib/k.py": "K = 1"},
    ),
    "a computed module in JavaScript": program(
        {"p/a.js": 'process.exit(require("../" + "k").K)', "k.js": "exports.K = 0"},
        {"k.js": "exports.K = 1"},
    ),
    "a file that a user's row reads": program(
        {"p/a.sh": "exit $K", "p/lib/k.sh": "K=0\n", "rows.yaml": SHELL_ROW},
        {"p/lib/k.sh": "K=1\n"},
        CPJUDGE_LANGUAGES="{top}/rows.yaml",
    ),
}


def save(files):
    for name, content in files.items():
        Path(name).unlink(missing_ok=True)
        if isinstance(content, Path):
            Path(name).symlink_to(content)
        else:
            write(name, content)


def has_changed(solution):
    return Changes("HEAD", [Path()]).affect_source(Path(solution))


@pytest.mark.parametrize(("files", "edit", "variables"), PROGRAMS.values(), ids=PROGRAMS)
def test_an_edit_brings_the_program_and_a_new_build(files, edit, variables, monkeypatch):
    solution = Path(next(iter(files)))
    require(TOOLS.get(solution.suffix, "sh"))
    for name, value in variables.items():
        monkeypatch.setenv(name, value.format(top=Path.cwd()))
    write_tests(("", ""), folder="p/test")
    save(files)
    run = harness.run(solution)
    assert run.passed, run.compile_error or run.results
    commit_all()
    write("notes.md", "No program uses this.")
    assert not has_changed(solution)
    save(edit)
    assert has_changed(solution)
    assert harness.run(solution).verdict == "RE"


@pytest.mark.parametrize(
    "files",
    [
        {"p/a.go": IN_GO % ("", "K"), "p/k.go": "package main\nconst K = 0"},
        {"p/Main.java": IN_JAVA % ("", "Lib.K"), "p/Tools.java": "class Lib { static int K; }"},
        {"p/a.rs": "pub(crate) mod k;" + IN_RUST, "p/k.rs": "pub const K: i32 = 0;"},
        {"p/a.cpp": "#include <atcoder/all>", "ac-library/atcoder/all": ""},
    ],
    ids=["go", "java", "rust", "cpp"],
)
def test_a_deleted_file_brings_the_program_that_used_it(files):
    solution, used = files
    save(files)
    commit_all()
    os.remove(used)
    assert has_changed(solution)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".cpp", "#include <bits/stdc++.h>\n#include __FILE__\nint main() {}"),
        (".go", IN_GO % ("", "0")),
        (".java", IN_JAVA % ("", "0")),
        (".js", 'require("fs");'),
        (".py", "import sys\npath = []\npath.append(1)"),
        (".rs", "fn main() {}"),
    ],
)
def test_an_edit_to_one_solution_does_not_bring_its_neighbour(suffix, text):
    require(TOOLS.get(suffix, "sh"))
    save({f"a{suffix}": text, f"b{suffix}": text})
    commit_all()
    write(f"b{suffix}", text + "\n\n")
    assert not has_changed(f"a{suffix}")


def test_the_compiler_is_asked_no_more_for_many_programs_than_for_one(monkeypatch):
    require("g++")
    write("cxx", f'#!/bin/sh\necho >> calls\nexec {shutil.which("g++")} "$@"').chmod(0o755)
    monkeypatch.setenv("CXX", os.path.abspath("cxx"))
    dependencies = Dependencies()
    calls = set()
    for number in range(5):
        assert not dependencies.of(write(f"{number}/a.cpp", "#include <vector>")).suffixes
        calls.add(Path("calls").read_text())
    assert len(calls) == 1


@pytest.mark.parametrize(
    ("name", "text", "used"),
    [
        ("a.py", "import os, lib as l", "lib.py"),
        ("a.py", "if True: import os; import lib", "lib.py"),
        ("a.py", "import os, \\\n  lib", "lib.py"),
        ("a.py", 'from lib import (\n  a,  # first (or "only")\n  b,\n)', "lib/b.py"),
        ("a.py", "from lib.graph import *", "lib/__init__.py"),
        ("a.py", "import sys; sys.path.append('up/there'); import lib", "up/there/lib.py"),
        ("a.cpp", '  #  include"lib.hpp"', "lib.hpp"),
        ("a.cpp", "#include <lib/graph.hpp>", "include/lib/graph.hpp"),
        ("a.java", "import static lib.Graph.*;", "lib/Graph.java"),
        ("a.java", "class A { int n = my.lib.Graph.N; }", "my/lib/Graph.java"),
        ("a.rs", "pub mod graph;", "graph.rs"),
        ("a.js", "const g = require('./graph');", "graph.js"),
    ],
)
def test_local_files_are_found_however_they_are_named(monkeypatch, name, text, used):
    monkeypatch.setenv("CXXFLAGS", "-O2 -I include")
    monkeypatch.setenv("PATH", "/nowhere")
    assert os.path.abspath(used) in Dependencies().named_by(write(name, text))


def test_headers_may_include_each_other():
    write("a.h", '#include "b.h"'), write("b.h", '#include "./a.h"')
    found = Dependencies().named_by(write("main.cpp", '#include "a.h"'))
    assert found == {os.path.abspath("a.h"), os.path.abspath("b.h")}


def test_nesting_too_deep_for_pythons_parser_is_no_obstacle():
    deep = write("deep.py", f"import lib\nx = {'-' * 20_000}1")
    assert os.path.abspath("lib.py") in Dependencies().of(write("a.py", "import deep")).files
    assert LANGUAGES["python"].has_main(deep.read_text())
