"""Library Checker's problems are judged from a clone, and libraries' test files find them."""

import hashlib
import json
import os
import shutil
import signal
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from repositories import commit_all, judged, passed_over, solved_problem

import harness
from harness.sources.library_checker import generation
from harness.sources.library_checker.definition import read_definition
from helpers import cpjudge, report, require, started, wait_until, write

ADDRESS = "https://judge.yosupo.jp/problem/twice"
FOLDER = Path("problems/sample/twice")
DOUBLES = "print(2 * int(input()))"
INFO = """
    title = 'Twice'
    timelimit = 3.0
    [[tests]]
    name = "example.in"
    number = 1
    [[tests]]
    name = "large.py"
    number = 2
    [params]
    FACTOR = 2
"""
OTHER_TESTS = '[[tests]]\nname = "other.py"\nnumber = 2\n'
GENERATOR = """
    import sys
    print("run", file=open({log!r}, "a"))
    print(100 + int(sys.argv[1]))
"""
REFERENCE = """
    #include <cstdio>
    #include "../params.h"
    int main() { long long n; scanf("%lld", &n); printf("%lld\\n", FACTOR * n); }
"""
CHECKER = """
    #include "numbers.h"
    int main(int, char** files) { return number_in(files[2]) != number_in(files[3]); }
"""
COMMON_HEADER = """
    #include <cstdio>
    inline int number_in(char* file) { int n = -1; fscanf(fopen(file, "r"), "%d", &n); return n; }
"""


@pytest.fixture(autouse=True)
def clone(own_folders, tmp_path):
    """One problem. Its example is this test's own, so that its tests are not in the cache yet."""
    require("g++")
    example = int(hashlib.sha256(os.fsencode(tmp_path)).hexdigest()[:6], 16)
    write(FOLDER / "info.toml", INFO)
    write(FOLDER / "gen/example_00.in", f"{example}\n")
    write(FOLDER / "gen/large.py", GENERATOR.format(log=str(tmp_path / "generator.log")))
    write(FOLDER / "sol/correct.cpp", REFERENCE)
    write(FOLDER / "checker.cpp", CHECKER)
    write("problems/common/numbers.h", COMMON_HEADER)
    inputs = {"example_00": example, "large_00": 100, "large_01": 101}
    digests = {
        f"{name}.{suffix}": hashlib.sha256(b"%d\n" % (factor * number)).hexdigest()
        for name, number in inputs.items()
        for suffix, factor in (("in", 1), ("out", 2))
    }
    write(FOLDER / "hash.json", json.dumps(digests))
    write("library/cpjudge.yaml", "problems: [../problems]\ninclude: [.]")


def generator_runs():
    return Path("generator.log").read_text().count("run")


def drafts():
    """The unfinished folders with this test's example. Other tests share the cache."""
    example, found = (FOLDER / "gen/example_00.in").read_text(), []
    for path in Path(os.environ["CPJUDGE_CACHE"]).glob("tests/draft-*/example_00.in"):
        with suppress(FileNotFoundError):
            found += [path.parent] if path.read_text() == example else []
    return found


def annotated(name, *annotations, source=DOUBLES):
    comments = "".join(f"# verification-helper: {each}\n" for each in annotations)
    return write(Path("library", name), comments + source)


def test_tests_are_generated_once_and_the_clone_is_never_written_to():
    before = sorted(Path("problems").rglob("*"))
    (run,) = report(write("a.py", DOUBLES), "-p", FOLDER)
    assert [case["id"] for case in run["cases"]] == ["example_00", "large_00", "large_01"]
    assert (run["verdict"], run["time_limit_seconds"]) == ("AC", 3)
    assert report(write("a.py", "print(200)"), "-p", FOLDER)[0]["verdict"] == "WA"
    assert cpjudge("add", "-p", FOLDER, "5", "--expected", "10").returncode == 2
    assert (generator_runs(), sorted(Path("problems").rglob("*"))) == (2, before)


def test_a_test_that_differs_from_its_hash_is_refused_and_not_kept():
    right = (FOLDER / "gen/large.py").read_text()
    write(FOLDER / "gen/large.py", "import sys; print([7, 101][int(sys.argv[1])])")
    done = cpjudge(write("a.py", DOUBLES), "-p", FOLDER)
    assert done.returncode == 2
    assert all(word in done.stderr for word in ("gen/large.py", "large_00.in", "hash.json"))
    write(FOLDER / "gen/large.py", right)
    assert cpjudge("a.py", "-p", FOLDER).returncode == 0


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_generation_leaves_nothing_half_made(ending):
    right = (FOLDER / "gen/large.py").read_text()
    write(FOLDER / "gen/large.py", f"{right}import time; time.sleep(50)")
    with started(str(write("a.py", DOUBLES)), "-p", str(FOLDER)) as process:
        wait_until(Path("generator.log").exists, "the generator")
        wait_until(drafts, "the example")
        process.send_signal(ending)
        process.wait(40)
    write(FOLDER / "gen/large.py", right)
    (run,) = report("a.py", "-p", FOLDER)
    assert (run["verdict"], len(run["cases"])) == ("AC", 3)
    assert not drafts()


def test_two_generations_at_once_both_succeed():
    arguments = str(write("a.py", DOUBLES)), "-p", str(FOLDER)
    with started(*arguments) as first, started(*arguments) as second:
        assert (first.wait(), second.wait()) == (0, 0)
    assert not drafts()


