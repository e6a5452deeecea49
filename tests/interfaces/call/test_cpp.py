import re
import subprocess
import sys
from pathlib import Path

import pytest

import harness
from harness.languages import builder
from harness.model.case import Limits
from helpers import ROOT, cpjudge, cpp_solution, leftovers, require, write, write_problem

USUAL = "#include <cstdint>\n#include <string>\n#include <vector>\nusing namespace std;\n"
BODY = "{ return a[0] + n + s.size(); }"
METHOD = f"long long f(int n, vector<long long> a, string s) {BODY}"


@pytest.fixture(autouse=True)
def problem():
    require("g++")
    write_problem(
        "long f(int n, long[] a, String s)", "- {args: [1, [5000000000], ab], expected: 5000000003}"
    )


@pytest.fixture(params=["g++", pytest.param("clang++", marks=pytest.mark.slow)])
def compiler(request, monkeypatch):
    require(request.param)
    monkeypatch.setenv("CXX", request.param)


def driver_words():
    code = (ROOT / "harness/interfaces/call/cpp/driver.hpp").read_text()
    return sorted(
        set(re.findall(r"\b[A-Za-z]\w*", re.sub("//.*", "", code))) - {"and", "or", "not"}
    )


REAL_FILES = {
    "its own main": f"struct P {{ {METHOD} }};\nint main() {{ return 1; }}",
    "cut blocks": f"struct P {{ {METHOD}\n// BEGIN CUT HERE\nnot c++\n// END CUT HERE\n}};\n"
    '  // CUT begin\n#include "missing.h"\n// CUT end',
    "references": f"struct P {{ int64_t f(const int& n, const vector<int64_t>& a, string& s) const {BODY} }};",
    "long, static": f"struct P {{ static long f(int n, vector<long>&& a, string s) noexcept {BODY} }};",
    "overloads": f"struct P {{ {METHOD} int f(int) {{ return 0; }} int f(int, int, int) {{ return 0; }} }};",
    "a default argument": f"struct P {{ long f(int n, vector<long long> a, string s, int k = 0) {BODY} }};",
    "int defined as long": f"#define int long long\nstruct P {{ int f(int n, vector<int> a, string s) {BODY} }};"
    "\nsigned main() {}",
    "a namespace and a base": f"namespace x {{ struct B {{ {METHOD} }}; struct P : B {{}}; }} using x::P;",
    "gnu extensions": f"typeof(1) linux = 1, unix; __int128 big; struct P {{ {METHOD} }};",
    "very large members": "struct P { int memo[100000000]; long f(int n, vector<long> a, string s) "
    "{ return memo[n] + a[0] + 3; } };",
    "globals named like the c library's": "int read, write, time, clock, open, close, raise, signal, "
    f"input, answer, solve, started;\nstruct P {{ {METHOD} }};",
    "a macro for every word of the driver": f"struct P {{ {METHOD} }};\n"
    + "".join(
        f"#define {word} !\n"
        for word in [*driver_words(), "run", "C", "a0"]
        if word not in ("int", "double")
    ),
    "a last line that continues": f"struct P {{ {METHOD} }}; // \\",
}


@pytest.mark.parametrize("kind", REAL_FILES)
def test_a_file_is_taken_as_people_have_it(kind, compiler):
    includes = USUAL
    if "c library" in kind:  # <string> would declare some of those names itself
        write_problem("int f(int n)")
        source = REAL_FILES[kind].replace(METHOD, "int f(int n) { return n; }")
        includes = ""
    else:
        source = REAL_FILES[kind]
    run = harness.run(write("P.cpp", includes + source))
    assert run.passed, run.compile_error or run.results


