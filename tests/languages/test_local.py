"""Builds for debugging define LOCAL, unless that would cost the program its pass."""

from pathlib import Path

import pytest

import harness
from helpers import cpjudge, require, write, write_tests

PRINTS = '#ifdef LOCAL\nfputs("peek", stderr);\n#endif'


def program(*lines, answer=42):
    require("g++")
    write_tests(("21", "42"))
    body = "\n".join([*lines, f'printf("%d", {answer});'])
    return write("a.cpp", f"#include <stdio.h>\nint main() {{\n{body}\n}}")


@pytest.mark.parametrize("guard", ["#ifdef LOCAL", "#ifndef ONLINE_JUDGE"])
def test_debug_macros_print_only_when_debugging(guard):
    solution = program(guard, 'fputs("pe" "ek", stderr);', "#endif", answer=7)
    assert "peek" not in cpjudge(solution).stdout
    assert "peek" in cpjudge(solution, "--debug").stdout
    assert "peek" in cpjudge("debug", solution, "--debugger", "none").stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [('#include "absent.h"', "absent.h"), ('puts("peek");', "differs")],
)
def test_a_program_that_fails_only_with_local_passes_with_a_warning(line, cause):
    solution = program("#ifdef LOCAL", line, "#endif")
    run = harness.run(solution, debug=True)
    assert run.passed and cause in run.problem.warnings[0]
    done = cpjudge("call", solution, "21", "--debug")
    assert done.stdout.strip() == "42" and cause in done.stderr
    done = cpjudge("debug", solution, "--debugger", "none")
    assert done.returncode == 0 and cause in done.stderr


def test_a_freopen_writes_over_no_file_and_the_prints_under_the_other_macro_stay():
    notes = write("notes", "mine").absolute()
    reopen = f'#ifndef ONLINE_JUDGE\nfreopen("{notes}", "w", stdout);\n#endif'
    run = harness.run(program(reopen, PRINTS, answer=7), debug=True)
    assert "peek" in run.results[0].execution.output and "files" in run.problem.warnings[0]
    assert Path(notes).read_text() == "mine"


@pytest.mark.slow
def test_java_keeps_online_judge_where_it_would_read_a_file_without():
    require("javac")
    write_tests(("21", "42"))
    source = """
        class Main { public static void main(String[] a) throws Exception {
            if (System.getProperty("ONLINE_JUDGE") == null) new java.io.FileReader("input.txt");
            System.out.println(42);
        } }
    """
    assert harness.run(write("Main.java", source), debug=True).passed
