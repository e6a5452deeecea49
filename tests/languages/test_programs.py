"""Building programs that read standard input, in every language of the table."""

import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

import harness
from harness.errors import MissingToolchain
from harness.languages.table import LANGUAGES, build_command, solutions_in
from harness.model.problem import Limits
from harness.model.program import BuildOptions
from helpers import cpjudge, report, require, write, write_tests

TOOLS = {".c": "cc", ".cpp": "g++", ".go": "go", ".java": "javac", ".js": "node", ".rs": "rustc"}
READS_N = '#include <cstdio>\nint n, ok = scanf("%d", &n);\n'  # before main, as some do
PRINTS = "public static void main(String[] args) {{ System.out.println({}); }}"


@pytest.fixture(autouse=True)
def one_test():
    write("test/1.in", "21\n")
    write("test/1.out", "42\n")


def judged(name, source, **options):
    require(TOOLS[Path(name).suffix])
    return harness.run(write(name, source), **options)


def output_of(*sources):
    require(TOOLS[sources[0].suffix])
    with ExitStack() as cleanup:
        command = build_command(sources, Limits(), BuildOptions(), cleanup)
        return subprocess.check_output(command.words, env=command.environment, input="", text=True)


RIGHT = {
    "my a.c": '#include <math.h>\n#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%.0f", n * sqrt(n - 17)); }',
    "my a.v2.rs": 'fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("{}", 2 * s.trim().parse::<i32>().unwrap()); }',
    "my a.go": 'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }',
    "my a.js": 'const deep = k => k && deep(k - 1) + 1; console.log(deep(200000) / 100000 * require("fs").readFileSync("/dev/stdin", "utf8"));',
}  # fmt: skip
HUGE = {
    "a.cpp": "#include <vector>\nint main(int n, char**) { static std::vector<char> v(1LL << 55); return v[n]; }",
    "a.rs": 'fn main() { let v = vec![1u8; 1 << 55]; println!("{:p}", &v[0]); }',
    "a.go": "package main\nvar v []byte\nfunc main() { v = make([]byte, 1 << 47) }",
    "a.js": "new ArrayBuffer(2 ** 50);",
}  # fmt: skip


@pytest.mark.parametrize("name", RIGHT)
def test_a_plain_row_is_built_and_judged(name):
    run = judged(name, RIGHT[name])
    assert run.passed, run.compile_error or run.results


@pytest.mark.parametrize("name", RIGHT)
def test_a_compile_error_names_the_users_file(name):
    run = judged(name, RIGHT[name] + "\n) (")
    assert run.verdict == "CE"
    assert f"{name}:" in run.compile_error and str(Path.cwd()) not in run.compile_error


@pytest.mark.parametrize("name", HUGE)
def test_a_failed_allocation_is_mle(name):
    assert judged(name, HUGE[name]).verdict == "MLE"


@pytest.mark.parametrize(
    ("name", "source", "reason"),
    [
        ("a.rs", 'fn main() { panic!("no way"); }', "no way"),
        ("a.go", 'package main\nfunc main() { panic("no way") }', "panic: no way"),
        ("a.js", 'throw new RangeError("no way");', "RangeError: no way"),
    ],
)
def test_a_crash_has_its_own_words_as_the_reason(name, source, reason):
    (result,) = judged(name, source).results
    assert result.verdict == "RE" and result.reason.endswith(reason)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.rs", "use proconio::input; fn main() {}"),
        ("a.go", 'package main\nimport _ "example.org/heaps"\nfunc main() {}'),
    ],
)
def test_a_library_that_is_not_to_be_had_is_no_verdict(name, source):
    with pytest.raises(MissingToolchain, match="libraries"):
        judged(name, source)


def test_a_go_file_of_another_package_than_main_is_a_compile_error():
    assert judged("a.go", "package a\nfunc main() {}").verdict == "CE"


