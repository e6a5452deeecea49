"""What a repository's cpjudge.yaml does to builds, verdicts, scans and new files."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from snippets import TOOLS, follow_advice_on_settings

import harness
from harness.files.repository_settings import settings_for
from helpers import cpjudge, report, require, started, wait_until, write, write_tests

USES_LIBRARY = {
    "a.py": ("import n; print(n.N)", "n.py", "N = %s"),
    "a.cpp": ('#include <n.h>\nint main() { puts(N); }', "n.h", '#include <stdio.h>\n#define N "%s"'),
    "a.c": ('#include <n.h>\nint main() { puts(N); }', "n.h", '#include <stdio.h>\n#define N "%s"'),
    "Main.java": (
        "import my.N; class Main { public static void main(String[] a) { System.out.println(N.n); } }",
        "my/N.java",
        "package my; public class N { public static int n = %s; }",
    ),
}  # fmt: skip


def task(name, source, answer="42"):
    """Writes a solution, and beside it one test with this answer."""
    solution = write(name, source)
    if solution.suffix != ".py":
        require(TOOLS[solution.suffix])
    write_tests(("1", answer), folder=solution.parent / "test")
    return solution


def git(*arguments):
    identity = "-c", "user.name=a", "-c", "user.email=a@example.com"
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


@pytest.mark.parametrize("name", USES_LIBRARY)
def test_include_names_the_library_and_an_edit_rebuilds(name):
    source, module, text = USES_LIBRARY[name]
    write(f"my lib/{module}", text % 42), write(f"other/{module}", text % 7)
    solution = task(f"round/a/{name}", source)
    write("cpjudge.yaml", "include: [my lib, other]")
    assert harness.run(solution).passed
    write("cpjudge.yaml", "include: other")
    assert harness.run(solution).verdict == "WA"


def test_the_hint_about_a_java_package_keeps_the_folders_that_are_named_already():
    source, module, text = USES_LIBRARY["Main.java"]
    write(f"lib/{module}", text % 42), write("a, b/x.txt", "")
    write("cpjudge.yaml", 'include: ["a, b"]')
    solution = task("round/Main.java", source)
    follow_advice_on_settings(harness.run(solution).compile_error)
    assert harness.run(solution).passed and len(settings_for(solution).include) == 2


def test_each_solution_of_one_run_has_its_nearest_file_also_under_pytest():
    for folder, number in {".": 1, "inner": 2}.items():
        write(f"{folder}/cpjudge.yaml", "include: [lib]")
        write(f"{folder}/lib/n.py", f"N = {number}")
        task(f"{folder}/a/a.py", "import n; print(n.N)", str(number))
    assert [run["verdict"] for run in report(".", "-j", "1")] == ["AC", "AC"]
    command = [sys.executable, "-m", "pytest", "--cpjudge", "."]
    assert "2 passed" in subprocess.run(command, capture_output=True, text=True).stdout


def test_a_checker_may_use_the_library():
    write("cpjudge.yaml", "include: [lib]"), write("lib/statuses.py", "ACCEPTED = 0")
    checker = write("check.py", "import statuses; exit(statuses.ACCEPTED)")
    assert harness.run(task("a/a.py", "print(7)"), checker=checker).passed


def test_a_flag_beats_the_problems_tolerance_and_that_beats_the_repositorys():
    solution = task("a/a.py", "print(0.501)", "0.5")
    write("cpjudge.yaml", "tolerance: 1e-2")
    assert harness.run(solution).passed
    assert not harness.run(task("b/b.py", "print(1001)", "1000")).passed
    write("a/problem.yaml", "tolerance: 1e-6")
    assert not harness.run(solution).passed
    assert harness.run(solution, tolerance=0.01).passed


def test_the_interpreter_is_found_from_the_file_and_a_flag_beats_it():
    solution = task("a/a.py", "print(42)")
    write("cpjudge.yaml", "# mine\npython: tools\\python")
    with pytest.raises(harness.InputError, match=r"cpjudge\.yaml:2: .*tools/python"):
        harness.run(solution)
    assert harness.run(solution, python=sys.executable).passed
    write("tools/python", f'#!/bin/sh\ntouch {Path.cwd()}/used; exec {sys.executable} "$@"').chmod(
        0o755
    )
    assert harness.run(solution).passed and Path("used").exists()


def test_paths_in_cxxflags_are_from_the_file(monkeypatch):
    write("lib/n.h", "#include <stdio.h>")
    write("cpjudge.yaml", "cxxflags: -DN=42 -include .\\lib\\n.h")
    task("a/a.cpp", 'int main() { printf("%d", N); }')
    monkeypatch.chdir("a")
    assert harness.run("a.cpp").passed
    assert settings_for(".").without_library().cxxflags == ("-DN=42",)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("includes: [lib]", "did you mean include"),
        ("include: [lib]", "no folder"),
        ("site: atcodr", "atcoder"),
        ("tolerance: 1e6", "below 1"),
        ("templates: main.cpp", "no file"),
        ('cxxflags: -D"A', "quotation"),
        ("ignore: ['!']", "pattern"),
        ("python: [a, b]", "text"),
    ],
)
def test_a_bad_setting_is_an_error_with_its_line(line, cause):
    write("cpjudge.yaml", f"# mine\n{line}")
    done = cpjudge(task("a/a.py", "print(42)"))
    assert done.returncode == 2 and "cpjudge.yaml:2: " in done.stderr and cause in done.stderr


def test_a_misnamed_file_is_not_ignored():
    write("cpjudge.yml", "site: atcoder")
    done = cpjudge(task("a/a.py", "print(42)").parent)
    assert done.returncode == 2 and "cpjudge.yml" in done.stderr


def test_ignored_files_are_counted_in_a_folder_and_judged_when_named():
    write("cpjudge.yaml", 'ignore: ["scratch/**", "*_old.py"]')
    task("a/a.py", "print(42)"), write("a/a_old.py", "print(1)"), task("scratch/b/b.py", "print(1)")
    done = cpjudge(".")
    assert done.returncode == 0 and "ignored in cpjudge.yaml (2)" in done.stdout
    assert cpjudge("scratch/b/b.py").returncode == 1


def test_new_copies_a_template_and_the_copy_is_passed_over():
    write("cpjudge.yaml", "templates: [start/a.cpp, start/b.py]")
    write("start/a.cpp", "int main() {}"), write("start/b.py", "print('mine')")
    task("a/a.py", "print(42)")
    assert cpjudge("new", "a").returncode == cpjudge("new", "a", "--lang", "python").returncode == 0
    assert Path("a/solution.cpp").read_text() == "int main() {}"
    assert Path("a/solution.py").read_text() == "print('mine')"
    done = cpjudge("a")
    assert done.returncode == 0 and "untouched skeleton (2)" in done.stdout


def test_a_new_an_edited_and_a_deleted_file_each_count_as_a_change():
    require("git"), git("init")
    task("one/a/a.py", "print(42)"), task("two/b/b.py", "print(42)")
    file = Path("one/cpjudge.yaml")
    for change in (file.touch, lambda: write(file, "site: cses"), file.unlink):
        git("add", "-A"), git("commit", "-m", "before")
        change()
        assert "1 of 2 solutions changed" in cpjudge(".", "--changed", "HEAD").stdout


def test_watch_judges_again_when_the_file_appears():
    with started(task("a/a.py", "print(0.501)", "0.5"), "--watch"):
        wait_until(lambda: "Watching" in Path("out.txt").read_text(), "the first run")
        write("cpjudge.yaml", "tolerance: 1e-2")
        wait_until(lambda: "AC: " in Path("out.txt").read_text(), "the second run")


def test_a_site_gives_its_macros_and_its_standard():
    source = """
        #include <stdio.h>
        #ifdef ATCODER
        int main() { puts("atcoder"); }
        #elif !defined(ONLINE_JUDGE)
        int main() { printf("%ld", __cplusplus); }
        #endif
    """
    write("cpjudge.yaml", "site: AtCoder")
    assert harness.run(task("a/a.cpp", source, "atcoder")).passed
    write("cpjudge.yaml", "site: cses")
    assert harness.run(task("a/a.cpp", source, "201703")).passed


@pytest.mark.slow
def test_what_the_compiler_lacks_of_a_site_is_left_out_and_named(monkeypatch):
    solution = task("a/a.cpp", '#include <stdio.h>\nint main() { puts("42"); }')
    script = f'#!/bin/sh\ncase "$*" in *++2[3b]*|*-fopenmp*) exit 1;; esac\nexec {shutil.which("g++")} "$@"'
    write("old", script).chmod(0o755), write("cpjudge.yaml", "site: atcoder")
    monkeypatch.setenv("CXX", os.path.abspath("old"))
    run = harness.run(solution)
    (note,) = run.problem.warnings
    assert run.passed and "gnu++20" in note and "-fopenmp" in note


def test_atcoder_lets_python_print_a_long_integer():
    write("cpjudge.yaml", "site: atcoder")
    assert harness.run(task("a/a.py", "print(len(str(10**5000)))", "5001")).passed


def test_usaco_gives_python_more_time_unless_the_problem_states_a_limit():
    write("cpjudge.yaml", "site: usaco")
    solution = task("a/a.py", "print(42)")
    assert harness.run(solution).problem.limits.seconds == 4
    write("a/problem.yaml", "limits: {time: 1s}")
    assert harness.run(solution).problem.limits.seconds == 1


def test_usaco_gives_a_program_the_files_that_it_names():
    source = """
        def set_io(name):
            return open(name + ".in"), open(name + ".out", "w")
        unused = "YES"
        given, out = set_io("milk")
        print(42 * int(given.read()), file=out)
    """
    solution = task("a/a.py", source)
    assert not harness.run(solution).passed
    write("cpjudge.yaml", "site: usaco")
    assert harness.run(solution).passed


def test_a_librarys_own_string_h_leaves_the_systems_alone():
    write("lib/string.h", "#define N 42"), write("cpjudge.yaml", "include: [lib]")
    source = '#include <cstdio>\n#include <cstring>\n#include "string.h"\nint main() { printf("%d", N); }'
    assert harness.run(task("a/a.cpp", source)).passed
