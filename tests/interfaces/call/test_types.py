"""Every type goes in and comes out exactly, in every language."""

import math
import struct
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import harness
from harness.interfaces.call.cpp.glue import spelled
from harness.judge import Judge, Options
from harness.model.types import Type
from harness.sources.finder import find_problem
from helpers import cpjudge, require, write, write_problem

SCALARS = {
    "int": st.integers(-(2**31), 2**31 - 1),
    "long": st.integers(-(2**63), 2**63 - 1),
    "double": st.floats(),
    "boolean": st.booleans(),
    "char": st.characters(max_codepoint=0xFF),
    "String": st.text(st.characters(codec="utf-8") | st.sampled_from('"\\\n\0'), max_size=8),
}
EXTREMES = {
    "int": [-(2**31), 2**31 - 1],
    "long": [-(2**63), 2**63 - 1, 2**53 + 1],
    "double": [math.nan, math.inf, -math.inf, -0.0, 5e-324, 1.7976931348623157e308],
    "boolean": [True, False],
    "char": ["\0", "'", "\xff"],
    "String": ["", 'a"b\\c\nd', "na\xefve \u65e5\u672c \U0001f0a1"],
}
TOOLS = {"python": [], "cpp": ["g++"], "java": ["javac"]}


def echo(language, type):
    if language == "python":
        return write("P.py", "class P:\n    def f(self, x): return x")
    if language == "java":
        return write("P.java", f"class P {{ public {type} f({type} x) {{ return x; }} }}")
    name = spelled(type, "std::")
    return write(
        "P.cpp",
        f"#include <string>\n#include <vector>\nstruct P {{ {name} f({name} x) {{ return x; }} }};",
    )


def bits(value):
    if isinstance(value, list):
        return [bits(element) for element in value]
    return struct.pack("d", value) if isinstance(value, float) else (type(value), value)


@pytest.mark.parametrize("language", TOOLS)
@pytest.mark.parametrize("depth", [0, 2])
@pytest.mark.parametrize("base", SCALARS)
def test_a_value_comes_back_exactly(base, depth, language):
    require(*TOOLS[language])
    type = Type(base, depth)
    write_problem(f"{type} f({type} x)")
    values = st.lists(st.lists(SCALARS[base], max_size=4), max_size=3) if depth else SCALARS[base]

    with Judge(echo(language, type), find_problem("P"), Options(jobs=1, seconds=30)) as judge:

        @settings(max_examples=15)
        @given(st.lists(values, min_size=1, max_size=3))
        @example([[], [[]], [EXTREMES[base], []]] if depth else EXTREMES[base])
        def check(batch):
            for value in batch:
                result = judge.call((value,), answer=value)
                assert result.passed, result
                assert bits(result.actual) == bits(value)

        check()


@pytest.mark.parametrize("language", TOOLS)
def test_a_hundred_thousand_numbers_go_both_ways(language):
    require(*TOOLS[language])
    write_problem("long[] f(long[] x)")
    numbers = list(range(2**40, 2**40 + 100_000))
    assert harness.call(echo(language, Type("long", 1)), numbers, time_limit=30) == numbers


@pytest.mark.parametrize("language", TOOLS)
@pytest.mark.parametrize(
    ("signature", "case"),
    [
        (
            "String[][] f(int this, long[] goto, char do, String lambda, double float)",
            "[1, [], c, s, 0]",
        ),
        ("boolean pass()", "[]"),
    ],
)
def test_a_skeleton_compiles_and_runs(language, signature, case):
    require(*TOOLS[language])
    write_problem(
        signature, f"- {{args: {case}, expected: {'[]' if '[][]' in signature else 'no'}}}"
    )
    done = cpjudge("new", "P", "--lang", language)
    (path,) = Path().glob("*.*")
    assert (done.returncode, path.name in done.stdout) == (0, True)
    assert harness.run(path).passed


def test_new_never_overwrites():
    write_problem()
    write("solution.py", "# mine")
    done = cpjudge("new", "P")
    assert (done.returncode, Path("solution.py").read_text()) == (2, "# mine")
    assert "--out" in done.stderr


def test_a_char_that_cpp_cannot_hold_is_no_fault_of_the_solution():
    require("g++")
    write_problem("char f(char x)")
    with pytest.raises(harness.InputError, match="too wide"):
        harness.call(echo("cpp", Type("char")), "\u65e5")
