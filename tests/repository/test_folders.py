import os
import shlex
import subprocess
from pathlib import Path

import pytest
from repositories import (
    DOUBLES,
    WRONG_ON_2,
    commit_all,
    git,
    judged,
    passed_over,
    solved_problem,
    whole_report,
)

from helpers import ROOT, cpjudge, python_solution, require, solution_in, write, write_problem


def test_a_folder_may_mix_problems_interfaces_and_languages():
    write_problem()
    python_solution("return n", name="topcoder/p.py")
    solution_in("cpp", "return -n;").rename("topcoder/P.h")
    solved_problem("abc10/a")
    solved_problem("abc9/a", "print(1 / 0)")
    assert list(judged(".", status=1).items()) == [
        ("abc9/a/main.py", "RE"),
        ("abc10/a/main.py", "AC"),
        ("topcoder/P.h", "WA"),
        ("topcoder/p.py", "AC"),
    ]


def test_each_solution_is_judged_once_and_in_the_order_given():
    solved_problem("a"), solved_problem("b")
    runs = whole_report("b", "a/main.py", ".", Path("b").absolute())["runs"]
    assert [run["solution"] for run in runs] == ["b/main.py", "a/main.py"]


def test_failures_come_first_and_each_rerun_command_shows_its_failure():
    solved_problem("a")
    solved_problem("it's $(b)", WRONG_ON_2)
    solved_problem("z", "print(")
    done = cpjudge(".")
    lines = done.stdout.splitlines()
    assert done.returncode == 1
    assert [line.split()[0] for line in lines[1:-1] if line[0] != " "] == ["WA", "CE", "AC"]
    assert lines[-1] == "Failed: 1 of 3 solutions passed, 2 failed"
    commands = [line.partition("rerun")[2] for line in lines if "rerun" in line]
    wrong, broken = (subprocess.getoutput(shlex.join(shlex.split(each))) for each in commands)
    assert "WA: 0 of 1 case passed" in wrong and "CE: " in broken


def test_any_number_of_passing_solutions_fit_one_screen():
    solved_problem("a", cases=1)
    for number in range(29):
        write(f"a/try{number}.py", DOUBLES)
    lines = cpjudge(".").stdout.splitlines()
    assert len(lines) <= 12 and max(map(len, lines)) <= 80
    assert lines[-1] == "AC: 30 of 30 solutions passed"
    assert cpjudge(".", "-v").stdout.count("a/try") == 29


@pytest.fixture
def clutter():
    """A repository with one file for each reason to pass a file over."""
    folder = write_problem()
    python_solution("return n", name=folder / "solutions/accepted/right.py")
    python_solution("return 0", name=folder / "solutions/wrong_answer/wrong.py")
    python_solution("return n", name=folder / "reference.py")
    write(folder / "problem.py", "def valid(n): return True")
    assert cpjudge("new", "P", "--out", "fresh.py").returncode == 0
    solved_problem("a", "from util import twice\nprint(twice(int(input())))")
    write("a/util.py", '"""Helpers."""\ndef twice(n): return 2 * n')
    write("a/generate.py", "print(7)")
    write("a/empty.cpp", "\ufeff \r\n")
    write("a/scratch.py", "print(0)")
    solved_problem("old/b", "print(0)")
    write("scripts/tidy.py", "print('hello')")
    write(".gitignore", "scratch.py\nold/\n")
    commit_all()
    return {
        "a/empty.cpp": "empty",
        "a/generate.py": "a problem's own program",
        "a/scratch.py": "ignored by git",
        "a/util.py": "only used by other files",
        "cases/P/problem.py": "a problem's own program",
        "cases/P/reference.py": "a problem's own program",
        "cases/P/solutions/wrong_answer/wrong.py": "a problem's own program",
        "fresh.py": "untouched skeleton",
        "old/b/main.py": "ignored by git",
        "scripts/tidy.py": "no problem found",
    }


