"""Judges again and again while every core is kept busy. No verdict may change, nothing may leak.

usage: steady.py [RUNS_OF_THE_MISBEHAVIOURS]
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile

import psutil

import harness

PROGRAM = "examples/budget/submissions/accepted/two_pointers.py"
SOLUTION_RUNS = 50
MISBEHAVIOUR_RUNS = 10


def keep_busy() -> None:
    parent = os.getppid()
    while os.getppid() == parent:  # so that it ends even if this script is killed
        sum(range(100_000))


def judge_repeatedly(solution: str, runs: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TMPDIR"] = tempfile.tempdir = scratch
        ourselves = psutil.Process()
        before = ourselves.num_fds(), ourselves.children(recursive=True)
        for number in range(1, runs + 1):
            if failures := harness.run(solution).failures:
                sys.exit(f"run {number} of {solution} failed: {failures[0]}")
            after = ourselves.num_fds(), ourselves.children(recursive=True)
            if after != before or os.listdir(scratch):
                sys.exit(f"run {number} leaked: {before} became {after}; {os.listdir(scratch)}")
        del os.environ["TMPDIR"]
        tempfile.tempdir = None
    print(f"{solution}: {runs} runs, all AC, nothing left behind", flush=True)


def judge_misbehaviours(runs: int) -> None:
    """Runs the tests of misbehaving calls, programs and conversations, which check for leaks."""
    tests = ["tests/languages/test_misbehaviours.py", "tests/stdio/test_interactive.py"]
    command = [sys.executable, "-m", "pytest", "-q", "-n", "auto", "-m", "", *tests]
    for _ in range(runs):
        if subprocess.run(command).returncode:
            sys.exit("a misbehaving solution changed its verdict, or leaked")


if __name__ == "__main__":
    for _ in range(os.cpu_count() or 1):
        multiprocessing.Process(target=keep_busy, daemon=True).start()
    judge_repeatedly("solution.py", SOLUTION_RUNS)
    judge_repeatedly(PROGRAM, SOLUTION_RUNS)
    judge_misbehaviours(int(sys.argv[1]) if sys.argv[1:] else MISBEHAVIOUR_RUNS)