def test_one_job_runs_one_generator_at_a_time():
    write(FOLDER / "info.toml", INFO.replace("[params]", OTHER_TESTS + "[params]"))
    (FOLDER / "hash.json").unlink()
    alone = "import os, time\nos.mkdir({0!r})\ntime.sleep(1)\nos.rmdir({0!r})\nprint(1)"
    for name in ("large.py", "other.py"):
        write(FOLDER / "gen" / name, alone.format(os.path.abspath("busy")))
    done = cpjudge(write("a.py", DOUBLES), "-p", FOLDER, "-j", "1")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(("include", "count"), [("", 1), ('#include "params.h"', 2)])
def test_problems_share_a_checker_unless_it_reads_their_parameters(include, count):
    write(FOLDER / "checker.cpp", CHECKER + include)
    other = shutil.copytree(FOLDER, FOLDER.with_name("thrice"))
    write(other / "info.toml", INFO.replace("FACTOR = 2", "FACTOR = 3"))
    with ExitStack() as cleanup:
        checkers = {
            read_definition(each / "info.toml").checker(cleanup) for each in (FOLDER, other)
        }
    assert len(checkers) == count


@pytest.mark.slow
def test_the_tests_used_longest_ago_go_when_the_cache_is_full(monkeypatch, tmp_path):
    monkeypatch.setenv("CPJUDGE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(generation, "MAX_BYTES", 10)
    assert harness.run(write("a.py", DOUBLES), FOLDER).passed
    write(FOLDER / "info.toml", INFO.replace("number = 2", "number = 1"))
    assert harness.run("a.py", FOLDER).passed
    assert len(list(Path("cache/tests").iterdir())) == 1


def test_each_test_file_of_a_library_is_judged_or_passed_over_by_name():
    annotated("right.test.py", f"PROBLEM {ADDRESS}")
    annotated("wrong.test.py", f"PROBLEM {ADDRESS}", source="print(0)")
    annotated("ignored.test.py", f"PROBLEM {ADDRESS}", "IGNORE")
    annotated("alone.test.py", "STANDALONE", source="import random\nassert random.random() < 1")
    annotated("broken.test.py", "STANDALONE", source="assert 1 > 2")
    annotated("other.test.py", "PROBLEM https://contest.example.org/problems/1")
    assert judged("library", status=1) == {
        "library/alone.test.py": "AC",
        "library/broken.test.py": "RE",
        "library/right.test.py": "AC",
        "library/wrong.test.py": "WA",
    }
    assert (
        passed_over(".", status=1).items()
        >= {
            "library/ignored.test.py": "marked IGNORE",
            "library/other.test.py": "problem of contest.example.org",
            "problems/sample/twice/sol/correct.cpp": "a problem's own program",
        }.items()
    )
    assert generator_runs() == 2


def test_another_sites_problem_is_judged_on_the_tests_beside_it_within_its_error():
    source = "# verification-helper: PROBLEM https://contest.example.org/1\n"
    source += "# verification-helper: ERROR {}\nprint(2 * int(input()) + 1e-5)"
    solved_problem("library/loose", source.format("1e-4"))
    solved_problem("library/strict", source.format("1e-9"))
    assert judged("library", status=1) == {
        "library/loose/main.py": "AC",
        "library/strict/main.py": "WA",
    }


def test_macros_name_the_problem_and_a_change_to_a_header_counts():
    source = f"""
        #define PROBLEM \\
            "{ADDRESS}"
        #ifdef NEVER_DEFINED
        #define IGNORE
        #endif
        #include <cstdio>
        #include "math/twice.hpp"
        int main() {{ int n; scanf("%d", &n); printf("%d\\n", twice(n)); }}
    """
    write("library/verify/twice.test.cpp", source)
    write("library/verify/old.test.cpp", source.replace("#ifdef", "#ifndef"))
    write("library/math/twice.hpp", "inline int twice(int n) { return 2 * n; }")
    annotated("untouched.test.py", f"PROBLEM {ADDRESS}")
    commit_all()
    write("library/math/twice.hpp", "inline int twice(int n) { return n; }")
    assert judged("library", "--changed", "HEAD", status=1) == {
        "library/verify/twice.test.cpp": "WA"
    }


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ("", "problems: ["),
        ("problems: [../gone]", "clone it"),
        ("problems: [.]", "no problem twice"),
    ],
)
def test_a_problem_that_is_in_no_clone_is_an_error_that_says_what_to_do(settings, says):
    write("library/cpjudge.yaml", settings)
    done = cpjudge(annotated("a.test.py", f"PROBLEM {ADDRESS}"))
    assert (done.returncode, says in done.stderr) == (2, True), done.stderr


def test_a_macro_that_is_no_address_means_nothing():
    solved_problem("milk", f'# define PROBLEM "milk"\n# define IGNORE\n{DOUBLES}')
    assert judged("milk") == {"milk/main.py": "AC"}


def test_a_damaged_info_toml_is_named_with_its_line():
    write(FOLDER / "info.toml", "timelimit = 1\n[[tests")
    done = cpjudge(write("a.py", DOUBLES), "-p", FOLDER)
    assert (done.returncode, "info.toml" in done.stderr) == (2, True)
