"""However the judge ends, nothing stays behind."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import harness
from helpers import (
    COMMAND,
    cpjudge,
    cpp_solution,
    identity_cases,
    leftovers,
    python_solution,
    require,
    started,
    wait_until,
    write,
    write_problem,
)


def stuck_on_third_case():
    write_problem(cases=identity_cases(1, 2, 3, 4), extra="limits: {time: 100s}")
    mark = Path("mark").absolute()
    python_solution(
        f"if n == 3:\n  open('litter', 'w'); open({str(mark)!r}, 'w'); time.sleep(90)\nreturn n",
        top="import time",
    )
    return mark


def is_idle(pid):
    """On macOS psutil calls every live process running, so there it goes by CPU time."""
    process = psutil.Process(pid)
    if sys.platform == "linux":
        return process.status() == "sleeping"
    return process.cpu_percent(interval=0.5) == 0


def test_ctrl_c_prints_the_results_so_far():
    mark = stuck_on_third_case()
    with started("-j1", "--json", "report.json", start_new_session=True) as judge:
        wait_until(mark.exists, "the third case")
        wait_until(lambda: is_idle(judge.pid), "the judge to catch up")
        os.killpg(judge.pid, signal.SIGINT)
        assert judge.wait() == 130
    assert "Interrupted: 2 of 2 cases passed, 2 not judged" in Path("out.txt").read_text()
    (run,) = json.loads(Path("report.json").read_text())["runs"]
    assert (run["verdict"], run["interrupted"], len(run["cases"])) == (None, True, 2)
    assert leftovers() == []


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
def test_a_killed_judge_leaves_nothing(number):
    mark = stuck_on_third_case()
    with started() as judge:
        wait_until(mark.exists, "the third case")
        assert leftovers()
        judge.send_signal(number)
        wait_until(lambda: not leftovers(), "everything to go")


def test_a_judge_killed_while_compiling_leaves_nothing():
    require("g++")
    write_problem()
    mark = Path("mark").absolute()
    script = f'#!/bin/sh\n[ "$1" = --version ] && exit\ntouch "$TMPDIR/litter" "{mark}"; sleep 25'
    write("slow++", script).chmod(0o755)
    with started(str(cpp_solution("return 1;")), env={**os.environ, "CXX": "./slow++"}) as judge:
        wait_until(mark.exists, "the compiler")
        judge.kill()
        wait_until(lambda: not leftovers(), "everything to go", seconds=20)


def test_a_lost_server_is_the_judges_failure_and_no_verdict():
    write_problem()
    python_solution("import os, time; os.kill(os.getsid(0), 9); time.sleep(60)")
    done = cpjudge()
    assert (done.returncode, done.stdout) == (3, "")
    wait_until(lambda: not leftovers(), "everything to go", seconds=20)


def test_the_library_leaks_no_descriptor():
    write_problem()
    python_solution("return 1")
    harness.run()
    before = psutil.Process().num_fds()
    harness.run()
    harness.run(python_solution("syntax error"))
    assert psutil.Process().num_fds() == before


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("arguments", [[], ["call", "solution.py", "1"], ["--version"]])
def test_output_to_a_full_disk_is_status_3_without_a_traceback(arguments, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    write_problem()
    python_solution("return n")
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (3, 1)