def test_the_file_may_have_any_name_and_encoding():
    path = Path('my "odd" $name \xe9\\.cc')
    path.write_bytes(f"{USUAL}// caf\xe9\r\nstruct P {{ {METHOD} }};".encode("utf-16"))
    assert harness.run(path).passed


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (f"struct P {{ {METHOD} }};", r"^mine.cpp:1:\d+: error"),
        (
            f"#include <vector>\n#include <string>\nstruct P {{ {METHOD} }};",
            r"mine.cpp:3:\d+: error",
        ),
        (
            f"{USUAL}// BEGIN CUT HERE\n// END CUT HERE\nint x = y; struct P {{}};",
            r"mine.cpp:7:\d+: error",
        ),
        (f"{USUAL}struct P {{ {METHOD}", r"mine.cpp:\d+:\d+: error"),
        (f"{USUAL}struct p {{ {METHOD} }};", "there is no class P; found p"),
        (f"{USUAL}struct P {{ {METHOD.replace(' f(', ' F(')} }};", "has no method f; found F"),
        (f"{USUAL}class P {{ {METHOD} }};", "private"),
        (f"{USUAL}struct P {{ long f(int n) {{ return 0; }} }};", "expected"),
        (f"{USUAL}struct P {{ long f(int n, vector<int> a, string s) {BODY} }};", "expected"),
        (f"{USUAL}struct P {{ int f(int n, vector<long> a, string s) {BODY} }};", "expected"),
        ("struct P { long f(int n, long* a, char* s) { return 0; } };", "expected"),
    ],
)
def test_a_compile_error_speaks_of_the_users_file(source, says, compiler):
    run = harness.run(write("mine.cpp", source))
    assert run.verdict == "CE"
    if says == "expected":
        says = re.escape("long long f(int n, vector<long long> a, string s)")
    assert re.search(says, run.compile_error, re.MULTILINE)
    assert "cpjudge" not in run.compile_error


@pytest.mark.parametrize(
    ("statement", "says"),
    [
        ("std::vector<int> v(1); n = v[n];", "ssertion"),
        ("int* p = new int[1]; n = p[n];", "heap-buffer-overflow"),
        ("n += 2147483647;", "signed integer overflow"),
        ("n = *(int*)(8L * n);", "SEGV"),
        ("n = std::vector<int>().at(n);", "uncaught std::out_of_range"),
    ],
)
def test_a_debug_build_shows_the_failing_line_and_what_was_printed(statement, says):
    write_problem()
    prints = 'std::ios::sync_with_stdio(false); std::cout << "one "; printf("two ");'
    includes = "#include <cstdio>\n#include <iostream>\n#include <vector>"
    solution = cpp_solution(f"{prints}\n{statement}\nreturn 1;", top=includes)
    (result,) = harness.run(solution, debug=True).results
    assert result.verdict == "RE"
    assert says in result.reason
    assert result.reply.trace.startswith("P.cpp:8 in ")
    assert statement in result.reply.trace
    assert "one two " in result.execution.output
    shown = result.reply.without_noise(result.execution.output)
    assert "one two " in shown and "#0 " not in shown
    assert "====" not in shown and "/include/" not in shown


def test_a_debug_build_names_the_function_in_a_path_with_spaces():
    write_problem()
    solution = cpp_solution("return n + 2147483647;", "my folder/a b.cpp")
    (result,) = harness.run(solution, debug=True).results
    assert result.reply.trace.startswith("my folder/a b.cpp:4 in P::f\n")


def test_endless_recursion_is_a_runtime_error_in_a_debug_build_too():
    write_problem(extra="limits: {time: 10s, memory: 64MB}")
    (result,) = harness.run(cpp_solution("return f(n + 1) + 1;"), debug=True).results
    assert (result.verdict, "stack-overflow" in result.reason) == ("RE", True)


def test_a_wider_return_type_must_still_hold_an_int():
    write_problem()
    run = harness.run(
        write("P.cpp", "struct P { long long f(int n) { return (1LL << 32) + 1; } };")
    )
    assert "past the 32 bits" in run.results[0].reason


def test_compiling_has_its_own_time_limit(monkeypatch):
    write_problem()
    assert harness.run(cpp_solution("return 1;")).passed  # the runtime is built by now
    monkeypatch.setattr(builder, "COMPILE_LIMITS", Limits(seconds=0.005, memory_bytes=1 << 32))
    run = harness.run(cpp_solution("return 1;", top="#include <regex>"))
    assert "compiling took over" in run.compile_error
    assert leftovers() == []