@pytest.mark.parametrize(("index", "verdict"), [(2, "AC"), (3, "RE")])
def test_debug_finds_a_c_programs_overflow_and_lets_it_leak(index, verdict):
    require("cc")
    body = f'int *p = calloc(3, 4); printf("%d", 42 + p[{index}]); p = 0;'
    write("a.c", f"#include <stdio.h>\n#include <stdlib.h>\nint main() {{ {body} }}")
    assert report("a.c", "--debug")[0]["verdict"] == verdict


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_a_skeleton_builds_and_prints_nothing(language):
    require(TOOLS.get(language.suffixes[0], "sh"))
    run = harness.run(write(f"a{language.suffixes[0]}", language.skeleton))
    assert (run.verdict, run.results[0].actual) == ("WA", "")


@pytest.mark.parametrize("suffix", TOOLS)
def test_a_missing_toolchain_says_what_to_install(suffix):
    done = cpjudge(
        write(f"a{suffix}", "main"), env={"PATH": "/nowhere", "JAVA_HOME": "", "CXX": ""}
    )
    assert (done.returncode, "apt install" in done.stderr) == (2, True)


def test_a_compiler_that_cannot_build_anything_is_no_verdict(monkeypatch):
    write("bin/cc", "#!/bin/sh\necho no toolchain is chosen; exit 1").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").absolute()))
    with pytest.raises(MissingToolchain, match="no toolchain is chosen"):
        harness.run(write("a.c", RIGHT["my a.c"]))


def test_a_plain_row_is_built_again_when_a_header_changes():
    main = write("a.c", '#include <stdio.h>\n#include "n.h"\nint main() { puts(N); }')
    for number in "12":
        write("n.h", f'#define N "{number}"')
        assert output_of(main) == f"{number}\n"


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


JAVA_FILES = {
    "a package and any name": f"package a.b;\npublic class Day1 {{ {PRINTS.format(42)} }}",
    "several with main": f"class Gen {{ {PRINTS.format(1)} }}\n"
    f"public class Sol {{ static class Test {{ {PRINTS.format(2)} }} {PRINTS.format(42)} }}",
    "main beside a public class": 'public class Util { void main(int n) {} String s = "void main(String[] a)"; }\n'
    f"class Codechef {{ Object c = Util.class; {PRINTS.format(42).replace('[]', '...')} }}",
    "a large thread, and ONLINE_JUDGE": "public class Main { public static void main(String a[]) {\n"
    'new Thread(null, () -> System.out.println(Boolean.getBoolean("ONLINE_JUDGE") ? 42 : 0), "", 1 << 28).start(); } }',
}  # fmt: skip


@pytest.mark.parametrize("kind", JAVA_FILES)
def test_a_java_program_is_taken_as_people_have_it(kind):
    run = judged("1 a.java", JAVA_FILES[kind])
    assert run.passed, run.compile_error or run.results


def test_a_java_exception_shows_the_solutions_own_line():
    run = judged("a.java", f"package p;\nclass A {{\n{PRINTS.format('args[0]')} }}")
    (result,) = run.results
    assert (result.verdict, "ArrayIndexOutOfBounds" in result.reason) == ("RE", True)
    assert result.reply.trace.startswith("a.java:3 in main")


def test_a_template_that_catches_everything_does_not_hide_the_cause():
    body = "try { long[] a = new long[1 << 30]; } catch (Throwable e) { e.printStackTrace(); System.exit(1); }"
    source = f"class A {{ public static void main(String[] args) {{ {body} }} }}"
    assert judged("a.java", source).verdict == "MLE"


def test_a_java_file_without_main_says_so():
    assert "no public static void main" in judged("a.java", "class A {}").compile_error


@pytest.mark.parametrize("name", ["_1234.go", "c_test.go"])
def test_a_go_program_may_have_a_name_that_go_passes_over(name):
    require("go")
    write_tests(("", ""))
    assert harness.run(write(name, "package main\nfunc main() {}")).passed
    assert f"{name}:2" in harness.run(write(name, "package main\nfunc main() { x }")).compile_error


@pytest.mark.parametrize("header", ["k.h", "search.h"])
def test_a_header_beside_a_cpp_program_hides_others_of_its_name(header, monkeypatch):
    require("g++")
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", str(write("lib/k.h", "#define K 0").parent.absolute()))
    write_tests(("", ""))
    source = write("a.cpp", f'#include "{header}"\nint main() {{ return K - 1; }}')
    assert not harness.run(source).passed
    write(header, "#define K 1")
    assert harness.run(source).passed
