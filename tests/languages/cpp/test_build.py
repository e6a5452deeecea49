"""C++ programs that read standard input."""

import shutil
import subprocess
from pathlib import Path

import pytest
from snippets import READS_N, judged

import harness
from harness.languages.cpp.toolchain import STAND_INS
from helpers import cpjudge, require, write, write_tests


@pytest.fixture(autouse=True)
def one_test():
    write("test/1.in", "21\n")
    write("test/1.out", "42\n")


CPP_FILES = {
    "a new standard, and ONLINE_JUDGE": "#if defined(ONLINE_JUDGE) && !defined(LOCAL)\n"
    'consteval int two() { return 2; }\n#endif\nint main() { printf("%d", two() * n); }',
    "a name that C++17 took": "#include <vector>\nusing namespace std;\nint size = 2;\n"
    'int main() { printf("%d", [](auto x) { return x * n; }(size)); }',
    "a word that C++20 took": 'int requires = 2; int main() { printf("%d", requires * n); }',
    "output from a destructor": 'struct Out { ~Out() { printf("%d", 2 * n); } } out; int main() {}',
    "globals named like the c library's": "int read, write = 2, time;\n"
    'int main(int argc, char** argv) { printf("%d", write * n * argc * !argv[1]); }',
    "a plugin's marks": '// BEGIN CUT HERE\nint main() { printf("%d", 2 * n); }\n// END CUT HERE',
}  # fmt: skip


@pytest.mark.parametrize("kind", CPP_FILES)
def test_a_cpp_program_is_taken_as_people_have_it(kind):
    run = judged("a.cpp", READS_N + CPP_FILES[kind])
    assert run.passed, run.compile_error or run.results


def test_a_standard_that_the_user_chose_is_the_only_one(monkeypatch):
    monkeypatch.setenv("CXXFLAGS", "-std=c++20")
    assert judged("a.cpp", "int requires; int main() {}").verdict == "CE"


def test_a_freopen_is_pointed_out_unless_online_judge_leaves_it_out():
    source = '#include <cstdio>\nint main() {\n%s\nfreopen("in.txt", "r", stdin);\n#endif\n}'
    assert judged("a.cpp", source % "#if 1").warnings.startswith("a.cpp:4: freopen")
    assert judged("a.cpp", source % "#ifndef ONLINE_JUDGE").warnings == ""


def test_a_cpp_file_without_main_says_so():
    assert judged("a.cpp", "int f() { return 1; }").compile_error == "a.cpp: it has no main()"


def test_the_atcoder_library_is_found_above_the_file_or_asked_for():
    source = f'{READS_N}#include <atcoder/modint.hpp>\nint main() {{ printf("%d", TWO * n); }}'
    shutil.move("test", write("abc/a/a.cpp", source).parent)
    done = cpjudge("abc/a/a.cpp", env={"CPATH": "", "CPLUS_INCLUDE_PATH": ""})
    assert (done.returncode, "atcoder/ac-library" in done.stderr) == (2, True)
    write("ac-library/atcoder/modint.hpp", "#define TWO 2")
    assert judged("abc/a/a.cpp", source).passed


def test_a_debug_build_shows_the_failing_line_and_not_the_sanitizers_report():
    require("g++")
    write("a.cpp", f"{READS_N}int main() {{\n  return (new int[1])[n - 20];\n}}")
    shown = cpjudge("a.cpp", "--debug").stdout
    assert "heap-buffer-overflow" in shown and "a.cpp:4 in main" in shown
    assert "Shadow bytes" not in shown and "#0 " not in shown


@pytest.mark.parametrize("header", ["k.h", "search.h"])
def test_a_header_beside_a_cpp_program_hides_others_of_its_name(header, monkeypatch):
    require("g++")
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", str(write("lib/k.h", "#define K 0").parent.absolute()))
    write_tests(("", ""))
    source = write("a.cpp", f'#include "{header}"\nint main() {{ return K - 1; }}')
    assert not harness.run(source).passed
    write(header, "#define K 1")
    assert harness.run(source).passed


def test_a_cpp_program_may_include_itself_from_any_folder():
    source = f'#ifdef N\n{READS_N}#else\n#define N\n#include __FILE__\nint main() {{ printf("%d", 2 * n); }}\n#endif'
    shutil.move("test", write("p/a.cpp", source).parent)
    assert judged("p/a.cpp", source).passed


@pytest.mark.parametrize("standard", ["11", "17", "20", "2b"])
def test_the_stand_in_has_every_standard_header_that_gccs_own_has(standard):
    require("g++")
    if "Free Software" not in subprocess.getoutput("g++ --version"):
        pytest.skip("only GCC has bits/stdc++.h")

    def headers(*flags):
        source = write("a.cpp", "#include <bits/stdc++.h>")
        paths = subprocess.check_output(["g++", f"-std=c++{standard}", "-M", *flags, source])
        return {path.name for path in map(Path, paths.decode().split()) if not path.suffix}

    withdrawn = {"ccomplex", "ciso646", "cstdalign", "cstdbool", "ctgmath"}
    assert headers() - withdrawn <= headers("-I", STAND_INS)
