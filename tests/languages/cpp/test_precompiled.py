"""The process that precompiles a header in the background."""

import os
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from harness.languages.builder import Builder
from harness.languages.cpp import precompiled
from helpers import wait_until, write

# Stands in for g++, which leaves the work to a child. It ends once the file `go` is there.
COMPILER = """
    (for tick in $(seq 600); do [ -e go ] && break; sleep 0.1; done) &
    echo $! >> workers
    wait
"""
HEADERS = ["bits/stdc++.h"]


@pytest.fixture(autouse=True)
def own_cache(monkeypatch):
    monkeypatch.setenv("CPJUDGE_CACHE", str(Path("cache").absolute()))
    write("compiler", COMPILER)
    write("workers", "")
    yield
    write("go", "")


def request(times):
    with ExitStack() as cleanup:
        header = precompiled.PrecompiledHeader(Builder(cleanup), HEADERS, ["sh", "compiler"], "key")
        for _ in range(times):
            header.request()


def workers():
    return list(map(int, Path("workers").read_text().split()))


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def make_here(monkeypatch):
    monkeypatch.setattr(os, "nice", lambda _: 0)
    monkeypatch.setattr(sys, "argv", ["-c", ".", "key", *HEADERS, "sh", "compiler"])
    precompiled.main()


def test_one_maker_runs_at_a_time_apart_from_the_user_and_leaves_a_removed_cache_removed():
    request(times=4)
    (worker,) = wait_until(workers, "the compiler")
    maker = psutil.Process(worker).parent().parent()
    assert os.getsid(maker.pid) != os.getsid(0)
    if sys.platform == "linux":
        assert {os.readlink(f"/proc/{maker.pid}/fd/{n}") for n in range(3)} == {os.devnull}
    shutil.rmtree("cache")
    write("go", "")
    wait_until(lambda: has_ended(maker.pid), "the maker's end")
    assert (workers(), Path("cache").exists()) == ([worker], False)


def test_a_cache_that_is_removed_before_the_maker_starts_is_not_made_again(monkeypatch):
    make_here(monkeypatch)
    assert (workers(), Path("cache").exists()) == ([], False)


def test_a_compiler_that_takes_too_long_is_ended_with_its_children(monkeypatch):
    monkeypatch.setattr(precompiled, "_MOST_SECONDS", 2)
    Path("cache/builds").mkdir(parents=True)
    make_here(monkeypatch)
    wait_until(lambda: all(map(has_ended, workers())), "the compiler's end", seconds=30)
    assert list(Path("cache/builds").iterdir()) == []