def test_what_is_no_solution_is_passed_over_counted_and_listed(clutter):
    assert judged(".") == {"a/main.py": "AC", "cases/P/solutions/accepted/right.py": "AC"}
    assert passed_over(".") == clutter
    plain, verbose = cpjudge(".").stdout, cpjudge(".", "-v").stdout
    assert "Passed over 10 files" in plain and "scratch" not in plain
    assert all(f"{path}: {reason}" in verbose for path, reason in clutter.items())


def test_what_was_named_is_never_passed_over(clutter):
    named = ["a/scratch.py", "a/generate.py", "fresh.py", "cases/P/solutions/wrong_answer/wrong.py"]
    assert judged(".", *named, status=1).items() >= dict.fromkeys(named, "WA").items()
    assert judged("old", status=1) == {"old/b/main.py": "WA"}
    (error,) = whole_report(".", "scripts/tidy.py", status=2)["errors"]
    assert error["solution"] == "scripts/tidy.py"


def test_a_checker_that_the_problem_names_is_no_solution():
    solved_problem("a")
    write("a/problem.yaml", "interface: stdio\nchecker: lenient.py")
    write("a/lenient.py", "pass")
    assert passed_over(".") == {"a/lenient.py": "a problem's own program"}
    assert "b/fair.py" in passed_over(".", "--checker", solved_problem("b", "pass", "fair.py"))


def test_a_solution_stays_one_when_it_is_imported_or_its_problem_has_a_tools_name():
    solved_problem("a", "def main(): print(0)\nif __name__ == '__main__': main()")
    write("a/other.py", f"import main\n{DOUBLES}")
    solved_problem("generator", "print(0)", name="generator.py")
    expected = {"a/main.py": "WA", "a/other.py": "AC", "generator/generator.py": "WA"}
    assert judged(".", status=1) == expected


def test_a_copy_of_the_users_template_is_a_skeleton_however_it_was_saved():
    write("template.py", "import sys\n\ndef main():\n    pass\n")
    solved_problem("a", "\ufeffimport sys\r\ndef main():\r\n\tpass")
    solved_problem("template", name="template.py"), solved_problem("z")
    assert passed_over(".") == {
        "a/main.py": "untouched skeleton",
        "template.py": "no problem found",
    }


def test_a_tracked_file_is_judged_though_a_pattern_ignores_it():
    solved_problem("a")
    commit_all()
    write(".gitignore", "*.py")
    assert judged(".") == {"a/main.py": "AC"}


def test_a_repository_inside_another_has_its_own_ignored_files():
    solved_problem("inner/a")
    write("inner/a/scratch.py", "print(0)")
    write("inner/.gitignore", "scratch.py")
    git("init", "-q"), git("init", "-q", "inner")
    assert passed_over(".") == {"inner/a/scratch.py": "ignored by git"}


def test_hidden_files_installed_packages_and_links_to_folders_are_not_looked_at():
    solved_problem("a")
    write("a/._main.py", "\0")
    solved_problem(".trash/b", "print(0)")
    solved_problem("env/lib", "print(0)")
    write("env/pyvenv.cfg", "")
    os.symlink(".", "loop")
    os.mkfifo("a/pipe.py")
    whole = whole_report(".")
    assert ([run["solution"] for run in whole["runs"]], whole["skipped"]) == (["a/main.py"], [])


def test_a_broken_problem_does_not_stop_the_rest_and_is_named_once():
    write_problem(cases="- args: [1]")
    python_solution("return n", name="p1.py"), python_solution("return n", name="p2.py")
    solved_problem("y", WRONG_ON_2), solved_problem("z")
    done = cpjudge(".")
    assert done.returncode == 2
    assert done.stderr.count("cases/P/main.yaml:1: this case has no expected value") == 1
    assert "1 of 4 solutions passed, 1 failed, 2 could not be judged" in done.stdout
    whole = whole_report(".", status=2)
    assert [run["verdict"] for run in whole["runs"]] == ["WA", "AC"]
    assert [error["solution"] for error in whole["errors"]] == ["p1.py", "p2.py"]


