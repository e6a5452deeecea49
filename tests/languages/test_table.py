"""What holds for every language of the table."""

from pathlib import Path

import pytest
from snippets import PRINTS, TOOLS, output_of

import harness
from harness.languages.table import LANGUAGES, solutions_in
from helpers import cpjudge, require, write


@pytest.fixture(autouse=True)
def one_test():
    write("test/1.in", "21\n")
    write("test/1.out", "42\n")


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_a_skeleton_builds_and_prints_nothing(language):
    require(TOOLS.get(language.suffixes[0], "sh"))
    run = harness.run(write(f"a{language.suffixes[0]}", language.skeleton))
    assert (run.verdict, run.results[0].actual) == ("WA", "")


@pytest.mark.parametrize("suffix", TOOLS)
def test_a_missing_toolchain_says_what_to_install(suffix):
    nowhere = {"PATH": "/nowhere", "JAVA_HOME": "", "CXX": "", "DOTNET_ROOT": ""}
    done = cpjudge(write(f"a{suffix}", "main"), env=nowhere)
    advice = "snap install" if suffix == ".kt" else "apt install"  # apt's Kotlin is too old
    assert (done.returncode, advice in done.stderr) == (2, True)


def test_a_header_is_not_found_as_a_solution():
    for name in ("a.cpp", "b.h", "c.hpp", "d.C", "e.PY", "notes.txt"):
        write(name, "")
    assert [path.name for path in solutions_in(Path())] == ["a.cpp", "d.C", "e.PY"]


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.cpp": '#include <cstdio>\n#include <b.h>\nint main() { printf("%d\\n", answer); }',
            "b.cc": "int answer = 42;",
            "b.h": "extern int answer;",
        },
        {
            "B.java": "class B { static int n = 42; }",
            "A.java": f"class A {{ {PRINTS.format('B.n')} }}",
        },
    ],
    ids=["cpp", "java"],
)
def test_a_program_may_be_several_files(files):
    assert output_of(*(write(name, text) for name, text in files.items())) == "42\n"
