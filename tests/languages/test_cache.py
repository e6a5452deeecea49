import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

import harness
from harness.languages import cache
from helpers import cpjudge, cpp_solution, leftovers, require, wait_until, write, write_problem


@pytest.fixture(autouse=True)
def builds(monkeypatch):
    """An empty cache, and a compiler that logs its commands. Returns a count of the builds."""
    require("g++")
    write_problem()
    log = write("log", "").absolute()
    wrapper = write("wrapper", f'#!/bin/sh\necho "$@" >> "{log}"\nexec {shutil.which("g++")} "$@"')
    wrapper.chmod(0o755)
    monkeypatch.setenv("CXX", str(wrapper.absolute()))
    monkeypatch.setenv("CPJUDGE_CACHE", str(Path("cache").absolute()))
    return lambda mark="-MD -MF": log.read_text().count(mark)


def precompiled_headers():
    return [path for path in Path("cache").glob("builds/*/bits/*.gch") if "draft" not in str(path)]


def test_a_file_is_built_again_only_when_it_or_a_local_include_changes(builds):
    solution = cpp_solution("return ANSWER;", top='#include "my lib/outer.h"')
    write("my lib/outer.h", '#include "inner.h"')
    for answer, verdict, built in ((1, "AC", 1), (1, "AC", 1), (2, "WA", 2), (1, "AC", 2)):
        write("my lib/inner.h", f"#define ANSWER {answer}")
        assert (harness.run(solution).verdict, builds()) == (verdict, built)


@pytest.mark.parametrize("victim", ["solution", "manifest.json"])
def test_a_half_written_entry_is_built_again_and_mended(victim, builds):
    solution = cpp_solution("return 1;")
    harness.run(solution)
    for path in Path("cache").rglob(victim):
        path.write_bytes(path.read_bytes()[:20])
    assert harness.run(solution).passed and harness.run(solution).passed
    assert builds() == 2


def test_runs_at_once_share_the_cache_safely():
    solution = cpp_solution("return 1;")
    with ThreadPoolExecutor() as threads:
        statuses = list(threads.map(lambda _: cpjudge(solution).returncode, range(3)))
    assert statuses == [0, 0, 0]
    assert len(list(Path("cache").rglob("solution"))) == 1


def test_a_cache_that_cannot_be_written_is_done_without(monkeypatch):
    monkeypatch.setenv("CPJUDGE_CACHE", str(write("a file", "") / "cache"))
    assert harness.run(cpp_solution("return 1;")).passed
    assert leftovers() == []


def test_the_oldest_entries_go_but_never_one_in_use(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 3000)
    built = write("built/file", "x" * 1000).parent
    with ExitStack() as in_use:
        held = cache.Cache(in_use).store("held", built)
        for key in ("a", "b", "c", "d"):
            with ExitStack() as cleanup:
                cache.Cache(cleanup).store(key, built)
        assert sorted(entry.name.split("-")[0] for entry in held.parent.iterdir()) == [
            "c",
            "d",
            "held",
        ]


@pytest.mark.slow
def test_the_big_header_is_precompiled_after_the_second_build_and_never_supplied(builds):
    if "Free Software" not in subprocess.getoutput("g++ --version"):
        pytest.skip("only GCC has bits/stdc++.h")
    for edit, headers in enumerate((0, 1, 1)):
        top = "#include <bits/stdc++.h>\n" * 2
        run = harness.run(cpp_solution(f"return std::max(n, -{edit});", top=top))
        if edit == 1:  # the run has not waited for it
            assert not precompiled_headers()
            wait_until(precompiled_headers, "the precompiled header", seconds=600)
        assert (run.verdict, builds("c++-header")) == ("AC", headers)
    assert builds(f"-I {precompiled_headers()[0].parents[1].absolute()}") == 1
    assert harness.run(cpp_solution("return std::max(n, 0);")).verdict == "CE"


def test_a_header_on_a_system_path_or_one_that_appears_is_seen(monkeypatch):
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", str(Path("mine").absolute()))
    top = '#include <lib.h>\n#if __has_include("extra.h")\n#define EXTRA 1\n#else\n#define EXTRA 0\n#endif'
    solution = cpp_solution("return BASE + EXTRA;", top=top)
    answers = []
    for name, text in (
        ("mine/lib.h", "#define BASE 10"),
        ("mine/lib.h", "#define BASE 20"),
        ("extra.h", ""),
    ):
        write(name, text)
        answers.append(harness.call(solution, 1))
    assert answers == [10, 20, 21]


def test_threads_that_want_the_same_thing_build_it_once(builds):
    solutions = [cpp_solution(f"return n + {n} - {n};", f"{n % 2}.cpp") for n in range(4)]
    with ThreadPoolExecutor(4) as threads:
        assert all(run.passed for run in threads.map(harness.run, solutions))
    assert (builds(), builds("runtime.cpp")) == (2, 1)


def test_storing_and_finding_do_not_look_at_every_entry(monkeypatch):
    built = write("built/file", "x").parent
    listed = []
    monkeypatch.setattr(Path, "iterdir", lambda folder: listed.append(folder) or iter(()))
    for number in range(cache.MAX_ENTRIES // 8):
        with ExitStack() as cleanup:
            entry = cache.Cache(cleanup).store(str(number), built)
            assert cache.Cache(cleanup).find(str(number)) == entry
    assert len(listed) == 1


def test_a_cache_from_which_nothing_may_run_is_named_as_the_cause(monkeypatch):
    folder, access = Path("cache").absolute(), os.access

    def as_on_a_noexec_mount(path, mode, **options):
        is_forbidden = mode == os.X_OK and Path(path).is_relative_to(folder)
        return not is_forbidden and access(path, mode, **options)

    monkeypatch.setattr(os, "access", as_on_a_noexec_mount)
    with pytest.raises(harness.InputError, match="noexec mount; set CPJUDGE_CACHE"):
        harness.run(cpp_solution("return 1;"))


@pytest.mark.parametrize("step", ["-MD ", "cpjudge-0.o -Wl"], ids=["compiling", "linking"])
def test_a_full_disk_is_the_judges_failure_and_no_verdict(step):
    real = shutil.which("g++")
    fail = "echo 'ld: final link failed: No space left on device' >&2; exit 1"
    write("wrapper", f'#!/bin/sh\ncase "$*" in *"{step}"*) {fail};; esac\nexec {real} "$@"')
    done = cpjudge(cpp_solution("return 1;"))
    assert (done.returncode, "No space left on device" in done.stderr) == (3, True)