def test_a_missing_compiler_does_not_stop_the_other_languages():
    solved_problem("a"), solved_problem("b", "int main() {}", name="main.cpp")
    assert judged(".", status=2, env={"CXX": "no-such-compiler"}) == {"a/main.py": "AC"}


def test_a_folder_in_which_all_is_passed_over_is_no_success():
    write("notes.py", "print(1)")
    assert passed_over(".", status=2) == {"notes.py": "no problem found"}
    assert cpjudge(".", "--shard", "2/2").returncode == 2


def test_a_pattern_passes_over_problems_without_such_a_case():
    solved_problem("a", cases=3), solved_problem("b")
    whole = whole_report(".", "-k", "sample-3")
    assert [len(run["cases"]) for run in whole["runs"]] == [1]
    assert whole["skipped"] == [{"solution": "b/main.py", "reason": "no case matches -k"}]
    assert cpjudge(".", "-k", "nothing").returncode == 2


def test_shards_have_no_gap_and_no_overlap():
    names = [str(solved_problem(folder, cases=1)) for folder in "abcde"]
    shares = [list(judged(*"edcba" if k == 2 else ".", "--shard", f"{k}/3")) for k in (1, 2, 3)]
    assert sorted(name for share in shares for name in share) == names
    assert list(map(len, shares)) == [2, 2, 1]
    spare = cpjudge("--shard", "6/6")
    assert spare.returncode == 0 and "Shard 6/6 has 0 of 5 solutions" in spare.stdout


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1"])
def test_a_shard_that_does_not_exist_is_refused(shard):
    solved_problem("a")
    done = cpjudge(".", "--shard", shard)
    assert (done.returncode, done.stdout) == (2, "") and "--shard: expected K/N" in done.stderr


@pytest.mark.slow
def test_our_own_clone_passes():
    require("g++", "javac")
    whole = whole_report(".", cwd=ROOT)
    solutions = [run["solution"] for run in whole["runs"]]
    assert "solution.py" in solutions
    assert all(each == "solution.py" or "/accepted/" in each for each in solutions)


def test_generators_and_unit_tests_are_told_by_what_they_do():
    solved_problem("a")
    write("a/tests.py", "import random\nprint(random.randint(1, 9))")
    write("a/test_main.py", "import unittest\nclass T(unittest.TestCase): pass")
    write("a/MainTest.java", "import org.junit.Test;\nclass MainTest { void f() { A.main(x); } }")
    write("a/main_test.go", "package main")
    write("a/test_random.py", f"import random, unittest\n{DOUBLES}")
    write_problem()
    python_solution("return n", name="randomized.py", top="import random, unittest")
    assert list(judged(".")) == ["a/main.py", "a/test_random.py", "randomized.py"]
    assert passed_over(".")["a/tests.py"] == "a problem's own program"


def test_a_tools_name_hides_no_solution_that_has_tests_of_its_own():
    solved_problem("a")
    write("a/check.py", "print(0)")
    write("a/check_1.in", "1"), write("a/check_1.ans", "1")
    assert judged(".", status=1) == {"a/check.py": "WA", "a/main.py": "AC"}


def test_a_java_program_gets_the_classes_beside_it_which_are_no_solutions():
    require("javac")
    main = "class Main { public static void main(String[] a) { int N = Io.get(); Io.put(2 * N); } }"
    solved_problem("a", main, name="Main.java", cases=1)
    write(
        "a/Io.java",
        "class Io { static int get() { return 1; } static void put(int n) { Out.put(n); } }",
    )
    write("a/Out.java", "class Out { static void put(int n) { System.out.println(n); } }")
    write("a/Unused.java", "class Unused { void f() { broken } }")
    write("a/N.java", "class N { public static void main(String[] a) { broken } }")
    assert judged(".", status=1) == {"a/Main.java": "AC", "a/N.java": "CE"}


