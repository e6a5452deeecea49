"""bundle judges what it makes before it lets it out."""

import os
import sys
from pathlib import Path

import pytest

from helpers import cpjudge, python_solution, require, write, write_problem, write_tests


@pytest.fixture
def task():
    write("cpjudge.yaml", "include: [lib]\nsite: codeforces")
    write("lib/double.py", "def double(n):\n    return 2 * n\n")
    write("task/a.py", "from double import double\nprint(double(int(input())))\n")
    write_tests(("2", "4"), folder="task/test")


def test_only_the_bundle_goes_to_standard_output(task):
    done = cpjudge("bundle", "task/a.py")
    assert done.returncode == 0
    assert "def double(n):\n    return 2 * n\n" in done.stdout
    assert "1 of 1" in done.stderr and f"{len(done.stdout):,} bytes" in done.stderr
    assert cpjudge("bundle", "task/a.py", "--out", "out.py").stdout == ""
    assert Path("out.py").read_text() == done.stdout


@pytest.mark.parametrize("text", ["print(5)", "print("])
def test_a_failure_lets_nothing_out(task, text):
    write("task/a.py", text)
    write("out.py", "old")
    for flags in ([], ["--out", "out.py"]):
        done = cpjudge("bundle", "task/a.py", *flags)
        assert (done.returncode, done.stdout) == (1, "")
        assert "task/a.py" in done.stderr
    assert Path("out.py").read_text() == "old"


@pytest.mark.parametrize(
    "python", [[], pytest.param(["--python", "pypy3"], marks=pytest.mark.slow)]
)
def test_a_file_that_the_bundle_lacks_is_out_of_its_reach(task, python):
    require(*python[1:])
    write(
        "task/a.py",
        f"import sys\nsys.path.append({os.path.abspath('lib')!r})\nprint(__import__('dou' + 'ble').double(2))",
    )
    assert cpjudge("task/a.py", *python).returncode == 0
    done = cpjudge("bundle", "task/a.py", *python)
    assert done.returncode == 1 and "is not in the bundle" in " ".join(done.stderr.split())


@pytest.mark.parametrize("out", ["task/a.py", "lib/double.py", "link.py", "task/test/1.in"])
def test_it_replaces_none_of_the_solutions_files(task, out):
    Path("link.py").symlink_to("task/a.py")
    before = Path(out).read_text()
    assert cpjudge("bundle", "task/a.py", "--out", out).returncode == 2
    assert Path(out).read_text() == before


def test_it_warns_past_the_sites_limit(task):
    write("lib/double.py", f"double = lambda n: 2 * n  # {'x' * 70_000}")
    done = cpjudge("bundle", "task/a.py")
    assert done.returncode == 0 and "65,536" in done.stderr


@pytest.mark.parametrize("problem", [None, "limits: {time: 1s}", "interactive: true"])
def test_with_no_tests_it_says_that_nothing_was_judged(problem):
    if problem:
        write("problem.yaml", problem)
    done = cpjudge("bundle", write("a.py", "import nowhere\nprint(1)\n"))
    assert (done.returncode, done.stdout) == (0, "import nowhere\nprint(1)\n")
    assert "nothing was judged" in done.stderr and "nowhere" in done.stderr


def test_a_class_loses_its_cut_blocks():
    write_problem()
    write("same.py", "def same(n):\n    return n\n")
    top = "# BEGIN CUT HERE\nimport tester\n# END CUT HERE\nfrom same import same"
    done = cpjudge("bundle", python_solution("return same(n)", top=top))
    assert done.returncode == 0 and "def same" in done.stdout
    assert "CUT" not in done.stdout and "tester" not in done.stdout + done.stderr


def test_in_another_language_one_file_passes_through_and_several_are_refused():
    require("node")
    write_tests(("", "1"))
    assert cpjudge("bundle", write("a.js", "console.log(1)")).stdout == "console.log(1)"
    write("one.js", "module.exports = 1")
    done = cpjudge("bundle", write("a.js", "console.log(require('./one'))"))
    assert (done.returncode, done.stdout) == (2, "") and "one.js" in done.stderr


