import os
import shutil
from pathlib import Path

import pytest
from repositories import DOUBLES, commit_all, git, judged, solved_problem, whole_report

from harness.repository.changes import Changes
from harness.repository.plan import Problems, make_plan
from helpers import cpjudge, identity_cases, python_solution, require, write, write_problem


@pytest.fixture
def repository():
    write_problem()
    write("cases/P/more.yaml", identity_cases(2))
    python_solution("return n", name="p.py")
    solved_problem("a", "import util\nprint(util.twice(int(input())))")
    write("a/util.py", "from deep.er import twice")
    write("a/deep/er.py", "def twice(n): return 2 * n")
    write("a/second.py", DOUBLES)
    solved_problem("b \xe9")
    write("a/tests/big.in", "9"), write("a/tests/big.out", "18")
    commit_all()


def append(path, text="\n"):
    with open(path, "a") as file:
        file.write(text)


def changed(*arguments, **options):
    return sorted(judged(*arguments, "--changed", "HEAD", **options))


BOTH_OF_A = ["a/main.py", "a/second.py"]
EDITS = {
    "source": (lambda: append("b \xe9/main.py"), ["b \xe9/main.py"]),
    "module of a module": (lambda: append("a/deep/er.py"), ["a/main.py"]),
    "new solution": (lambda: write("a/third.py", DOUBLES), ["a/third.py"]),
    "renamed solution": (lambda: git("mv", "a/second.py", "a/2nd.py"), ["a/2nd.py"]),
    "answer": (lambda: append("a/test/sample-1.out"), BOTH_OF_A),
    "new test": (lambda: solved_problem("b \xe9", cases=3), ["b \xe9/main.py"]),
    "deleted test": (lambda: git("rm", "a/test/sample-2.in", "a/test/sample-2.out"), BOTH_OF_A),
    "deleted folder of tests": (lambda: shutil.rmtree("a/tests"), BOTH_OF_A),
    "deleted problem": (lambda: shutil.rmtree("b \xe9"), []),
    "new limits": (lambda: write("a/problem.yaml", "interface: stdio"), BOTH_OF_A),
    "problem": (lambda: append("cases/P/problem.yaml", "note: Hello\n"), ["p.py"]),
    "deleted cases": (lambda: os.remove("cases/P/more.yaml"), ["p.py"]),
    "deleted solution": (lambda: os.remove("a/second.py"), []),
    "notes": (lambda: write("a/README.md", "An idea"), []),
    "time stamp": (lambda: os.utime("p.py", (1, 1)), []),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_brings_the_solutions_that_rest_on_it(repository, edit):
    make, affected = EDITS[edit]
    make()
    plan = make_plan([Path()], Problems(None), Changes("HEAD", [Path()]))
    assert [str(task.solution) for task in plan.changed().tasks] == affected


def test_nothing_changed_is_a_success_that_says_so(repository):
    done = cpjudge("--changed", "HEAD", "--markdown", "report.md")
    assert done.returncode == 0
    assert "Nothing changed since HEAD" in done.stdout
    assert "Nothing changed since HEAD" in Path("report.md").read_text()


def test_committed_staged_and_unstaged_work_all_count_from_any_folder(repository):
    append("p.py")
    commit_all()
    append("a/second.py")
    git("add", "-A")
    append("b \xe9/main.py")
    found = judged("..", "--changed", "HEAD~1", cwd="a")
    assert list(found) == ["../a/second.py", "../b \xe9/main.py", "../p.py"]


def test_a_deleted_module_fails_the_solution_that_needs_it(repository):
    os.remove("a/util.py")
    assert judged("--changed", "HEAD", status=1) == {"a/main.py": "RE"}


def test_a_module_that_is_found_through_sys_path_counts():
    library = write("lib/twice.py", "K = 2").parent.absolute()
    solved_problem("a", f"import sys; sys.path.append({str(library)!r}); import twice\n{DOUBLES}")
    commit_all()
    append("lib/twice.py")
    assert changed() == ["a/main.py"]


def test_a_header_of_a_header_brings_a_cpp_solution():
    require("g++")
    source = '#include "../lib/a.h"\nint main() { int n; scanf("%d", &n); printf("%d", K * n); }'
    solved_problem("a", source, name="main.cpp")
    write("lib/a.h", '#include <cstdio>\n#include "b.h"')
    write("lib/b.h", "const int K = 2;")
    commit_all()
    assert changed() == []
    write("lib/b.h", "const int K = 3;")
    assert judged("--changed", "HEAD", status=1) == {"a/main.cpp": "WA"}


def test_a_test_that_is_a_link_changes_with_its_target():
    solved_problem("a")
    os.symlink(
        os.path.relpath(shutil.move("a/test/sample-1.out", "kept"), "a/test"), "a/test/sample-1.out"
    )
    commit_all()
    append("kept")
    assert changed() == ["a/main.py"]


def test_a_broken_problem_counts_only_if_it_changed(repository):
    append("cases/P/problem.yaml", "limits: nonsense\n")
    assert len(whole_report("--changed", "HEAD", status=2)["errors"]) == 1
    commit_all()
    assert changed() == []


def test_a_named_file_that_git_has_never_seen_has_changed(repository):
    write(".git/info/exclude", "mine.py")
    assert changed(write("a/mine.py", DOUBLES), "p.py") == ["a/mine.py"]


def test_a_change_in_the_cases_that_are_named_brings_every_solution(repository):
    assert changed("a", "--cases", "b \xe9/test") == []
    append("b \xe9/test/sample-1.in")
    assert changed("a", "--cases", "b \xe9/test") == BOTH_OF_A


def test_what_changed_can_be_sharded(repository):
    append("a/test/sample-1.in")
    assert changed("--shard", "1/2") + changed("--shard", "2/2") == BOTH_OF_A


@pytest.mark.parametrize("revision", ["", "--output=file", "HEAD:p.py"])
def test_an_unknown_revision_is_status_2(repository, revision):
    done = cpjudge(f"--changed={revision}")
    assert done.returncode == 2 and "git knows no revision" in done.stderr
    assert git("status", "--short") == ""


def test_outside_a_repository_it_is_status_2():
    solved_problem("a")
    done = cpjudge("--changed", "HEAD")
    assert done.returncode == 2 and "needs a git repository" in done.stderr


def test_a_submodule_that_moved_counts_though_git_is_told_to_ignore_it():
    write("lib/k.py", "K = 2")
    git("-C", "lib", "init")
    commit = "-C", "lib", "-c", "user.name=a", "-c", "user.email=a@a", "commit", "-am", "K"
    git("-C", "lib", "add", "k.py"), git(*commit)
    write(".gitmodules", '[submodule "lib"]\npath = lib\nurl = ./lib\nignore = all')
    write("a.py", "from lib.k import K")
    commit_all()
    assert not Changes("HEAD", [Path()]).affect_source(Path("a.py"))
    write("lib/k.py", "K = 3"), git(*commit)
    assert Changes("HEAD", [Path()]).affect_source(Path("a.py"))


def test_a_solution_that_lost_its_own_tests_is_judged_on_the_folders():
    solved_problem("a")
    write("a/second.py", DOUBLES)
    own = write(f"a/.cph/.main.py_{'0' * 32}.prob", '{"tests": [{"input": "1", "output": "2"}]}')
    commit_all()
    own.unlink()
    assert changed() == ["a/main.py"]


def test_links_in_a_loop_are_no_obstacle():
    write("a.c", '#include "loop/a.h"')
    os.symlink("loop", "loop")
    commit_all()
    write("notes.md", "")
    assert not Changes("HEAD", [Path()]).affect_source(Path("a.c"))


@pytest.mark.parametrize(
    ("folder", "solution"), [("b \xe9/test", "b \xe9/main.py"), ("cases", "p.py")]
)
def test_a_solution_whose_tests_were_all_deleted_is_named(repository, folder, solution):
    write("b \xe9/tools/tidy.py", "print(1)")
    shutil.rmtree(folder)
    done = cpjudge("--changed", "HEAD")
    assert done.returncode == 0 and "Nothing changed" not in done.stdout
    assert f"their tests were deleted: {solution}." in " ".join(done.stdout.split())


def test_a_solution_that_was_emptied_is_named(repository):
    write("p.py", "")
    done = cpjudge("--changed", "HEAD")
    assert done.returncode == 0 and "Nothing changed" not in done.stdout
    assert "they are empty: p.py." in " ".join(done.stdout.split())