def test_a_text_that_many_problems_share_is_a_skeleton_only_if_it_prints_nothing():
    for number in range(6):
        solved_problem(str(number), "n = input()", cases=1)
        write(f"{number}/wrong.py", "print(0)")
        write(f"{number}/crash.py", "raise SystemExit(1)")
    write("0/silent.py", "input()")
    whole = whole_report(".", "5/main.py", status=1)
    assert whole["skipped"] == [
        {"solution": f"{number}/main.py", "reason": "untouched skeleton"} for number in range(5)
    ]


def test_the_table_shows_a_whole_hint_and_only_the_first_errors():
    solved_problem("a", "print(2 * int(input()) + 1e-7)")
    for number in range(12):
        write(f"b{number}/main.py", DOUBLES), write(f"b{number}/1.in", "1")
    text = " ".join(cpjudge(".").stdout.split())
    assert "Only numbers differ" in text and "--tolerance" in text
    assert text.count("rerun") == 11 and "and 2 more that did not pass" in text


def test_a_solution_in_an_unknown_language_is_listed():
    solved_problem("a")
    solved_problem("b", "puts 1", "main.rb")
    assert passed_over(".") == {"b/main.rb": "unknown language"}


def test_a_build_tools_script_is_no_solution():
    solved_problem("a")
    for name in ("Cargo.toml", "build.rs", "build.gradle.kts"):
        write(f"a/{name}", "# for a tool")
    done = cpjudge(".")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_program_that_reads_its_input_is_no_generator_whatever_its_name():
    solved_problem("a")
    write("a/io_tools.py", "def number(): return int(input())")
    write("a/generate_parentheses.py", "input(); print(0)")
    write("a/gen_z.py", "from io_tools import number\nprint(number())")
    write("a/gen_big.py", "# Prints the largest input.\nprint(10**9)")
    write("a/gen.py", "import random\nrandom.seed(input())\nprint(random.randint(1, 9))")
    assert list(judged(".", status=1)) == ["a/gen_z.py", "a/generate_parentheses.py", "a/main.py"]


def test_a_module_that_sets_things_up_but_prints_nothing_is_only_used_by_others():
    solved_problem("a", "from util import *\nshow(2 * int(input()))")
    util = """
        import sys
        sys.setrecursionlimit(10**6)
        def prepare(): pass
        def show(n): print(n)
        for _ in range(3): prepare()
    """
    write("a/util.py", util)
    assert passed_over(".") == {"a/util.py": "only used by other files"}


def test_a_header_is_no_solution_of_a_program_whose_folder_has_its_name():
    solved_problem("twice")
    write("twice/twice.hpp", "struct twice { int of(int x) { return 2 * x; } };")
    assert passed_over(".") == {"twice/twice.hpp": "only used by other files"}


def test_a_module_too_deep_to_parse_does_not_stop_the_rest():
    solved_problem("a", "import deep"), solved_problem("b")
    write("a/deep.py", f"x = {'-' * 20_000}1")
    assert judged(".", status=1)["b/main.py"] == "AC"


def test_tests_with_no_solution_and_links_to_other_solutions_are_listed():
    solved_problem("here/a"), solved_problem("elsewhere/b")
    write("here/c/test/1.in", "1"), write("here/c/test/1.out", "2")
    os.symlink("../elsewhere/b", "here/b")
    assert passed_over("here") == {
        "here/b": "link to a folder",
        "here/c/test/1.in": "test with no solution",
    }


def test_cases_in_a_subfolder_of_a_class_problem_are_named():
    write(write_problem() / "more/big.yaml", "- {args: [2], expected: 2}")
    (run,) = whole_report(python_solution("return n"))["runs"]
    assert "--cases cases/P/more/big.yaml" in run["warnings"][0]