def test_cxxflags_reach_the_compiler_and_the_cache_key(monkeypatch):
    write_problem()
    for answer, verdict in ((1, "AC"), (2, "WA")):
        monkeypatch.setenv("CXXFLAGS", f"-Wall -Wextra -Werror -DANSWER={answer}")
        assert harness.run(cpp_solution("return ANSWER * n;")).verdict == verdict


@pytest.mark.parametrize(
    ("env", "says"),
    [({"CXX": "no-such++"}, "install g++"), ({"CXXFLAGS": "--no-such-flag"}, "CXXFLAGS")],
)
def test_a_compiler_that_does_not_work_is_not_a_verdict(env, says):
    done = cpjudge(cpp_solution("return 1;"), env=env)
    assert (done.returncode, says in done.stderr) == (2, True)


def test_a_missing_return_is_pointed_out_when_a_case_fails_even_from_the_cache():
    write_problem()
    solution = cpp_solution("if (n == 1) return 2;")
    assert ["[-Wreturn-type]" in cpjudge(solution).stdout for _ in range(2)] == [True, True]


def test_a_link_error_names_what_is_missing():
    write_problem()
    run = harness.run(cpp_solution("return helper();", top="int helper();"))
    assert run.compile_error == "P.cpp: undefined reference to `helper()'"


@pytest.mark.parametrize("debug", [False, True])
def test_globals_may_be_named_after_every_function_that_the_driver_calls(debug):
    if sys.platform != "linux":
        pytest.skip("only Linux has objcopy")
    write_problem()
    runtime = (ROOT / "harness/interfaces/call/cpp/runtime.cpp").read_text()
    runtime += (ROOT / "harness/languages/cpp/crashes.hpp").read_text()
    names = set(re.findall(r"\b(?!main)([a-z]\w*)\(", runtime)) | {
        "malloc",
        "free",
        "mmap",
        "syscall",
    }
    assert {"getpid", "malloc", "pread"} < names
    top = f"int {', '.join(sorted(names))};"
    run = harness.run(cpp_solution("return *new int(n + pread);", top=top), debug=debug)
    assert run.passed, run.compile_error or run.results


@pytest.mark.parametrize("flags", ["-Werror -lm", "-static"])
def test_flags_for_the_linker_are_honoured(flags, compiler, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("these flags are for Linux")
    write_problem()
    monkeypatch.setenv("CXXFLAGS", flags)
    run = harness.run(cpp_solution("return n;"))
    assert run.passed, run.compile_error or run.results


def test_a_global_named_write_does_not_break_fast_output(compiler):
    write_problem()
    body = "std::ios::sync_with_stdio(false); std::cout << n << std::endl; return n + write;"
    if harness.run(cpp_solution("return 1;", top="#include <iostream>\nint write;")).compile_error:
        pytest.skip("this library's <iostream> declares write itself")
    assert harness.run(cpp_solution(body, top="#include <iostream>\nint write;")).passed


def test_a_solution_may_be_named_as_a_header():
    assert harness.run(write("P.h", f"{USUAL}struct P {{ {METHOD} }};")).passed


def test_a_comment_that_swallows_the_next_line_is_pointed_out(compiler):
    write_problem()
    source = "struct P { int f(int n) {\n n--; // \u8868\n n++;\n return n; } };"
    Path("P.cpp").write_bytes(source.encode("shift_jis"))
    done = cpjudge("P.cpp")
    assert done.returncode == 1
    assert "P.cpp:2:" in done.stdout and "Shift-JIS" in done.stdout


def test_clangs_own_library_links_on_linux_too(monkeypatch):
    require("clang++")
    trial = ["clang++", "-stdlib=libc++", "-fsyntax-only", write("trial.cpp", "#include <new>")]
    if subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("libc++ is not installed")
    monkeypatch.setenv("CXX", "clang++")
    monkeypatch.setenv("CXXFLAGS", "-stdlib=libc++")
    run = harness.run(write("P.cpp", f"{USUAL}struct P {{ {METHOD} }};"))
    assert run.passed, run.compile_error
