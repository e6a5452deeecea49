import pytest

import harness
from helpers import require, write, write_problem

CPP = "struct P {\n int f(int n) { return %s; }\n};\n"
JAVA = "class P {\n public int f(int n) { return %s; }\n"
PYTHON = "class P:\n    def f(self, n):\n        return %s\n"


@pytest.fixture(autouse=True)
def problem():
    require("g++", "javac")
    write_problem()


def explanation(name, source):
    run = harness.run(write(name, source))
    return run.compile_error or run.results[0].reason


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("P.cpp", CPP % "n" + "// BEGIN CUT HERE\nint main() { P().selfCheck(); }\n"),
        ("P.java", JAVA % "n" + "}\n  // CUT begin\nnot java"),
        ("P.py", PYTHON % "n" + "# BEGIN CUT HERE\nnot python at all"),
    ],
)
def test_a_block_that_is_never_closed_runs_to_the_end_of_the_file(name, source):
    assert harness.run(write(name, source)).passed


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "P.cpp",
            "\n// BEGIN CUT HERE\nint one() { return 1; }\n// END CUT HERE\n" + CPP % "one()",
        ),
        ("P.cpp", "int one();\n// BEGIN CUT HERE\nint one() {}\n// END CUT HERE\n" + CPP % "one()"),
        ("P.java", "\n// BEGIN CUT HERE\nclass one {}\n// END CUT HERE\n" + JAVA % "one.x" + "}"),
        ("P.py", "\n# BEGIN CUT HERE\ndef one(): return 1\n# END CUT HERE\n" + PYTHON % "one()"),
    ],
    ids=["cpp", "cpp, declared outside", "java", "python"],
)
def test_code_that_needs_a_block_is_told_that_it_was_cut(name, source):
    comment = "#" if name.endswith(".py") else "//"
    said = explanation(name, f"{comment}\n{source}")
    assert "The BEGIN CUT HERE block at line 3 holds one. It was cut" in said


def test_so_is_code_that_needs_a_blocks_imports_or_its_last_brace():
    needs_import = "// CUT begin\n#include <cmath>\n// CUT end\n" + CPP % "sqrt(n)"
    assert "block at line 1 holds imports" in explanation("P.cpp", needs_import)
    unclosed = "struct P {\n int f(int n) { return n; }\n// CUT begin\n};"
    assert "block at line 3 is never closed" in explanation("P.cpp", unclosed)


def test_an_error_that_has_nothing_to_do_with_a_block_does_not_blame_it():
    source = CPP % "two" + "// BEGIN CUT HERE\nint main() {}\n// END CUT HERE\n"
    said = explanation("P.cpp", source)
    assert "two" in said and "CUT" not in said