@pytest.mark.parametrize("variable", ["CPATH", "CXXFLAGS"])
def test_headers_and_macros_of_the_environment_do_not_reach_the_bundle(variable):
    require("g++")
    write("lib/one.h", "const int one = 1;\n")
    write("lib/table.inc", "")
    write_tests(("", "1"))
    env = {"CXXFLAGS": "-DLOCAL"} | {variable: "lib" if variable == "CPATH" else "-I lib -D LOCAL"}
    text = '#include <stdio.h>\n#include <one.h>\n#ifdef LOCAL\n#include "no.h"\n#endif\nint main() { printf("%d", one + __extra); }'
    seen = "#if __has_include(TABLE)\n#define __extra 1\n#else\n#define __extra 0\n#endif\n"
    done = cpjudge("bundle", write("a.cpp", f"#define TABLE <table.inc>\n{seen}{text}"), env=env)
    assert done.returncode == 0 and "const int one" in done.stdout, done.stderr


@pytest.mark.slow
def test_with_no_tests_it_must_still_build():
    require("g++")
    done = cpjudge("bundle", write("a.cpp", '#include "gone.h"\nint main() {}'))
    assert (done.returncode, done.stdout) == (1, "") and "a.cpp:1" in done.stderr
    text = "struct Unknown {};\n// BEGIN CUT HERE\nint main() {}\n// END CUT HERE\n"
    assert cpjudge("bundle", write("b.cpp", text)).stdout == "struct Unknown {};\n"


@pytest.mark.skipif(sys.platform != "linux", reason="it would change the real clipboard")
def test_copy_fills_the_clipboard_or_says_that_there_is_none(task):
    write("bin/xclip", '#!/bin/sh\nif [ "$3" = -o ]; then cat held; else cat > held; fi\n')
    Path("bin/xclip").chmod(0o755)
    env = {"PATH": f"{Path('bin').absolute()}:{os.environ['PATH']}", "WAYLAND_DISPLAY": ""}
    done = cpjudge("bundle", "task/a.py", "--copy", env=env | {"DISPLAY": ""})
    assert (done.returncode, done.stdout) == (2, "") and "--out" in done.stderr
    done = cpjudge("bundle", "task/a.py", "--copy", env=env | {"DISPLAY": "mock"})
    assert (done.returncode, done.stdout) == (0, "")
    assert Path("held").read_text() == cpjudge("bundle", "task/a.py").stdout
    write("bin/xclip", "#!/bin/sh\necho 'cannot open the display' >&2\nexit 1\n")
    done = cpjudge("bundle", "task/a.py", "--copy", env=env | {"DISPLAY": "mock"})
    assert done.returncode == 2 and "--out" in done.stderr and "copied" not in done.stderr


@pytest.mark.slow
def test_a_file_beside_the_solution_is_blamed_only_if_it_is_needed():
    require("go")
    write_tests(("", "2"))
    write("two.go", "package main\nfunc two() int { return 2 }\n")
    text = 'package main\nimport "fmt"\nfunc main() { %s }\n'
    assert cpjudge("bundle", write("a.go", text % "two := 2; fmt.Println(two)")).returncode == 0
    done = cpjudge("bundle", write("a.go", text % "fmt.Println(two())"))
    assert (done.returncode, done.stdout) == (2, "") and "two.go" in done.stderr


@pytest.mark.slow
def test_a_cargo_program_passes_through_unless_it_uses_the_packages_library():
    require("cargo")
    write("Cargo.toml", '[package]\nname = "mine"\nversion = "0.1.0"\nedition = "2021"\n')
    write("src/lib.rs", "pub const TWO: i32 = 2;\n")
    write_tests(("", "2"))
    text = 'fn main() { println!("{}", %s); }\n'
    assert cpjudge("bundle", write("src/main.rs", text % "2")).stdout == text % "2"
    done = cpjudge("bundle", write("src/main.rs", text % "mine::TWO"))
    assert (done.returncode, done.stdout) == (2, "") and "src/lib.rs" in done.stderr
